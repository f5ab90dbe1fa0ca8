"""Scores a hand that has been played out, in the kernel or the engine. By default, a choice takes its first option."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Final, final

from hearts._engine import stages
from hearts._engine.play import legal, queries, tricks
from hearts._engine.record import NOBODY, Record
from hearts._engine.score import totals
from hearts._engine.score.hand_scorer import HandScorer
from hearts._engine.score.stage import scorer_for
from hearts._engine.secrets import Hidden, hand_of
from hearts._model.cards import of_mask
from hearts._model.values import HandResult, ScoreItem, Trick
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.kernel import Kernel

_MOST_REMEMBERED: Final = 4096


def hand_cost(points: list[int], side: Sequence[int]) -> float:
    """How many more points a seat of `side` scores than an opponent does, on average."""
    ours, everyone = 0, 0
    for seat in side:
        ours += points[seat]
    for scored in points:
        everyone += scored
    return ours / len(side) - (everyone - ours) / max(1, len(points) - len(side))


def final_points(record: Record) -> list[int]:
    """Each seat's points in a hand that the engine has played out."""
    assert record.score is not None
    points = totals.card_points(record.setup.compiled, queries.taken(record, record.score.kitty))
    if points is None:
        scorer = scorer_for(record, record.score.kitty)
        return scorer.points(scorer.assuming(record.score.answers))
    return points


def final_result(record: Record, scores: tuple[int, ...]) -> HandResult:
    """The result of a hand that the engine has played out, if it leaves the match at `scores`."""
    assert record.score is not None
    scorer = scorer_for(record, record.score.kitty)
    return scorer.result(scorer.assuming(record.score.answers), scores)


@functools.lru_cache(maxsize=16)
def cards_that_score(compiled: CompiledRules) -> int | None:
    """The cards whose capture decides the score, or None unless every scoring rule says which it reads."""
    table = compiled.table
    cards = table.penalty_cards | table.bonus_cards
    for rule in compiled.scoring:
        if (more := rule.depends_on(table)) is None:
            return None
        cards |= more
    return cards.mask


def _lines_with_first_options(scorer: HandScorer) -> list[ScoreItem]:
    return scorer.assuming(())


@final
class PlayoutScorer:
    """Scores a kernel's latest playout. `record` and `hidden` are what the kernel was made from."""

    def __init__(
        self,
        record: Record,
        hidden: Hidden,
        kernel: Kernel,
        lines: Callable[[HandScorer], list[ScoreItem]] = _lines_with_first_options,
    ) -> None:
        """`lines` scores a hand, and so settles any choice in the scoring."""
        self._record, self._hidden, self._kernel, self._lines = record, hidden, kernel, lines
        self._cards = cards_that_score(record.setup.compiled)
        self._won_before: tuple[int, ...] = ()
        self._known: dict[tuple[int, ...], list[int]] = {}

    def points(self) -> list[int]:
        points = totals.card_points(self._record.setup.compiled, [int(seat.taken) for seat in self._kernel.seats])
        return self.points_by_the_rules() if points is None else points

    def points_by_the_rules(self) -> list[int]:
        """Asking the scoring rules takes as long as a hundred playouts, so their answers are remembered."""
        if self._cards is None:
            return self._ask_the_rules()
        captures: tuple[int, ...] = tuple([int(seat.taken) & self._cards for seat in self._kernel.seats])
        points = self._known.get(captures) or self._ask_the_rules()
        if len(self._known) < _MOST_REMEMBERED:
            self._known[captures] = points
        return points

    def _ask_the_rules(self) -> list[int]:
        scorer = self._hand_scorer()
        return scorer.points(self._lines(scorer))

    def result(self, scores: tuple[int, ...]) -> HandResult:
        """The playout's result, if it leaves the match at `scores`."""
        scorer = self._hand_scorer()
        return scorer.result(self._lines(scorer), scores)

    def _hand_scorer(self) -> HandScorer:
        seats = self._kernel.seats
        self._won_before = self._won_before or queries.tricks_won(self._record)
        taken = tuple([of_mask(seat.taken) for seat in seats])
        won = tuple([self._won_before[seat.number] + int(seat.tricks_won) for seat in seats])
        return HandScorer(self._record.setup, taken, won, self._tricks)

    def _tricks(self) -> tuple[Trick, ...]:
        """The engine plays the kernel's tricks again, for a scoring rule that reads them."""
        record, seats = self._record, self._kernel.seats
        secrets = [own._replace(held=int(seats[own.seat].start_hand)) for own in self._hidden.seats]
        hidden = self._hidden._replace(seats=tuple(secrets))
        for cards in self._kernel.tricks()[:-1]:
            while cards & ~record.play.played:
                turn = record.play.turn
                (play,) = legal.as_plays(turn, cards & hand_of(record, hidden.seats[turn]))
                record, hidden = stages.apply(record, hidden, play)
        # The last trick bypasses the stages, which would score the hand.
        so_far = record.play
        while so_far.turn != NOBODY:
            (play,) = legal.as_plays(so_far.turn, hand_of(record, hidden.seats[so_far.turn]))
            so_far = tricks.after(record.setup, so_far, play)
        return queries.finished_tricks(record.with_play(so_far))
