"""Turns one element of Claude's `conversations.json` into a chat."""

import hashlib
import math
from collections.abc import Iterator

from inglenook.transfer.formats.claude.content import Edit, content_of, files_of
from inglenook.transfer.incoming import ONLY_AN_ATTACHMENT, IncomingConversation
from inglenook.transfer.json_values import Json, as_list, as_object, as_text, as_time
from inglenook.transfer.message_tree import Tree
from inglenook.vault.incoming import IncomingChat, IncomingFile, IncomingMessage

_ROLES = {"human": "user", "user": "user", "assistant": "assistant"}
_ROOT = "00000000-0000-4000-8000-000000000000"


def read_conversation(element: Json) -> IncomingConversation | None:
    """None when it has nothing to show."""
    tree, created = _tree(element), as_time(element.get("created_at"))
    messages: dict[str, IncomingMessage] = {}
    nearest: dict[str | None, IncomingMessage | None] = {None: None}
    files: list[IncomingFile] = []
    edits: dict[str, list[Edit]] = {}
    for key, parent_key in tree.parents_first(tree.messages).items():
        parent = nearest[key] = nearest[parent_key]
        source = tree.messages[key]
        role = _ROLES.get(as_text(source.get("sender")))
        text, edits[key] = content_of(source, role == "assistant")
        attached = list(files_of(source, key))
        if role and (text or attached or edits[key]):
            when = tree.times[key] or (parent.created if parent else created or 0)
            messages[key] = nearest[key] = IncomingMessage(
                key, parent.uid if parent else None, role, text or ONLY_AN_ATTACHMENT, when, on_branch=False
            )
            files += attached
    if not messages:
        return None
    _mark_branch(messages, nearest.get(as_text(element.get("current_leaf_message_uuid"))))
    chat = _chat(element, list(messages.values()), created)
    chat.files = [*files, *_artifacts(chat.messages, edits)]
    return IncomingConversation(chat)


def _tree(element: Json) -> Tree:
    """A message that names no parent, or one that is not there, follows the one before it in the file."""
    messages: dict[str, Json] = {}
    for number, message in enumerate(map(as_object, as_list(element.get("chat_messages")))):
        key = as_text(message.get("uuid"))
        if messages.get(key) != message:
            messages[key if key and key not in messages else f"message-{number}"] = message
    named = {key: as_text(message.get("parent_message_uuid")) for key, message in messages.items()}
    has_links = any(parent in messages for parent in named.values())
    parents, before = {}, None
    for key, parent in named.items():
        parents[key], before = parent if has_links and (parent in messages or parent == _ROOT) else before, key
    return Tree(messages, parents, {key: as_time(each.get("created_at")) for key, each in messages.items()}, None)


def _mark_branch(messages: dict[str, IncomingMessage], tip: IncomingMessage | None) -> None:
    """An export seldom names the current branch. It is then the one that was added to last."""
    parents = {message.parent_uid for message in messages.values()}
    leaves = (message for message in reversed(messages.values()) if message.uid not in parents)
    tip = tip or max(leaves, key=lambda message: message.created)
    while tip:
        tip.on_branch = True
        tip = messages.get(tip.parent_uid or "")


def _chat(element: Json, messages: list[IncomingMessage], created: float | None) -> IncomingChat:
    times = [time for time in (created, *(message.created for message in messages)) if time]
    opening = ascii([created, messages[0].uid, messages[0].text])
    project = element.get("project_uuid") or as_object(element.get("project")).get("uuid")
    return IncomingChat(
        uid=as_text(element.get("uuid")) or hashlib.sha256(opening.encode()).hexdigest()[:32],
        title=as_text(element.get("name")).strip(),
        titled_by="import",
        started=math.floor(min(times, default=0)),
        updated=max([as_time(element.get("updated_at")) or 0, *times]),
        pinned=element.get("is_starred") is True,
        project_uid=as_text(project) or None,
        messages=messages,
    )


def _artifacts(messages: list[IncomingMessage], edits: dict[str, list[Edit]]) -> Iterator[IncomingFile]:
    """Each as it last stood, on the current branch if it is there. A later version has another id, and so is added."""
    latest: dict[str, tuple[str, str, str]] = {}
    for message in sorted(messages, key=lambda message: message.on_branch):
        for edit in edits[message.uid]:
            _, title, text = latest.get(edit.artifact, ("", "", ""))
            if edit.old is None or edit.old in text:
                text = edit.new if edit.old is None else text.replace(edit.old, edit.new, 1)
                latest[edit.artifact] = message.uid, edit.title.strip() or title, text
    for artifact, (message_uid, title, text) in latest.items():
        uid = hashlib.sha256(f"{message_uid} {artifact}".encode()).hexdigest()[:32]
        yield IncomingFile(uid, title or "Artifact", kind="canvas", pages=[(None, text)])
