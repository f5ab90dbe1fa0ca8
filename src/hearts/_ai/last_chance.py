"""Looks for a card that can still win the match, once the best card has lost it in every playout.

Those playouts are by good players, so they miss a win that takes an opponent's mistake or an odd card of the seat's
own. Playouts of random cards find it.
"""

from __future__ import annotations

import random

from hearts._ai.beliefs import Beliefs
from hearts._ai.expert_rollouts import ExpertRollouts
from hearts._ai.harm import harm_of
from hearts._ai.heuristic_actions import HeuristicActions
from hearts._ai.rollouts import Candidate, Rollouts
from hearts._ai.utility import utility_for
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._model.actions import Play


def keeping_a_chance(
    record: Record,
    secrets: Secrets,
    beliefs: Beliefs,
    best: Candidate,
    candidates: list[Candidate],
    worlds: int,
    rng: random.Random,
) -> Candidate:
    """`best`, unless no way to win is found after it and one is found after another of `candidates`."""
    utility = utility_for(record.setup, secrets.seat)

    def chance(candidate: Candidate) -> float:
        """The share of its playouts that do not end in defeat."""
        return 1.0 - sum(map(utility.is_defeat, candidate.losses)) / len(candidate.losses)

    def loses_for_good(candidate: Candidate) -> bool:
        return isinstance(candidate.action, Play) and harm_of(record, secrets, candidate.action).loses_for_good

    if not isinstance(best.action, Play) or chance(best):
        return best
    tried = [best, *(each for each in candidates if each is not best)]  # A tie goes to the first.
    if any(map(chance, tried)):
        return max(tried, key=chance)
    policy = ExpertRollouts(record, secrets.seat, beliefs.example, HeuristicActions(), rng, at_random=True)
    again = {each.action: Candidate(each.action, False) for each in tried}
    Rollouts(beliefs.next_world, policy, utility.loss_and_cost).run(list(again.values()), worlds)
    if chance(again[best.action]):
        return best
    return min(tried, key=lambda each: (-chance(again[each.action]), loses_for_good(each)))
