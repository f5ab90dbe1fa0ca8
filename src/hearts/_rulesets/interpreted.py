"""The questions whose answer is an `int` or a `bool`. Compiled code takes no other type, so this is interpreted."""

from __future__ import annotations

from hearts._base.arguments import integer
from hearts._model.values import Trick
from hearts.protocols import ResetRule, ShortcutRule, Table, TrickRule


def reset_by(rule: ResetRule, total: int) -> int:
    return integer(rule.reset(total), f"{type(rule).__name__}'s total")


def sends_round_again(rules: list[TrickRule], trick: Trick) -> bool:
    return any(rule.goes_round_again(trick) for rule in rules)


def allows_claims(rules: list[ShortcutRule], table: Table) -> bool:
    return any(rule.may_claim(table) for rule in rules)
