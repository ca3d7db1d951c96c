"""Fits the summaries into their layer so that it grows at its end, where the model's cache of it holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from inglenook.memory.prompt.layers.summaries import RECENT_CHATS, Summary, summary_line
from inglenook.memory.prompt.wording import say
from inglenook.memory.text.prose import Count, clip
from inglenook.vault.snapshot_layouts import SummaryLayout

MOST_CHATS = RECENT_CHATS + 8

_LONGEST_LINE = 110
_SHORTEST_LINE = 14
# Packing leaves a quarter of the room for the chats to come. When idle, it is done once less than a sixth is left.
_LEFT_FREE, _WANTED_FREE = 4, 6
_WANTED_PLACES = 3


@dataclass(frozen=True)
class SummariesLayer:
    """`own_tip` is set if the chat that it is for has a line in it: the last message which that line may tell of."""

    text: str = ""
    chat_ids: tuple[int, ...] = ()
    layout: SummaryLayout = field(default_factory=dict)
    own_tip: int | None = None


def summaries_layer(
    summaries: Sequence[Summary],
    traits: str,
    budget: int,
    count: Count,
    now: float,
    layout: SummaryLayout,
    own: tuple[int | None, int | None] = (None, None),
    tidy: bool = False,
) -> SummariesLayer:
    """Oldest chat first, from `summaries` that are newest first. Lines keep their `layout` for as long as all fit.

    `own` is the chat that it is for, and the message that it goes on from. A chat that is taken up where it was left
    keeps its line, since taking that out would move all those after it.
    """
    summaries = [each for each in summaries if each.chat_id != own[0] or (_key(each) == own and own in layout)]
    lines = {_key(each): summary_line(each, now) for each in summaries}
    heading = say("summaries", "heading")
    ending = [clip(say("summaries", "traits", text=traits), budget // 5, count)] if traits else []

    def written(layout: SummaryLayout) -> str:
        shown = [clip(lines[key], most, count) for key, most in reversed(list(layout.items()))]
        return "\n".join([*([heading] if shown else []), *shown, *ending]).strip()

    reach = max((at for at, key in enumerate(lines, 1) if key in layout), default=0)
    layout = {key: layout.get(key, _LONGEST_LINE) for key in list(lines)[: max(reach, RECENT_CHATS)]}
    most_chats, most_tokens = (
        (MOST_CHATS - _WANTED_PLACES, budget - budget // _WANTED_FREE) if tidy else (MOST_CHATS, budget)
    )
    if not 0 < reach <= most_chats or count(text := written(layout)) > most_tokens:
        shares = _shares(list(lines.values()), budget - count("\n".join([heading, *ending])) - 1, count)
        text = written(layout := dict(zip(lines, shares, strict=False)))
    shown = dict(layout)
    if next(iter(shown), None) == own:  # No line follows it.
        shown = dict(list(shown.items())[1:])
        text = written(shown)
    return SummariesLayer(text, tuple(chat for chat, _ in reversed(shown)), layout, own[1] if own in shown else None)


def _key(summary: Summary) -> tuple[int, int | None]:
    return summary.chat_id, summary.tip_id


def _shares(lines: list[str], room: int, count: Count) -> list[int]:
    """For the most recent chats only. The newest is served first and in full; the others share, shortest first."""
    if not (lines := lines[: min(max(room, 0) // _SHORTEST_LINE, RECENT_CHATS)]):
        return []
    shares = [min(room - _SHORTEST_LINE * (len(lines) - 1) - 1, _LONGEST_LINE)] * len(lines)
    free = room // _LEFT_FREE
    room -= count(clip(lines[0], shares[0], count)) + 1
    room = max(room - free, _SHORTEST_LINE * (len(lines) - 1))
    for served, at in enumerate(sorted(range(1, len(lines)), key=lambda at: len(lines[at])), 1):
        shares[at] = min(room // (len(lines) - served) - 1, _LONGEST_LINE)
        room -= count(clip(lines[at], shares[at], count)) + 1
    return shares
