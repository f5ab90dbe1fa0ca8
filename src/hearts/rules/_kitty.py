"""The kitty: cards that are dealt face down, to nobody."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import attrs

from hearts import CardSet
from hearts.protocols import DealingRule, Fault, Table, Text
from hearts.rules._pass_cycle import may_mix


@attrs.frozen
class Kitty(DealingRule):
    """Some cards lie face down, and go to the winner of one of the tricks.

    The kitty joins that seat's captured cards. If no trick claims it, it goes with the last trick.

    Its cards score and count towards a moon. They never break hearts.

    Only the taker sees them, and their points, until the hand is played out. A partner does not.

    With "exchange" the taker picks it up as the trick ends, buries as many cards, and then leads. Any card that is not
    exposed may be buried, and the buried cards take the kitty's place. A kitty that goes with the last trick is not
    exchanged. Nobody may claim the rest while an exchange is still to come.

    With "in_mix" a mix shuffles the kitty in too, and deals it anew. Other passes leave it alone.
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
    exchange: bool = attrs.field(
        default=False,
        metadata={"help": "Whoever takes it picks it up, and buries as many cards in its place.", "omit_default": True},
    )
    in_mix: bool = attrs.field(
        default=False,
        metadata={
            "label": "In the mix",
            "help": "A mix shuffles the kitty in with the passed cards, and deals it anew.",
            "omit_default": True,
        },
    )

    def arrange(self, table: Table) -> Table:
        claimed_by = {
            "first_penalty": table.penalty_cards,
            "first_trick": table.deck,
            "last_trick": CardSet(),
        }
        return attrs.evolve(
            table,
            kitty_size=self.size,
            kitty_claimed_by=claimed_by[self.goes_to],
            kitty_exchanged=self.exchange,
            kitty_in_mix=self.in_mix,
        )

    def problems(self, table: Table) -> Iterator[str]:
        if self.exchange and self.goes_to == "last_trick":
            text = Text(
                "A kitty that goes with the last trick cannot be exchanged, as no play is left. Give it to an earlier "
                "trick, or turn the exchange off."
            )
            yield Fault(text, option="exchange")

    def warnings(self, table: Table) -> Iterator[str]:
        if self.exchange and table.tricks == 1:
            yield Fault(Text("Exchanging the kitty has no effect, as a hand has only one trick."), option="exchange")
        if self.in_mix and not may_mix(table):
            yield Fault(Text("Putting the kitty in the mix has no effect, as no pass is a mix."), option="in_mix")

    def describe(self, table: Table) -> str:
        taker = {
            "first_penalty": Text(
                "Whoever wins the first trick with a penalty card (or else the last trick) takes it, and alone may "
                "look at it."
            ),
            "first_trick": Text("Whoever wins the first trick takes it, and alone may look at it."),
            "last_trick": Text("Whoever wins the last trick takes it, and alone may look at it."),
        }
        exchange = Text(
            "Unless that was the last trick, the taker picks it up and buries as many cards, which become the kitty."
        )
        return Text.paragraph(
            Text.plural(
                "A kitty of {count} card lies face down.", "A kitty of {count} cards lies face down.", count=self.size
            ),
            Text("When the passed cards are shuffled, the kitty is shuffled with them.") if self.in_mix else "",
            taker[self.goes_to],
            exchange if self.exchange else "",
            Text("It scores like any other captured cards, but never breaks hearts."),
        )
