"""Drawing from a stock."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts import RuleEvent, View
from hearts.events import CardsCaptured, Event
from hearts.protocols import DealingRule, Table, Text
from hearts.rules._shared import direction, no_effect


def _warn_of_no_stock(rule: DealingRule, table: Table) -> Iterator[str]:
    if not table.stock_size:
        reason = Text("{players} hands of {size} leave no card to draw", players=table.players, size=table.hand_size)
        yield no_effect(rule, reason, "hand_size")


@attrs.frozen
class Stock(DealingRule):
    """Each seat is dealt a set number of cards, and draws from the rest after each trick.

    The trick's winner draws first, then each seat in turn, until the stock is empty. Nobody else sees a
    drawn card.

    A seat that could not follow suit earlier may draw that suit later.
    """

    place: ClassVar[str] = "stock"
    priority: ClassVar[int] = 200

    hand_size: int = attrs.field(
        default=13, metadata={"help": "How many cards each seat is dealt.", "minimum": 1, "maximum": 26}
    )

    def arrange(self, table: Table) -> Table:
        return attrs.evolve(table, hand_limit=self.hand_size)

    def warnings(self, table: Table) -> Iterator[str]:
        return _warn_of_no_stock(self, table)

    def describe(self, table: Table) -> str:
        if not table.stock_size:
            return ""
        return Text.paragraph(
            Text.plural(
                "A stock of {count} card lies face down.",
                "A stock of {count} cards lies face down.",
                count=table.stock_size,
            ),
            Text(
                "After each trick its winner draws one, unseen by the others, then each player to the {side}, until "
                "the stock is empty.",
                side=direction(table),
            ),
        )


@attrs.frozen
class DrawToFollow(DealingRule):
    """A seat that cannot follow suit draws from the stock until it can, as in Domino Hearts.

    The undealt cards form the stock, and need not share out evenly. The draws are made as the seat's turn comes. With
    the stock empty it discards. A leader never draws. A joker neither spares a seat from drawing nor ends a draw.

    A seat with no cards drops out. If it won the trick, the next seat with cards leads.

    The hand is over after a trick that leaves fewer than two seats with cards. The last seat with cards captures them
    and the stock. If there is none, the stock goes with the last trick's cards.
    """

    place: ClassVar[str] = "stock"
    priority: ClassVar[int] = 200

    hand_size: int = attrs.field(
        default=6, metadata={"help": "How many cards each seat is dealt.", "minimum": 1, "maximum": 54}
    )

    def arrange(self, table: Table) -> Table:
        return attrs.evolve(table, hand_limit=self.hand_size, draws_to_follow=True)

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if isinstance(event, CardsCaptured) and all(event.cards.isdisjoint(trick) for trick in view.tricks):
            text = Text("Fewer than two players have cards, so the hand is over. The cards never played score too.")
            yield RuleEvent("cards_left_over", text=str(text))

    def warnings(self, table: Table) -> Iterator[str]:
        return _warn_of_no_stock(self, table)

    def describe(self, table: Table) -> str:
        return Text(
            "The undealt cards form a stock. If you cannot follow suit you draw from it until you can, and discard "
            "only once it is empty. A player with no cards drops out. The last player with cards takes them, and "
            "what is left of the stock."
        )
