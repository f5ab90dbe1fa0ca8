"""The `regular` bot: the heuristic, with a few playouts in the last tricks to see a certain defeat or moon coming."""

from __future__ import annotations

import random
from typing import Final

from hearts._ai.beliefs import Beliefs
from hearts._ai.expert import beliefs_of
from hearts._ai.expert_rollouts import ExpertRollouts
from hearts._ai.heuristic_actions import HeuristicActions
from hearts._ai.heuristic_tables import heuristic_for
from hearts._ai.last_chance import keeping_a_chance
from hearts._ai.rollouts import Candidate, Rollouts
from hearts._ai.utility import utility_for
from hearts._ai.weights import TUNED
from hearts._engine.play import legal, queries
from hearts._engine.record import Record
from hearts._engine.score.totals import ResultBuilder
from hearts._engine.secrets import Secrets, hand_of
from hearts._inference.budget import GaveUpError
from hearts._model.actions import Action, Play
from hearts._simulation.masks import faces

#: It looks ahead once it holds no more cards than this.
_LAST_CARDS: Final = 3
#: What happens in each of this many worlds is taken for certain.
_WORLDS: Final = 12
_WORLDS_FOR_A_LAST_CHANCE: Final = 64


def regular_action(record: Record, secrets: Secrets) -> Action:
    """The heuristic's action, unless the match is lost or an opponent shoots after it in every playout."""
    usual = HeuristicActions().action(record, secrets)
    hand = hand_of(record, secrets)
    if not isinstance(usual, Play) or hand.bit_count() > _LAST_CARDS:
        return usual
    others = [play for play in legal.as_plays(usual.seat, legal.playable(record, usual.seat, hand)) if play != usual]
    if not others or not (_opponent_may_shoot(record, secrets) or utility_for(record.setup, usual.seat).may_end):
        return usual
    rng = random.Random(0)  # The bot's own, so that its action depends on the view alone.
    try:
        beliefs = beliefs_of(record, secrets, rng)
    except GaveUpError:
        return usual
    rollouts = _rollouts(record, secrets, beliefs, rng)
    first = Candidate(usual, False)
    for _ in range(_WORLDS):
        rollouts.run([first], 1)
        if not first.costs[-1]:
            return usual
    candidates = [Candidate(play, False) for play in [usual, *others]]
    rollouts.run(candidates, _WORLDS)
    escapes = [each for each in candidates if not all(each.costs)]
    best = min([candidates[0], *escapes], key=lambda each: sum(each.losses))
    return keeping_a_chance(record, secrets, beliefs, best, candidates, _WORLDS_FOR_A_LAST_CHANCE, rng).action


def _opponent_may_shoot(record: Record, secrets: Secrets) -> bool:
    """Whether one opponent has every card of the moon that has been taken."""
    compiled, taken = record.setup.compiled, queries.taken(record, secrets.kitty)
    moon = heuristic_for(compiled, TUNED).moon
    takers = [seats for seats in compiled.scorers if any(faces(taken[seat]) & moon for seat in seats)]
    return len(takers) == 1 and not any(secrets.seat in side and takers[0][0] in side for side in compiled.sides)


def _rollouts(record: Record, secrets: Secrets, beliefs: Beliefs, rng: random.Random) -> Rollouts:
    """Rollouts whose cost is 1 for a defeat or an opponent's moon, and otherwise 0."""
    setup, utility = record.setup, utility_for(record.setup, secrets.seat)
    side = next(side for side in setup.compiled.sides if secrets.seat in side)
    may_shoot = _opponent_may_shoot(record, secrets)

    def loss_and_cost(points: list[int], result: ResultBuilder) -> tuple[float, float]:
        loss = utility.loss_and_cost(points, result)[0]
        is_moon = may_shoot and any(seat not in side for seat in result(setup.info.scores).shooters)
        return loss, float(is_moon or utility.is_defeat(loss))

    policy = ExpertRollouts(record, secrets.seat, beliefs.example, HeuristicActions(), rng)
    return Rollouts(beliefs.independent_world, policy, loss_and_cost)
