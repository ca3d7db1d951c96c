"""Subtitles, and the transcripts that Zoom and Teams make of a meeting: SubRip and WebVTT.

Read as plain text, most of such a file would be timings and ids, which take the model's time and room.
The parser is our own because the libraries lose words or keep markup. pysubs2 drops a transcript's speakers and reads
its ids and notes as speech, webvtt-py leaves SubRip's position codes in, and both cut out all between a "<" and a ">".
"""

import html
import re

from inglenook.documents.decoding import decode
from inglenook.documents.normalising import tidy
from inglenook.documents.records import Document, Page
from inglenook.work import Work

# A caption begins with its timing. The line above is its id if it is a number or follows an empty line.
_TIMING = re.compile(r"(?m)(?:^\d+ *\n|(?<=\n\n).+\n)?^ *((?:\d+:)?\d+:\d+)(?:[.,]\d+)? *-->.*")
_COMMENT = re.compile(r"\n\nNOTE\b.*(?:\n.+)*")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>]+)>")
_WORD_TIME = re.compile(r"<[\d:]+\.\d{3}>")
_STYLING = re.compile(r"(?i)</?(?:[biucv]|font|lang|ruby|rt)(?:[. ][^<>]*)?>|\{\\[^{}]*\}")


def read(name: str, data: bytes, work: Work) -> Document:
    """A line for each caption, after the time at which it begins. A file with no timings is read as it is."""
    text = tidy(decode(name, data))
    _header, *captions = _TIMING.split(text)
    # Automatic captions time each word, and scroll: each shows the line before it again.
    scrolls = bool(_WORD_TIME.search(text))
    said: list[str] = []
    shown: list[str] = []
    for start, caption in zip(captions[::2], captions[1::2], strict=True):
        lines = _lines(caption)
        if new := lines[1:] if scrolls and lines[:1] == shown[-1:] else lines:
            said.append(f"[{':'.join(part.zfill(2) for part in start.split(':'))}] {' '.join(new)}")
        shown = lines
    return Document(name, "text/plain", (Page(None, "\n".join(said) if captions else text),))


def _lines(caption: str) -> list[str]:
    plain = _WORD_TIME.sub("", _STYLING.sub("", _VOICE.sub(r"\1: ", _COMMENT.sub("", caption))))
    return [" ".join(line.split()) for line in html.unescape(plain).splitlines() if line.strip()]
