"""Solves a position: the cost of every legal move, and a line of best play."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from typing import Final, SupportsIndex, final

import attrs

from hearts._base.arguments import instance, positive
from hearts._base.errors import HeartsError
from hearts._engine import stages
from hearts._engine.play import queries
from hearts._engine.record import Record
from hearts._engine.secrets import Hidden
from hearts._inference.budget import Budget, OverBudgetError
from hearts._match.state import State, parts
from hearts._model.actions import Action
from hearts._simulation.scoring import final_points
from hearts._solver.capture_scoring import ReadsEverythingError
from hearts._solver.engine_search import EngineSearch, moves

BUDGET: Final = 10_000_000


@final
@attrs.frozen
class Solution:
    """Best play from a position, for the side that is to act there. :func:`solve` makes it."""

    costs: Mapping[Action, float] = attrs.field(hash=False)
    """For each legal move but a claim, the cost that the side can guarantee after it. The lowest comes first."""
    line: tuple[Action, ...]
    """A best action at every turn to the end of the play. It begins with the first of :attr:`costs`."""
    points: tuple[int, ...]
    """Each seat's points for the whole hand, after that line."""


def solve(state: State, *, budget: SupportsIndex = BUDGET) -> Solution:
    """Exact play with all the cards known, as in double-dummy analysis.

    The side to act keeps its cost for the hand as low as it can, and all the other seats together make it as high as
    they can. So a cost is what the side can *guarantee* against the whole table. As in :func:`hearts.search.evaluate`,
    it is how many more points a seat of the side scores than an opponent does, on average. The match is ignored, a
    choice in the scoring takes its first option, and nobody claims.

    >>> import hearts
    >>> hands = ["AS 2D", "QS 3C", "2C 4D", "4C 5D"]
    >>> solution = hearts.analysis.solve(hearts.new_position(hearts.presets.STANDARD, hands, leader=0))
    >>> {str(action.card): round(cost, 2) for action, cost in solution.costs.items()}
    {'2D': -4.33, 'AS': 13.0}

    :param state: A state in the play, or in which the kitty's taker is to bury cards.
    :param budget: The most positions to search. Scoring a hand by a rule such as the moon counts as a hundred.
        Whatever the budget, the search's tables stay under 300 MB.
    :raises HeartsError: in any other phase, or past the budget. It never guesses.
    """
    record, hidden = parts(instance(state, State, "state"))
    positions = positive(budget, "budget")
    if record.score is not None or not queries.has_begun(record):
        raise HeartsError(f"solve needs a state in the play of a hand, but its phase is {state.phase.value!r}.")
    try:
        return solution_for(record, hidden, Budget(positions))
    except OverBudgetError:
        pass  # An error raised here would chain to this one, whose traceback keeps the search's tables in memory.
    raise HeartsError(
        f"The position was not solved within the budget of {positions:,}. "
        "Give a larger budget, or solve a position with fewer tricks left."
    )


def solution_for(record: Record, hidden: Hidden, budget: Budget) -> Solution:
    """Solve on the assumption that the score reads only what the rules declare, and again if it reads more."""
    with contextlib.suppress(ReadsEverythingError):
        return _solution(record, hidden, budget, reads_everything=False)
    return _solution(record, hidden, budget, reads_everything=True)


def _solution(record: Record, hidden: Hidden, budget: Budget, reads_everything: bool) -> Solution:
    search = EngineSearch(record, hidden, budget, reads_everything)
    costs: dict[Action, int] = {}
    cost = 0
    for action in moves(record, hidden):
        budget.spend(1)
        cost = costs[action] = search.cost(*stages.apply(record, hidden, action), guess=cost)
    ranked = sorted(costs, key=costs.__getitem__)

    line = [ranked[0]]
    record, hidden = stages.apply(record, hidden, line[0])
    while record.score is None:
        line.append(search.best_move(record, hidden, costs[line[0]]))
        record, hidden = stages.apply(record, hidden, line[-1])
    scale = search.outlooks.scale
    return Solution({action: costs[action] / scale for action in ranked}, tuple(line), tuple(final_points(record)))
