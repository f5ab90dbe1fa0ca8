"""The facts that every rule may read."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, final

import attrs

from hearts._base.errors import HeartsError
from hearts._model.cards import DECK, NO_CARDS, ByCard, Card, CardSet
from hearts._model.values import Answer, HandResult

if TYPE_CHECKING:
    from hearts.protocols._base import Rule


def _by_card(values: Mapping[Card, int]) -> ByCard[int]:
    return ByCard(values)


@final
@attrs.frozen(kw_only=True)
class Table:
    """What a ruleset fixes for the whole match: seats, deck, card values and sides.

    >>> from hearts import presets
    >>> table = presets.for_players(5).table
    >>> table.players, table.hand_size, table.points("QS 2H")
    (5, 10, 14)
    """

    rules: tuple[Rule, ...] = attrs.field(repr=False)
    """Every module of the ruleset, in running order."""
    values: ByCard[int] = attrs.field(converter=_by_card, repr=False)
    """The value of each card that has one."""
    players: int = 0
    """The number of seats."""
    deck: CardSet = attrs.field(default=DECK, converter=CardSet, repr=False)
    """The cards in use."""
    kitty_size: int = 0
    """How many cards lie face down."""
    kitty_claimed_by: CardSet = attrs.field(default=NO_CARDS, converter=CardSet, repr=False)
    """The kitty goes with the first trick that holds one of these cards, or else with the last trick."""
    hand_limit: int | None = None
    """How many cards each seat is dealt, if the rest form a stock."""
    partners: tuple[tuple[int, ...], ...] = ()
    """The seats of each partnership. Empty when every seat plays for itself."""
    pooled: bool = False
    """Whether partners' captures count together."""
    clockwise: bool = True
    """Whether the turn and the deal move to the left."""
    draws_to_follow: bool = False
    """Whether the stock is drawn by a seat that cannot follow suit, and not by everyone after each trick."""
    kitty_exchanged: bool = attrs.field(default=False, converter=bool)
    """Whether the kitty's taker picks it up and buries as many cards, unless it came with the last trick."""
    kitty_in_mix: bool = attrs.field(default=False, converter=bool)
    """Whether a mix shuffles the kitty in with the passed cards, and deals it anew."""

    @property
    def tricks(self) -> int:
        """The number of tricks in a hand, if every seat plays one card to each."""
        return (len(self.deck) - self.kitty_size) // self.players

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""
        return self.tricks if self.hand_limit is None else self.hand_limit

    @property
    def stock_size(self) -> int:
        """How many cards start in the stock."""
        return len(self.deck) - self.kitty_size - self.hand_size * self.players

    @functools.cached_property
    def penalty_cards(self) -> CardSet:
        """The cards of the deck that are worth more than 0."""
        return self.deck & [card for card, value in self.values.items() if value > 0]

    @functools.cached_property
    def bonus_cards(self) -> CardSet:
        """The cards of the deck that are worth less than 0."""
        return self.deck & [card for card, value in self.values.items() if value < 0]

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The groups of seats that win or lose together."""
        return self.partners or tuple((seat,) for seat in range(self.players))

    @property
    def scorers(self) -> tuple[tuple[int, ...], ...]:
        """The groups of seats whose captures count together: single seats, or pooled partners."""
        return self.sides if self.pooled else tuple((seat,) for seat in range(self.players))

    def side_totals(self, scores: Sequence[int]) -> tuple[int, ...]:
        """The total of each of the :attr:`sides`, from a score for each seat.

        Pooled partners each show their side's score, so it counts once. Other partners' scores are added.

        >>> from hearts import presets
        >>> presets.PARTNERSHIP.table.side_totals([20, 6, 20, 6])
        (20, 6)

        :raises HeartsError: unless there is one score for each seat.
        """
        if len(scores) != self.players:
            raise HeartsError(f"Give a score for each of the {self.players} seats, not {len(scores)}.")
        if not self.partners:
            return tuple(scores)
        return tuple(sum(scores[seat] for seat in (side[:1] if self.pooled else side)) for side in self.sides)

    def points(self, cards: Iterable[Card | str] | Card | str) -> int:
        """What `cards` are worth together, before any moon or other adjustment."""
        return sum(self.values.get(card, 0) for card in CardSet(cards))

    def next_seat(self, seat: int, places: int = 1) -> int:
        """The seat whose turn comes after `seat`'s, or `places` turns after it. The deal moves the same way."""
        return (seat + places if self.clockwise else seat - places) % self.players

    def route(self, seats_left: int) -> tuple[int, ...]:
        """For each seat, the seat that many places to its left. A negative number counts to the right."""
        return tuple((seat + seats_left) % self.players for seat in range(self.players))


@attrs.frozen
class HandInfo:
    """What everyone knows as a hand begins."""

    table: Table
    """The table. From the opening lead on, it has this hand's card values."""
    hand_number: int
    """The hand's number, from 1."""
    dealer: int
    """Who deals."""
    scores: tuple[int, ...]
    """The match totals before this hand."""
    previous: HandResult | None = attrs.field(default=None, kw_only=True)
    """The result of the hand before, if it is on the score sheet. See :attr:`Rule.remembers`."""
    results: tuple[HandResult, ...] = attrs.field(default=(), kw_only=True, repr=False)
    """The whole score sheet so far, for a rule that :attr:`~Rule.remembers` the match. Otherwise it may be empty."""
    exposed: tuple[CardSet, ...] = attrs.field(default=(), kw_only=True)
    """For each seat, the cards that it exposed. Empty until the exposing is over, and under rules with none."""
    answers: tuple[Answer, ...] = attrs.field(default=(), kw_only=True)
    """The answers given before the play, so far."""
