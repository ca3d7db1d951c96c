"""Has the answer to a question about the user's life speak to them, where a model copies the voice of its notes."""

import re

from inglenook.memory.reading.rewording import second_person
from inglenook.memory.recall.personal_details import detail_asked

_ABOUT_THEM = "The user"
_SENTENCE_END = re.compile(r"[.!?](?=\s)|\n")


class Addresser:
    """Feed it the reply piece by piece and show what comes back. Only the first sentence is changed."""

    def __init__(self, message: str) -> None:
        detail = detail_asked(message)
        owned = re.findall(r"\bmy (\w{2,}?)s?\b", detail.words, re.IGNORECASE) if detail else []
        self._openings = [_ABOUT_THEM, *(f"My {thing.lower()}" for thing in owned)] if detail else []
        self._held = ""

    def feed(self, piece: str) -> str:
        self._held += piece
        if any(opening.startswith(self._held) for opening in self._openings):
            return ""
        if self._held.startswith(_ABOUT_THEM) and self._openings and not _SENTENCE_END.search(self._held):
            return ""
        return self.finish()

    def finish(self) -> str:
        text, self._held = self._held, ""
        openings, self._openings = tuple(self._openings), []
        if not text.startswith(openings):
            return text
        if not text.startswith(_ABOUT_THEM):
            return f"Your{text.removeprefix('My')}"
        end = found.end() if (found := _SENTENCE_END.search(text)) else len(text)
        return second_person(text[:end].rstrip()) + text[len(text[:end].rstrip()) :]
