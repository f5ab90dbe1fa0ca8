"""Shares a budget of playouts among the plans, so that most of it goes to the close calls."""

from __future__ import annotations

import math
import random
from typing import SupportsIndex

from hearts._base.arguments import integer
from hearts._base.errors import HeartsError
from hearts._engine import rulings, stages
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._model.actions import Action, Choose
from hearts.search._habits import scoring_cost
from hearts.search._plans import plans_for
from hearts.search._trials import Plan, Trials

#: The expert's budget.
PLAYOUTS = 800
#: Where a playout is short, the budget stretches to no more than this many times as many.
_MOST_STRETCH = 2.5


def budget(playouts: SupportsIndex) -> int:
    number = integer(playouts, "playouts")
    if number < 1:
        raise HeartsError(f"playouts must be at least 1, not {number}")
    return number


def costs(
    record: Record, secrets: Secrets, playouts: int, rng: random.Random, *, to_choose: bool
) -> dict[Action, float]:
    """The cost of each action weighed, lowest first. If it is only `to_choose` one, no choice takes no work."""
    if secrets.seat not in stages.current(record).to_act(record):
        return dict.fromkeys(rulings.legal_actions(record, [secrets]), 0.0)
    if record.score is not None:
        answers = [action for action in rulings.legal_actions(record, [secrets]) if isinstance(action, Choose)]
        return _ranked({action: scoring_cost(record, action) for action in answers})
    plans, same = plans_for(record, secrets)
    if to_choose and len(plans) == 1:
        return {plans[0].action: 0.0}
    trials = Trials(record, secrets, rng)
    found: dict[Action, float] = {}
    for plan, cost in _halving(trials, plans, playouts * min(_MOST_STRETCH, 1 / trials.effort())):
        found.setdefault(plan.action, cost)
    return _ranked(found | {action: found[other] for action, other in same.items()})


def _ranked(costs: dict[Action, float]) -> dict[Action, float]:
    return dict(sorted(costs.items(), key=lambda item: item[1]))


def _halving(trials: Trials, plans: list[Plan], playouts: float) -> list[tuple[Plan, float]]:
    """Each plan with its cost, best first. The worse half is dropped after each round.

    A dropped plan is measured against the winner over the worlds that both met.
    """
    rounds = max(1, math.ceil(math.log2(len(plans))))
    means: list[dict[Plan, float]] = []
    for _ in range(rounds):
        for _ in range(math.ceil(playouts / rounds / len(plans))):
            trials.run(plans)
        means.append({plan: plan.total / plan.worlds for plan in plans})
        plans = sorted(plans, key=means[-1].__getitem__)[: math.ceil(len(plans) / 2)]
    best = plans[0]
    gaps = {best: 0.0} | {plan: mean - each[best] for each in means for plan, mean in each.items()}
    return sorted([(plan, means[-1][best] + gap) for plan, gap in gaps.items()], key=lambda item: item[1])
