"""Who sits at the table, who deals, and which cards are dealt."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts import CardSet
from hearts.protocols import DealingRule, Fault, NextDealerRule, Standing, Table, Text
from hearts.rules._shared import direction, no_effect, queen_taker


@attrs.frozen
class Players(DealingRule):
    """How many people play.

    Seats are numbered from 0, clockwise, so a seat's left is the next seat.

    The cards must share out evenly, or the ruleset is refused.
    """

    place: ClassVar[str] = "players"
    priority: ClassVar[int] = 0

    count: int = attrs.field(metadata={"label": "Seats", "help": "The number of seats.", "minimum": 2, "maximum": 11})

    def arrange(self, table: Table) -> Table:
        return attrs.evolve(table, players=self.count)

    def describe(self, table: Table) -> str:
        return Text.plural("There is {count} player.", "There are {count} players.", count=self.count)


@attrs.frozen
class RemoveCards(DealingRule):
    """Some cards are left out of the deck.

    A removed card scores for nobody, and a moon does not need it.

    With two decks, "2C" removes both copies, and "2C'" only the second.
    """

    place: ClassVar[str] = "remove_cards"
    priority: ClassVar[int] = 100

    cards: CardSet = attrs.field(
        converter=CardSet, metadata={"help": "The cards to leave out of the deck, such as 2C 2D."}
    )

    def arrange(self, table: Table) -> Table:
        return attrs.evolve(table, deck=[card for card in table.deck - self.cards if card.face not in self.cards])

    def warnings(self, table: Table) -> Iterator[str]:
        if not self.cards:
            yield no_effect(self, Text("it names no card"), "cards")

    def describe(self, table: Table) -> str:
        return Text("The deck is used without {cards}.", cards=self.cards) if self.cards else ""


@attrs.frozen
class Anticlockwise(DealingRule):
    """The turn and the deal move to the right.

    So do draws and bids, and "the dealer's left" in any rule becomes the dealer's right. A pass named left still
    goes left.

    For a given hand number and dealer, a seed gives each seat the same cards as it does clockwise.
    """

    place: ClassVar[str] = "direction"
    priority: ClassVar[int] = 200

    def arrange(self, table: Table) -> Table:
        return attrs.evolve(table, clockwise=False)

    def warnings(self, table: Table) -> Iterator[str]:
        if table.players == 2:
            yield no_effect(self, Text("two players take turns either way"))

    def describe(self, table: Table) -> str:
        return Text("The game goes anticlockwise.")


@attrs.frozen
class QueenTakerDeals(NextDealerRule):
    """Whoever captured the queen of spades deals the next hand.

    If nobody did, the deal moves on as usual. With two decks it follows the first deck's queen.
    """

    def next_dealer(self, standing: Standing) -> int | None:
        return queen_taker(standing.result)

    def warnings(self, table: Table) -> Iterator[str]:
        if "QS" not in table.deck:
            yield no_effect(self, Text("the queen of spades is not in the deck"))

    def describe(self, table: Table) -> str:
        return Text(
            "Whoever took the queen of spades deals the next hand. If nobody did, the deal moves to the {side}.",
            side=direction(table),
        )


@attrs.frozen
class Partnerships(DealingRule):
    """Opposite seats play as partners.

    It needs an even table of four or more.

    Pooled partners' captures count together, so the side can shoot the moon, and both seats show the side's
    score. The partner who won the side's latest trick makes a moon choice.

    Unpooled partners score and shoot alone. Their totals are added only to decide who wins.
    """

    place: ClassVar[str] = "partnerships"
    priority: ClassVar[int] = 200

    pooled: bool = attrs.field(
        default=True, metadata={"help": "Partners put the cards that they take together, and score as one."}
    )

    def arrange(self, table: Table) -> Table:
        if any(self.problems(table)):
            return table
        half = table.players // 2
        partners = tuple((seat, seat + half) for seat in range(half))
        return attrs.evolve(table, partners=partners, pooled=self.pooled)

    def problems(self, table: Table) -> Iterator[str]:
        if table.players < 4 or table.players % 2:
            needs = Text("Partnerships needs 4, 6, 8 or 10 players, not {players}.", players=table.players)
            yield Fault(
                f"{needs} Change Players, or leave Partnerships out.",
                in_form=Text.paragraph(needs, Text('Change "Seats", or leave Partnerships out.')),
            )

    def describe(self, table: Table) -> str:
        if self.pooled:
            return Text(
                "Players who sit opposite each other are partners. They pool the cards and tricks that they "
                "take, and score as one player."
            )
        return Text(
            "Players who sit opposite each other are partners. Each scores alone, and their totals are added "
            "only to decide who wins."
        )
