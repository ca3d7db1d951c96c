"""Cuts a message into the parts that the reader is shown, and finds the words that a note came from."""

import re
from textwrap import wrap

from inglenook.memory.text.prose import sentences, shorten
from inglenook.memory.text.stems import stems

_WHOLE, _PART, _FRAME = 700, 420, 130
_PARTS_AT_EACH_END = 3
_LONGEST_QUOTE = 240
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)


def parts_of(message: str) -> list[str]:
    """Each part of a long message keeps its opening and its end, which say whether it was pasted.

    Of a very long one, the middle is left out.
    """
    text = _CODE.sub(" ", message).strip()
    if len(text) <= _WHOLE:
        return [text] if text else []
    reach = _PARTS_AT_EACH_END * _PART
    if len(text) > 2 * reach:
        text = f"{text[:reach].rsplit(' ', 1)[0]} …\n{text[-reach:].split(' ', 1)[-1]}"
    pieces = [""]
    for sentence in (line for each in sentences(text) for line in wrap(each, _PART)):
        if pieces[-1] and len(pieces[-1]) + len(sentence) > _PART:
            pieces.append("")
        pieces[-1] = f"{pieces[-1]} {sentence}".strip()
    opening, end = shorten(pieces[0], _FRAME), shorten(sentences(pieces[-1])[-1], _FRAME)
    return [
        " ".join([*([opening] if at else []), piece, *(["…", end] if at < len(pieces) - 1 else [])])
        for at, piece in enumerate(pieces)
    ]


def quote_for(note: str, message: str) -> str:
    """The sentence that shares most with the note. If none shares anything, as in another language, the opening."""
    wanted = set(stems(note))
    found = [
        line for each in sentences(message[:20_000] + message[20_000:][-5000:]) for line in wrap(each, _LONGEST_QUOTE)
    ]
    best = max(found, key=lambda sentence: len(wanted.intersection(stems(sentence))), default="")
    return best if wanted.intersection(stems(best)) else shorten(" ".join(found), _LONGEST_QUOTE)
