"""The things that a seat can do."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping
from typing import SupportsIndex, TypeAlias, final

import attrs

from hearts._base.arguments import instance, integer, wrong_type
from hearts._base.frozen import FrozenMap
from hearts._base.sendable import Sendable
from hearts._base.words import listed, quoted
from hearts._model.cards import Card, CardSet, distinct_cards, to_card, union


def _seat(seat: SupportsIndex) -> int:
    return integer(seat, "seat")


def _cards(cards: Iterable[Card | str] | Card | str) -> CardSet:
    return distinct_cards(cards)


def _option(option: str) -> str:
    return instance(option, str, "option")


def _parcels(parcels: Mapping[int, Iterable[Card | str] | Card | str]) -> Mapping[int, CardSet]:
    if not isinstance(parcels, Mapping):
        wrong_type("parcels", "a mapping from recipient to cards", parcels)
    found = {integer(seat, "recipient"): distinct_cards(cards) for seat, cards in parcels.items()}
    return FrozenMap({seat: found[seat] for seat in sorted(found)})


@final
@attrs.frozen
class Play(Sendable):
    """Play a card to the trick.

    >>> from hearts import Play
    >>> Play(0, "queen of spades")
    Play(seat=0, card=Card.parse('QS'))
    >>> print(Play(0, "queen of spades"))
    seat 0 plays QS
    """

    seat: int = attrs.field(converter=_seat)
    """Who plays."""
    card: Card = attrs.field(converter=to_card)
    """The card, which may be given as text."""

    def __str__(self) -> str:
        return f"seat {self.seat} plays {self.card}"


@final
@attrs.frozen
class Pass(Sendable):
    """Pass cards to one seat, or into a mix. The rules say where they go."""

    seat: int = attrs.field(converter=_seat)
    """Who passes."""
    cards: CardSet = attrs.field(converter=_cards)
    """The cards, in any order. Naming one twice is a :exc:`ParseError`."""

    def __str__(self) -> str:
        return f"seat {self.seat} passes {self.cards or 'nothing'}"


@final
@attrs.frozen
class Scatter(Sendable):
    """Pass cards to several seats, saying which goes to whom.

    >>> from hearts import Scatter
    >>> print(Scatter(0, {1: "QS", 2: "AH", 3: "2D"}).cards)
    2D AH QS
    """

    seat: int = attrs.field(converter=_seat)
    """Who passes."""
    parcels: Mapping[int, CardSet] = attrs.field(converter=_parcels)
    """The cards for each recipient."""

    @property
    def cards(self) -> CardSet:
        """All the cards that are passed."""
        return union(self.parcels.values())

    def __str__(self) -> str:
        parcels = listed(f"{cards or 'nothing'} to seat {seat}" for seat, cards in self.parcels.items())
        return f"seat {self.seat} passes {parcels or 'nothing'}"


@final
@attrs.frozen
class Decline(Sendable):
    """Keep one's hand and receive nothing, where passing is optional."""

    seat: int = attrs.field(converter=_seat)
    """Who declines."""

    def __str__(self) -> str:
        return f"seat {self.seat} declines to pass"


@final
@attrs.frozen
class Choose(Sendable):
    """Answer an open :class:`Choice`, such as how to score a moon."""

    seat: int = attrs.field(converter=_seat)
    """Who chooses."""
    option: str = attrs.field(converter=_option)
    """One of the choice's options."""

    def __str__(self) -> str:
        return f"seat {self.seat} chooses {quoted(self.option)}"


@final
@attrs.frozen
class Expose(Sendable):
    """Show cards before the play, where the rules allow it. With no cards, it is the answer "none"."""

    seat: int = attrs.field(converter=_seat)
    """Who answers."""
    cards: CardSet = attrs.field(converter=_cards)
    """The cards, in any order."""

    def __str__(self) -> str:
        return f"seat {self.seat} exposes {self.cards or 'nothing'}"


@final
@attrs.frozen
class Bury(Sendable):
    """Put cards face down in place of the kitty, after picking it up."""

    seat: int = attrs.field(converter=_seat)
    """Who buries."""
    cards: CardSet = attrs.field(converter=_cards)
    """As many cards as were picked up, in any order."""

    def __str__(self) -> str:
        return f"seat {self.seat} buries {self.cards or 'nothing'}"


@final
@attrs.frozen
class Claim(Sendable):
    """Take the remaining tricks without playing them, where the rules allow it."""

    seat: int = attrs.field(converter=_seat)
    """Who claims."""

    def __str__(self) -> str:
        return f"seat {self.seat} claims the rest"


# FastAPI looks in the query string for a parameter, unless its type, or a member of its union, is a pydantic model or
# a dataclass. This makes `action: Action` a request body. It adds no method, and leaves the older actions as they were.
dataclasses.dataclass(Claim, init=False, repr=False, eq=False, match_args=False)


@final
@attrs.frozen
class NextHand(Sendable):
    """Deal the next hand. Any seat may ask for it once a hand is scored."""

    def __str__(self) -> str:
        return "next hand"


Action: TypeAlias = Play | Pass | Scatter | Decline | Choose | NextHand | Expose | Claim | Bury
PassAction: TypeAlias = Pass | Scatter | Decline
