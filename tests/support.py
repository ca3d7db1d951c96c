"""Small builders and a scripted engine for logic tests."""

import re
import time
from pathlib import Path

from inglenook.assistant.runtime import ChatModel, Runtime
from inglenook.engine.interface import Generation, Piece
from inglenook.models.info import ModelInfo


def add_chat(vault, *texts, when=None, **flags):
    """A chat whose texts alternate between user and assistant. Returns its messages."""
    when = time.time() if when is None else when
    chat = vault.chats.create(started=when)
    if flags:
        vault.chats.update(chat.id, **flags)
    messages = []
    for i, text in enumerate(texts):
        parent = messages[-1].id if messages else None
        messages.append(
            vault.messages.add(chat.id, parent, "assistant" if i % 2 else "user", text, created=when + i / 1000)
        )
    return messages


class ScriptedEngine:
    """Plays queued replies, raises queued errors, and keeps every request."""

    def __init__(self, *replies):
        self.replies = list(replies)
        self.requests = []
        self.cleared = 0
        self.snapshots = []
        self.chooser = lambda request, options: [1 / len(options)] * len(options)

    def load(self, work=None):
        pass

    def generate(self, request, on_piece=None, work=None):
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies else "Very well."
        if isinstance(reply, Exception):
            raise reply
        if callable(reply):
            reply = reply(request)
        written = ""
        for piece in re.findall(r"\s*\S+", reply):
            if work and work.cancelled:
                return Generation(written, "stopped")
            written += piece
            if on_piece:
                on_piece(Piece(piece))
        return Generation(written, "complete", prompt_tokens=sum(len(turn.text) for turn in request.turns) // 4)

    def choose(self, request, options, work=None):
        self.requests.append(request)
        return self.chooser(request, options)

    def read_ahead(self, request, work=None, unfinished=False, most=0):
        self.requests.append(request)
        return True

    def save_snapshot(self, request, to, work=None, read=True):
        if read:
            self.snapshots.append(request)
            to.write_bytes(b"sealed")
        return read

    def clear_caches(self):
        self.cleared += 1

    def close(self):
        pass


def prompt_text(request):
    return "\n".join(turn.text for turn in request.turns)


class WordModel(ChatModel):
    """Counts a token for every four letters and every mark, and four for each turn's frame."""

    def count(self, text):
        return len(re.findall(r"\w{1,4}|[^\w\s]|\n", text))

    def count_turns(self, turns):
        return sum(self.count(turn.text) + 4 for turn in turns) + 3

    def render(self, turns):
        return "".join(f"<{turn.role}>\n{turn.text}\n" for turn in turns) + "<assistant>\n"


def word_model(engine=None, limit=8192):
    return WordModel(
        "scripted", "Scripted", ModelInfo(Path("scripted"), "Scripted", "llama", limit, "0"), limit, engine
    )


class ScriptedRuntime(Runtime):
    def __init__(self, engine):
        super().__init__()
        self.engine = engine
        self.for_this_run = "scripted"

    def open(self, choice, context_size, *_):
        return word_model(self.engine, context_size or 8192)


def decrypted_pages(folder, key):
    """Every page of a vault and of its write-ahead log as someone with the key could read it, free space included."""
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

    def decrypt(page, first):
        reader = Cipher(algorithms.AES(key), modes.CBC(page[-80:-64])).decryptor()
        return reader.update(page[16 if first else 0 : -80])

    data, log = (folder / "vault.db").read_bytes(), folder / "vault.db-wal"
    pages = [decrypt(data[at : at + 4096], at == 0) for at in range(0, len(data), 4096)]
    frames = log.read_bytes()[32:] if log.exists() else b""
    for at in range(0, len(frames) - 4119, 4120):
        pages.append(decrypt(frames[at + 24 : at + 4120], frames[at : at + 4] == b"\0\0\0\1"))
    return b"".join(pages).lower()


def flip_last_byte(path):
    with path.open("r+b") as file:
        file.seek(-1, 2)
        last = file.read(1)[0]
        file.seek(-1, 2)
        file.write(bytes([last ^ 1]))
