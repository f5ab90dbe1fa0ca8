"""A match that climbs to a turning point and comes back down to 0, as in Hartenjagen."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

import attrs

from hearts import Card, RuleEvent, View
from hearts.events import Event, HandDealt
from hearts.protocols import EndingRule, Fault, HandInfo, HandRule, ScoringRule, Standing, Table, Text
from hearts.rules._ending import TIE_SHARES, lowest_wins
from hearts.rules._endless import why_out_of_reach
from hearts.rules._moon import Moon, Sun


def _moon_rules(table: Table) -> list[ScoringRule]:
    """The moon or whatever takes its place, and the sun."""
    return [rule for rule in table.rules if isinstance(rule, ScoringRule) and rule.place in (Moon.place, Sun.place)]


@attrs.frozen
class UpAndDown(EndingRule, HandRule):
    """The totals go up to a turning point, and then the players race back down to 0.

    Once a hand has left any total at "turn" or more, after any reset, every later hand is played with each card's value
    negated. So the players want the cards. Penalty cards become bonus cards for every other rule too, and there is no
    moon, sun or all hearts.

    After such a hand, if any total is 0 or less, the lowest side wins. Tied sides share the win.

    A match that starts from totals with no score sheet is on its way down only if one of them is at "turn" or more.
    """

    remembers: ClassVar[Literal["match"]] = "match"

    turn: int = attrs.field(
        default=50,
        metadata={"label": "Turning point", "help": "The total at which the cards start to count down.", "minimum": 1},
    )

    def _is_going_down(self, hand: HandInfo) -> bool:
        totals = [*hand.scores, *(total for result in hand.results for total in result.totals)]
        for first in hand.results[:1]:
            # The score sheet may have started from totals that had turned already.
            totals += [
                total - points - reset
                for total, points, reset in zip(first.totals, first.points, first.resets, strict=True)
            ]
        return max(totals) >= self.turn

    def values_this_hand(self, hand: HandInfo, values: Mapping[Card, int]) -> Mapping[Card, int]:
        return {card: -points for card, points in values.items()} if self._is_going_down(hand) else values

    def suspends(self, hand: HandInfo) -> list[ScoringRule]:
        return _moon_rules(hand.table) if self._is_going_down(hand) else []

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if isinstance(event, HandDealt):
            hand = HandInfo(view.ruleset.table, view.hand_number, view.dealer, view.scores, results=view.results)
            if self._is_going_down(hand):
                text = Text("The match is on its way down to 0, so you want the cards that you avoided before.")
                yield RuleEvent("going_down", text=str(text))

    def winners(self, standing: Standing) -> tuple[int, ...]:
        return standing.lowest if min(standing.scores) <= 0 and self._is_going_down(standing.hand) else ()

    def warnings(self, table: Table) -> Iterator[str]:
        if reason := why_out_of_reach(self.turn, table, self):
            yield Fault(Text.paragraph(reason, Text("Change the scoring.")), option="turn")

    def describe(self, table: Table) -> str:
        return Text.paragraph(
            Text(
                "Once a hand has left anyone at {turn} or more, the match turns: in every later hand each card's value "
                "is negated, so you want the cards that you avoided before.",
                turn=self.turn,
            ),
            Text("There is no moon in those hands.") if _moon_rules(table) else "",
            Text("The match ends when one of them leaves anyone at 0 or less."),
            lowest_wins(table),
            TIE_SHARES,
        )
