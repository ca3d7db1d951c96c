"""Where the tuned reader is weak in a language, the chat model puts the message into English for it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from inglenook.engine.interface import Generation, LocalEngine, Priority, Request, Turn
from inglenook.errors import Cancelled, InglenookError
from inglenook.memory.guards.grounding import grounded
from inglenook.memory.guards.secrets import has_secret, mask_secrets, speaks_of_secret
from inglenook.memory.prompt.wording import say
from inglenook.memory.reading.chunking import quote_for
from inglenook.memory.reading.reader import ForeignLanguage, Label, Outline, Reader, Reading, Relation, Said, Unreadable
from inglenook.memory.text.prose import both_ends, sentences, shorten
from inglenook.work import Work

_LONGEST, _LONGEST_QUESTION, _SHORT_ANSWER = 500, 120, 30
# A small vocabulary spends a token or more on each letter of most scripts.
_MOST_TOKENS, _TITLE_TOKENS = 200, 40


class TranslatingReader:
    """Implements `Reader`. `chat_model` gives the engine and its name, and is called only when one is needed."""

    def __init__(self, reader: Reader, chat_model: Callable[[], LocalEngine], chat_model_name: str) -> None:
        self._reader, self._chat_model, self._chat_model_name = reader, chat_model, chat_model_name

    @property
    def name(self) -> str:
        return f"{self._reader.name} {self._chat_model_name}"

    def read(self, said: Said, work: Work) -> Reading:
        try:
            return self._reader.read(said, work)
        except ForeignLanguage:
            pass
        message = mask_secrets(said.text)
        if has_secret(message) or speaks_of_secret(message):
            return Reading()  # A translation could put a secret beyond recognition.
        asked = sentences(said.before)[-1:] if len(message) <= _SHORT_ANSWER else []
        before = "".join(self._english(shorten(mask_secrets(each), _LONGEST_QUESTION), work) for each in asked)
        try:
            reading = self._reader.read(Said(self._english(both_ends(message, _LONGEST), work), before), work)
        except ForeignLanguage:
            return Reading()  # The chat model does not know the language either.
        notes = tuple(
            replace(note, quote=quote_for(note.text, message))
            for note in reading.notes
            # Names change in translation, and numbers in words become digits. Other digits must be the user's.
            if grounded(" ".join(re.findall(r"\d{3,}", note.text)), message, same_language=False) is not None
        )
        return replace(reading, notes=notes, translated=True)

    def relate(self, said: Said, fact: str, work: Work) -> Relation:
        return self._reader.relate(said, fact, work)

    def label(self, fact: str, work: Work) -> Label:
        return self._reader.label(fact, work)

    def outline(self, messages: Sequence[str], work: Work) -> Outline:
        try:
            return self._reader.outline(messages, work)
        except ForeignLanguage:
            pass
        try:
            title = self._ask("title", shorten(" ".join(messages), _LONGEST_QUESTION * 2), _TITLE_TOKENS, work)
        except Unreadable:
            return Outline()
        # One that was cut short ends in mid-word.
        return Outline(_unquoted(title).strip(".。")) if title.finish == "complete" else Outline()

    def _english(self, text: str, work: Work) -> str:
        return _unquoted(self._ask("translate", text, min(_MOST_TOKENS, 20 + len(text)), work))

    def _ask(self, job: str, text: str, max_tokens: int, work: Work) -> Generation:
        turns = [Turn("system", say(job, "task"))]
        for example in ("first", "second"):
            turns += [
                Turn("user", say(job, "text", text=say(job, example))),
                Turn("assistant", say(job, f"{example}_done")),
            ]
        turns.append(Turn("user", say(job, "text", text=" ".join(text.split()))))
        request = Request(turns, f"learning-{job}", Priority.BACKGROUND, max_tokens, grammar="root ::= [^\\n]+")
        try:
            written = self._chat_model().generate(request, work=work)
        except Cancelled:
            raise
        except InglenookError as error:
            raise Unreadable(str(error)) from error
        work.check()
        return written


def _unquoted(written: Generation) -> str:
    return written.text.strip().strip('"“”')
