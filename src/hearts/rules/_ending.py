"""Totals, and the end of the match."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import attrs

from hearts import Suit
from hearts.protocols import (
    DeclaringRule,
    EndingRule,
    Fault,
    ResetRule,
    Rule,
    ScoringRule,
    Standing,
    Table,
    Text,
)
from hearts.rules._exposing import Exposing
from hearts.rules._moon import AllHearts, Moon, Sun
from hearts.rules._points import Doubler, NoTrickBonus
from hearts.rules._words import no_effect

_TIE_SHARES = Text("A tie shares the win.")


def _lowest_wins(table: Table) -> str:
    if table.partners:
        return Text("The side with the lowest total wins.")
    return Text("The player with the lowest total wins.")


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
            yield no_effect(self, "the total stays what it was", "to")

    def describe(self, table: Table) -> str:
        return Text("A total of exactly {score} after a hand becomes {to}.", score=self.score, to=self.to)


def _may_add_points(rule: Rule, table: Table) -> bool:
    """Whether totals can rise under `rule` without penalty cards. Of a rule that is not known here, they may."""
    if type(rule) is NoTrickBonus:
        return rule.points > 0
    if type(rule) is Doubler:
        return rule.alone > 0
    if type(rule) is ResetOnExact:
        return rule.to > rule.score
    if type(rule) is AllHearts:
        return bool(table.bonus_cards.of_suit(Suit.HEARTS) or table.bonus_cards & "QS")
    return isinstance(rule, ScoringRule | ResetRule | DeclaringRule) and type(rule) not in (Moon, Sun, Exposing)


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

    def winners(self, standing: Standing) -> tuple[int, ...]:
        if self.max_hands is not None and standing.hand_number >= self.max_hands:
            return standing.lowest
        highest = max(standing.scores)
        reached = highest > self.target if self.exceed else highest >= self.target
        if not reached or (standing.tied and self.ties == "play_on"):
            return ()
        return standing.lowest

    def warnings(self, table: Table) -> Iterator[str]:
        if self.max_hands is None and (reason := self._out_of_reach(table)):
            yield Fault(f"{reason} Change the scoring, or set a last hand.", option="target")

    def _out_of_reach(self, table: Table) -> str | None:
        if any(_may_add_points(rule, table) for rule in table.rules):
            return None
        if not table.penalty_cards:
            return "The match cannot end, as nothing adds to a total."
        if table.points(table.deck) < 0:
            return "The match may never end, as the bonus cards take away more than the penalty cards add."
        if len(table.penalty_cards) > 1:
            return None
        moon = next((rule for rule in table.rules if isinstance(rule, Moon)), None)
        if moon and len(moon.only_if_taken(table)) == 1 and (moon.scoring == "subtract" or moon.value == 0):
            return "The match cannot end, as whoever takes the only penalty card shoots the moon and no total rises."
        reset = next((rule for rule in table.rules if isinstance(rule, ResetOnExact)), None)
        if reset and not table.bonus_cards and not any(isinstance(rule, ScoringRule) for rule in table.rules):
            step = table.points(table.penalty_cards)
            is_on_the_way = 0 < reset.score < self.target + self.exceed + step and reset.score % step == 0
            if is_on_the_way and reset.to < reset.score and reset.to % step == 0:
                return f"The match cannot end, as every total lands on {reset.score} and goes back to {reset.to}."
        return None

    def describe(self, table: Table) -> str:
        if self.exceed:
            end = Text("The match ends after a hand that leaves anyone above {target}.", target=self.target)
        else:
            end = Text("The match ends after a hand that leaves anyone at {target} or more.", target=self.target)
        tie = _TIE_SHARES if self.ties == "share" else Text("If that is a tie, play goes on.")
        latest = Text("It ends after hand {number} at the latest.", number=self.max_hands) if self.max_hands else ""
        return Text.paragraph(end, _lowest_wins(table), tie, latest)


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
        return Text.paragraph(end, _lowest_wins(table), _TIE_SHARES)
