"""What a conversation shows of ChatGPT's memory: facts, requests to forget, and custom instructions."""

import re
from collections.abc import Container
from typing import Any

from inglenook.transfer.formats.chatgpt.content import role_of, tool_input
from inglenook.transfer.incoming import ChatMemory, IncomingMemory
from inglenook.transfer.json_values import Json, as_list, as_object, as_text, as_time, embedded
from inglenook.transfer.message_tree import Tree
from inglenook.transfer.records import Instructions

_SNAPSHOT_ENTRY = re.compile(r"^\d+\. \[(\d{4}-\d\d-\d\d)\]\. ", re.MULTILINE)
_FENCE = "```"


def memory_in(tree: Tree, shown: Container[str]) -> ChatMemory:
    found = ChatMemory()
    prompt = stated = displayed = None
    for key in tree.branch:
        message = tree.messages[key]
        if key in shown:
            prompt = key if role_of(message) == "user" else prompt
        elif message.get("recipient") == "bio" and role_of(message) == "assistant":
            text = tool_input(message)
            if text.casefold().startswith("forget"):
                found.forget_requests.append(text)
            elif text:
                found.facts.append(IncomingMemory(text, tree.times[key], prompt))
        else:
            found.facts += _snapshot(as_text(as_object(message.get("content")).get("model_set_context")))
        stated, displayed = _stated_instructions(message) or stated, _displayed_instructions(message) or displayed
    found.instructions = stated or displayed
    return found


def account_summaries(stored: Any) -> list[IncomingMemory]:
    """The facts in `conversation_summaries.json`."""
    texts = []
    entries = stored.values() if isinstance(stored, dict) else as_list(stored)
    for entry in [stored] if "memory" in as_object(stored) else entries:
        fields = as_object(entry) or as_object(embedded(entry))
        texts.append(as_text(fields.get("memory", entry)).strip())
    return [IncomingMemory(text) for text in texts if text]


def _snapshot(text: str) -> list[IncomingMemory]:
    pieces = _SNAPSHOT_ENTRY.split(text)[1:]
    entries = zip(pieces[::2], pieces[1::2], strict=True)
    return [IncomingMemory(entry.strip(), as_time(f"{day}T12:00")) for day, entry in entries if entry.strip()]


def _stated_instructions(message: Json) -> Instructions | None:
    data = as_object(as_object(message.get("metadata")).get("user_context_message_data"))
    if not data:
        return None
    halves = [as_text(data.get(key)).strip() for key in ("about_user_message", "about_model_message")]
    return Instructions(*halves) if any(halves) else None


def _displayed_instructions(message: Json) -> Instructions | None:
    """As they were shown to the model, with ChatGPT's own words around them."""
    content = as_object(message.get("content"))
    if content.get("content_type") != "user_editable_context":
        return None
    halves = [_unfenced(as_text(content.get(key))) for key in ("user_profile", "user_instructions")]
    return Instructions(*halves) if any(halves) else None


def _unfenced(text: str) -> str:
    return (text.partition(_FENCE)[2].rpartition(_FENCE)[0] if text.count(_FENCE) > 1 else text).strip()
