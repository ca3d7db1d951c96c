"""The records of Google's activity log, from its JSON or from its web page."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from inglenook.transfer.formats.gemini.timestamps import StampReader, clock_in
from inglenook.transfer.json_array import Unread, decoded, elements
from inglenook.transfer.json_values import Json, as_list, as_object, as_text, as_time
from inglenook.transfer.limits import LONGEST_CONVERSATION, Damaged

GEMINI = re.compile(r"gemini|\bbard\b", re.IGNORECASE)

_CHAT_LINK = re.compile(r"gemini\.google\.com/(?:u/\d+/)?(?:app|gem/[\w-]+)/(?:c_)?([\w-]+)")
# The page is cut by patterns, since a parser would let one reply's unclosed tag swallow the records after it.
_CELL = re.compile(r"""<div\s+class=["']?outer-cell""")
_CONTENT = re.compile(r"""<div\s+class=["']?content-cell[^<>]*>""")
_PAGE_END = re.compile(r"</(?:body|html)\s*>|(?:</div>\s*){3}\Z", re.IGNORECASE)
_BLOCK = re.compile(r"<(?:p|h\d|ul|ol|pre|table|div|blockquote|hr)\b", re.IGNORECASE)
_BREAK = re.compile(r"<br\s*/?>(?:\r?\n)?", re.IGNORECASE)
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_UPLOAD = re.compile(r"""<a\s+href=["'](?!\w+:)([^"'<>]+)["'][^<>]*>([^<>]*)</a>""", re.IGNORECASE)
# Such as "Attached 2 files." in any language, or the count of the pictures that Gemini drew.
_COUNT_OF_FILES = re.compile(r"\D{0,40}\d{1,2}\D{0,40}")
_COUNT_OF_PICTURES = re.compile(r"\d+ generated images?\.")
_LONGEST_STAMP = 200


class Upload(NamedTuple):
    """`stored` is its name in the export."""

    name: str
    stored: str


class ActivityRecord(NamedTuple):
    """`title` is the user's words in Google's wording. `replies` are HTML, and a second one is another draft."""

    title: str
    time: float | None
    replies: list[str]
    chats: list[str]
    uploads: list[Upload]
    subtitles: str = ""


Parse = Callable[[Iterable[bytes]], Iterator[ActivityRecord | Unread | None]]


def from_json(blocks: Iterable[bytes]) -> Iterator[ActivityRecord | Unread | None]:
    """None stands for another product's record."""
    for element in elements(blocks, ("header", "products")):
        yield element if isinstance(element, Unread) else _json_record(as_object(element))


def from_page(blocks: Iterable[bytes]) -> Iterator[ActivityRecord | Unread | None]:
    stamps = StampReader()
    return (_page_record(cell, stamps) for cell in _cells(blocks))


def plain(markup: str) -> str:
    # Every prompt has a no-break space, and `unescape` is slow once it has anything to do.
    return html.unescape((_TAG.sub("", markup) if "<" in markup else markup).replace("&nbsp;", "\xa0"))


def _json_record(entry: Json) -> ActivityRecord | None:
    if "safeHtmlItem" not in entry and not GEMINI.search(f"{entry.get('header')} {entry.get('products')}"):
        return None
    subtitles = [as_object(each) for each in as_list(entry.get("subtitles"))]
    has_files = subtitles or entry.get("attachedFiles") or entry.get("imageFile")
    return ActivityRecord(
        as_text(entry.get("title")),
        as_time(entry.get("time")),
        [reply for each in as_list(entry.get("safeHtmlItem")) if isinstance(reply := as_object(each).get("html"), str)],
        _chats(f"{entry.get('details')} {entry.get('titleUrl')}"),
        _json_uploads(entry, subtitles) if has_files else [],
        "\n".join([as_text(each.get("name")) for each in subtitles if not each.get("url")]) if subtitles else "",
    )


def _json_uploads(entry: Json, subtitles: list[Json]) -> list[Upload]:
    uploads = {
        unquote(stored): as_text(each.get("name")).removeprefix("-").strip()
        for each in subtitles
        if (stored := as_text(each.get("url"))) and "://" not in stored
    }
    for each in [*as_list(entry.get("attachedFiles")), entry.get("imageFile")]:
        stored = as_text(each) or as_text(as_object(each).get("name"))
        if stored and not any(_stem(stored) == _stem(other) for other in uploads):
            uploads[stored] = ""
    return [Upload(name or stored, stored) for stored, name in uploads.items()]


def _stem(name: str) -> str:
    return name.rpartition(".")[0] or name


def _chats(links: str) -> list[str]:
    return list(dict.fromkeys(_CHAT_LINK.findall(links)))


def _cells(blocks: Iterable[bytes]) -> Iterator[str]:
    rest, begun, damage = "", False, None
    try:
        for piece in decoded(blocks):
            *whole, rest = _CELL.split(rest + piece.replace("\0", ""))
            yield from whole[0 if begun else 1 :]
            begun |= bool(whole)
            if len(rest) > LONGEST_CONVERSATION // 4:
                raise Damaged("damaged")
    except Damaged as found:
        damage = found
    closed = _PAGE_END.search(rest.rstrip()[-2000:])
    if begun and (closed or "</div>" in rest.partition("--caption")[2]):
        yield rest
    if damage or not closed:
        raise damage or Damaged("incomplete")


def _page_record(cell: str, stamps: StampReader) -> ActivityRecord | Unread | None:
    """A header; a cell with the prompt, its files, the time and the reply; a cell for a picture; and the caption."""
    header, *cells = _CONTENT.split(cell)
    if not cells:
        return Unread("damaged")
    if "Gemini" not in header and "Bard" not in header:
        return None
    body = cells[0].rstrip().removesuffix("</div>")
    block = _BLOCK.search(body)
    opening, reply = (body[: block.start()], body[block.start() :]) if block else (body, "")
    lines, time = _BREAK.split(opening), None
    # From the end, since a prompt may quote a time.
    for at in reversed(range(1, len(lines))):
        if 0 < len(lines[at]) < _LONGEST_STAMP and (clock := clock_in(plain(lines[at]).strip())):
            time, reply, lines = stamps.read(clock), "<br>".join(lines[at + 1 :]) + reply, lines[:at]
            break
    uploads = _take_uploads(lines) if len(lines) > 1 else []
    title = "\n".join(map(plain, lines)).replace("\r\n", "\n")
    replies = [reply] if block or plain(reply).strip() or "<img" in reply else []
    return ActivityRecord(title, time, replies, _chats(cells[-1]) if len(cells) > 1 else [], uploads)


def _take_uploads(lines: list[str]) -> list[Upload]:
    uploads: list[Upload] = []
    while len(lines) > 1:
        if found := _UPLOAD.search(lines[-1]):
            uploads.insert(0, Upload(html.unescape(found[2]).strip(), unquote(html.unescape(found[1]))))
        elif not _COUNT_OF_PICTURES.fullmatch(lines[-1]):
            break
        lines.pop()
    if uploads and len(lines) > 1 and _COUNT_OF_FILES.fullmatch(lines[-1]):
        lines.pop()
    return uploads
