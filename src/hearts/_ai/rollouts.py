"""Measures candidate actions by rollouts. It is given the beliefs, the policy and the utility, and has none itself.

The beliefs deal a world (a determinisation of the unseen cards), the policy plays the hand out from each candidate in
that world, and the utility says what the outcome cost.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Protocol, final

from hearts._ai.beliefs import World
from hearts._engine.score.totals import ResultBuilder
from hearts._model.actions import Action, Play
from hearts._model.values import HandResult


@final
class Candidate:
    """An action, whether the seat goes on to shoot the moon, and its loss and cost in each world so far.

    `utility.py` says how the two differ.
    """

    def __init__(self, action: Action, shoots: bool) -> None:
        self.action = action
        self.shoots = shoots
        self.card: int = action.card._mask if isinstance(action, Play) else 0
        self.losses: list[float] = []
        self.costs: list[float] = []

    def mean_cost(self) -> tuple[float, float]:
        """Its mean cost, and the standard error of that."""
        return _mean_and_error(self.costs)

    def mean_gap(self, other: Candidate) -> tuple[float, float]:
        """How much more it cost than `other` in the worlds that both were tried in, and the standard error of that."""
        return _mean_gap(self.costs, other.costs)

    def mean_gap_in_loss(self, other: Candidate) -> tuple[float, float]:
        """As `mean_gap`, for the losses."""
        return _mean_gap(self.losses, other.losses)


def _mean_gap(values: list[float], others: list[float]) -> tuple[float, float]:
    return _mean_and_error([values[world] - others[world] for world in range(min(len(values), len(others)))])


def _mean_and_error(values: list[float]) -> tuple[float, float]:
    # Working from the first value makes the error exactly 0 when they are all equal.
    first, size, total, squares = values[0], len(values), 0.0, 0.0
    for value in values:
        total += value - first
        squares += (value - first) * (value - first)
    variance = max(0.0, squares - total * total / size) / max(1, size - 1)
    return first + total / size, math.sqrt(variance / size)


class RolloutPolicy(Protocol):
    """Plays every seat from a candidate action to the end of the hand."""

    def play_out(self, world: World, candidate: Candidate) -> list[int]:
        """Each seat's points for the hand."""

    def result(self, scores: tuple[int, ...]) -> HandResult:
        """The result of the latest hand played out, if it leaves the match at `scores`."""


@final
class Rollouts:
    """Tries candidates in one world after another."""

    def __init__(
        self,
        beliefs: Callable[[], World],
        policy: RolloutPolicy,
        utility: Callable[[list[int], ResultBuilder], tuple[float, float]],
    ) -> None:
        self._beliefs, self._policy, self._utility = beliefs, policy, utility

    def run(self, candidates: list[Candidate], worlds: int) -> None:
        """Try every candidate in so many more worlds. They share each world, so that a lucky deal favours none."""
        play_out, result = self._policy.play_out, self._policy.result
        for _ in range(worlds):
            world = self._beliefs()
            for candidate in candidates:
                loss, cost = self._utility(play_out(world, candidate), result)
                candidate.losses.append(loss)
                candidate.costs.append(cost)
