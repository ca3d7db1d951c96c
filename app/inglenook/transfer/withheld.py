"""Keeps what was forgotten here out of memory when an export brings the same words again."""

from collections.abc import Iterable

from inglenook.vault.imports import ImportStore
from inglenook.vault.incoming import IncomingChat
from inglenook.vault.vault import Vault

# An id as long as a UUID names the same message in any chat. A shorter one may be used again for another.
_UNIQUE_ID_LENGTH = 32


class WithheldHere:
    """ChatGPT's "Branch in new chat" copies messages with their ids, and an undone import can be run again."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._generation: int | None = None
        self._messages: set[tuple[str, str]] = set()
        self._uids: set[str] = set()

    def refresh(self) -> None:
        """The user may forget something while an import runs."""
        if (generation := self._vault.counters.generation) != self._generation:
            store = ImportStore(self._vault.db)
            self._generation, self._messages = generation, store.withheld_messages()
            self._uids = {uid for uid in store.uids_once_withheld() if len(uid) >= _UNIQUE_ID_LENGTH}

    def withhold_in(self, chat: IncomingChat, also: Iterable[str | None]) -> None:
        """Mark the chat's copies of withheld messages, those with the ids `also`, and the replies to them."""
        named, marked = set(also), set()
        if not (named or self._messages or self._uids):
            return
        for message in chat.messages:
            if not message.withheld and (
                message.uid in named
                or message.uid in self._uids
                or (message.uid, message.text) in self._messages
                or (message.role == "assistant" and message.parent_uid in marked)
            ):
                message.withheld = chat.holds_forgotten = True
                marked.add(message.uid)
