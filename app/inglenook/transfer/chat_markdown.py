"""One chat as Markdown."""

import re

from inglenook.code_fences import with_fences_mended
from inglenook.transfer.chatgpt_layout import StoredChat
from inglenook.transfer.web_pages import SPEAKERS, local_time

_MARKUP = re.compile(r"[\\`*_\[<|~\t\r]|&#?\w+;|\$.*\$|  |^(?:[ #>+=-]|\d+[.)](?: |$))", re.MULTILINE)


def chat_markdown(stored: StoredChat) -> str:
    """The current branch. Replies and documents are Markdown already. What the user typed is not."""
    parts = [f"# {_plain_markdown(stored.chat.title)}", local_time(stored.chat.started)]
    for message in stored.branch:
        text = _as_typed(message.text) if message.role == "user" else with_fences_mended(message.text, close=True)
        parts += [f"## {SPEAKERS[message.role]}", text]
        parts += [f"Attached: {_plain_markdown(each.name)}" for each in stored.files_of(message.id)]
    for document, text in stored.documents:
        parts += [f"## Document: {_plain_markdown(document.name)}", with_fences_mended(text, close=True)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _plain_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#&~$])", r"\\\1", " ".join(text.split()))


def _as_typed(text: str) -> str:
    """Simple prose stays prose. Whatever Markdown would change goes in a code block, letter for letter."""
    if not _MARKUP.search(text):
        return re.sub(r"(?<=.)\n(?=.)", "  \n", text)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
