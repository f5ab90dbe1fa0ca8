"""Asks the rules the questions whose answer is an `int` or a `bool`.

Code that mypyc has compiled would refuse a NumPy integer, or 1 for True, from an outside rule. So this file is left out
of the compiled build, and both builds accept the same answers.
"""

from __future__ import annotations

from hearts._base.arguments import integer
from hearts._model.values import Trick
from hearts.protocols import NextDealerRule, ResetRule, ShortcutRule, Standing, Table, TrickRule


def reset_by(rule: ResetRule, total: int) -> int:
    return integer(rule.reset(total), f"{type(rule).__name__}'s total")


def dealer_named_by(rule: NextDealerRule, standing: Standing) -> object:
    return rule.next_dealer(standing)


def sends_round_again(rules: list[TrickRule], trick: Trick) -> bool:
    return any(rule.goes_round_again(trick) for rule in rules)


def allows_claims(rules: list[ShortcutRule], table: Table) -> bool:
    return any(rule.may_claim(table) for rule in rules)
