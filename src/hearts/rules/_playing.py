"""What may be played to a trick."""

import functools
from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts import CardSet, Suit
from hearts.protocols import PlayRule, Restriction, Table, Text
from hearts.rules._shared import in_deck, no_effect


@attrs.frozen
class NoPointsOnFirstTrick(PlayRule):
    """No penalty card may be played to the first trick by a player who has another legal card.

    The ban covers the lead too. Bonus cards are allowed, unless it is "strict".

    Under "strict", a seat with nothing but penalty and bonus cards must play a bonus card, or else one of its penalty
    cards of the highest value.

    Following suit and the opening lead come first, so either can force a penalty card.
    """

    place: ClassVar[str] = "no_points_on_first_trick"
    priority: ClassVar[int] = 200

    strict: bool = attrs.field(
        default=False,
        metadata={
            "help": "Cards that take points off may not be played to the first trick either.",
            "omit_default": True,
        },
    )

    def restrictions(self, table: Table) -> Iterator[Restriction]:
        ban = functools.partial(Restriction, "no_points_on_first_trick", first_trick_only=True)
        penalties = table.penalty_cards
        if not self.strict:
            yield ban(Text("You cannot play a penalty card to the first trick."), penalties)
            return
        yield ban(Text("You cannot play a card with a value to the first trick."), penalties | table.bonus_cards)
        yield ban(
            Text("You must play a bonus card to the first trick before a penalty card."), penalties, table.bonus_cards
        )
        for value in sorted({table.values[card] for card in penalties}, reverse=True):
            lower = CardSet(card for card in penalties if table.values[card] < value)
            yield ban(Text("You must play your costliest penalty card to the first trick."), lower, penalties - lower)

    def warnings(self, table: Table) -> Iterator[str]:
        if not table.penalty_cards and not (self.strict and table.bonus_cards):
            yield no_effect(self, Text("there is no penalty card"))

    def describe(self, table: Table) -> str:
        if not self.strict:
            return super().describe(table)
        return Text(
            "No penalty card or bonus card may be played to the first trick by a player who has another legal card. "
            "With no other, you must play a bonus card, or else your costliest penalty card."
        )


def _warn_of_no_queen(rule: PlayRule, table: Table) -> Iterator[str]:
    if not in_deck(CardSet("QS"), table):
        yield no_effect(rule, Text("the queen of spades is not in the deck"))


@attrs.frozen
class QueenAfterHearts(PlayRule):
    """The queen of spades may not be led or discarded until a heart has been played.

    It may follow suit, and a seat with no other legal card may play it. Breaking hearts comes first, so a leader with
    only unbroken hearts and the queen still leads the queen.
    """

    place: ClassVar[str] = "queen_after_hearts"
    priority: ClassVar[int] = 320

    def restrictions(self, table: Table) -> Iterator[Restriction]:
        message = Text("You cannot lead or discard the queen of spades until a heart has been played.")
        yield Restriction("queen_before_hearts", message, "QS", on=["lead", "discard"], until=Suit.HEARTS.cards)

    def warnings(self, table: Table) -> Iterator[str]:
        return _warn_of_no_queen(self, table)


@attrs.frozen
class ForceQueen(PlayRule):
    """A player who cannot follow suit must discard the queen of spades.

    The first-trick ban comes first, so under it the queen stays in hand while another card may be played.
    """

    place: ClassVar[str] = "force_queen"
    label: ClassVar[str] = "Forced queen"
    priority: ClassVar[int] = 400

    under_higher_spade: bool = attrs.field(
        default=False,
        metadata={"help": "The queen must also be played when spades are led and the king or ace is in the trick."},
    )

    def restrictions(self, table: Table) -> Iterator[Restriction]:
        others = table.deck - "QS"
        message = Text("You must discard the queen of spades.")
        yield Restriction("must_play_queen", message, others, while_holding="QS", on=["discard"])
        if self.under_higher_spade:
            message = Text("You must play the queen of spades under a higher spade.")
            yield Restriction(
                "must_play_queen", message, others, while_holding="QS", on=["follow"], if_trick_has="KS AS"
            )

    def warnings(self, table: Table) -> Iterator[str]:
        return _warn_of_no_queen(self, table)

    def describe(self, table: Table) -> str:
        text = Text("If you cannot follow suit and may play the queen of spades, you must.")
        if not self.under_higher_spade:
            return text
        return Text.paragraph(
            text, Text("You must also play it when spades are led and the king or ace is in the trick.")
        )


@attrs.frozen
class ForceDiscard(PlayRule):
    """A player who cannot follow suit must discard one of certain cards, if they hold any.

    The first-trick ban comes first, so under it they stay in hand while another card may be played. Beside a forced
    queen, the queen goes first.
    """

    place: ClassVar[str] = "force_discard"
    label: ClassVar[str] = "Forced discards"
    priority: ClassVar[int] = 410

    cards: CardSet = attrs.field(
        converter=CardSet, metadata={"help": "The cards that must be discarded at the first chance, such as QS TD."}
    )

    def restrictions(self, table: Table) -> Iterator[Restriction]:
        if cards := self.cards & table.deck:
            message = Text("You must discard {cards:or}.", cards=cards)
            yield Restriction("must_discard", message, table.deck - cards, while_holding=cards, on=["discard"])

    def warnings(self, table: Table) -> Iterator[str]:
        cards = self.cards & table.deck
        if not cards:
            yield no_effect(self, Text("it names no card of the deck"), "cards")
        elif cards == CardSet("QS") and any(isinstance(rule, ForceQueen) for rule in table.rules):
            yield no_effect(self, Text("ForceQueen does the same"), "cards")

    def describe(self, table: Table) -> str:
        cards = self.cards & table.deck
        return Text("If you cannot follow suit and may play {cards:or}, you must.", cards=cards) if cards else ""
