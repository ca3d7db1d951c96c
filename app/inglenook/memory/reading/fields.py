"""Cuts what an adapter wrote into its parts."""

from collections.abc import Sequence
from statistics import geometric_mean


def fields_of(pieces: Sequence[tuple[str, float]], divider: str, opening: str = "") -> list[tuple[str, float]]:
    """The finished parts of an answer, each with its fluency: the geometric mean of its tokens' probabilities."""
    fields, text, chances = [], opening, list[float]()
    for piece, chance in pieces:
        chances.append(chance)
        if piece and piece.strip() != divider:
            text += piece
        else:
            fields.append((text.strip(), geometric_mean(chances)))
            text, chances = "", []
    return fields
