"""What one of Claude's messages holds: its words, its files, and what it did to artifacts."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from inglenook.transfer.json_values import Json, as_list, as_object, as_text
from inglenook.vault.incoming import IncomingFile

_ARTIFACT = re.compile(r'<antArtifact\b((?:[^<>"]|"[^"]{0,500}")*+)>(.*?)(?:</antArtifact>|\Z)\s*', re.DOTALL | re.I)
_ATTRIBUTE = re.compile(r'\b(identifier|title)="([^"]*)"')
_THINKING = re.compile(r"<antThinking>.*?(?:</antThinking>|\Z)\s*", re.DOTALL | re.I)
# Where a tool ran, the plain text has one of these in its place.
_PLACEHOLDER = re.compile(
    r"(?:```\s{0,4})?(?:This block is not supported on your current device yet"
    r"|Viewing artifacts created via the Analysis Tool web feature preview isn.t yet supported on mobile)\."
    r"(?:\s{0,4}```(?!\w))?\s*"
)


class Edit(NamedTuple):
    """With no `old`, `new` is the artifact's whole text."""

    artifact: str
    title: str
    new: str
    old: str | None = None


class Content(NamedTuple):
    text: str
    edits: list[Edit]


def content_of(message: Json, is_reply: bool) -> Content:
    blocks = [block for block in as_list(message.get("content")) if isinstance(block, dict)]
    spoken = (as_text(block.get("text")) for block in blocks if block.get("type") in ("text", "voice_note"))
    text = "\n\n".join([words.strip("\n") for words in spoken if words.strip()])
    if not text:
        text = as_text(message.get("text")) or as_text(message.get("content"))
        for block in blocks:
            text = text.replace(as_text(block.get("thinking")), "")
    if not is_reply:
        return Content(text.strip(), [])
    edits = [edit for block in blocks if block.get("type") == "tool_use" and (edit := _edit(block))]
    if "<ant" in text:
        edits += map(_tagged, _ARTIFACT.finditer(text))
        text = _THINKING.sub("", _ARTIFACT.sub("", text))
    if " supported on " in text:
        text = _PLACEHOLDER.sub("", text)
    return Content(text.strip(), edits)


def files_of(message: Json, uid: str) -> Iterator[IncomingFile]:
    """An export holds no file's bytes, but it has the text that Claude read from each attachment."""
    attached = set()
    for number, details in enumerate(map(as_object, as_list(message.get("attachments")))):
        name, text = as_text(details.get("file_name")).strip(), as_text(details.get("extracted_content"))
        if name or text.strip():
            attached.add(name)
            yield IncomingFile(f"{uid}-a{number}", name or "Pasted text", uid, pages=[(None, text)] if text else [])
    for number, details in enumerate(map(as_object, as_list(message.get("files") or message.get("files_v2")))):
        name = as_text(details.get("file_name")).strip()
        if name not in attached and (name or details.get("file_uuid")):
            yield IncomingFile(f"{uid}-f{number}", name or "File", uid)


def _tagged(found: re.Match[str]) -> Edit:
    fields = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(found[1])}
    title = fields.get("title", "")
    return Edit(fields.get("identifier") or title or str(found.start()), title, found[2].strip("\n"))


def _edit(block: Json) -> Edit | None:
    """Artifacts first had a tool of their own, and are now files that Claude writes."""
    given = as_object(block.get("input"))
    if block.get("name") == "artifacts":
        title = as_text(given.get("title"))
        artifact, whole = as_text(given.get("id")) or title, as_text(given.get("content"))
    elif block.get("name") in ("create_file", "str_replace"):
        artifact, whole = as_text(given.get("path")), as_text(given.get("file_text"))
        title = artifact.rpartition("/")[2]
    else:
        return None
    if whole:
        return Edit(artifact, title, whole)
    old = as_text(given.get("old_str"))
    return Edit(artifact, title, as_text(given.get("new_str")), old) if old else None
