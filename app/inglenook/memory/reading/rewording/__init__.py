"""Turning what a user says about themselves into a saved fact, and a saved fact into words addressed to them."""

from inglenook.memory.reading.rewording import english
from inglenook.memory.reading.rewording.addressing import second_person
from inglenook.memory.reading.rewording.quoting import attributed, finished, unattributed
from inglenook.memory.text.language_detection import language_of

__all__ = ["second_person", "third_person", "unattributed"]


def third_person(text: str, language: str | None = None) -> str:
    """One statement about "the user": reworded in English, else quoted. Pass `language` when the context tells it."""
    clause = " ".join(text.split()).rstrip(" ,;:")
    if not clause:
        return ""
    language = language or language_of(clause)
    return finished(english.rewritten(clause) if language == "en" else attributed(clause, language))
