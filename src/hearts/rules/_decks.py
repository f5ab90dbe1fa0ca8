"""A second deck, and jokers."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts import Card, CardSet, RuleEvent, Trick, View
from hearts.events import CardPlayed, Event, TrickCarried
from hearts.protocols import DealingRule, Fault, Table, Text, TrickRule
from hearts.rules._shared import no_effect, trick_with

SECOND_DECK = CardSet(map(Card.from_index, range(52, 104)))
JOKERS = CardSet("X1 X2 X3 X4")


def _announce_last_trick_carried(event: Event, view: View) -> Iterator[Event]:
    if isinstance(event, TrickCarried) and event.trick == view.last_trick and not any(view.hand_sizes):
        if any(trick.winner is not None for trick in view.tricks):
            text = Text("No trick is left to carry it to, so it goes to whoever last won one.")
        else:
            text = Text("No trick is left to carry it to, so it goes to whoever led it.")
        yield RuleEvent("last_trick_carried", text=str(text))


@attrs.frozen
class Decks(DealingRule):
    """How many decks are used.

    A rule that names a card means both its copies, so each queen of spades scores.

    Of two copies in a trick, the one played first is higher.

    The decks can be told apart, as if their backs differed: the second queen of spades is "QS'".
    """

    place: ClassVar[str] = "decks"
    priority: ClassVar[int] = 50

    count: int = attrs.field(
        default=2, metadata={"help": "How many decks of 52 cards are shuffled together.", "minimum": 1, "maximum": 2}
    )

    def arrange(self, table: Table) -> Table:
        return attrs.evolve(table, deck=table.deck | SECOND_DECK) if self.count == 2 else table

    def warnings(self, table: Table) -> Iterator[str]:
        if self.count == 1:
            yield no_effect(self, Text("one deck is used without it"), "count")

    def describe(self, table: Table) -> str:
        if self.count == 1:
            return ""
        text = Text("Two decks are used, and what is said of a card goes for both its copies.")
        if any(isinstance(rule, Cancellation) for rule in table.rules):
            return text
        return Text.paragraph(text, Text("Of two copies in a trick, the one played first is higher."))


@attrs.frozen
class Cancellation(TrickRule):
    """Two copies of a card in one trick cancel each other: neither can win, and both still score.

    The highest uncancelled card of the suit led wins. It needs two decks.

    A trick that nobody wins is carried. The same seat leads again, and the next winner captures it, with any kitty that
    it would have claimed. What is still carried after the last trick goes to the latest winner, or if there was none
    to the last trick's leader.
    """

    place: ClassVar[str] = "cancellation"

    def cannot_win(self, trick: Trick) -> CardSet:
        faces = [card.face for card in trick]
        return CardSet([card for card, face in zip(trick, faces, strict=True) if faces.count(face) > 1])

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if isinstance(event, CardPlayed):
            cards, face = trick_with(event.card, view).cards, event.card.face
            if any(card.face is face for card in cards[: cards.index(event.card)]):
                yield RuleEvent("cancelled", {"card": str(face)}, str(Text("Both copies of {card} are cancelled.")))
        yield from _announce_last_trick_carried(event, view)

    def problems(self, table: Table) -> Iterator[str]:
        if table.deck.isdisjoint(SECOND_DECK):
            yield Fault(
                "Cancellation needs two decks. Add Decks(2), or leave Cancellation out.",
                in_form=Text("Cancellation needs two decks. Use Decks with a count of 2, or leave Cancellation out."),
            )

    def describe(self, table: Table) -> str:
        carried = Text("If nobody wins a trick, the same player leads again, and the next winner takes it too.")
        return Text.paragraph(super().describe(table), carried)


@attrs.frozen
class Jokers(DealingRule, TrickRule):
    """Jokers join the deck. A joker may be played instead of following suit, is worth nothing and never wins.

    After a joker is led, the first other card sets the suit, and counts as the lead for every restriction. A trick of
    only jokers is carried to the next winner.

    To restrictions a joker is "another card": a leader with only unbroken hearts and a joker must lead the joker. It
    cannot stand in for a forced opening club or a forced queen.
    """

    place: ClassVar[str] = "jokers"
    priority: ClassVar[int] = 60

    count: int = attrs.field(
        default=2, metadata={"help": "How many jokers are added to the deck.", "minimum": 1, "maximum": 4}
    )

    def arrange(self, table: Table) -> Table:
        return attrs.evolve(table, deck=table.deck | list(JOKERS)[: self.count])

    def wild(self, table: Table) -> CardSet:
        return table.deck & JOKERS

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if isinstance(event, TrickCarried) and view.ruleset.get(Cancellation) is None:  # That rule says it already.
            yield from _announce_last_trick_carried(event, view)

    def describe(self, table: Table) -> str:
        return Text.paragraph(
            Text.plural("The deck has {count} joker.", "The deck has {count} jokers.", count=len(self.wild(table))),
            Text(
                "You may play one instead of following suit. It is worth nothing and never wins, and if one is led "
                "the next card sets the suit."
            ),
        )
