"""The reader that ships: one adapter writes notes, a second checks each, and a third outlines chats."""

import math
from collections.abc import Sequence
from dataclasses import replace

from inglenook.engine.interface import Question, TunedModel
from inglenook.memory.guards.secrets import has_secret, mask_secrets, speaks_of_secret
from inglenook.memory.guards.sensitive import sensitive_topic
from inglenook.memory.reading import protocol
from inglenook.memory.reading.chunking import parts_of, quote_for
from inglenook.memory.reading.note_writing import Wording, notes_with
from inglenook.memory.reading.protocol import DIGESTER, JUDGE, WRITER
from inglenook.memory.reading.reader import (
    POSSIBLE,
    ForeignLanguage,
    Label,
    Note,
    Outline,
    ReaderFailed,
    Reading,
    Relation,
    Said,
    Unreadable,
)
from inglenook.memory.reading.summarising import outline_with
from inglenook.work import Work

# The languages besides English that it was measured to read well enough by itself.
READS_WELL: tuple[str, ...] = ()

_WORTH_WRITING, _WORTH_RELATING, _SENSITIVE = 0.4, 0.03, 0.25
_LONGEST_NOTE = 150
_CATEGORIES = {
    "you": "identity",
    "people": "people",
    "pets": "pets",
    "work": "work",
    "things": "belongings",
    "tastes": "preferences",
    "style": "preferences",
    "plans": "plans",
    "health": "health",
    "beliefs": "identity",
    "errand": "plans",
}
_OPENINGS = (protocol.NOTE, protocol.NOTHING, protocol.PLAY, protocol.STOP)
_SELF_TEST = {
    Question(WRITER, protocol.ask_notes("I work as a plumber.", "")): protocol.NOTE,
    Question(JUDGE, protocol.ask_check("Where is Peru?", "", "The user is a plumber.")): protocol.NO,
    Question(DIGESTER, protocol.ask_digest(["Where is Peru?"]), f"Peru {protocol.DIVIDER}"): protocol.ASKED,
}


class TunedReader:
    """Implements `Reader`. Raises `ForeignLanguage` for a language that it is weak in."""

    def __init__(self, model: TunedModel) -> None:
        self.model = model
        self._tested = False

    @property
    def name(self) -> str:
        return self.model.name

    def read(self, said: Said, work: Work) -> Reading:
        self._test(work)
        message, before = mask_secrets(said.text), mask_secrets(said.before[-1000:])
        parts = tuple(Said(part, "" if at else before) for at, part in enumerate(parts_of(message)))
        readings = [self._read_part(part, message, work) for part in parts]
        notes = {note.text: note for reading in readings for note in reading.notes}
        playing = next((reading.playing for reading in readings if reading.playing is not None), None)
        personal = tuple(part for reading in readings for part in reading.personal)
        return Reading(playing=True) if playing else Reading(tuple(notes.values()), parts, personal, playing)

    def relate(self, said: Said, fact: str, work: Work) -> Relation:
        self._test(work)
        question = Question(JUDGE, protocol.ask_relation(said.text, said.before, fact))
        return Relation(*self.model.weigh(question, (protocol.NO, protocol.SAME), work))

    def label(self, fact: str, work: Work) -> Label:
        self._test(work)
        return replace(self._label(protocol.ask_check(fact, "", fact), fact, work), errand=False)

    def outline(self, messages: Sequence[str], work: Work) -> Outline:
        self._test(work)
        return outline_with(self.model, messages, work)

    def _test(self, work: Work) -> None:
        """Damaged weights load like sound ones, and only their answers give them away."""
        for question, wanted in () if self._tested else _SELF_TEST.items():
            if not self.model.weigh(question, [wanted], work)[0] > 0.5:
                raise ReaderFailed(
                    "The reader writes nonsense, so its file is probably damaged. Download it again in Settings, "
                    "under Memory, or run: inglenook models remove reader, then: inglenook models get reader"
                )
        self._tested = True

    def _read_part(self, said: Said, message: str, work: Work) -> Reading:
        question = Question(WRITER, protocol.ask_notes(said.text, said.before))
        weights = self._weigh(question, [*_OPENINGS, protocol.FOREIGN, *protocol.LANGUAGES.values()], work)
        if sum(weights[word] for word in _OPENINGS) < 0.5:
            language = max(protocol.LANGUAGES, key=lambda code: weights[protocol.LANGUAGES[code]])
            if language not in READS_WELL or weights[protocol.LANGUAGES[language]] < 0.5:
                raise ForeignLanguage
            question = replace(question, opening=protocol.LANGUAGES[language])
            weights = self._weigh(question, _OPENINGS, work)
        if max(weights[protocol.PLAY], weights[protocol.STOP]) > 0.5:
            return Reading(playing=weights[protocol.PLAY] > 0.5)
        has_notes = weights[protocol.NOTE]
        notes = []
        for wordings in notes_with(self.model, question, said, work) if has_notes >= _WORTH_WRITING else ():
            checked = (self._checked(wording, has_notes, said, message, work) for wording in wordings)
            if note := next(filter(None, checked), None):
                notes.append(note)
        return Reading(tuple(notes), personal=(said,) if has_notes >= _WORTH_RELATING else ())

    def _checked(self, wording: Wording, has_notes: float, said: Said, message: str, work: Work) -> Note | None:
        text, fluency = wording
        if len(text) > _LONGEST_NOTE or "?" in text:
            return None
        quote = quote_for(text, message)
        if has_secret(text) or has_secret(quote) or speaks_of_secret(quote):
            return None
        check = protocol.ask_check(said.text, said.before, text)
        follows = self.model.weigh(Question(JUDGE, check), [protocol.YES], work)[0]
        # The judge passes many a garbled note, so the writer's own hesitation counts in full.
        confidence = fluency * math.sqrt(has_notes * follows)
        return Note(text, quote, self._label(check, text, work), confidence) if confidence >= POSSIBLE else None

    def _label(self, check: str, text: str, work: Work) -> Label:
        weights = self._weigh(Question(JUDGE, check, protocol.YES), list(protocol.KINDS.values()), work)
        kinds = {kind: weights[word] for kind, word in protocol.KINDS.items()}
        kind = max(kinds, key=kinds.__getitem__)
        sensitive = kinds["health"] + kinds["beliefs"] >= _SENSITIVE or bool(sensitive_topic(text))
        return Label(_CATEGORIES[kind], sensitive, kind == "errand")

    def _weigh(self, question: Question, words: Sequence[str], work: Work) -> dict[str, float]:
        weights = self.model.weigh(question, words, work)
        if math.isnan(sum(weights)):
            raise Unreadable("The reader gave no usable answer.")
        return dict(zip(words, weights, strict=True))
