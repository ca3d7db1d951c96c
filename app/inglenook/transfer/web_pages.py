"""Chats and memory for people to read: two web pages with no script, and Markdown."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from urllib.parse import quote

from inglenook.code_fences import with_fences_mended
from inglenook.transfer.chatgpt_layout import StoredChat, file_name
from inglenook.transfer.own_format import SavedFact, SavedMemory
from inglenook.vault.records import Attachment, Chat, Message

_SPEAKERS = {"user": "You", "assistant": "Assistant"}
_RATINGS = {1: "rated good", -1: "rated bad", 0: ""}
_FACT_HEADINGS = {"active": "Saved memories", "proposed": "Waiting for review", "superseded": "Replaced by newer ones"}
_MARKUP = re.compile(r"[\\`*_\[<|~\t\r]|&#?\w+;|\$.*\$|  |^(?:[ #>+=-]|\d+[.)](?: |$))", re.MULTILINE)
_STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.55 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
article { border-top: 1px solid #8886; margin-top: 3rem; content-visibility: auto; contain-intrinsic-size: auto 60rem }
.text { white-space: pre-wrap; overflow-wrap: anywhere }
.turn { margin: 1rem 0; padding: .6rem 1rem; border-radius: .7rem }
.user { background: #8882 }
small { opacity: .75 }
li { margin: .4rem 0 }
"""


def chats_page(listed: Iterable[Chat], chats: Iterable[StoredChat]) -> Iterator[str]:
    yield _opening("Your chats") + '<p><a href="memory.html">What Inglenook remembers</a></p><ul>\n'
    for chat in listed:
        yield f'<li><a href="#chat-{chat.id}">{escape(chat.title)}</a> <small>{_when(chat.started)}</small></li>\n'
    yield "</ul>\n"
    for stored in chats:
        yield "".join(_article(stored))
    yield "</body></html>\n"


def memory_page(memory: SavedMemory, titles: Mapping[str, str]) -> Iterator[str]:
    """`titles` are by the chats' ids in the export."""
    profile = memory.profile
    sections = {
        "About you": [_text(profile.about_user)] if profile.about_user else [],
        "How to reply": [_text(profile.instructions)] if profile.instructions else [],
        "How you describe your interests": [_text(profile.traits_line)] if profile.traits_line else [],
        **{
            heading: [_fact(fact, titles) for fact in memory.facts if fact.status == status]
            for status, heading in _FACT_HEADINGS.items()
        },
        "Chat summaries": [_text(each.summary) + _small(titles[each.chat]) for each in memory.digests if each.summary],
        "Open threads": [_text(each.text) + _small(titles[each.chat]) for each in memory.threads if not each.closed],
    }
    yield _opening("What Inglenook remembers")
    for heading, items in sections.items():
        if items:
            yield f"<h2>{heading}</h2><ul>\n" + "".join(f"<li>{item}</li>\n" for item in items) + "</ul>\n"
    yield ("" if any(sections.values()) else "<p>Nothing yet.</p>") + "</body></html>\n"


def chat_markdown(stored: StoredChat) -> str:
    """The current branch. Replies and documents are Markdown already. What the user typed is not."""
    parts = [f"# {_plain_markdown(stored.chat.title)}", _when(stored.chat.started)]
    for message in stored.branch:
        text = _as_typed(message.text) if message.role == "user" else with_fences_mended(message.text, close=True)
        parts += [f"## {_SPEAKERS[message.role]}", text]
        parts += [f"Attached: {_plain_markdown(each.name)}" for each in stored.files_of(message.id)]
    for document, text in stored.documents:
        parts += [f"## Document: {_plain_markdown(document.name)}", with_fences_mended(text, close=True)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _opening(title: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style></head><body><h1>{title}</h1>\n"
    )


def _article(stored: StoredChat) -> Iterator[str]:
    chat = stored.chat
    yield f'<article id="chat-{chat.id}"><h2 dir="auto">{escape(chat.title)}</h2>'
    yield _small(_when(chat.started), "archived" if chat.archived else "")
    yield from (_turn(stored, message) for message in stored.branch)
    for document, text in stored.documents:
        yield f"<h3>Document: {escape(document.name)}</h3>{_text(text)}"
    if others := [_turn(stored, message) for message in stored.messages if not message.on_branch]:
        yield f"<details><summary>Edited and regenerated messages ({len(others)})</summary>{''.join(others)}</details>"
    yield "</article>\n"


def _turn(stored: StoredChat, message: Message) -> str:
    details = _small(_when(message.created), message.model, _RATINGS[message.rating])
    files = "".join(map(_file, stored.files_of(message.id)))
    speaker = f"<b>{_SPEAKERS[message.role]}</b>"
    return f'<div class="turn {message.role}">{speaker} {details}{_text(message.text)}{files}</div>\n'


def _file(attachment: Attachment) -> str:
    name = escape(attachment.name)
    link = f'<a download href="./{quote(file_name(attachment))}">{name}</a>'
    return f"<p>Attached: {link if attachment.size else name}</p>"


def _fact(fact: SavedFact, titles: Mapping[str, str]) -> str:
    chats = dict.fromkeys(f"from “{titles[source.chat]}”" for source in fact.sources if source.chat)
    return _text(fact.text) + _small(_when(fact.as_of), "pinned" if fact.pinned else "", *chats)


def _text(text: str) -> str:
    return f'<div class="text" dir="auto">{escape(text)}</div>'


def _small(*notes: str) -> str:
    return f"<small>{escape(' · '.join(filter(None, notes)))}</small>"


def _when(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment)) if moment else ""


def _plain_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#&~$])", r"\\\1", " ".join(text.split()))


def _as_typed(text: str) -> str:
    """Simple prose stays prose. Whatever Markdown would change goes in a code block, letter for letter."""
    if not _MARKUP.search(text):
        return re.sub(r"(?<=.)\n(?=.)", "  \n", text)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
