"""Writes large made-up ChatGPT exports, the same every time."""

import itertools
import json
import random
import uuid
import zipfile

MESSAGES_A_CHAT = 20
CHATS_A_SHARD = 100
PICTURE_BYTES = 4 * 2**20
_START = 1_680_000_000


def _sentences(chance):
    """Drawn from 30,000 words with the long tail of real text, which is what the search index pays for."""
    words = ["".join(chance.choices("etaoinshrdlucmfwyp", k=chance.randint(2, 9))) for _ in range(30_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    return [" ".join(chance.choices(words, cum_weights=weights, k=14)).capitalize() + "." for _ in range(50_000)]


def _conversation(number, chance, sentences, picture):
    start = _START + number * 9000
    parent = "root"
    mapping = {parent: {"id": parent, "message": None, "parent": None}}
    for turn in range(MESSAGES_A_CHAT):
        key, reply = str(uuid.UUID(int=chance.getrandbits(128))), turn % 2
        text = " ".join(chance.choices(sentences, k=chance.randint(4, 16) if reply else chance.randint(1, 3)))
        metadata = {"model_slug": "gpt-4o"} if reply else {}
        if picture and not turn:
            metadata["attachments"] = [{"id": picture, "name": f"photo-{number}.jpg"}]
        cited = " \ue200cite\ue202turn0search1\ue201" if turn % 10 == 9 else ""
        message = {
            "id": key,
            "author": {"role": "assistant" if reply else "user", "name": None},
            "create_time": start + turn * 30.5,
            "content": {"content_type": "text", "parts": [text + cited]},
            "metadata": metadata,
        }
        mapping[key] = {"id": key, "message": message, "parent": parent}
        parent = key
    times = {"create_time": start, "update_time": start + 900}
    return {
        "title": chance.choice(sentences)[:40],
        **times,
        "mapping": mapping,
        "current_node": parent,
        "id": f"c{number}",
    }


def write_export(path, chats, pictures=0):
    """One conversations.json; or with pictures, shards that lie between them all through the zip."""
    chance = random.Random(4)
    sentences = _sentences(chance)
    picture = b"\xff\xd8\xff" + chance.randbytes(PICTURE_BYTES - 3)
    step = CHATS_A_SHARD if pictures else chats
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for first in range(0, chats, step):
            ids = {number: f"file-{number:022}" for number in range(first, min(first + step, chats))}
            for number, uid in ids.items():
                if number < pictures:
                    archive.writestr(f"{uid}.dat", picture, zipfile.ZIP_STORED)
            name = f"conversations-{first // step:03}.json" if pictures else "conversations.json"
            with archive.open(name, "w", force_zip64=True) as shard:
                for number, uid in ids.items():
                    chat = _conversation(number, chance, sentences, uid if number < pictures else None)
                    shard.write((b"[" if number == first else b", ") + json.dumps(chat).encode())
                shard.write(b"]")
