"""The newest whole turns that fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from inglenook.engine.interface import Turn
from inglenook.memory.forgetting.filter import filter_of
from inglenook.memory.guards.scaffold import without_scaffold
from inglenook.memory.prompt.layers.message import enclosures_in, message_layer
from inglenook.memory.text.prose import Count
from inglenook.vault.vault import Vault

_BLOCKS = 4


@dataclass
class Exchange:
    """A user's message and the replies to it, which stay or leave together."""

    first_id: int
    turns: list[Turn] = field(default_factory=list)
    tokens: int = 0


def exchanges_to(vault: Vault, chat_id: int, last_id: int | None, count: Count, overhead: int) -> list[Exchange]:
    """The chat from its start down to `last_id`, less what is forgotten. `overhead` is the template's cost a turn."""
    enclosures = enclosures_in(vault, chat_id)
    exchanges: list[Exchange] = []
    for message in filter_of(vault).messages(vault.messages.several(vault.messages.path_to(chat_id, last_id))):
        files = enclosures.get(message.id, ())
        text = message_layer(message.text if message.role == "user" else without_scaffold(message.text), files)
        if message.withheld or not text:
            continue
        if message.role == "user" or not exchanges:
            exchanges.append(Exchange(message.id))
        exchanges[-1].turns.append(Turn(message.role, text))
        exchanges[-1].tokens += count(text) + overhead
    return exchanges


def window_start(exchanges: Sequence[Exchange], needed: int, room: int) -> int:
    """The index of the oldest exchange that stays when `room` must also hold `needed` tokens.

    Old turns leave a quarter of the room at a time, counted from the chat's start. So the window's beginning, and with
    it the cached prefix, holds still for many turns, and is the same in every process.
    """
    kept = sum(exchange.tokens for exchange in exchanges)
    excess = kept + needed - room
    if excess <= 0:
        return 0
    block = max(room // _BLOCKS, 1)
    to_drop = -(-excess // block) * block
    dropped = 0
    for start, exchange in enumerate(exchanges):
        # Rounding up to a block never costs the latest turn.
        if dropped >= to_drop or (dropped >= excess and start == len(exchanges) - 1):
            return start
        dropped += exchange.tokens
    return len(exchanges)
