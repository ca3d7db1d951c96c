"""Reading and organising chats."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from inglenook.assistant.chat.memory_requests import asks_to_confirm
from inglenook.assistant.chat.sources import Source, sources_of
from inglenook.assistant.common.activity import Activity
from inglenook.assistant.common.events import Events, Notice
from inglenook.assistant.common.input_cleaning import one_line, storable
from inglenook.assistant.common.scrubber import Scrubber
from inglenook.assistant.common.undo import UndoOffers
from inglenook.assistant.common.vaults import Vaults
from inglenook.errors import InglenookError
from inglenook.memory.forgetting.filter import Filter, Place, filter_of
from inglenook.memory.forgetting.forgetter import Forgetter
from inglenook.memory.recall import SearchHit
from inglenook.plurals import counted
from inglenook.vault.records import Attachment, Chat, Fact, Message

_LONGEST_TITLE = 200


@dataclass(frozen=True)
class Entry:
    """A message as a transcript shows it. `versions` are the ids of it and its siblings, oldest first."""

    message: Message
    versions: tuple[int, ...]
    attachments: tuple[Attachment, ...] = ()
    recalled: tuple[Source, ...] = ()
    choices: tuple[Fact, ...] = ()
    holds_forgotten: bool = False
    asks_to_confirm: bool = False
    hazards: tuple[Fact, ...] = ()


class Chats:
    def __init__(
        self,
        vaults: Vaults,
        activity: Activity,
        events: Events,
        forgetter: Forgetter,
        scrubber: Scrubber,
        undo: UndoOffers,
    ) -> None:
        self._vaults, self._activity, self._events = vaults, activity, events
        self._forgetter, self._scrubber, self._undo = forgetter, scrubber, undo
        self._vault = vaults.saved

    def listed(self, archived: bool | None = None, limit: int = -1, offset: int = 0) -> list[Chat]:
        """Saved chats, pinned first and then newest first. `archived` picks one kind; None gives both."""
        return self._vault.chats.listed(archived, limit, offset)

    def count(self) -> int:
        return self._vault.chats.count()

    def get(self, chat_id: int) -> Chat:
        return self._vaults.home_of(chat_id).chats.get(chat_id)

    def titles(self, chat_ids: Iterable[int]) -> dict[int, str]:
        """Of those saved chats that still exist, by id."""
        return self._vault.chats.titles(chat_ids)

    def messages(self, chat_id: int) -> list[Message]:
        """The current branch."""
        return self._vaults.home_of(chat_id).messages.branch(self.get(chat_id).id)

    def transcript(self, chat_id: int, last: int = -1, before: int | None = None) -> list[Entry]:
        """The current branch, or a page of it: the `last` messages above the message `before`."""
        home = self._vaults.home_of(chat_id)
        children, attachments = home.messages.children(self.get(chat_id).id), self.attachments(chat_id)
        entries = []
        for message in home.messages.branch(chat_id, last, before):
            record = home.messages.prompt(message.id) if message.role == "assistant" else None
            choices = [self._vault.facts.find(fact_id) for fact_id in record.choices] if record else []
            entries.append(
                Entry(
                    _with_readable_working(message, filter_of(home)),
                    tuple(children.get(message.parent_id, [message.id])),
                    tuple(each for each in attachments if each.message_id == message.id),
                    sources_of(self._vaults, record.recalled) if record else (),
                    tuple(filter(None, choices)) if all(choices) else (),
                    filter_of(home).hides_in(message),
                    message.id not in children and asks_to_confirm(message),
                    tuple(filter(None, map(self._vault.facts.find, record.hazards))) if record else (),
                )
            )
        return entries

    def attachments(self, chat_id: int) -> list[Attachment]:
        """Files and canvas documents, on every branch."""
        return self._vaults.home_of(chat_id).attachments.in_chat(chat_id)

    def attachment_content(self, attachment_id: int) -> Iterator[bytes]:
        return self._vaults.home_of(attachment_id).attachments.content(attachment_id)

    def attachment_text(self, attachment_id: int) -> str:
        return "\n\n".join(text for _, text in self._vaults.home_of(attachment_id).attachments.pages(attachment_id))

    def search(self, text: str, limit: int = 50, related: bool = False) -> list[SearchHit]:
        """Chats that hold the words, or failing that, nearly. `related` adds a few that are near in meaning."""
        return self._vaults.recall_in(self._vault).search(storable(text), limit, related)

    def search_in_steps(self, text: str, limit: int = 50, related: bool = False) -> Iterator[list[SearchHit]]:
        """For showing the first hits at once. Each list begins with the one before it, and the last is `search`'s."""
        return self._vaults.recall_in(self._vault).search_in_steps(storable(text), limit, related)

    def show_branch(self, message_id: int) -> None:
        """Make the current branch the one that runs through this message, on to its newest replies."""
        home = self._vaults.home_of(message_id)
        message = home.messages.get(message_id)
        if message.on_branch:
            return
        children, tip = home.messages.children(message.chat_id), message_id
        while tip in children:
            tip = children[tip][-1]
        home.messages.set_tip(message.chat_id, tip)
        self._events.changed("messages", "facts", "summaries", chat_id=message.chat_id)
        self._events.wake()

    def rate(self, message_id: int, rating: int, note: str = "") -> None:
        """1 for thumbs up, -1 for thumbs down, 0 for neither."""
        messages = self._vaults.home_of(message_id).messages
        messages.update(messages.get(message_id).id, rating=(rating > 0) - (rating < 0), rating_note=storable(note))

    def rename(self, chat_id: int, title: str) -> None:
        title = one_line(title)
        if not 0 < len(title) <= _LONGEST_TITLE:
            raise InglenookError(f"A title needs between 1 and {_LONGEST_TITLE} characters. Type another.")
        self._update(chat_id, title=title, titled_by="user")
        self._vault.counters.raise_revision()

    def pin(self, chat_id: int, pinned: bool = True) -> None:
        self._update(chat_id, pinned=pinned)

    def archive(self, chat_id: int, archived: bool = True) -> None:
        self._update(chat_id, archived=archived)

    def set_remembered(self, chat_id: int, remembered: bool) -> None:
        """A chat that is not remembered feeds no layer, and what was learned from it alone, unasked, is deleted."""
        if self.get(chat_id).mode == "saved":
            self._forgetter.set_remembered(chat_id, remembered)
            self._scrubber.after_deletion()

    def draft(self, chat_id: int | None) -> str:
        return self._vaults.home_of(chat_id).chats.draft(chat_id)

    def save_draft(self, chat_id: int | None, text: str, temporary: bool = False) -> None:
        """None is the chat not yet begun. The draft of one that will not be saved is not saved either."""
        if chat_id is None and (temporary or self._vault.settings.get().history == "off"):
            return
        home = self._vaults.home_of(chat_id)
        if chat_id is None or home.chats.find(chat_id):
            home.chats.set_draft(chat_id, storable(text))

    def learned_only_from(self, chat_id: int) -> list[Fact]:
        """What deleting this chat deletes with it. Say so first."""
        return self._vault.facts.only_from(self.get(chat_id).id)

    def delete(self, chat_id: int) -> Notice:
        """The chat goes from view and from memory at once, and from the disk when Undo lapses."""
        if self._activity.chat_id == chat_id:
            self._activity.chat_id = None
        if self.get(chat_id).mode != "saved":
            self._scrubber.discard_unsaved_chat(chat_id)
            return self._events.notify(Notice("deleted", "Chat deleted", chat_id=chat_id))
        forgotten = self._forgetter.hide_chat(chat_id)

        def undo() -> None:
            with self._vault.db.transaction():
                self._vault.chats.update(chat_id, deleted=None)
                self._forgetter.restore(forgotten)
            self._scrubber.after_deletion()

        token = self._undo.offer(undo, lambda: self._scrubber.purge_chats([chat_id]))
        self._scrubber.after_deletion()
        facts = tuple(fact for fact, _ in forgotten.facts)
        also = f", with {counted(len(facts), 'memory', 'memories')} learned from it" if facts else ""
        return self._events.notify(Notice("deleted", f"Chat deleted{also}", facts, token, chat_id))

    def _update(self, chat_id: int, **values: object) -> None:
        self._vaults.home_of(chat_id).chats.update(self.get(chat_id).id, **values)
        self._events.changed("chats", chat_id=chat_id)


def _with_readable_working(message: Message, sieve: Filter) -> Message:
    """A working may name the rows of a file, and some of those may have been forgotten since."""
    if not sieve.touches(message.working):
        return message
    parts = [sieve.text(each, "document", Place.of(message)) for each in message.working.split("\n\n")]
    return replace(message, working="\n\n".join(filter(None, parts)))
