"""A rolling summary of the turns that have left a chat's window."""

from dataclasses import replace

from inglenook.engine.interface import ChatEngine, Request, Turn
from inglenook.memory.forgetting.filter import filter_of
from inglenook.memory.guards.secrets import mask_secrets
from inglenook.memory.prompt.wording import say
from inglenook.memory.text.prose import Count, clip, sentences
from inglenook.vault.counters import Overtaken
from inglenook.vault.records import Message, Recap
from inglenook.vault.vault import Vault
from inglenook.work import Work

_READ_AT_ONCE = 700
_WRITTEN = 90
_MOST_PER_MESSAGE = {"user": 120, "assistant": 50}
# When a very long chat is resumed, only this many messages before the window are folded in. Recall has the rest.
_FURTHEST_BACK = 60


def readable_recap(vault: Vault, recap: Recap | None) -> Recap | None:
    return recap and replace(recap, text=filter_of(vault).about(vault.chats.get(recap.chat_id), recap.text))


def recap_layer(recap: Recap | None, budget: int, count: Count) -> str:
    """The newest notes that fit."""
    notes = recap.text.splitlines() if recap else []
    while len(notes) > 1 and count(say("recap", text=" ".join(notes))) > budget:
        del notes[0]
    return clip(say("recap", text=" ".join(notes)), budget, count) if notes else ""


def fold_into_recap(vault: Vault, chat_id: int, engine: ChatEngine, budget: int, count: Count, work: Work) -> None:
    """Fold in the oldest of the turns that are due. Each call moves the recap on."""
    recap, lines, through_id = due = _due(vault, chat_id, count)
    notes = recap.text.splitlines()
    if lines:
        notes.append(_sum_up(lines, engine, work))
    # When the notes outgrow the layer, the older ones become one.
    if len(notes) > 2 and count(say("recap", text=" ".join(notes))) > budget:
        notes = [_sum_up(notes[:-1], engine, work), notes[-1]]
    if through_id:
        with vault.db.transaction():
            if _due(vault, chat_id, count)[:2] != due[:2]:
                raise Overtaken
            vault.digests.save_recap(Recap(chat_id, through_id, "\n".join(notes)))


def _due(vault: Vault, chat_id: int, count: Count) -> tuple[Recap, list[str], int]:
    """The recap so far, the lines to fold into it, and the last message that they tell of."""
    recap = readable_recap(vault, vault.digests.recap(chat_id)) or Recap(chat_id, 0, "")
    left = vault.messages.branch(chat_id, _FURTHEST_BACK, before=vault.chats.get(chat_id).window_start_id)
    return recap, *_next_part([each for each in filter_of(vault).messages(left) if each.id > recap.through_id], count)


def _next_part(messages: list[Message], count: Count) -> tuple[list[str], int]:
    lines, through_id, tokens = [], 0, 0
    for message in messages:
        if tokens > _READ_AT_ONCE and message.role == "user":
            break
        through_id = message.id
        if message.text and not message.wiped:
            text = clip(" ".join(mask_secrets(message.text[:4000]).split()), _MOST_PER_MESSAGE[message.role], count)
            lines.append(f"{message.role.title()}: {text}")
            tokens += count(lines[-1])
    return lines, through_id


def _sum_up(lines: list[str], engine: ChatEngine, work: Work) -> str:
    turns = [Turn("system", say("recap", "write")), Turn("user", say("recap", "fold", text="\n".join(lines)))]
    opening = say("recap", "opening")
    written = engine.generate(Request(turns, "recap", max_tokens=_WRITTEN, opening=opening), work=work)
    work.check()
    parts = sentences(opening + written.text)
    whole = parts[:-1] if written.finish == "length" and len(parts) > 1 else parts
    return mask_secrets(" ".join(dict.fromkeys(whole)))
