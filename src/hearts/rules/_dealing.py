"""Who sits at the table, and what is dealt."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import attrs

from hearts import CardSet
from hearts.protocols import DealingRule, Fault, Table, Text
from hearts.rules._words import no_effect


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
            yield no_effect(self, "it names no card", "cards")

    def describe(self, table: Table) -> str:
        return Text("The deck is used without {cards}.", cards=self.cards) if self.cards else ""


@attrs.frozen
class Kitty(DealingRule):
    """Some cards lie face down, and go to the winner of one of the tricks.

    The kitty joins that seat's captured cards. If no trick claims it, it goes with the last trick.

    Its cards score and count towards a moon. They never break hearts.

    Only the taker sees them, and their points, until the hand is played out. A partner does not.
    """

    place: ClassVar[str] = "kitty"
    priority: ClassVar[int] = 200

    size: int = attrs.field(default=4, metadata={"help": "How many cards lie face down.", "minimum": 1, "maximum": 50})
    goes_to: Literal["first_penalty", "first_trick", "last_trick"] = attrs.field(
        default="first_penalty",
        metadata={
            "help": "Which trick takes it: the first with a penalty card, the first, or the last.",
            "choices": {
                "first_penalty": ("First penalty", "The first trick with a penalty card, or else the last trick."),
                "first_trick": ("First trick", "The first trick, whatever it holds."),
                "last_trick": ("Last trick", "The last trick, so nobody sees the kitty during the play."),
            },
        },
    )

    def arrange(self, table: Table) -> Table:
        claimed_by = {
            "first_penalty": table.penalty_cards,
            "first_trick": table.deck,
            "last_trick": CardSet(),
        }
        return attrs.evolve(table, kitty_size=self.size, kitty_claimed_by=claimed_by[self.goes_to])

    def describe(self, table: Table) -> str:
        taker = {
            "first_penalty": Text(
                "Whoever wins the first trick with a penalty card (or else the last trick) takes it, and alone may "
                "look at it."
            ),
            "first_trick": Text("Whoever wins the first trick takes it, and alone may look at it."),
            "last_trick": Text("Whoever wins the last trick takes it, and alone may look at it."),
        }
        return Text.paragraph(
            Text.plural(
                "A kitty of {count} card lies face down.", "A kitty of {count} cards lies face down.", count=self.size
            ),
            taker[self.goes_to],
            Text("It scores like any other captured cards, but never breaks hearts."),
        )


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
            yield no_effect(self, "two players take turns either way")

    def describe(self, table: Table) -> str:
        return Text("The game goes anticlockwise.")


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
            needs = f"Partnerships needs 4, 6, 8 or 10 players, not {table.players}."
            yield Fault(
                f"{needs} Change Players, or leave Partnerships out.",
                in_form=f'{needs} Change "Seats", or leave Partnerships out.',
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
