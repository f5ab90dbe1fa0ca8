"""What a hand's points cost one side, with the match counted in once it can end."""

from __future__ import annotations

import math
from typing import Final, final

from hearts._engine.record import Setup
from hearts._engine.score import totals

#: The match is worth this many times all the penalty cards.
_MATCH: Final = 3.0
#: Being behind by this share of the penalty cards cuts the odds of winning by a factor of e.
_SPREAD: Final = 0.4
#: A side keeps at least this share of an even chance until the match ends, so it will not end one that it is losing.
_HOPE: Final = 0.4


@final
class Stakes:
    def __init__(self, setup: Setup, seat: int, always: bool = False) -> None:
        """The match counts if all the penalty cards on any one seat would end it, or else if `always`."""
        table = setup.info.table
        self._setup, self._sides = setup, setup.compiled.sides
        self._side = next(side for side in self._sides if seat in side)
        self._hand = max(1, table.points(table.penalty_cards))
        worst = [[self._hand * (each == loser) for each in range(table.players)] for loser in range(table.players)]
        self._is_near_the_end = always or any(totals.add_hand(setup, points)[1] for points in worst)
        self._chance_before = self._chance(setup.info.scores)
        self._known: dict[tuple[int, ...], float] = {}

    def cost(self, points: list[int]) -> float:
        """How many more points a seat of the side scores than an opponent, and what it loses of the match."""
        ours, everyone = 0, 0
        for seat in self._side:
            ours += points[seat]
        for scored in points:
            everyone += scored
        cost = ours / len(self._side) - (everyone - ours) / max(1, len(points) - len(self._side))
        return cost + self._match_cost(points) if self._is_near_the_end else cost

    def _match_cost(self, points: list[int]) -> float:
        key = tuple(points)
        if key not in self._known:
            scores, winners = totals.add_hand(self._setup, points)
            share = len(self._side) / len(winners) if self._side[0] in winners else 0.0
            chance = share if winners else self._chance(scores)
            self._known[key] = _MATCH * self._hand * (self._chance_before - chance)
        return self._known[key]

    def _chance(self, scores: tuple[int, ...]) -> float:
        """Roughly, that the side goes on to win from these totals."""
        sums = [sum([scores[seat] for seat in side]) for side in self._sides]
        least = min(sums)
        odds = [math.exp((least - total) / self._hand / _SPREAD) for total in sums]
        return max(_HOPE / len(sums), odds[self._sides.index(self._side)] / sum(odds))
