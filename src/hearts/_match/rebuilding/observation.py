"""What a player tells `observe` about a hand."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from hearts._model.cards import Card, CardSet, union
from hearts._model.values import Phase

#: Cards by the seat that they went to or came from, or by None where that was not said.
Parcels: TypeAlias = Mapping[int | None, CardSet]


class Observation(NamedTuple):
    """The arguments of `observe` that describe the hand, with their types checked. None is a fact not given."""

    seat: int
    hand: CardSet
    leader: int | None
    passed: Parcels
    received: Parcels
    plays: tuple[Card, ...]
    passing: str | None
    declined: tuple[int, ...] | None
    exposed: tuple[CardSet, ...] | None
    answers: tuple[str, ...]
    drawn: tuple[Card, ...]
    draws: tuple[int, ...] | None
    kitty: CardSet
    picked_up: CardSet
    chosen: tuple[str, ...]
    phase: Phase | None
    to_act: tuple[int, ...] | None

    def starting_hand(self) -> CardSet:
        """The seat's cards after the pass."""
        return self.hand - union(self.passed.values()) | union(self.received.values())

    def has_acted_in_pass(self) -> bool:
        return bool(self.passed) or self.seat in (self.declined or ())

    def is_past_exposing(self) -> bool:
        """Whether the facts show that the passing and the exposing are over."""
        return (
            bool(self.plays or self.answers)
            or self.phase in (Phase.CHOOSING, Phase.PLAYING)
            or (self.leader is not None and self.phase is None)
        )
