"""Undo for a short while. What it would bring back is held in memory only."""

import itertools
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from inglenook.errors import InglenookError

UNDO_SECONDS = 30
"""How long Undo is offered for a deleted chat. Some other offers last longer."""


@dataclass(frozen=True)
class _Offer:
    undo: Callable[[], object]
    lapse: Callable[[], object] | None
    timer: threading.Timer


class UndoOffers:
    def __init__(self) -> None:
        self._offers: dict[int, _Offer] = {}
        self._tokens = itertools.count(1)

    def offer(
        self, undo: Callable[[], object], lapse: Callable[[], object] | None = None, seconds: float = UNDO_SECONDS
    ) -> int:
        token = next(self._tokens)
        timer = threading.Timer(seconds, self._lapse, [token])
        timer.daemon = True
        self._offers[token] = _Offer(undo, lapse, timer)
        timer.start()
        return token

    def undo(self, token: int) -> None:
        offer = self._take(token)
        if not offer:
            raise InglenookError(
                "It is too late to undo that. You can add or change memories in Settings, under Memory."
            )
        offer.undo()

    def lapse_all(self) -> None:
        for token in list(self._offers):
            self._lapse(token)

    def _lapse(self, token: int) -> None:
        # What cannot be finished now, on a full disk for one, is finished when the vault is next opened.
        with suppress(InglenookError):
            if (offer := self._take(token)) and offer.lapse:
                offer.lapse()

    def _take(self, token: int) -> _Offer | None:
        if offer := self._offers.pop(token, None):
            offer.timer.cancel()
        return offer
