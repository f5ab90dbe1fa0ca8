"""Totals that are reset after a hand."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts.protocols import ResetRule, Table, Text
from hearts.rules._shared import no_effect


@attrs.frozen
class ResetOnExact(ResetRule):
    """Landing on one exact total changes it to another.

    It is checked after each hand, before the end of the match is.
    """

    place: ClassVar[str] = "reset_on_exact"
    label: ClassVar[str] = "Reset on an exact score"

    score: int = attrs.field(default=100, metadata={"help": "The total that is reset if a player lands on it exactly."})
    to: int = attrs.field(default=50, metadata={"label": "Becomes", "help": "The total that the player then has."})

    def reset(self, total: int) -> int:
        return self.to if total == self.score else total

    def warnings(self, table: Table) -> Iterator[str]:
        if self.to == self.score:
            yield no_effect(self, Text("the total stays what it was"), "to")

    def describe(self, table: Table) -> str:
        return Text("A total of exactly {score} after a hand becomes {to}.", score=self.score, to=self.to)
