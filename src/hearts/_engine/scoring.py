"""Scores a hand that has been played out, and finds whether the match is over."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Sequence

import attrs

from hearts._base.arguments import integer
from hearts._base.errors import InvalidRules
from hearts._engine import tricks
from hearts._engine.cursor import Cursor
from hearts._engine.game import Game
from hearts._engine.hot.points import lowest_sides
from hearts._engine.records import Start
from hearts._model.cards import union
from hearts._model.values import Choice, HandResult, ScoreItem
from hearts.protocols import HandInfo, Rule, Scorer, Standing, Tally


class Scoring:
    """One finished hand, run past the scoring rules."""

    def __init__(self, start: Start, cursor: Cursor) -> None:
        self.game = game = start.game
        self.info = start.info
        self.cursor = cursor
        self.taken = tricks.taken(cursor, start.kitty)
        self.tricks_won = tricks.tricks_won(cursor, start.position)
        self.pooled = [union([self.taken[seat] for seat in seats]) for seats in game.scorers]

    def run(self, answers: Sequence[str]) -> list[ScoreItem] | Choice:
        """The hand's lines, or the first question that `answers` does not reach."""
        return self._run(0, self._card_items(), list(answers))

    def assuming(self, answers: Sequence[str]) -> list[ScoreItem]:
        """The hand's lines, taking the first option of each question that `answers` does not reach."""
        return self._assuming(0, self._card_items(), answers)

    def _assuming(self, first: int, items: list[ScoreItem], answers: Sequence[str]) -> list[ScoreItem]:
        while isinstance(outcome := self._run(first, items, list(answers)), Choice):
            answers = [*answers, outcome.options[0]]
        return outcome

    def _card_items(self) -> list[ScoreItem]:
        game = self.game
        items = []
        for seats, cards in zip(game.scorers, self.pooled, strict=True):
            if points := game.masks.points((cards & game.penalty_cards).mask):
                items.append(ScoreItem(seats, "penalty_cards", points, "Penalty cards"))
            if points := game.masks.points((cards & game.bonus_cards).mask):
                items.append(ScoreItem(seats, "bonus_cards", points, "Bonus cards"))
        return items

    def _run(self, first: int, items: list[ScoreItem], answers: list[str]) -> list[ScoreItem] | Choice:
        for number, (rule, watched) in enumerate(self.game.scoring[first:], start=first):
            if not any(watched <= cards for cards in self.pooled):
                continue
            tally = self._tally(number, items)
            choice = rule.choice(tally)
            if choice is not None:
                choice = attrs.evolve(choice, seat=self.game.seat_named_by(rule, choice.seat))
                if not choice.options:
                    raise InvalidRules(f"{type(rule).__name__} offers a choice with no options.")
                if not answers:
                    return choice
                tally = attrs.evolve(tally, chosen=answers.pop(0))
            items = items + self._for_whole_sides(rule, rule.score(tally))
        return items

    def _tally(self, number: int, items: list[ScoreItem]) -> Tally:
        info, points = self.info, self.points(items)
        scorers = tuple(
            Scorer(seats, cards, sum(self.tricks_won[seat] for seat in seats), points[seats[0]])
            for seats, cards in zip(self.game.scorers, self.pooled, strict=True)
        )
        return Tally(
            info.table,
            info.hand_number,
            info.dealer,
            info.scores,
            scorers=scorers,
            items=tuple(items),
            chosen=None,
            tricks=functools.partial(tricks.finished_tricks, self.cursor),
            preview=functools.partial(self._preview, number, items),
        )

    def _preview(self, number: int, items: list[ScoreItem], more: Iterable[ScoreItem]) -> tuple[int, ...]:
        rule, _ = self.game.scoring[number]
        items = self._assuming(number + 1, items + self._for_whole_sides(rule, more), ())
        return settle(self.game, self.info, self.points(items))[1]

    def _for_whole_sides(self, rule: Rule, items: Iterable[ScoreItem]) -> list[ScoreItem]:
        widened = []
        for item in items:
            named = _seats(self.game, rule, item.seats)
            sides = [seats for seats in self.game.scorers if not set(seats).isdisjoint(named)]
            whole = tuple(sorted(seat for seats in sides for seat in seats))
            widened.append(item if item.seats == whole else attrs.evolve(item, seats=whole))
        return widened

    def points(self, items: Iterable[ScoreItem]) -> list[int]:
        return points_of(items, self.game.players)

    def result(self, items: Sequence[ScoreItem], totals: tuple[int, ...]) -> HandResult:
        info, points = self.info, self.points(items)
        return HandResult(
            hand_number=info.hand_number,
            dealer=info.dealer,
            taken=self.taken,
            tricks_won=self.tricks_won,
            items=tuple(items),
            points=tuple(points),
            resets=tuple(total - before - won for total, before, won in zip(totals, info.scores, points, strict=True)),
            totals=totals,
        )


def points_of(items: Iterable[ScoreItem], players: int) -> list[int]:
    points = [0] * players
    for item in items:
        for seat in item.seats:
            points[seat] += item.points
    return points


def scores_before(result: HandResult) -> tuple[int, ...]:
    columns = zip(result.totals, result.points, result.resets, strict=True)
    return tuple(total - points - reset for total, points, reset in columns)


def settle(game: Game, info: HandInfo, points: list[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The totals after a hand with these points, and the winners if it ends the match."""
    totals = list(map(operator.add, info.scores, points))
    for rule in game.resets:
        totals = [integer(rule.reset(total), f"{type(rule).__name__}'s total") for total in totals]
    lowest, tied = lowest_sides(game.sides, totals)
    standing = Standing(info.hand_number, tuple(totals), tuple(lowest), tied)
    winners = tuple(game.ending.winners(standing))
    return standing.scores, winners and _seats(game, game.ending, winners)


def _seats(game: Game, rule: Rule, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({game.seat_named_by(rule, seat) for seat in seats}))
