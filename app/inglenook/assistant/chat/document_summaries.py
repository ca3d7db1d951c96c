"""Summarises, part by part, a document that is too long for the model to read at once."""

import re
from collections.abc import Sequence
from pathlib import Path

from inglenook.assistant.models.chat_model import AnyChatModel
from inglenook.engine.interface import Priority, Request, Turn
from inglenook.memory.forgetting.filter import readable_file
from inglenook.memory.prompt.layers.message import pages_text
from inglenook.memory.prompt.wording import say
from inglenook.memory.recall import Recalled
from inglenook.memory.text.prose import clip
from inglenook.vault.records import Attachment, Reference
from inglenook.vault.vault import Vault
from inglenook.work import Work

_PART_TOKENS = 1400
_NOTE_TOKENS = 100
_BARE_REQUEST = re.compile(r"[^:\n]{1,120}")
_SUMMARY_WANTED = re.compile(
    r"\b(?:summar\w+|sum (?:it |this |that )?up|tl;?dr|gist|overview|(?:main|key) (?:points|ideas|takeaways)"
    r"|what(?:'s|’s| is) (?:this|it|the)(?: \w+)? about"
    r"|zusammenfass\w+|fass\w* .{0,40}zusammen"
    r"|résum(?:e|ez|er)|un résumé|resumen|resumir|resume (?:est[eao]|el|la|ce|le))\b",
    re.IGNORECASE,
)
_OF_THE_DOCUMENT = re.compile(r"\b(?:document\w*|dokument|file|pdf|report|paper|attachment|text|book)\b", re.IGNORECASE)


def to_summarise(home: Vault, chat_id: int, message_id: int, text: str, shared: Sequence[Attachment]) -> list[int]:
    """The documents that this message asks a summary of and that the model cannot see whole.

    They are either the chat's own, or among its project's `shared` ones.
    """
    if not _SUMMARY_WANTED.search(text[:500]):
        return []
    branch = [each for each in home.messages.branch(chat_id) if each.role == "user" and each.id <= message_id]
    readable = {each.id for each in branch if not each.withheld}
    files = [each for each in home.attachments.in_chat(chat_id) if each.message_id in readable]
    named = [each for each in files if each.name.casefold() in text.casefold()]
    latest = max((each.message_id or 0 for each in files), default=0)
    if not named and latest != message_id and (meant := _meant_among(shared, text, only_files=not files)):
        return [each.id for each in meant]
    if not named and (latest in {each.id for each in branch[-2:]} or _OF_THE_DOCUMENT.search(text)):
        named = [each for each in files if each.message_id == latest]
    start = home.chats.get(chat_id).window_start_id or 0
    return [each.id for each in named if not each.whole or (each.message_id or 0) < start]


def _meant_among(shared: Sequence[Attachment], text: str, only_files: bool) -> list[Attachment]:
    """A message that may bring its own text to summarise means a project's file only if it gives the whole name."""
    words = text.casefold()
    named = [each for each in shared if each.name.casefold() in words]
    if named or not _BARE_REQUEST.fullmatch(text):
        return named
    named = [
        each for each in shared if re.search(rf"\b(?:the|my|our) {re.escape(Path(each.name).stem.casefold())}\b", words)
    ]
    return named or (list(shared) if only_files and len(shared) == 1 and _OF_THE_DOCUMENT.search(text) else [])


def summarise(home: Vault, attachment_ids: Sequence[int], model: AnyChatModel, budget: int, work: Work) -> Recalled:
    """Notes that cover the whole of each document, within `budget`."""
    blocks, share = [], budget // len(attachment_ids) - 2
    for attachment in filter(None, map(home.attachments.find, attachment_ids)):
        name, pages = readable_file(home, attachment)
        notes = [pages_text([page], attachment.mime) for page in pages]
        step = f"Summarising “{attachment.name}”"
        while True:
            notes = _notes_on(_parts(notes, model), model, step, work)
            block = say("document", "notes", name=name, text="\n".join(notes))
            if len(notes) <= 1 or model.count(block) <= share:
                break
            step = f"Shortening the notes on “{attachment.name}”"
        blocks.append(clip(block, share, model.count))
    return Recalled("\n\n".join(blocks), tuple(Reference("attachment", each) for each in attachment_ids))


def _parts(texts: Sequence[str], model: AnyChatModel) -> list[str]:
    size = min(_PART_TOKENS, model.limit // 3)
    parts, used = [""], 0
    for text in texts:
        # No character takes more than four tokens, so a piece always fits a part.
        for piece in re.findall(rf"(?s).{{1,{size // 4}}}(?:\s|$)|.{{1,{size // 4}}}", text + "\n"):
            tokens = model.count(piece)
            if used + tokens > size:
                parts, used = [*parts, ""], 0
            parts[-1] += piece
            used += tokens
    return [part for part in parts if part.strip()]


def _notes_on(parts: Sequence[str], model: AnyChatModel, step: str, work: Work) -> list[str]:
    notes = []
    for done, part in enumerate(parts):
        work.report(f"{step}: part {done + 1} of {len(parts)}", done, len(parts))
        turns = [Turn("system", say("document", "write")), Turn("user", say("document", "part", text=part))]
        request = Request(turns, "document", Priority.CHAT, min(_NOTE_TOKENS, model.limit // 12))
        notes.append(" ".join(model.engine.generate(request, work=work.quietly()).text.split()))
        work.check()
    return notes
