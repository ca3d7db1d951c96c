"""An export's two web pages, from the templates in `resources/export`. They have no script."""

import time
from collections.abc import Iterable, Iterator, Mapping

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import do

from inglenook.paths import resource
from inglenook.transfer.chatgpt_layout import StoredChat, file_name
from inglenook.transfer.own_format import SavedMemory
from inglenook.vault.records import Chat, Message

SPEAKERS = {"user": "You", "assistant": "Assistant"}
_RATINGS = {1: "rated good", -1: "rated bad", 0: ""}


def chats_page(listed: Iterable[Chat], chats: Iterable[StoredChat]) -> Iterator[str]:
    """Only one of `chats` is held at a time."""
    return _render(
        "chats.html", listed=listed, chats=chats, speakers=SPEAKERS, file_name=file_name, details_of=_details_of
    )


def memory_page(memory: SavedMemory, titles: Mapping[str, str]) -> Iterator[str]:
    """`titles` are by the chats' ids in the export."""
    return _render("memory.html", memory=memory, titles=titles)


def local_time(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment)) if moment else ""


def _details_of(message: Message) -> str:
    return " · ".join(filter(None, (local_time(message.created), message.model, _RATINGS[message.rating])))


def _render(template: str, **values: object) -> Iterator[str]:
    loader = FileSystemLoader(resource("export"))
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=[do],
    )
    return templates.get_template(template).generate(local_time=local_time, **values)
