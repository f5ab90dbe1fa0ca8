"""Rules of the opening lead and the play."""

from __future__ import annotations

import abc
from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, final

import attrs

from hearts._base.arguments import in_order
from hearts._base.errors import InvalidRules
from hearts._base.frozen import NO_PARAMS, to_params
from hearts._model.cards import DECK, NO_CARDS, Card, CardSet, ordered_cards
from hearts._model.values import Trick
from hearts.protocols._base import Rule
from hearts.protocols._table import HandInfo, Table

MOVES: tuple[Literal["lead", "follow", "discard"], ...] = ("lead", "follow", "discard")


def _moves(on: Iterable[Literal["lead", "follow", "discard"]]) -> tuple[str, ...]:
    moves = in_order(on, "on")
    if not set(moves) <= set(MOVES):
        raise InvalidRules(f"A restriction holds on 'lead', 'follow' or 'discard', not on {moves}.")
    return moves


def _in_order(cards: Iterable[Card | str] | Card | str) -> tuple[Card, ...]:
    return ordered_cards(cards)


@final
@attrs.frozen
class Restriction:
    """*These cards are banned while you hold any of those.* Every set of cards may be given as text.

    After following suit, the engine narrows a hand by each restriction in turn, and skips one that would leave
    nothing. A card that an earlier restriction took away no longer counts as held.

    With two decks, a card in any of these sets stands for both its copies.

    >>> from hearts import Suit
    >>> from hearts.protocols import Restriction
    >>> ban = Restriction("no_spade_lead", "You cannot lead a spade.", Suit.SPADES.cards, on=["lead"])
    >>> len(ban.while_holding)
    39
    """

    code: str
    """The :attr:`Violation.code <hearts.Violation.code>` of a refusal."""
    message: str
    """The sentence that a player is shown."""
    banned: CardSet = attrs.field(converter=CardSet)
    """The cards that may not be played."""
    while_holding: CardSet = attrs.field(
        default=attrs.Factory(lambda self: DECK - self.banned, takes_self=True), converter=CardSet
    )
    """The ban holds for a seat with any of these. By default, any card that is not banned."""
    on: tuple[str, ...] = attrs.field(default=MOVES, converter=_moves, kw_only=True)
    """Any of ``"lead"``, ``"follow"`` (able to follow suit) and ``"discard"`` (unable). By default, all."""
    first_trick_only: bool = attrs.field(default=False, kw_only=True)
    """Whether the ban ends after the first trick."""
    until: CardSet = attrs.field(default=NO_CARDS, converter=CardSet, kw_only=True)
    """The ban ends for this hand once one of these has been played."""
    if_trick_has: CardSet = attrs.field(default=NO_CARDS, converter=CardSet, kw_only=True)
    """If given, the ban holds only when one of these is in the trick."""
    params: Mapping[str, bool | int | str] = attrs.field(default=NO_PARAMS, converter=to_params, kw_only=True)
    """The :attr:`Violation.params <hearts.Violation.params>` of a refusal. If `message` is a :class:`Text`, its values
    are added."""
    until_suit_led: bool = attrs.field(default=False, kw_only=True)
    """Whether each banned card is freed, and joins `while_holding`, once a trick led in its suit has been finished."""


@final
@attrs.frozen
class Turn(HandInfo):
    """What everyone knows when a seat is to play."""

    seat: int
    """Who is to play."""
    trick: Trick
    """The trick on the table."""
    tricks: tuple[Trick, ...]
    """This hand's finished tricks."""
    taken: tuple[CardSet, ...]
    """The cards that each seat has captured, without the kitty."""
    hearts_broken: bool
    """Whether hearts have been broken."""


@final
@attrs.frozen
class Opening:
    """Who leads to the first trick."""

    cards: tuple[Card, ...] = attrs.field(converter=_in_order)
    """After the pass, the holder of the first of these that is in any hand leads."""
    seat: int
    """Who leads when no hand has any of them."""


class PlayRule(Rule):
    """Limits the cards that may be played.

    The priorities are 100 for the opening lead, 200 for the first-trick ban, 300 for other bans and 400 for
    obligations.
    """

    __slots__ = ()

    def restrictions(self, table: Table) -> Iterable[Restriction]:
        """The restrictions for the whole match. It is asked once for a table, so they cost next to nothing in play."""
        return ()

    def restrictions_this_hand(self, hand: HandInfo) -> Iterable[Restriction]:
        """More restrictions, for this hand alone. It is asked once, just before the opening lead."""
        return ()

    def restrictions_now(self, turn: Turn) -> Iterable[Restriction]:
        """More restrictions, for this turn alone. Overriding it makes every move many times slower."""
        return ()

    def breaks_hearts(self, table: Table) -> CardSet:
        """The cards whose play breaks hearts. If no module names any, hearts start out broken."""
        return NO_CARDS


class OpeningRule(PlayRule):
    """Says who leads first, and may restrict that lead. A ruleset holds exactly one."""

    __slots__ = ()
    place: ClassVar[str] = "opening"
    priority: ClassVar[int] = 100

    @abc.abstractmethod
    def opening(self, hand: HandInfo) -> Opening:
        """How this hand's first leader is found."""
