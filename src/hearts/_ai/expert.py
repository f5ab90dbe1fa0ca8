"""The expert: flat Monte-Carlo search in which the candidates race, with fitted beliefs and playouts."""

from __future__ import annotations

import math
import random
import statistics
from typing import Final, final

from hearts._ai.beliefs import Beliefs
from hearts._ai.candidates import shortlist
from hearts._ai.expert_rollouts import ExpertRollouts
from hearts._ai.first_look import first_look
from hearts._ai.heuristic_actions import HeuristicActions
from hearts._ai.heuristic_tables import heuristic_for
from hearts._ai.last_chance import keeping_a_chance
from hearts._ai.rollouts import Candidate, Rollouts
from hearts._ai.utility import loss_of_option, utility_for
from hearts._ai.weights import TUNED
from hearts._engine import rulings, stages
from hearts._engine.record import Record
from hearts._engine.score.stage import scorer_for
from hearts._engine.secrets import Secrets
from hearts._inference.budget import GaveUpError
from hearts._model.actions import Action, Choose

#: The expert's budget, in playouts of a whole ordinary hand.
PLAYOUTS: Final = 800
#: Where playouts are short, a budget buys at most this many times as many.
_MOST_STRETCH: Final = 2.5
#: With the model most races end early, so the close ones may go this far past the budget.
_MODEL_STRETCH: Final = 1.2
#: Where the best card loses the match in every playout, this much of the budget is spent again on finding a way to win.
_FOR_A_LAST_CHANCE: Final = 0.25
#: If the budget allows, a round has at least this many worlds.
_FEWEST_WORLDS: Final = 16
#: A candidate drops out once it is this many standard errors behind.
_OUT_OF_REACH: Final = 2.2
#: Or once it has been behind by the same amount, or level, in this many worlds.
_WORLDS_TO_BE_SURE: Final = 40
#: The best of several noisy means looks better than it is. So each rival to the heuristic's choice is padded with this
#: many standard errors.
_PADDING: Final = 0.7
#: With the model, a unit of doubt is padded with this many, over the square root of the worlds, up to a limit.
_TRUST: Final = 5.0
_MOST_PADDING: Final = 3.0


def beliefs_of(record: Record, secrets: Secrets, rng: random.Random) -> Beliefs:
    """What the expert believes of the cards that this seat cannot see."""
    return Beliefs(record, secrets, heuristic_for(record.setup.compiled, TUNED), rng)


@final
class ExpertSearch:
    """The expert's beliefs, policy and utility, put together for one decision of one seat."""

    def __init__(self, record: Record, secrets: Secrets, rng: random.Random) -> None:
        beliefs, utility = beliefs_of(record, secrets, rng), utility_for(record.setup, secrets.seat)
        self._record, self._secrets, self._beliefs, self._rng = record, secrets, beliefs, rng
        self._policy = ExpertRollouts(record, secrets.seat, beliefs.example, HeuristicActions(), rng)
        self._quick = Rollouts(beliefs.next_world, self._policy, utility.loss_and_cost)
        self._look = first_look(record, secrets)
        #: For a mean whose standard error can be trusted.
        self.independent = Rollouts(beliefs.independent_world, self._policy, utility.loss_and_cost)

    def rollouts_within(self, playouts: float) -> float:
        """How many rollouts from here a budget pays for."""
        return playouts * min(_MOST_STRETCH, 1 / self._policy.effort())

    def best(self, candidates: list[Candidate], playouts: float) -> Candidate:
        """The candidate that loses least of the chance of winning.

        They race: all are tried in some worlds, those that are clearly behind drop out, and the rest go on to more
        worlds. It ends when one is left or the budget is spent.
        """
        doubts = self._doubts(candidates)
        running = sorted(candidates, key=doubts.__getitem__)
        left = self.rollouts_within(playouts) * (1.0 if self._look is None else _MODEL_STRETCH)
        fewest = max(1, min(_FEWEST_WORLDS, int(left / 3 / len(running))))
        worlds = 0
        while not worlds or (len(running) > 1 and left > 0):
            more = min(max(fewest, worlds // 2), math.ceil(left / len(running)))
            self._quick.run(running, more)
            worlds, left = worlds + more, left - more * len(running)
            padded = {each: self._padded_gap(each, running[0], doubts) for each in running}
            running.sort(key=padded.__getitem__)
            behind = {each: padded[each] - padded[running[0]] for each in running}
            running[1:] = [each for each in running[1:] if _may_catch_up(each, running[0], behind[each])]
        worlds = math.ceil(self.rollouts_within(playouts) * _FOR_A_LAST_CHANCE / len(candidates))
        return keeping_a_chance(self._record, self._secrets, self._beliefs, running[0], candidates, worlds, self._rng)

    def costs_after_the_race(self, best: Candidate, raced: list[Candidate], playouts: float) -> dict[Candidate, float]:
        """The mean cost of each, `best` first. One that seems to cost less than `best` is put level with it.

        A race drops some after too few worlds for a good mean, so those are tried again.
        """
        worlds = int(self.rollouts_within(playouts) / 3 / len(raced))
        gaps = {each: each.mean_gap(best)[0] for each in [best, *raced]}
        again = {each: Candidate(each.action, each.shoots) for each in raced if len(each.costs) < worlds}
        baseline = again.pop(best, Candidate(best.action, best.shoots))
        if again or len(best.costs) < worlds:
            self._quick.run([baseline, *again.values()], worlds)
            gaps |= {each: fresh.mean_gap(baseline)[0] for each, fresh in again.items()}
        cost = statistics.fmean(best.costs + baseline.costs)
        return {each: cost + max(0.0, gap) for each, gap in gaps.items()}

    def _doubts(self, candidates: list[Candidate]) -> dict[Candidate, float]:
        """The model's doubt of each. Where there is no model, all are doubted alike but the heuristic's choice."""
        look = self._look
        return {each: float(each is not candidates[0]) if look is None else look.doubt(each) for each in candidates}

    def _padded_gap(self, candidate: Candidate, other: Candidate, doubts: dict[Candidate, float]) -> float:
        """How much more `candidate` loses than `other`, leaning by some standard errors against the more doubtful."""
        (gap, error), doubt = candidate.mean_gap_in_loss(other), doubts[candidate] - doubts[other]
        errors = _PADDING if self._look is None else _TRUST / math.sqrt(len(candidate.costs))
        return gap + error * max(-_MOST_PADDING, min(doubt * errors, _MOST_PADDING))


def _may_catch_up(candidate: Candidate, leader: Candidate, behind: float) -> bool:
    error = candidate.mean_gap_in_loss(leader)[1]
    return behind < _OUT_OF_REACH * error if error else len(candidate.costs) < _WORLDS_TO_BE_SURE


def exact_costs(record: Record, secrets: Secrets) -> dict[Action, float] | None:
    """The cost of each legal action, lowest first, where no card is left to play or the seat is not to act."""
    if secrets.seat not in stages.current(record).to_act(record):
        return dict.fromkeys(rulings.legal_actions(record, [secrets]), 0.0)
    if record.score is None:
        return None
    choice = record.score.choice
    assert choice is not None
    scorer, answers = scorer_for(record, record.score.kitty), record.score.answers
    losses = {option: loss_of_option(scorer, answers, choice, option) for option in choice.options}
    return _lowest_first({Choose(choice.seat, option): loss for option, loss in losses.items()})


def best_action(record: Record, secrets: Secrets, playouts: int, rng: random.Random) -> Action:
    """The first action of `costs`, found with less work. The seat must have a legal action."""
    if (exact := exact_costs(record, secrets)) is not None:
        return next(iter(exact))
    candidates = shortlist(record, secrets).candidates
    if len(candidates) == 1:
        return candidates[0].action
    try:
        search = ExpertSearch(record, secrets, rng)
    except GaveUpError:  # With no world to search, a bot must still act.
        return HeuristicActions().action(record, secrets)
    return search.best(candidates, playouts).action


def costs(record: Record, secrets: Secrets, playouts: int, rng: random.Random) -> dict[Action, float]:
    """The cost of each action weighed, lowest first."""
    if (exact := exact_costs(record, secrets)) is not None:
        return exact
    candidates, equivalents = shortlist(record, secrets)
    found: dict[Action, float] = {}
    search = ExpertSearch(record, secrets, rng)
    best = search.best(candidates, playouts)
    for candidate, cost in search.costs_after_the_race(best, candidates, playouts).items():
        found[candidate.action] = min(cost, found.get(candidate.action, cost))
    return _lowest_first(found | {action: found[other] for action, other in equivalents.items()})


def _lowest_first(costs: dict[Action, float]) -> dict[Action, float]:
    return dict(sorted(costs.items(), key=lambda item: item[1]))
