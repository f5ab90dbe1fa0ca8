"""The expert: flat Monte-Carlo search with the heuristic's beliefs and policy, and successive halving of candidates."""

from __future__ import annotations

import math
import random
from typing import Final, final

from hearts._ai.beliefs import Beliefs
from hearts._ai.candidates import shortlist
from hearts._ai.heuristic import heuristic_for
from hearts._ai.heuristic_actions import HeuristicActions, scoring_cost
from hearts._ai.heuristic_rollouts import HeuristicRollouts
from hearts._ai.rollouts import Candidate, Rollouts
from hearts._ai.utility import Utility
from hearts._ai.weights import TUNED
from hearts._engine import rulings, stages
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._model.actions import Action, Choose

#: The expert's budget, in playouts of a whole ordinary hand.
PLAYOUTS: Final = 800
#: Where playouts are short, a budget buys at most this many times as many.
_MOST_STRETCH: Final = 2.5
#: The standard errors added to the cost of each rival to the heuristic's choice. The best of several noisy means
#: looks better than it is.
_PADDING: Final = 0.7


def beliefs_of(record: Record, secrets: Secrets, rng: random.Random) -> Beliefs:
    """What the expert believes of the cards that this seat cannot see."""
    return Beliefs(record, secrets, heuristic_for(record.setup.compiled, TUNED), rng)


@final
class ExpertSearch:
    """The expert's beliefs, policy and utility, put together for one decision of one seat."""

    def __init__(self, record: Record, secrets: Secrets, rng: random.Random) -> None:
        beliefs, utility = beliefs_of(record, secrets, rng), Utility(record.setup, secrets.seat)
        self._policy = HeuristicRollouts(record, secrets.seat, beliefs.example, HeuristicActions(), rng)
        self._quick = Rollouts(beliefs.next_world, self._policy, utility.cost)
        #: For a mean whose standard error can be trusted.
        self.independent = Rollouts(beliefs.independent_world, self._policy, utility.cost)

    def rollouts_within(self, playouts: float) -> float:
        """How many rollouts from here a budget pays for."""
        return playouts * min(_MOST_STRETCH, 1 / self._policy.effort())

    def ranked(self, candidates: list[Candidate], playouts: float) -> list[tuple[Candidate, float]]:
        """Each candidate with its padded cost, best first.

        The first candidate is the baseline, and is tried in every world. Half of the others are dropped each round.
        """
        baseline, *rivals = candidates

        def padded_gap(candidate: Candidate) -> float:
            gap, error = candidate.mean_gap(baseline)
            return gap + _PADDING * error

        rounds, gaps = max(1, len(rivals).bit_length()), {baseline: 0.0}
        for _ in range(rounds):
            running = [baseline, *rivals]
            self._quick.run(running, math.ceil(self.rollouts_within(playouts) / rounds / len(running)))
            gaps |= {rival: padded_gap(rival) for rival in rivals}
            rivals = sorted(rivals, key=gaps.__getitem__)[: math.ceil(len(rivals) / 2)]
        cost = baseline.mean_cost()[0]
        return [(candidate, cost + gaps[candidate]) for candidate in sorted(candidates, key=gaps.__getitem__)]


def exact_costs(record: Record, secrets: Secrets) -> dict[Action, float] | None:
    """The cost of each legal action, lowest first, where no card is left to play or the seat is not to act."""
    if secrets.seat not in stages.current(record).to_act(record):
        return dict.fromkeys(rulings.legal_actions(record, [secrets]), 0.0)
    if record.score is None:
        return None
    answers = [action for action in rulings.legal_actions(record, [secrets]) if isinstance(action, Choose)]
    return _lowest_first({action: scoring_cost(record, action) for action in answers})


def costs(
    record: Record, secrets: Secrets, playouts: int, rng: random.Random, *, only_the_best: bool
) -> dict[Action, float]:
    """The cost of each action weighed, lowest first.

    When `only_the_best` action is wanted and there is one candidate, it skips the search.
    """
    if (exact := exact_costs(record, secrets)) is not None:
        return exact
    candidates, equivalents = shortlist(record, secrets)
    if only_the_best and len(candidates) == 1:
        return {candidates[0].action: 0.0}
    found: dict[Action, float] = {}
    for candidate, cost in ExpertSearch(record, secrets, rng).ranked(candidates, playouts):
        found.setdefault(candidate.action, cost)
    return _lowest_first(found | {action: found[other] for action, other in equivalents.items()})


def _lowest_first(costs: dict[Action, float]) -> dict[Action, float]:
    return dict(sorted(costs.items(), key=lambda item: item[1]))
