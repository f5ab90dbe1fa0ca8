"""Who leads first, and what may be led."""

import functools
from collections.abc import Iterator
from typing import ClassVar, Literal

import attrs

from hearts import Card, CardSet, Suit
from hearts.protocols import (
    HandInfo,
    Opening,
    OpeningRule,
    PlayRule,
    Restriction,
    Table,
    Text,
)
from hearts.rules._shared import as_card, direction, in_deck, no_effect, queen_taker

CLUBS = Suit.CLUBS.cards
HEARTS = Suit.HEARTS.cards
QUEEN = CardSet("QS")


@functools.cache
def _lowest_club_or(seat: int) -> Opening:
    """Every hand asks for this, so it is made once for each seat."""
    return Opening(CLUBS, seat)


def _must_lead(card: Card) -> Text:
    return Text("You must lead {card}.", card=card)


@attrs.frozen
class LowestClubLeads(OpeningRule):
    """After the pass, whoever holds the lowest club leads it.

    That is the 2, unless it was removed or lies in the kitty or stock. Then it is the lowest club in any hand.

    If no hand has a club, the dealer's left leads.

    This lead comes before every ban, so the club is led even if it is a penalty card.

    With two decks, the holder of the first deck's copy leads, or else the holder of the second. Either may be led.
    """

    any_club: bool = attrs.field(default=False, metadata={"help": "Whoever holds the lowest club may lead any club."})

    def opening(self, hand: HandInfo) -> Opening:
        return _lowest_club_or(hand.table.next_seat(hand.dealer))

    def restrictions(self, table: Table) -> Iterator[Restriction]:
        if self.any_club:
            message = Text("You must lead a club to the first trick.")
            yield Restriction("must_lead_club", message, table.deck - CLUBS, on=["lead"], first_trick_only=True)
            return
        # One restriction for each club, lowest first. The first that applies leaves one card, so the rest are skipped.
        for club in CLUBS & table.deck:
            yield Restriction(
                "must_lead_lowest_club",
                _must_lead(club),
                banned=table.deck - club,
                while_holding=club,
                on=["lead"],
                first_trick_only=True,
                params={"card": str(club)},
            )

    def describe(self, table: Table) -> str:
        clubs = CLUBS & table.deck
        undealt = table.kitty_size + table.stock_size
        card = min(clubs) if clubs and not undealt else Text("the lowest club in any hand")
        if self.any_club:
            text = Text("Whoever holds {card} leads any club to the first trick.", card=card)
        else:
            text = Text("Whoever holds {card} leads it to the first trick.", card=card)
        if len(clubs) > undealt:
            return text
        return Text.paragraph(text, Text("If nobody has a club, the dealer's {side} leads.", side=direction(table)))


@attrs.frozen
class DealersLeftLeads(OpeningRule):
    """The player on the dealer's left leads to the first trick.

    The lead is any card that the other rules allow.
    """

    label: ClassVar[str] = "Dealer's left leads"

    def opening(self, hand: HandInfo) -> Opening:
        return Opening((), seat=hand.table.next_seat(hand.dealer))

    def describe(self, table: Table) -> str:
        return Text("The player on the dealer's {side} leads to the first trick.", side=direction(table))


@attrs.frozen
class QueenTakerLeads(OpeningRule):
    """Whoever captured the queen of spades in the hand before leads to the first trick.

    The lead is any card that the other rules allow. With two decks it follows the first deck's queen.

    With no such hand or seat, the holder of "first" must lead it. If nobody holds it, the dealer's left leads.
    """

    remembers: ClassVar[Literal["last_hand"]] = "last_hand"

    first: Card = attrs.field(
        default=Card.parse("2C"),
        converter=as_card,
        metadata={"label": "First card", "help": "The card that opens if nobody took the queen."},
    )

    def _taker(self, hand: HandInfo) -> int | None:
        return None if hand.previous is None else queen_taker(hand.previous)

    def opening(self, hand: HandInfo) -> Opening:
        taker = self._taker(hand)
        return Opening(self.first, seat=hand.table.next_seat(hand.dealer)) if taker is None else Opening((), taker)

    def restrictions_this_hand(self, hand: HandInfo) -> Iterator[Restriction]:
        if self._taker(hand) is None:
            yield Restriction(
                "must_lead_card",
                _must_lead(self.first),
                banned=hand.table.deck - self.first,
                while_holding=self.first,
                on=["lead"],
                first_trick_only=True,
                params={"card": str(self.first)},
            )

    def describe(self, table: Table) -> str:
        return Text(
            "Whoever took the queen of spades in the hand before leads to the first trick. Failing that, the holder of "
            "{card} leads it, or else the dealer's {side} leads.",
            card=self.first,
            side=direction(table),
        )


@attrs.frozen
class BreakHearts(PlayRule):
    """A heart may not be led until one has been played.

    A leader who holds only hearts may lead one, and that breaks them. Discards are never limited.

    A leader who holds only hearts and the queen of spades must lead the queen, unless "spare_queen" or
    "queen_waits" is on. With either, that hand may lead any of its cards.

    Without this module hearts may be led at any time.
    """

    place: ClassVar[str] = "break_hearts"

    queen_breaks: bool = attrs.field(
        default=False, metadata={"help": "Playing the queen of spades also breaks hearts."}
    )
    spare_queen: bool = attrs.field(
        default=False, metadata={"help": "A leader with only hearts and the queen may lead any of them."}
    )
    queen_waits: bool = attrs.field(
        default=False, metadata={"help": "The queen may not be led before hearts are broken either."}
    )

    def breaks_hearts(self, table: Table) -> CardSet:
        return HEARTS | QUEEN if self.queen_breaks else HEARTS

    def restrictions(self, table: Table) -> Iterator[Restriction]:
        others = table.deck - HEARTS
        if self.spare_queen or self.queen_waits:
            others -= QUEEN
        broken = self.breaks_hearts(table)
        message = Text("You cannot lead a heart until hearts are broken.")
        yield Restriction("hearts_not_broken", message, HEARTS, others, on=["lead"], until=broken)
        if self.queen_waits:
            message = Text("You cannot lead the queen of spades until hearts are broken.")
            yield Restriction("queen_must_wait", message, QUEEN, others, on=["lead"], until=broken)

    def warnings(self, table: Table) -> Iterator[str]:
        if not in_deck(HEARTS | QUEEN if self.queen_waits or self.queen_breaks else HEARTS, table):
            yield no_effect(self, Text("the deck has no hearts"))

    def describe(self, table: Table) -> str:
        if self.queen_waits:
            ban = Text(
                "You may not lead a heart or the queen of spades until hearts are broken, unless you hold nothing but "
                "hearts and the queen of spades."
            )
        elif self.spare_queen:
            ban = Text(
                "You may not lead a heart until hearts are broken, unless you hold nothing but hearts and the queen "
                "of spades."
            )
        else:
            ban = Text("You may not lead a heart until hearts are broken, unless you hold nothing but hearts.")
        if self.queen_breaks:
            return Text.paragraph(ban, Text("Playing a heart or the queen of spades breaks them."))
        return Text.paragraph(ban, Text("Playing a heart breaks them."))
