"""The usual ends of a match: at a score, or after a number of hands."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import attrs

from hearts.protocols import EndingRule, Fault, Standing, Table, Text
from hearts.rules._endless import why_out_of_reach

TIE_SHARES = Text("A tie shares the win.")


def lowest_wins(table: Table) -> str:
    if table.partners:
        return Text("The side with the lowest total wins.")
    return Text("The player with the lowest total wins.")


@attrs.frozen
class PlayTo(EndingRule):
    """The match ends after a hand that leaves any seat's total at the target or more.

    The lowest side wins. With unpooled partners, it is still one seat's total that ends the match.

    Tied sides share the win. With "play_on", hands continue until the match would end with a single lowest
    side.

    With "max_hands" the match also ends after that hand, and tied sides then share the win.

    With "reacher_loses" a side that has a seat at the target cannot win, and the lowest of the others does. If every
    side has one, only those with the highest single total are out, unless that too is all of them. It matters only to
    unpooled partners.
    """

    label: ClassVar[str] = "Play to a score"

    target: int = attrs.field(default=100, metadata={"help": "The total that ends the match.", "minimum": 1})
    exceed: bool = attrs.field(
        default=False, metadata={"help": "Reaching the target is not enough: a total must go above it."}
    )
    ties: Literal["share", "play_on"] = attrs.field(
        default="share",
        metadata={
            "help": "Whether tied sides share the win or play on.",
            "choices": {
                "share": ("Share", "Sides that tie for the lowest total all win."),
                "play_on": ("Play on", "More hands are played until one side is lowest."),
            },
        },
    )
    max_hands: int | None = attrs.field(
        default=None,
        metadata={
            "label": "Most hands",
            "help": "The match ends after this many hands at the latest. If blank, there is no limit.",
            "minimum": 1,
            "omit_default": True,
        },
    )
    reacher_loses: bool = attrs.field(
        default=False,
        metadata={
            "help": "A side cannot win if one of its players has reached the target, however low the partner is.",
            "omit_default": True,
        },
    )

    def _has_reached(self, total: int) -> bool:
        return total > self.target if self.exceed else total >= self.target

    def winners(self, standing: Standing) -> tuple[int, ...]:
        is_last_hand = self.max_hands is not None and standing.hand_number >= self.max_hands
        if not (is_last_hand or self._has_reached(max(standing.scores))):
            return ()
        lowest, tied = self._lowest_eligible(standing) if self.reacher_loses else (standing.lowest, standing.tied)
        return () if tied and self.ties == "play_on" and not is_last_hand else lowest

    def _lowest_eligible(self, standing: Standing) -> tuple[tuple[int, ...], bool]:
        """The seats of the lowest of the sides that are not ruled out, and whether several sides tie for that."""
        sides, scores = standing.table.sides, standing.scores
        highest = {side: max(scores[seat] for seat in side) for side in sides}
        eligible = (
            [side for side in sides if not self._has_reached(highest[side])]
            or [side for side in sides if highest[side] < max(scores)]
            or sides
        )
        totals = dict(zip(sides, standing.table.side_totals(scores), strict=True))
        lowest = [side for side in eligible if totals[side] == min(totals[other] for other in eligible)]
        return tuple(sorted(seat for side in lowest for seat in side)), len(lowest) > 1

    def warnings(self, table: Table) -> Iterator[str]:
        if self.max_hands is None and (reason := why_out_of_reach(self.target + self.exceed, table, self)):
            yield Fault(Text.paragraph(reason, Text("Change the scoring, or set a last hand.")), option="target")
        if self.reacher_loses and (table.pooled or not table.partners):
            text = Text("Ruling out whoever reaches the target has no effect, unless partners score separately.")
            yield Fault(text, option="reacher_loses")

    def describe(self, table: Table) -> str:
        if self.exceed:
            end = Text("The match ends after a hand that leaves anyone above {target}.", target=self.target)
        else:
            end = Text("The match ends after a hand that leaves anyone at {target} or more.", target=self.target)
        tie = TIE_SHARES if self.ties == "share" else Text("If that is a tie, play goes on.")
        latest = Text("It ends after hand {number} at the latest.", number=self.max_hands) if self.max_hands else ""
        ruled_out = Text(
            "A side with such a player cannot win. If every side has one, the highest single total rules its side out."
        )
        has_effect = self.reacher_loses and table.partners and not table.pooled
        return Text.paragraph(end, ruled_out if has_effect else "", lowest_wins(table), tie, latest)


@attrs.frozen
class FixedHands(EndingRule):
    """The match ends after a set number of hands.

    The lowest side wins, and tied sides share the win.
    """

    label: ClassVar[str] = "Fixed number of hands"

    count: int = attrs.field(metadata={"label": "Hands", "help": "How many hands are played.", "minimum": 1})

    def winners(self, standing: Standing) -> tuple[int, ...]:
        return standing.lowest if standing.hand_number >= self.count else ()

    def describe(self, table: Table) -> str:
        end = Text.plural("The match ends after {count} hand.", "The match ends after {count} hands.", count=self.count)
        return Text.paragraph(end, lowest_wins(table), TIE_SHARES)
