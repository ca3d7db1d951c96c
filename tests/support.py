"""Small builders and a scripted engine for logic tests."""

import time

from inglenook.engine.interface import Generation, Piece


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
        for word in reply.split(" "):
            if work and work.cancelled:
                return Generation(written, "stopped")
            piece = f" {word}" if written else word
            written += piece
            if on_piece:
                on_piece(Piece(piece))
        return Generation(written, "complete", prompt_tokens=sum(len(turn.text) for turn in request.turns) // 4)

    def choose(self, request, options, work=None):
        self.requests.append(request)
        return self.chooser(request, options)

    def read_ahead(self, request, work=None):
        self.requests.append(request)

    def clear_caches(self):
        self.cleared += 1

    def close(self):
        pass


def prompt_text(request):
    return "\n".join(turn.text for turn in request.turns)
