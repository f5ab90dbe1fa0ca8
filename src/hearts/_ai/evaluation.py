"""Shares a budget of playouts among the plans, so that most of it goes to the close calls."""

from __future__ import annotations

import math
import random

from hearts._ai.candidates import plans_for
from hearts._ai.heuristic_actions import scoring_cost
from hearts._ai.rollouts import Plan, Trials
from hearts._engine import rulings, stages
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._model.actions import Action, Choose

#: The expert's budget.
PLAYOUTS = 800
#: Where a playout is short, the budget stretches to no more than this many times as many.
_MOST_STRETCH = 2.5
#: In standard errors. The best of several noisy means flatters itself.
_DOUBT = 0.7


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


def _gap(plan: Plan) -> float:
    """How much more it costs than the rule of thumb's plan, which gets the benefit of the doubt."""
    mean = plan.gaps / plan.worlds
    return mean + _DOUBT * math.sqrt(max(0.0, plan.squares / plan.worlds - mean * mean) / plan.worlds)


def _halving(trials: Trials, plans: list[Plan], playouts: float) -> list[tuple[Plan, float]]:
    """Each plan with its cost, best first. The first plan is the yardstick, and the others are halved each round."""
    usual, *rivals = plans
    rounds = max(1, len(rivals).bit_length())
    for _ in range(rounds):
        running = [usual, *rivals]
        for _ in range(math.ceil(playouts / rounds / len(running))):
            trials.run(running)
        rivals = sorted(rivals, key=_gap)[: math.ceil(len(rivals) / 2)]
    return [(plan, usual.total / usual.worlds + _gap(plan)) for plan in sorted(plans, key=_gap)]
