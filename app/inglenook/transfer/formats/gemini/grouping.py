"""Decides which chat each turn of the flat log belongs to, from its time and its links alone."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

# A turn with no link begins a new chat after a pause of this many seconds.
LONGEST_PAUSE = 30 * 60


class LogPosition(NamedTuple):
    """All that is kept of a turn until its chat is known. `position` counts the log's records."""

    time: int
    position: int
    chats: Sequence[str]
    size: int


def group(turns: list[LogPosition], canvases: list[LogPosition], known: Set[str]) -> dict[str, list[LogPosition]]:
    """Each chat's turns by its id, oldest first and then its canvases. A turn that branches share is in each."""
    turns.sort(key=lambda turn: (turn.time, -turn.position))
    chats: dict[str, list[LogPosition]] = defaultdict(list)
    unlinked: list[LogPosition] = []
    for run in _runs(turns):
        # Earlier exports had no links. What they brought stays in the chats that were made for it then.
        earlier = next((uid for turn in run if turn.chats and (uid := _made_up_id(turn)) in known), None)
        for turn in run:
            for uid in [earlier] if earlier else turn.chats:
                chats[uid].append(turn)
            if not (earlier or turn.chats):
                unlinked.append(turn)
    for run in _runs(unlinked):
        # A log that was cut off gave the end of this run, and the chat was named after that.
        chats[next((uid for turn in run if (uid := _made_up_id(turn)) in known), _made_up_id(run[0]))] += run
    if canvases:
        _add_canvases(chats, turns, canvases)
    return chats


def _runs(turns: list[LogPosition]) -> Iterator[list[LogPosition]]:
    start = 0
    for at in range(1, len(turns) + 1):
        if at == len(turns) or turns[at].time - turns[at - 1].time > LONGEST_PAUSE:
            yield turns[start:at]
            start = at


def _made_up_id(turn: LogPosition) -> str:
    return f"gemini-{turn.time}"


def _add_canvases(chats: dict[str, list[LogPosition]], turns: list[LogPosition], canvases: list[LogPosition]) -> None:
    """One with no link goes with the turn that is nearest in time."""
    owners = {turn.position: uid for uid, places in chats.items() for turn in places}
    for canvas in canvases:
        at = bisect_left(turns, canvas.time, key=lambda turn: turn.time)
        near = sorted((abs(turn.time - canvas.time), turn.position) for turn in turns[max(at - 1, 0) : at + 1])
        nearest = [owners[position] for pause, position in near[:1] if pause <= LONGEST_PAUSE]
        for uid in [uid for uid in canvas.chats if uid in chats] or nearest:
            chats[uid].append(canvas)
