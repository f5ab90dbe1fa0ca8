"""The plain values that states and views show."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator
from typing import Literal, SupportsIndex, final, overload

import attrs

from hearts._base.arguments import in_order, instance, integer
from hearts._base.frozen import ADDED
from hearts._base.words import english_only
from hearts._model.cards import NO_CARDS, Card, CardSet, Suit, distinct_cards, ordered_cards


class Phase(enum.Enum):
    """What a match is waiting for."""

    PASSING = "passing"
    """Every seat in ``to_act`` passes, in any order."""
    PLAYING = "playing"
    """One seat plays a card."""
    CHOOSING = "choosing"
    """One seat answers the open ``choice``."""
    HAND_OVER = "hand_over"
    """The hand is scored, and waits for :class:`NextHand`."""
    GAME_OVER = "game_over"
    """The match is over."""
    EXPOSING = "exposing"
    """Every seat in ``to_act`` answers with :class:`Expose`, in any order."""
    BURYING = "burying"
    """One seat has picked up the kitty, and answers with :class:`Bury`."""


def to_hands(hands: Iterable[Iterable[Card | str] | str]) -> tuple[CardSet, ...]:
    return tuple([distinct_cards(hand, "a hand") for hand in in_order(hands, "hands")])


def _mixed(mixed: Iterable[Iterable[Card | str] | str] | None) -> tuple[CardSet, ...] | None:
    return None if mixed is None else tuple([distinct_cards(cards, "mixed") for cards in in_order(mixed, "mixed")])


def _kitty(kitty: Iterable[Card | str] | Card | str) -> CardSet:
    return distinct_cards(kitty, "kitty")


def _stock(stock: Iterable[Card | str] | Card | str) -> tuple[Card, ...]:
    return ordered_cards(stock, "stock")


def _seats(seats: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return tuple([integer(seat, "a seat") for seat in in_order(seats, "seats")])


def _points(points: SupportsIndex) -> int:
    return integer(points, "points")


def _options(options: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(instance(option, str, "an option") for option in in_order(options, "options")))


@final
@attrs.frozen
class Deal:
    """The cards as dealt, before any pass. Each argument takes card text too."""

    hands: tuple[CardSet, ...] = attrs.field(converter=to_hands)
    """One hand per seat."""
    kitty: CardSet = attrs.field(default=NO_CARDS, converter=_kitty)
    """The cards that lie face down."""
    stock: tuple[Card, ...] = attrs.field(default=(), converter=_stock)
    """The stock, in drawing order."""
    mixed: tuple[CardSet, ...] | None = attrs.field(default=None, converter=_mixed, kw_only=True)
    """What each seat draws from a mix. Unless the pile can be shared out so, the seed decides instead."""


@final
@attrs.frozen
class Trick:
    """A trick, finished or still on the table.

    Iterating, indexing and ``str`` give its cards in the order played, and ``in`` takes card text.
    """

    leader: int | None
    """Who led or is to lead. ``None`` while no trick is being played."""
    cards: tuple[Card, ...]
    """The cards in the order played."""
    seats: tuple[int, ...]
    """Who played each card."""
    winning: int | None
    """The seat whose card is winning so far, or ``None`` if no card is, as before the lead."""
    winner: int | None
    """The seat that took the trick, or ``None`` until it is finished. A finished trick with none is carried."""
    winning_round: int = attrs.field(default=0, metadata=ADDED)
    """The round in which the winning card was played, from 0. Few rules let a trick go round twice."""
    cancelled: CardSet = attrs.field(default=NO_CARDS, metadata=ADDED, eq=False, repr=False)
    """The cards that a rule has barred from winning, such as a pair in Cancellation Hearts.

    It follows from the cards and the rules, so it does not count in equality.
    """

    @property
    def suit(self) -> Suit | None:
        """The suit led, which is that of the first card that is not a joker. ``None`` until there is one."""
        return next((card.suit for card in self.cards if not card.is_joker), None)

    @property
    def winning_card(self) -> Card | None:
        """The card that is winning or has won, if there is one."""
        own = [card for card, seat in zip(self.cards, self.seats, strict=True) if seat == self.winning]
        return own[self.winning_round] if own else None

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __contains__(self, card: object) -> bool:
        return card in CardSet(self.cards)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Card | tuple[Card, ...]:
        return self.cards[index]

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))


@final
@attrs.frozen
class Choice:
    """A question that one seat answers with :class:`Choose`."""

    seat: int
    """Who chooses."""
    code: str
    """A stable name for the question, such as ``moon`` or ``pass``."""
    options: tuple[str, ...] = attrs.field(converter=_options)
    """The possible answers."""
    prompt: str = attrs.field(converter=english_only)
    """The question in English."""


@final
@attrs.frozen
class Answer:
    """How a seat answered a :class:`Choice` before the play, such as with a bid. Everyone knows it."""

    seat: int
    """Who answered."""
    code: str
    """The choice's code."""
    option: str
    """The answer."""


@final
@attrs.frozen
class PassRequest:
    """What this hand's pass asks of a seat."""

    name: str
    """The step's name, such as ``left`` or ``hold``."""
    kind: Literal["hold", "pass", "scatter", "mix"]
    """A ``scatter`` takes a :class:`Scatter`. A ``pass`` or ``mix`` takes a :class:`Pass`."""
    count: int
    """How many cards to pick in all. A scatter shares them evenly among the entries of :attr:`recipients`."""
    recipients: tuple[int, ...]
    """Whom this seat passes to. A seat that gets two shares of a scatter is listed twice.

    It is empty in a hold or a mix, and for a spectator.
    """
    may_decline: bool
    """Whether :class:`Decline` is allowed."""
    unless_exposed: bool = attrs.field(default=False, metadata=ADDED)
    """Whether the pass is still in doubt: exposing comes first, and any exposure turns it into a hold."""


@final
@attrs.frozen
class ScoreItem:
    """One line of a hand's score."""

    seats: tuple[int, ...] = attrs.field(converter=_seats)
    """Each of these seats gets the points: one seat, or pooled partners."""
    code: str
    """A stable name for the line, such as ``penalty_cards`` or ``moon``."""
    points: int = attrs.field(converter=_points)
    """The points, negative for a bonus."""
    label: str = attrs.field(converter=english_only)
    """The line in English."""


@final
@attrs.frozen
class HandResult:
    """One finished hand on the score sheet. Each tuple but :attr:`items` has one entry per seat."""

    hand_number: int
    """The hand's number, from 1."""
    dealer: int
    """Who dealt."""
    taken: tuple[CardSet, ...]
    """The cards that each seat captured, the kitty included."""
    tricks_won: tuple[int, ...]
    """How many tricks each seat won."""
    items: tuple[ScoreItem, ...]
    """The lines that make up :attr:`points`."""
    points: tuple[int, ...]
    """What each seat scored in this hand."""
    resets: tuple[int, ...]
    """What a reset then added to each total, usually 0."""
    totals: tuple[int, ...]
    """The match totals after this hand: the earlier totals, plus points, plus resets."""

    @property
    def shooters(self) -> tuple[int, ...]:
        """The seats that shot the moon: those with a line coded ``moon`` or ``all_hearts``. Usually none."""
        return tuple(
            sorted({seat for item in self.items if item.code in ("moon", "all_hearts") for seat in item.seats})
        )


@final
@attrs.frozen
class Position:
    """What everyone knows of a hand that began part-way, from :func:`new_position`.

    It describes the table just before the first card of the position's trick was led.
    """

    leader: int
    """Who led that trick."""
    tricks_left: int
    """How many tricks remained, that one included, at one card for each seat."""
    stock_size: int
    """How many cards were in the stock."""
    taken: tuple[CardSet, ...]
    """The cards that each seat had captured."""
    tricks_won: tuple[int, ...]
    """How many tricks each seat had won."""
    hearts_broken: bool
    """Whether hearts had been broken."""
    out_of_play: CardSet
    """The cards of the deck that the position named nowhere."""
    hand_sizes: tuple[int, ...] = attrs.field(default=(), metadata=ADDED)
    """How many cards each seat held, under rules that let them differ. Otherwise empty."""
    exposed: tuple[CardSet, ...] = attrs.field(default=(), metadata=ADDED)
    """The cards that each seat had exposed. Empty if nobody had."""
    answers: tuple[Answer, ...] = attrs.field(default=(), metadata=ADDED)
    """The answers given before the play."""
