"""Keeps a message that was withheld whole out of memory when an export brings it again."""

from collections.abc import Iterable

from inglenook.vault.imports import ImportStore
from inglenook.vault.incoming import IncomingChat
from inglenook.vault.vault import Vault

# An id as long as a UUID names the same message in any chat. A shorter one may be used again for another.
_UNIQUE_ID_LENGTH = 32


class WithheldHere:
    """ChatGPT's "Branch in new chat" copies messages with their ids, and an undone import can be run again."""

    def __init__(self, vault: Vault) -> None:
        store = ImportStore(vault.db)
        self._messages, self._in_deleted = store.withheld_messages(), store.withheld_in_deleted_chats()
        self._uids = {uid for uid in store.uids_once_withheld() if len(uid) >= _UNIQUE_ID_LENGTH}

    def withhold_in(self, chat: IncomingChat, also: Iterable[str | None]) -> None:
        """Mark the chat's copies of withheld messages, those with the ids `also`, and the replies to them."""
        named, marked = set(also), set()
        if not (named or self._messages or self._in_deleted or self._uids):
            return
        for message in chat.messages:
            if not message.withheld and (
                message.uid in named
                or message.uid in self._uids
                or f"{chat.uid} {message.uid}" in self._in_deleted
                or (message.uid, message.text) in self._messages
                or (message.role == "assistant" and message.parent_uid in marked)
            ):
                message.withheld = chat.holds_forgotten = True
                marked.add(message.uid)
