"""Has the writer note what a message says, and holds it to the user's own words."""

import math
from collections.abc import Iterator
from dataclasses import replace

from inglenook.engine.interface import Question, TunedModel
from inglenook.memory.guards.grounding import grounded, unfounded_words
from inglenook.memory.reading import protocol
from inglenook.memory.reading.fields import fields_of
from inglenook.memory.reading.reader import Said
from inglenook.memory.text.common_words import rare_words_as_names
from inglenook.memory.text.stems import stems
from inglenook.work import Work

_MOST_TOKENS = 100
# An answer this short takes its subject from the question before it.
_SHORT_ANSWER_WORDS = 10
# Notes are built with these words, whether or not the user wrote them.
_FRAME = frozenset(stems("user has likes called lives works years"))

Wording = tuple[str, float]


def notes_with(model: TunedModel, question: Question, said: Said, work: Work) -> Iterator[list[Wording]]:
    """For each note, the wordings whose names and numbers are the user's, the closest first, with their fluency.

    The writer may swap a rare name in small letters, or a word beside it, for a likelier one. It copies a name that
    has its capital. So a note that strays is written once more, from a message whose rare words have one.
    """
    source = f"{said.before} {said.text}" if len(said.text.split()) <= _SHORT_ANSWER_WORDS else said.text
    english, named = not question.opening, rare_words_as_names(said.text)
    notes, earlier = _written(model, question, work), ""
    for note, fluency in notes.items():
        wordings = [(note, fluency)]
        if english and named != said.text and (strays := _strays(note, source)):
            again = _written(model, Question(protocol.WRITER, protocol.ask_notes(named, said.before), earlier), work)
            for other in list(again)[:1]:
                if other not in notes and _strays(other, source) < strays:
                    wordings.insert(0, (other, again[other]))
        earlier = f"{earlier} {protocol.shortened(wordings[0][0])}{protocol.SEPARATOR}".strip()
        yield [(text, fluency) for written, fluency in wordings if (text := grounded(written, source, english))]


def _written(model: TunedModel, question: Question, work: Work) -> dict[str, float]:
    """Each finished note, with its fluency."""
    opened = replace(question, opening=f"{question.opening} {protocol.NOTE}".strip())
    notes: dict[str, float] = {}
    for text, fluency in fields_of(model.write(opened, _MOST_TOKENS, work), protocol.SEPARATOR, protocol.NOTE):
        if text.startswith(protocol.NOTE):
            notes.setdefault(protocol.in_full(text), fluency)
    return notes


def _strays(note: str, source: str) -> float:
    """How many of its words are not the user's. A made-up name or number outweighs all others."""
    return len(set(unfounded_words(note, source)) - _FRAME) if grounded(note, source) else math.inf
