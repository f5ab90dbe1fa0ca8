"""Finds the cards that would throw the match or complete an opponent's moon, so that `regular` can avoid them.

It gives the trick to whoever would then be winning it, and scores the cards that have been taken by the rules.
"""

from __future__ import annotations

import functools
from typing import NamedTuple

from hearts._ai.utility import lines_with_best_options
from hearts._base.masks import union_of
from hearts._engine.play import queries, winner
from hearts._engine.record import Record
from hearts._engine.score import totals
from hearts._engine.score.hand_scorer import HandScorer
from hearts._engine.secrets import Secrets, hand_of
from hearts._model.actions import Play
from hearts._model.cards import of_mask
from hearts._model.values import Choice, HandResult, ScoreItem
from hearts.protocols import ScoringRule, Tally


class Harm(NamedTuple):
    """What a card does, worst first, so that a lesser harm sorts lower."""

    #: As `loses_so_far`, and that stays so whichever seat takes all the cards that are left.
    loses_for_good: bool
    #: The cards taken so far would end the match in a loss.
    loses_so_far: bool
    completes_a_moon: bool


def harm_of(record: Record, secrets: Secrets, play: Play) -> Harm:
    """The harm of a legal play, from what its seat knows."""
    so_far = _Captures(record, queries.taken(record, secrets.kitty), list(queries.tricks_won(record)))
    if (captor := _captor(record, secrets, play)) is not None:
        so_far = so_far.with_more(captor, record.play.cards | play.card._mask | queries.carried(record), 1)
    winners, shooters = so_far.winners_and_shooters()
    side = next(side for side in record.setup.compiled.sides if play.seat in side)
    is_moon = any(seat not in side for seat in shooters)
    if not winners or play.seat in winners:
        return Harm(False, False, is_moon)
    rest = record.setup.in_play & ~union_of(so_far.taken)
    tricks_left = hand_of(record, secrets).bit_count() - (captor is not None)
    for taker in range(len(so_far.taken)):
        winners = so_far.with_more(taker, rest, tricks_left).winners_and_shooters()[0]
        if not winners or play.seat in winners:
            return Harm(False, True, is_moon)
    return Harm(True, True, is_moon)


def _captor(record: Record, secrets: Secrets, play: Play) -> int | None:
    """Who is winning the trick after `play`. Nobody yet, if it is a lead that may be beaten."""
    setup, so_far = record.setup, record.play
    suit = so_far.suit or setup.compiled.suit_of[play.card.index]
    if not so_far.suit:
        unseen = of_mask(setup.in_play & suit & ~so_far.played & ~hand_of(record, secrets))
        if any(card.rank > play.card.rank for card in unseen):
            return None
    best = winner.winning(setup.compiled, (*so_far.plays, play), suit)
    return None if best is None else best.seat


class _EarlyScorer(HandScorer):
    """Scores a hand before it is over."""

    def _ask(self, rule: ScoringRule, tally: Tally, answers: list[str]) -> Choice | list[ScoreItem]:
        try:
            return super()._ask(rule, tally, answers)
        except Exception:
            # A rule may count on a finished hand, as by looking up who took the queen. It is then left out.
            return []


class _Captures(NamedTuple):
    """The cards and the number of tricks that each seat has taken, in the hand of `record`."""

    record: Record
    taken: list[int]
    tricks_won: list[int]

    def with_more(self, seat: int, cards: int, tricks: int) -> _Captures:
        more = _Captures(self.record, self.taken.copy(), self.tricks_won.copy())
        more.taken[seat] |= cards
        more.tricks_won[seat] += tricks
        return more

    def winners_and_shooters(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Who wins the match, and who has shot the moon, if the hand ends like this. Often nobody does either."""
        setup = self.record.setup
        if (points := totals.card_points(setup.compiled, self.taken)) is not None:
            return totals.add_hand(setup, points, self._result)[1], ()
        result = self._result(setup.info.scores)
        return totals.add_hand(setup, list(result.points), self._result)[1], result.shooters

    def _result(self, scores: tuple[int, ...]) -> HandResult:
        taken, tricks = tuple(map(of_mask, self.taken)), functools.partial(queries.finished_tricks, self.record)
        scorer = _EarlyScorer(self.record.setup, taken, tuple(self.tricks_won), tricks)
        return scorer.result(lines_with_best_options(scorer), scores)
