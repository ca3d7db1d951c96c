"""A stored chat in the shapes of ChatGPT's export."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from inglenook.transfer.json_values import Json
from inglenook.transfer.own_format import EXTRAS, MessageExtras
from inglenook.vault.records import Attachment, Chat, Message
from inglenook.vault.vault import Vault

_ROOT = "inglenook-root"
_PLAIN_ID = re.compile(r"[A-Za-z0-9][\w-]{4,80}", re.ASCII)
_LONGEST_NAME = 40


@dataclass(frozen=True)
class StoredChat:
    """`pages` are by attachment id."""

    chat: Chat
    messages: list[Message]
    attachments: list[Attachment]
    pages: dict[int, list[tuple[int | None, str]]]
    project_uid: str | None = None

    @classmethod
    def load(cls, vault: Vault, chat: Chat) -> "StoredChat":
        attachments = vault.attachments.in_chat(chat.id)
        pages = {each.id: vault.attachments.pages(each.id) for each in attachments}
        return cls(chat, vault.messages.in_chat(chat.id), attachments, pages, vault.projects.uid_of(chat.project_id))

    @property
    def branch(self) -> list[Message]:
        return [message for message in self.messages if message.on_branch]

    @property
    def documents(self) -> list[tuple[Attachment, str]]:
        return [(each, "\n\n".join(text for _, text in self.pages[each.id])) for each in self.files_of(None)]

    def files_of(self, message_id: int | None) -> list[Attachment]:
        return [each for each in self.attachments if each.message_id == message_id]


def file_id(attachment: Attachment) -> str:
    uid = attachment.uid
    return uid if _PLAIN_ID.fullmatch(uid) else f"file-{hashlib.sha256(uid.encode()).hexdigest()[:32]}"


def file_name(attachment: Attachment) -> str:
    """A name that is safe to unpack on any system."""
    name = re.sub(r"[^\w.-]+", "_", attachment.name)[-_LONGEST_NAME:].strip(".")
    return f"{file_id(attachment)}-{name or 'file'}"


def conversation(stored: StoredChat) -> Json:
    chat = stored.chat
    keys: dict[int | None, str] = {None: _ROOT, **{message.id: message.uid for message in stored.messages}}
    mapping: Json = {_ROOT: {"id": _ROOT, "message": None, "parent": None, "children": []}}
    for message in stored.messages:
        parent = keys.get(message.parent_id, _ROOT)
        mapping[parent]["children"].append(message.uid)
        mapping[message.uid] = {
            "id": message.uid,
            "message": _message(stored, message),
            "parent": parent,
            "children": [],
        }
    documents = [{"uid": each.uid, "name": each.name, "pages": stored.pages[each.id]} for each in stored.files_of(None)]
    return {
        "title": chat.title,
        "create_time": chat.started,
        "update_time": chat.updated,
        "mapping": mapping,
        # From the messages themselves, since a reply may have been added after the chat was read.
        "current_node": (stored.branch or stored.messages)[-1].uid,
        "id": chat.uid,
        "conversation_id": chat.uid,
        "is_archived": chat.archived,
        "is_starred": chat.pinned,
        "is_do_not_remember": chat.do_not_remember,
        "default_model_slug": next((each.model for each in reversed(stored.branch) if each.model), None),
        EXTRAS: {"titled_by": chat.titled_by, "documents": documents, "project": stored.project_uid},
    }


def feedback(stored: StoredChat) -> Iterator[Json]:
    for message in stored.messages:
        if message.rating:
            yield {
                "id": message.uid,
                "message_id": message.uid,
                "conversation_id": stored.chat.uid,
                "rating": "thumbsUp" if message.rating > 0 else "thumbsDown",
                "content": json.dumps({"text": message.rating_note, "tags": []}),
            }


def comparisons(stored: StoredChat) -> Iterator[Json]:
    """Each regenerated reply beside the one before it."""
    attempts: dict[int | None, list[Message]] = defaultdict(list)
    for message in stored.messages:
        if message.role != "assistant":
            continue
        for original in attempts[message.parent_id][-1:]:
            preferred = "new" if message.on_branch else "original" if original.on_branch else "skip"
            step = {
                "original_turn": [_message(stored, original)],
                "new_turn": [_message(stored, message)],
                "completion_comparison_rating": preferred,
            }
            yield {
                "id": message.uid,
                "conversation_id": stored.chat.uid,
                "create_time": message.created,
                "output": {"feedback_step_2": step},
            }
        attempts[message.parent_id].append(message)


def _message(stored: StoredChat, message: Message) -> Json:
    metadata: Json = {"model_slug": message.model} if message.model else {}
    if files := stored.files_of(message.id):
        metadata["attachments"] = [
            {
                "id": file_id(each),
                "name": each.name,
                "mime_type": each.mime,
                "size": each.size,
                EXTRAS: {"whole": each.whole, "pages": stored.pages[each.id]},
            }
            for each in files
        ]
    if extras := MessageExtras.model_validate(message).model_dump(exclude_defaults=True):
        metadata[EXTRAS] = extras
    return {
        "id": message.uid,
        "author": {"role": message.role, "name": None, "metadata": {}},
        "create_time": message.created,
        "update_time": None,
        "content": {"content_type": "text", "parts": [message.text]},
        "status": "finished_successfully" if message.status == "complete" else "finished_partial_completion",
        "end_turn": True if message.role == "assistant" else None,
        "weight": 1.0,
        "metadata": metadata,
        "recipient": "all",
    }
