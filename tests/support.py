"""Small builders and a scripted engine and reader for logic tests."""

import re
import time
from dataclasses import replace
from pathlib import Path

from inglenook.assistant.models.runtime import ChatModel, Runtime
from inglenook.engine.interface import Generation, Piece
from inglenook.memory.reading.reader import POSSIBLE, SURE, Label, Note, Outline, Reading, Relation
from inglenook.models.info import ModelInfo
from inglenook.vault.records import FactSource, NewFact

UNSURE, UNLIKELY = (POSSIBLE + SURE) / 2, POSSIBLE / 2
# In seconds. A test waits for an event, never for a time, so only one that is failing waits this long.
PATIENCE = 120


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "What the test waited for never happened."
        time.sleep(0.001)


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


def add_imported(vault, text, when):
    [message] = add_chat(vault, text, when=when, import_id=1, title="Theirs", titled_by="import")
    vault.messages.update(message.id, import_id=1)
    return message


def add_garbled(vault, said, text):
    """A fact as format 1's word rules left it, with its message."""
    [message] = add_chat(vault, said, when=time.time() - 86400)
    vault.messages.update(message.id, learned=True)
    source = FactSource(message.chat_id, message.id, said)
    fact = vault.facts.add(NewFact(text, "learned", as_of=message.created), source)
    vault.db.insert("facts_to_reread", fact_id=fact.id)
    return fact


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

    def clear_caches(self, keep=()):
        self.cleared, self.kept = self.cleared + 1, keep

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
        "scripted", "Scripted", ModelInfo(Path("scripted"), "Scripted", "llama", limit, "0"), limit, engine, engine
    )


def note(text, confidence=1.0, quote="", **label):
    """A note for `ScriptedReader`. With no `quote`, it quotes the whole message."""
    return Note(text, quote, Label(**label), confidence)


class ScriptedReader:
    """Implements `Reader`. It finds nothing in a text that it has no script for.

    notes[message]            a list of notes or their texts, or a whole `Reading`
    relations[words, fact]    a `Relation`; words that end a fact should be scripted as a message and as its note
    labels[fact]              a `Label`
    outlines[first message]   an `Outline`

    An entry may also be an exception to raise, or a function that returns the entry. `fault` is raised by every call.
    `asked` keeps each call as its name followed by its texts.
    """

    def __init__(self, notes=(), relations=(), labels=(), outlines=(), name="scripted"):
        self.notes, self.relations, self.labels, self.outlines = map(dict, (notes, relations, labels, outlines))
        self.name = name
        self.fault = None
        self.asked = []

    def learns(self, message, *notes, ends=None, chance=1.0):
        """Script a message's notes, and the fact that the message and its first note end. Returns the message."""
        self.notes[message] = notes = [note(each) if isinstance(each, str) else each for each in notes]
        for words in [message, *(each.text for each in notes[:1])] if ends else ():
            self.relations[words, ends] = Relation(ends=chance)
        return message

    def calls(self, name):
        """The first text of each call of that name."""
        return [call[1] for call in self.asked if call[0] == name]

    def everything_seen(self):
        return "\n".join(text for call in self.asked for text in call[1:])

    def read(self, said, work):
        found = self._play(self.notes, said.text, (), "read", said.text, said.before)
        if isinstance(found, Reading):
            return found
        notes = (note(each) if isinstance(each, str) else each for each in found)
        quoted = tuple(replace(each, quote=each.quote or said.text) for each in notes)
        return Reading(quoted, (said,), (said,) if said.text in self.notes else ())

    def relate(self, said, fact, work):
        return self._play(self.relations, (said.text, fact), Relation(), "relate", said.text, said.before, fact)

    def label(self, fact, work):
        return self._play(self.labels, fact, Label(), "label", fact)

    def outline(self, messages, work):
        return self._play(self.outlines, messages[0], Outline(), "outline", *messages)

    def _play(self, script, key, otherwise, *call):
        self.asked.append(call)
        found = self.fault or script.get(key, otherwise)
        found = found() if callable(found) else found
        if isinstance(found, Exception):
            raise found
        return found


class ScriptedRuntime(Runtime):
    """Its reader is `scripted_reader`: a new one unless given. With `None` there, the reader is not installed."""

    def __init__(self, engine, reader=...):
        super().__init__()
        self.engine = engine
        self.scripted_reader = ScriptedReader() if reader is ... else reader
        self.for_this_run = "scripted"

    def open(self, choice, context_size, *_):
        return word_model(self.engine, context_size or 8192)

    def reader(self):
        return self.scripted_reader or super().reader()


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
