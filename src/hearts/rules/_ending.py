"""Totals, and the end of the match."""

from typing import ClassVar, Literal

import attrs

from hearts._base.words import counted
from hearts.protocols import EndingRule, ResetRule, Standing, Table


def _lowest_wins(table: Table) -> str:
    return f"The {'side' if table.partners else 'player'} with the lowest total wins."


@attrs.frozen
class ResetOnExact(ResetRule):
    """Landing on one exact total changes it to another.

    It is checked after each hand, before the end of the match is.
    """

    place: ClassVar[str] = "reset_on_exact"
    label: ClassVar[str] = "Reset on an exact score"

    score: int = attrs.field(default=100, metadata={"help": "The total to land on."})
    to: int = attrs.field(default=50, metadata={"help": "What it becomes."})

    def reset(self, total: int) -> int:
        return self.to if total == self.score else total

    def describe(self, table: Table) -> str:
        return f"A total of exactly {self.score} after a hand becomes {self.to}."


@attrs.frozen
class PlayTo(EndingRule):
    """The match ends after a hand that leaves any seat's total at the target or more.

    The lowest side wins. With unpooled partners, it is still one seat's total that ends the match.

    Tied sides share the win. With "play_on", hands continue until the match would end with a single lowest
    side.

    With "max_hands" the match also ends after that hand, and tied sides then share the win.
    """

    label: ClassVar[str] = "Play to a score"

    target: int = attrs.field(default=100, metadata={"help": "The total that ends the match.", "minimum": 1})
    exceed: bool = attrs.field(default=False, metadata={"help": "A total must go above the target."})
    ties: Literal["share", "play_on"] = attrs.field(
        default="share", metadata={"help": "Whether tied sides share the win or play on."}
    )
    max_hands: int | None = attrs.field(
        default=None,
        metadata={"help": "The hand after which the match ends anyway.", "minimum": 1, "omit_default": True},
    )

    def winners(self, standing: Standing) -> tuple[int, ...]:
        if self.max_hands is not None and standing.hand_number >= self.max_hands:
            return standing.lowest
        highest = max(standing.scores)
        reached = highest > self.target if self.exceed else highest >= self.target
        if not reached or (standing.tied and self.ties == "play_on"):
            return ()
        return standing.lowest

    def describe(self, table: Table) -> str:
        reach = f"above {self.target}" if self.exceed else f"at {self.target} or more"
        tie = "A tie shares the win." if self.ties == "share" else "If that is a tie, play goes on."
        text = f"The match ends after a hand that leaves anyone {reach}. {_lowest_wins(table)} {tie}"
        return text if self.max_hands is None else f"{text} It ends after hand {self.max_hands} at the latest."


@attrs.frozen
class FixedHands(EndingRule):
    """The match ends after a set number of hands.

    The lowest side wins, and tied sides share the win.
    """

    label: ClassVar[str] = "Fixed number of hands"

    count: int = attrs.field(metadata={"help": "How many hands are played.", "minimum": 1})

    def winners(self, standing: Standing) -> tuple[int, ...]:
        return standing.lowest if standing.hand_number >= self.count else ()

    def describe(self, table: Table) -> str:
        return f"The match ends after {counted(self.count, 'hand')}. {_lowest_wins(table)} A tie shares the win."
