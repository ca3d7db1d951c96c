"""Turns one element of `conversations.json` into a chat."""

import hashlib
import math
from collections.abc import Iterator

from inglenook.transfer.formats.chatgpt.content import document_of, files_of, is_visible, role_of, words_of
from inglenook.transfer.formats.chatgpt.markers import without_markers
from inglenook.transfer.formats.chatgpt.memory import memory_in
from inglenook.transfer.formats.chatgpt.side_files import SideFiles
from inglenook.transfer.incoming import ONLY_AN_ATTACHMENT, ChatMemory, IncomingConversation
from inglenook.transfer.json_values import Json, as_object, as_text, as_time
from inglenook.transfer.message_tree import Tree
from inglenook.transfer.own_format import EXTRAS, ChatExtras, FileExtras, MessageExtras
from inglenook.vault.incoming import IncomingChat, IncomingFile, IncomingMessage

# Custom GPTs have ids in the same fields, which begin "g-" alone.
_PROJECT = "g-p-"


def read_conversation(element: Json, side: SideFiles, own: ChatExtras | None = None) -> IncomingConversation | None:
    """None when it has nothing to show. Raises ValueError when Inglenook's own extras in it are not valid."""
    tree = _tree(element)
    texts = {key: text for key, message in tree.messages.items() if (text := _shown_text(message, own)) is not None}
    if not any(key in texts for key in tree.branch):
        return None
    chat = _chat(element, tree, texts)
    if own:
        chat.title, chat.titled_by = as_text(element.get("title")), own.titled_by
        chat.project_uid = own.project
        chat.started = as_time(element.get("create_time")) or 0
        chat.files += [IncomingFile(each.uid, each.name, kind="canvas", pages=each.pages) for each in own.documents]
    # Ids give the order of siblings. Ours are written in that order, and ChatGPT's in none.
    order = list(texts) if own else sorted(texts, key=lambda key: tree.times[key] or 0)
    _add_messages(chat, tree, texts, order, side)
    chat.files += _documents(tree)
    return IncomingConversation(chat, ChatMemory() if chat.do_not_remember else memory_in(tree, texts))


def _tree(element: Json) -> Tree:
    nodes = {key: node for key, node in as_object(element.get("mapping")).items() if isinstance(node, dict)}
    messages = {key: as_object(node.get("message")) for key, node in nodes.items()}
    times = {key: as_time(message.get("create_time")) for key, message in messages.items()}
    return Tree(messages, {key: node.get("parent") for key, node in nodes.items()}, times, element.get("current_node"))


def _project_uid(element: Json) -> str | None:
    uids = [uid for key in ("gizmo_id", "conversation_template_id") if (uid := as_text(element.get(key)))]
    return next((uid for uid in uids if uid.startswith(_PROJECT) or element.get("gizmo_type") == "snorlax"), None)


def _shown_text(message: Json, own: ChatExtras | None) -> str | None:
    if not is_visible(message):
        return None
    text = words_of(message)
    if own:
        return text
    text = (without_markers(text) if role_of(message) == "assistant" else text).strip()
    return text or (ONLY_AN_ATTACHMENT if files_of(message) else None)


def _chat(element: Json, tree: Tree, texts: dict[str, str]) -> IncomingChat:
    times = [as_time(element.get("create_time")), *(tree.times[key] for key in tree.branch if key in texts)]
    known = [time for time in times if time]
    updated = as_time(element.get("update_time")) or max(known, default=0)
    uid = as_text(element.get("conversation_id")) or as_text(element.get("id"))
    if not uid:
        opening = next(key for key in tree.branch if key in texts)
        uid = hashlib.sha256(ascii([times[0], opening, texts[opening]]).encode()).hexdigest()[:32]
    return IncomingChat(
        uid=uid,
        title=as_text(element.get("title")).strip(),
        titled_by="import",
        started=math.floor(min(known, default=0)),
        updated=updated,
        archived=element.get("is_archived") is True,
        pinned=element.get("is_starred") is True or bool(element.get("pinned_time")),
        do_not_remember=element.get("is_do_not_remember") is True,
        project_uid=_project_uid(element),
    )


def _add_messages(chat: IncomingChat, tree: Tree, texts: dict[str, str], order: list[str], side: SideFiles) -> None:
    """Hidden nodes are spliced out: each message hangs from its nearest shown ancestor."""
    branch = set(tree.branch)
    nearest: dict[str | None, IncomingMessage | None] = {None: None}
    for key, parent_key in tree.parents_first(order).items():
        parent = nearest[key] = nearest[parent_key]
        if key not in texts:
            continue
        source = tree.messages[key]
        metadata = as_object(source.get("metadata"))
        message = nearest[key] = IncomingMessage(
            as_text(key),
            parent.uid if parent else None,
            role_of(source),
            texts[key],
            tree.times[key] or (parent.created if parent else chat.started or chat.updated),
            key in branch,
            as_text(metadata.get("model_slug")),
        )
        message.rating, message.rating_note = side.rating(chat.uid, as_text(source.get("id")) or key)
        if EXTRAS in metadata:
            for name, value in MessageExtras.model_validate(metadata[EXTRAS]):
                setattr(message, name, value)
        chat.messages.append(message)
        chat.files += _attachments(source, message.uid, side)


def _attachments(source: Json, message_uid: str, side: SideFiles) -> Iterator[IncomingFile]:
    for uid, details in files_of(source).items():
        if name := as_text(details.get("name")) or side.name_of(uid):
            mime = as_text(details.get("mime_type") or details.get("mimeType"))
            extras = FileExtras.model_validate(details.get(EXTRAS, {}))
            yield IncomingFile(uid, name, message_uid, mime=mime, whole=extras.whole, pages=extras.pages)


def _documents(tree: Tree) -> Iterator[IncomingFile]:
    for key in tree.branch:
        if document := document_of(tree.messages[key]):
            name, text = document
            yield IncomingFile(as_text(key), name, kind="canvas", pages=[(None, without_markers(text))])
