"""Spots scoring under which no total may ever reach a target, for the endings' warnings.

It reasons from the cards' values and plays no hands, so it finds only the cases in `why_out_of_reach`.
"""

from hearts import Suit
from hearts.protocols import DeclaringRule, HandRule, ResetRule, Rule, ScoringRule, Table, Text, WinRule
from hearts.rules._exposing import Exposing
from hearts.rules._moon import AllHearts, Moon, Sun
from hearts.rules._points import Doubler, NoTrickBonus
from hearts.rules._resetting import ResetOnExact


def why_out_of_reach(target: int, table: Table, ending: Rule) -> Text | None:
    """Why totals that start at 0 may never be `target` or more, or None if no reason is known."""
    others = [rule for rule in table.rules if rule is not ending]
    if any(isinstance(rule, WinRule) or _may_add_points(rule, table) for rule in others):
        return None
    if not table.penalty_cards:
        return Text("The match cannot end, as nothing adds to a total.")
    if table.points(table.deck) < 0:
        return Text("The match may never end, as the bonus cards take away more than the penalty cards add.")
    moon = _moon_of_every_hand(table)
    if moon and (moon.scoring == "subtract" or moon.value == 0):
        if len(table.penalty_cards) > 1:
            return Text("The match cannot end, as whoever wins the only trick shoots the moon and no total rises.")
        return Text("The match cannot end, as whoever takes the only penalty card shoots the moon and no total rises.")
    reset, step = next((rule for rule in others if isinstance(rule, ResetOnExact)), None), _only_step(table)
    if reset and step and reset.to < reset.score:
        is_on_the_way = 0 < reset.score < target + step and reset.score % step == 0
        if is_on_the_way and reset.to % step == 0:
            return Text(
                "The match cannot end, as every total lands on {score} and goes back to {to}.",
                score=reset.score,
                to=reset.to,
            )
    return None


def _may_add_points(rule: Rule, table: Table) -> bool:
    """Whether totals can rise under `rule` without penalty cards. An outside rule is taken to allow it."""
    if type(rule) is NoTrickBonus:
        return rule.points > 0
    if type(rule) is Doubler:
        return rule.alone > 0
    if type(rule) is ResetOnExact:
        return rule.to > rule.score
    if type(rule) is AllHearts:
        return bool(table.bonus_cards.of_suit(Suit.HEARTS) or table.bonus_cards & "QS")
    changes_scores = isinstance(rule, ScoringRule | ResetRule | DeclaringRule | HandRule)
    return changes_scores and type(rule) not in (Moon, Sun, Exposing)


def _is_one_trick(table: Table) -> bool:
    """Whether a hand is a single trick, whose winner takes the whole deck."""
    return table.tricks == 1 and not table.stock_size


def _moon_of_every_hand(table: Table) -> Moon | None:
    """The moon, if somebody shoots it in every hand."""
    moon = next((rule for rule in table.rules if isinstance(rule, Moon)), None)
    return moon if moon and (_is_one_trick(table) or len(moon.only_if_taken(table)) == 1) else None


def _only_step(table: Table) -> int | None:
    """The one amount by which a hand can move a total, if there is only one."""
    moon = _moon_of_every_hand(table)
    if table.bonus_cards or any(
        isinstance(rule, ScoringRule | DeclaringRule) and rule is not moon for rule in table.rules
    ):
        return None
    if moon and moon.value is not None:
        return moon.value
    return table.points(table.penalty_cards) if _is_one_trick(table) or len(table.penalty_cards) == 1 else None
