"""Declining to pass, and cards that may not be passed."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts import CardSet
from hearts.protocols import PassBan, PassingRule, PassSchedule, Table, Text
from hearts.rules._pass_cycle import PassCycle
from hearts.rules._shared import in_deck, no_effect


def _nobody_passes(table: Table) -> bool:
    schedule = next((rule for rule in table.rules if isinstance(rule, PassSchedule)), None)
    return schedule is None or (type(schedule) is PassCycle and set(schedule.steps) == {"hold"})


@attrs.frozen
class OptionalPassing(PassingRule):
    """A seat may decline to pass: it keeps its hand and receives nothing.

    Cards addressed to it travel on unseen, by the same number of seats again, until they reach a seat that
    passed. That can be their sender.

    In a mix, only the seats that passed draw from the pile.

    Who declined becomes public at the exchange, not before.
    """

    place: ClassVar[str] = "optional_passing"

    def may_decline(self, table: Table) -> bool:
        return True

    def warnings(self, table: Table) -> Iterator[str]:
        if _nobody_passes(table):
            yield no_effect(self, Text("nobody passes"))

    def describe(self, table: Table) -> str:
        return Text(
            "You may decline a pass: you keep your hand and receive nothing. Cards meant for you travel on, "
            "unseen, by the same number of seats again until they reach someone who passed."
        )


@attrs.frozen
class Unpassable(PassingRule):
    """Some cards may not be passed.

    The ban lifts altogether for a seat that holds too few other cards to make its pass.
    """

    place: ClassVar[str] = "unpassable"
    label: ClassVar[str] = "Unpassable cards"

    cards: CardSet = attrs.field(
        converter=CardSet, metadata={"help": "The cards that may not be passed, such as QS AS."}
    )

    def bans(self, table: Table) -> Iterator[PassBan]:
        for card in self.cards:
            yield PassBan("unpassable", Text("You cannot pass {card}.", card=card), card)

    def warnings(self, table: Table) -> Iterator[str]:
        if _nobody_passes(table):
            yield no_effect(self, Text("nobody passes"))
        elif not in_deck(self.cards, table):
            yield no_effect(self, Text("it names no card of the deck"), "cards")

    def describe(self, table: Table) -> str:
        if not self.cards:
            return ""
        return Text("You may not pass {cards:or}, unless you hold too few other cards.", cards=self.cards)
