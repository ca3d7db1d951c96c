"""Builds made-up ChatGPT exports."""

import io
import json
import zipfile

T0 = 1_700_000_000


def message(role, text, when=None, **fields):
    content = text if isinstance(text, dict) else {"content_type": "text", "parts": [text]}
    return {"author": {"role": role}, "create_time": when, "content": content, **fields}


def conversation(uid, *said, start=T0, **fields):
    """One branch. Plain strings alternate between user and assistant; nodes are named n0, n1 and so on."""
    mapping = {"root": {"id": "root", "message": None, "parent": None}}
    parent = "root"
    for i, each in enumerate(said):
        made = each if isinstance(each, dict) else message("assistant" if i % 2 else "user", each, start + i + 1)
        mapping[f"n{i}"] = {"id": f"n{i}", "message": {"id": f"n{i}", **made}, "parent": parent}
        parent = f"n{i}"
    times = {"create_time": start, "update_time": start + len(said)}
    return {"title": f"About {uid}", **times, "mapping": mapping, "current_node": parent, "id": uid, **fields}


def remembering(uid, *facts, **fields):
    """A chat in which ChatGPT saved these memories."""
    writes = [message("assistant", fact, T0 + 2, recipient="bio") for fact in facts]
    return conversation(uid, "Keep this in mind.", *writes, message("assistant", "Noted.", T0 + 3), **fields)


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


class _Unseekable(io.RawIOBase):
    def __init__(self):
        self.written = bytearray()

    def write(self, data):
        self.written += data
        return len(data)


def zipped(members, method=zipfile.ZIP_DEFLATED, *, sizes_follow=False, zip64=False):
    target = _Unseekable() if sizes_follow else io.BytesIO()
    with zipfile.ZipFile(target, "w", method) as archive:
        for name, content in members.items():
            with archive.open(name, "w", force_zip64=zip64) as member:
                member.write(as_bytes(content))
    return bytes(target.written) if sizes_follow else target.getvalue()


def saved(folder, content, name="export.json"):
    path = folder / name
    path.write_bytes(as_bytes(content))
    return path


def transcripts(vault):
    return {chat.uid: [each.text for each in vault.messages.branch(chat.id)] for chat in vault.chats.listed()}


def chat_named(vault, uid):
    return next(chat for chat in vault.chats.listed() if chat.uid == uid)


def with_file(text, uid, name=None):
    return message("user", text, T0 + 1, metadata={"attachments": [{"id": uid, "name": name}]})
