"""Finds the cards that would throw the match or complete an opponent's moon, so that the bots can avoid them.

It gives the trick to whoever would then be winning it, and scores the cards that have been taken by the rules.
"""

from __future__ import annotations

import functools
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts._ai.utility import lines_with_best_options, utility_for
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

    #: As `loses_so_far`, and that stays so in each of the ways to share out the rest that are tried.
    loses_for_good: bool
    #: The cards taken so far would end the match in a loss.
    loses_so_far: bool
    completes_a_moon: bool


def safer_plays(record: Record, secrets: Secrets, usual: Play, plays: Sequence[Play]) -> list[Play]:
    """Those of `plays` that do least harm, if that is less than `usual` does. Otherwise none."""
    harm = harm_of(record, secrets, usual)
    if not any(harm):
        return []
    harms = {play: harm_of(record, secrets, play) for play in plays}
    least = min(harms.values())
    safer = [play for play in plays if harms[play] == least < harm]
    if harm.loses_for_good or harm.completes_a_moon:
        return safer
    # The match can still be won after the usual card. Putting off its end, as by taking the queen, may cost more.
    return [play for play in safer if _mean_loss(record, secrets, play) < _mean_loss(record, secrets, usual)]


def harm_of(record: Record, secrets: Secrets, play: Play) -> Harm:
    """The harm of a legal play, from what its seat knows."""
    so_far = _captures_after(record, secrets, play)
    winners, shooters = so_far.winners_and_shooters()
    is_moon = any(seat not in _side_of(record, play.seat) for seat in shooters)
    if not winners or play.seat in winners:
        return Harm(False, False, is_moon)
    outcomes = (ending.winners_and_shooters()[0] for ending in _endings(so_far, secrets))
    return Harm(all(winners and play.seat not in winners for winners in outcomes), True, is_moon)


def _mean_loss(record: Record, secrets: Secrets, play: Play) -> float:
    utility, endings = utility_for(record.setup, play.seat), _endings(_captures_after(record, secrets, play), secrets)
    return statistics.fmean(utility.loss_and_cost(ending.points(), ending.result)[0] for ending in endings)


def _side_of(record: Record, seat: int) -> list[int]:
    return next(side for side in record.setup.compiled.sides if seat in side)


def _captures_after(record: Record, secrets: Secrets, play: Play) -> _Captures:
    so_far = _Captures(record, queries.taken(record, secrets.kitty), list(queries.tricks_won(record)))
    if (captor := _captor(record, secrets, play)) is None:
        return so_far
    return so_far.with_more(captor, record.play.cards | play.card._mask | queries.carried(record), 1)


def _endings(so_far: _Captures, secrets: Secrets) -> Iterator[_Captures]:
    """Some ways for the hand to end. Each seat takes all the rest in one, and the last is the kindest to this seat."""
    record, seats = so_far.record, range(len(so_far.taken))
    rest, compiled = record.setup.in_play & ~union_of(so_far.taken), record.setup.compiled
    tricks = rest.bit_count() // len(seats)
    yield from (so_far.with_more(seat, rest, tricks) for seat in seats)
    rivals = [seat for seat in seats if seat not in _side_of(record, secrets.seat)]
    kindest = so_far
    for card in sorted([card._mask for card in of_mask(rest)], key=compiled.points, reverse=True):
        standing = {seat: record.setup.info.scores[seat] + compiled.points(kindest.taken[seat]) for seat in rivals}
        leader = min(standing, key=standing.__getitem__, default=secrets.seat)
        kindest = kindest.with_more(secrets.seat if compiled.points(card) < 0 else leader, card, 0)
    yield kindest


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

    def points(self) -> list[int]:
        points = totals.card_points(self.record.setup.compiled, self.taken)
        return list(self.result(self.record.setup.info.scores).points) if points is None else points

    def winners_and_shooters(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Who wins the match, and who has shot the moon, if the hand ends like this. Often nobody does either."""
        setup = self.record.setup
        if (points := totals.card_points(setup.compiled, self.taken)) is not None:
            return totals.add_hand(setup, points, self.result)[1], ()
        result = self.result(setup.info.scores)
        return totals.add_hand(setup, list(result.points), self.result)[1], result.shooters

    def result(self, scores: tuple[int, ...]) -> HandResult:
        taken, tricks = tuple(map(of_mask, self.taken)), functools.partial(queries.finished_tricks, self.record)
        scorer = _EarlyScorer(self.record.setup, taken, tuple(self.tricks_won), tricks)
        return scorer.result(lines_with_best_options(scorer), scores)
