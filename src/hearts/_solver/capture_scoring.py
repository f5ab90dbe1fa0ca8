"""Scores a hand from each scorer's captures alone, for rules that have said that they read no more."""

from __future__ import annotations

from collections.abc import Sequence

from hearts._engine.record import Setup
from hearts._engine.score.from_captures import UnplayedHandScorer
from hearts._model.cards import NO_CARDS, of_mask
from hearts._model.values import HandResult, ScoreItem
from hearts._solver.scoring_inputs import inputs_of


class ReadsEverythingError(Exception):
    """The score depends on more than the captures after all. `solve` catches it, and searches again without bounds."""


class _Scorer(UnplayedHandScorer):
    def result(self, items: Sequence[ScoreItem], totals: tuple[int, ...]) -> HandResult:
        # Called only when a scoring rule asks who would win the match. An outside ending may then read any capture.
        if inputs_of(self.setup.compiled).has_outside_ending:
            raise ReadsEverythingError
        return super().result(items, totals)


def points_for(setup: Setup, captures: list[int], tricks: list[int]) -> list[int]:
    """Each seat's points, if each scorer ends the hand with these cards and this many tricks."""
    players = setup.info.table.players
    taken, tricks_won = [NO_CARDS] * players, [0] * players
    for scorer, seats in enumerate(setup.compiled.scorers):
        taken[seats[0]], tricks_won[seats[0]] = of_mask(captures[scorer]), tricks[scorer]
    hand = _Scorer(setup, tuple(taken), tuple(tricks_won))
    return hand.points(hand.assuming(()))
