"""Sums up a hand's plays for the encoder. Finished tricks never change, so each is gone through only once."""

from __future__ import annotations

import functools
from array import array
from typing import final

from hearts._engine.record import FinishedTrick
from hearts._model.actions import Play
from hearts._rulesets.compiled_rules import CompiledRules
from hearts.encoding._layout import SUITS


@final
class PlaysSoFar:
    """Who played what, in what order, and the voids shown. It is the same for every viewer, and never changes."""

    def __init__(
        self, count: int, played: list[int], order: array[float], led: int, cancelled: int, voids: int
    ) -> None:
        self.count = count
        self.played = played  # a mask for each seat
        self.order = order  # for each card, its number in the order of play over the size of the deck
        self.led = led
        self.cancelled = cancelled
        self.voids = voids  # bit `seat * SUITS + suit` is set if the seat has failed to follow the suit

    def with_trick(
        self, compiled: CompiledRules, plays: tuple[Play, ...], cancelled: int, deck_size: int
    ) -> PlaysSoFar:
        """These plays, and then those of one more trick, finished or not."""
        if not plays:
            return self
        count, played, order, voids = self.count, self.played.copy(), self.order[:], self.voids
        following = suit = 0
        for play in plays:
            seat: int = play.seat
            index: int = play.card.index
            count += 1
            played[seat] |= 1 << index
            order[index] = count / deck_size
            if not following:
                # A joker has no suit, so after one is led the next card sets it.
                following, suit = compiled.suit_of[index], index // 13 % SUITS
            elif not (following | compiled.wild) >> index & 1:
                voids |= 1 << seat * SUITS + suit
        return PlaysSoFar(count, played, order, self.led | plays[0].card._mask, self.cancelled | cancelled, voids)


@functools.lru_cache(maxsize=1024)
def plays_up_to(last: FinishedTrick | None, compiled: CompiledRules, width: int, deck_size: int) -> PlaysSoFar:
    """The plays of `last` and of every trick before it."""
    if last is None:
        return PlaysSoFar(0, [0] * compiled.table.players, array("f", [0.0]) * width, 0, 0, 0)
    earlier = plays_up_to(last.before, compiled, width, deck_size)
    return earlier.with_trick(compiled, last.plays, last.cancelled, deck_size)
