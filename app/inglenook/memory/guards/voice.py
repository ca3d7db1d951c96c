"""Has the answer to a question about the user's life speak to them, where a model copies the voice of its notes."""

import re

from inglenook.memory.reading.rewording import second_person
from inglenook.memory.recall.personal_details import detail_asked
from inglenook.memory.text.patterns import any_word
from inglenook.memory.text.stems import stems

_OPENINGS = ("The user", "My ")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n")
_OF_THE_USER = re.compile(r"The user(?:['’]s| [a-z]+s) ")
_MINE = re.compile(r"My (\w+)")
# With one of these in the sentence, "my" may well mean the assistant.
_A_SPEAKER = any_word("I|me|you|your|Inglenook|assistant|AI")


class Addresser:
    """Feed it the reply piece by piece and show what comes back. Only the first sentence is changed."""

    def __init__(self, message: str) -> None:
        self._detail = detail_asked(message)
        self._held = ""

    def feed(self, piece: str) -> str:
        held = self._held = self._held + piece
        may_change = self._detail and any(each.startswith(held[: len(each)]) for each in _OPENINGS)
        return "" if may_change and not _SENTENCE_END.search(held) else self.finish()

    def finish(self) -> str:
        text, detail = self._held, self._detail
        self._held, self._detail = "", None
        end = found.start() if (found := _SENTENCE_END.search(text)) else len(text)
        return _turned(text[:end], detail.words) + text[end:] if detail else text


def _turned(sentence: str, question: str) -> str:
    if _OF_THE_USER.match(sentence):
        return second_person(sentence)
    owned = set(stems(" ".join(re.findall(r"\bmy (\w+)", question, re.IGNORECASE))))
    if (mine := _MINE.match(sentence)) and owned.intersection(stems(mine[1])) and not _A_SPEAKER.found_in(sentence):
        return f"Your{sentence.removeprefix('My')}"
    return sentence
