"""Asks the rules how this hand may be passed, and checks their answer."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from hearts._base.errors import InvalidRules
from hearts._base.words import counted
from hearts._engine.record import Setup
from hearts._rulesets.rule_answers import list_from
from hearts.protocols import PassPlan

HOLD = PassPlan("hold", "hold")


def pass_plans(setup: Setup) -> tuple[PassPlan, ...]:
    """This hand's plan, or those among which the dealer chooses."""
    rulebook, info = setup.rulebook, setup.info
    if rulebook.schedule is None:
        return (HOLD,)
    plans = list_from(rulebook.schedule, "plans", rulebook.schedule.plans(info))
    if problems := _problems(plans, info.table.players, setup.compiled.hand_size, rulebook.may_decline):
        raise InvalidRules(f"{type(rulebook.schedule).__name__}, hand {info.hand_number}: {text}" for text in problems)
    return plans


# The same few plans come up hand after hand.
@functools.lru_cache(maxsize=64)
def _problems(plans: tuple[PassPlan, ...], players: int, hand_size: int, may_decline: bool) -> tuple[str, ...]:
    problems = [problem for plan in plans for problem in _plan_problems(plan, players, hand_size, may_decline)]
    if not plans or len({plan.name for plan in plans}) < len(plans):
        problems.append("it must give one plan or more, with different names.")
    return tuple(problems)


def _plan_problems(plan: PassPlan, players: int, hand_size: int, may_decline: bool) -> Iterator[str]:
    seats, routes = list(range(players)), len(plan.routes)
    if not {"hold": routes == 0, "mix": routes == 0, "pass": routes == 1, "scatter": routes >= 1}[plan.kind]:
        yield f"a plan of kind {plan.kind!r} cannot have {counted(routes, 'route')}."
    if plan.total not in ((0,) if plan.kind == "hold" else range(1, hand_size + 1)):
        yield f"a plan of kind {plan.kind!r} cannot take {plan.total} cards from a hand of {hand_size}."
    if any(sorted(route) != seats for route in plan.routes):
        yield "each route must name every seat exactly once."
    elif any(seat in plan.recipients(seat) for seat in seats):
        yield "no seat may pass to itself."
    elif may_decline and any(len(plan.parcel_sizes(seat)) < len(set(plan.routes)) for seat in seats):
        yield "two different routes give a seat one recipient, so nothing says where its cards go if that one declines."
