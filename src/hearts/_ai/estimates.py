"""Plain Monte-Carlo estimates of what actions cost, with standard errors."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Final, final

import attrs

from hearts._ai.bot_rollouts import BotRollouts
from hearts._ai.candidates import shortlist, with_each_aim
from hearts._ai.expert import ExpertSearch, beliefs_of, exact_costs
from hearts._ai.rollouts import Candidate, Rollouts
from hearts._ai.utility import utility_for
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._match.view import View
from hearts._model.actions import Action

#: A standard error needs this many.
_FEWEST_WORLDS: Final = 2


@final
@attrs.frozen
class Estimate:
    """What an action costs, as the mean of some playouts."""

    cost: float
    """The mean cost, in points. Lower is better."""
    error: float
    """The standard error of :attr:`cost`. The mean of endless playouts is within twice this, 19 times in 20."""


def estimates_for(
    record: Record,
    secrets: Secrets,
    actions: list[Action] | None,
    bot: Callable[[View, random.Random], Action] | None,
    playouts: int,
    rng: random.Random,
) -> dict[Action, Estimate]:
    """An estimate for each of `actions`, which are legal, or else for the expert's shortlist. Lowest cost first."""
    if (exact := exact_costs(record, secrets)) is not None:
        return {action: Estimate(cost, 0.0) for action, cost in exact.items() if actions is None or action in actions}
    listed, equivalents = shortlist(record, secrets)
    if actions is None:
        actions = list(dict.fromkeys([*[candidate.action for candidate in listed], *equivalents]))
    if not actions:
        return {}
    if bot is None:
        distinct = dict.fromkeys([equivalents.get(action, action) for action in actions])
        candidates = with_each_aim(record, secrets, list(distinct))
        rollouts = ExpertSearch(record, secrets, rng).independent
    else:
        equivalents = {}  # The rules may not tell two cards apart, but a bot may.
        candidates = [Candidate(action, False) for action in dict.fromkeys(actions)]
        beliefs, utility = beliefs_of(record, secrets, rng), utility_for(record.setup, secrets.seat)
        rollouts = Rollouts(beliefs.whole_world, BotRollouts(record, bot, rng), utility.loss_and_cost)
    rollouts.run(candidates, max(_FEWEST_WORLDS, playouts // len(candidates)))
    best: dict[Action, Estimate] = {}
    for candidate in sorted(candidates, key=Candidate.mean_cost):
        best.setdefault(candidate.action, Estimate(*candidate.mean_cost()))
    found = {action: best[equivalents.get(action, action)] for action in actions}
    return dict(sorted(found.items(), key=lambda item: item[1].cost))
