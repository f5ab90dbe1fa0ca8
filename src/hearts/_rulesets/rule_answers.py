"""Checks the types of the rules' answers, with errors that name the rule.

Code that mypyc has compiled would refuse a NumPy integer, or 1 for True, from an outside rule. So this file is left out
of the compiled build, and both builds accept the same answers.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeVar

from hearts._base.arguments import integer, wrong_type
from hearts._model.cards import Card
from hearts._model.values import Trick
from hearts.protocols import NextDealerRule, ResetRule, Rule, ShortcutRule, Standing, Table, TrickRule

T = TypeVar("T")


def _answer_name(rule: Rule, method: str) -> str:
    return f"what {type(rule).__name__}.{method} returns"


def list_from(rule: Rule, method: str, answer: Iterable[T]) -> tuple[T, ...]:
    """The items of `answer`, which `method` of `rule` returned. A missing ``return`` is the usual fault."""
    try:
        items = iter(answer)
    except TypeError:
        items = None
    if items is None:
        wrong_type(_answer_name(rule, method), "a list or other iterable", answer)
    return tuple(items)


def values_from(rule: Rule, method: str, answer: Mapping[Card, int]) -> Mapping[Card, int]:
    if not hasattr(answer, "items"):
        wrong_type(_answer_name(rule, method), "a mapping from cards to points", answer)
    return answer


def instance_from(rule: Rule, method: str, answer: object, kind: type[T]) -> T:
    if not isinstance(answer, kind):
        wrong_type(_answer_name(rule, method), f"of type {kind.__name__}", answer)
    return answer


def reset_by(rule: ResetRule, total: int) -> int:
    return integer(rule.reset(total), f"{type(rule).__name__}'s total")


def dealer_named_by(rule: NextDealerRule, standing: Standing) -> object:
    return rule.next_dealer(standing)


def sends_round_again(rules: list[TrickRule], trick: Trick) -> bool:
    return any(rule.goes_round_again(trick) for rule in rules)


def allows_claims(rules: list[ShortcutRule], table: Table) -> bool:
    return any(rule.may_claim(table) for rule in rules)
