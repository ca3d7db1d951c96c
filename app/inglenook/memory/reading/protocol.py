"""What the tuned model is asked, and the words that it answers in. Retrain it after any change here."""

import re
import unicodedata
from collections.abc import Sequence

from anyascii import anyascii

# The adapters: one writes notes, one answers questions about them in a word, and one sums up a chat.
WRITER, JUDGE, DIGESTER = "writer", "judge", "digester"

NOTE, NOTHING, PLAY, STOP, FOREIGN = "User", "none", "play", "stop", "foreign"
SEPARATOR, DIVIDER = ";", "|"
# The writer names one of these before its notes, unless the message is in English.
LANGUAGES = {"de": "German", "fr": "French", "es": "Spanish"}
# `LATER` stands before a message from the middle of a chat. In place of a title, it gets one of the other two.
LATER, MORE, NO_MORE = "(later)", "More", "Nothing"
# How the summary of a request begins, and the topic of a chat in which roles are played.
ASKED, GAME = "Asked", "role-play"
YES, NO, SAME = "yes", "no", "same"
KINDS = {
    "you": "self",
    "people": "family",
    "pets": "pet",
    "work": "work",
    "things": "property",
    "tastes": "hobby",
    "style": "style",
    "plans": "plan",
    "health": "health",
    "beliefs": "belief",
    "errand": "task",
}

_TURN_BEFORE = 160
_UNKNOWN_LETTER = re.compile(r"[^ -~äöüßéèêàâçîôùûáóÜÉ£€°]")


def plain(text: str) -> str:
    """One line, in the letters that the model's vocabulary has. A sentence in capitals would pass for foreign."""
    line = " ".join(unicodedata.normalize("NFKC", text).split())
    line = line.lower() if line.isupper() and " " in line else line
    return " ".join(_UNKNOWN_LETTER.sub(lambda letter: anyascii(letter[0]), line).split())


def shortened(fact: str) -> str:
    return plain(re.sub(r"^[Tt]he user", NOTE, fact)).rstrip(".")


def in_full(note: str) -> str:
    return f"The user{note.strip().removeprefix(NOTE).rstrip('.')}."


def ask_notes(message: str, before: str) -> str:
    before = plain(before[-4 * _TURN_BEFORE :])
    if len(before) > _TURN_BEFORE:
        before = before[-_TURN_BEFORE:].partition(" ")[2]
    return f"{f'Assistant: {before} ' if before else ''}User: {plain(message)}"


def ask_check(message: str, before: str, note: str) -> str:
    """Answered by `YES` or `NO`. `YES` is followed by the note's kind."""
    return f'{ask_notes(message, before)} Can we conclude "{shortened(note)}"?'


def ask_relation(message: str, before: str, fact: str) -> str:
    """Answered by `YES`, `NO` or `SAME`."""
    return f"Last year: {shortened(fact)}. Today: {ask_notes(message, before)} Still true?"


def ask_digest(messages: Sequence[str]) -> str:
    """Answered by `FOREIGN`, or by a title, a summary and topics or `NOTHING`, with `DIVIDER` between them."""
    return f"Summarize what the user wrote: {' / '.join(map(plain, messages))}"
