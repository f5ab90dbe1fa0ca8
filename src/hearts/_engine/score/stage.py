"""The hand is scored, once any choices have been answered. It stays here until the next hand is dealt."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from hearts._base.errors import InvalidPosition
from hearts._engine.play import queries
from hearts._engine.record import Record, ScoreRecord, Setup
from hearts._engine.score import totals
from hearts._engine.score.hand_scorer import HandScorer
from hearts._engine.secrets import Hidden
from hearts._engine.sheet import Sheet
from hearts._engine.stage import PublicFacts, Stage
from hearts._model.actions import Action, Choose
from hearts._model.cards import of_mask
from hearts._model.values import Choice, HandResult, Phase, ScoreItem
from hearts.protocols import HandInfo


class Scoring(Stage):
    """Waits for any choice that a scoring rule offers, such as how to score a moon, and then for the next hand."""

    def phase(self, record: Record) -> Phase:
        score = _score_in(record)
        if score.choice is not None:
            return Phase.CHOOSING
        return Phase.GAME_OVER if score.winners else Phase.HAND_OVER

    def choice(self, record: Record) -> Choice | None:
        return _score_in(record).choice

    def begin(self, record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
        return _scored(record, hidden.kitty, ()), hidden

    def apply(self, record: Record, hidden: Hidden, action: Action) -> tuple[Record, Hidden]:
        assert isinstance(action, Choose)
        return _scored(record, hidden.kitty, (*_score_in(record).answers, action.option)), hidden

    def is_finished(self, record: Record) -> bool:
        return False

    def actions_made(self, record: Record, hidden: Hidden) -> list[Action]:
        answers = _score_in(record).answers
        made: list[Action] = []
        for number, answer in enumerate(answers):
            choice = self.choice(_scored(record, hidden.kitty, answers[:number]))
            assert choice is not None
            made.append(Choose(choice.seat, answer))
        return made

    def rebuild(self, record: Record, facts: PublicFacts) -> Record:
        record = _scored(record, facts.kitty, ())
        for number, answer in enumerate(facts.chosen, 1):
            choice = self.choice(record)
            if choice is None or answer not in choice.options:
                raise InvalidPosition("chosen: it holds an answer that was not on offer.")
            record = _scored(record, facts.kitty, facts.chosen[:number])
        return record


def _score_in(record: Record) -> ScoreRecord:
    assert record.score is not None
    return record.score


def scorer_for(record: Record, kitty: int) -> HandScorer:
    """The scorer of a hand that has been played out."""
    taken = tuple([of_mask(cards) for cards in queries.taken(record, kitty)])
    return HandScorer(
        record.setup, taken, queries.tricks_won(record), functools.partial(queries.finished_tricks, record)
    )


def _scored(record: Record, kitty: int, answers: tuple[str, ...]) -> Record:
    """The record with the hand's score in it, or with the first choice that `answers` leave open."""
    setup = record.setup
    items: Sequence[ScoreItem] | None = None
    points = totals.card_points(setup.compiled, queries.taken(record, kitty))
    if points is None:
        scorer = scorer_for(record, kitty)
        found = scorer.run(answers)
        if isinstance(found, Choice):
            return record.with_score(ScoreRecord(kitty, answers, found, None, setup.info.scores, ()))
        items, points = found, scorer.points(found)
    result = functools.partial(_result, record, kitty, items)
    scores, winners = totals.add_hand(setup, points, result)
    sheet = Sheet(setup.sheet_link, functools.partial(_result, record, kitty, items, scores))
    return record.with_score(ScoreRecord(kitty, answers, None, sheet, scores, winners))


def _result(record: Record, kitty: int, items: Sequence[ScoreItem] | None, scores: tuple[int, ...]) -> HandResult:
    scorer = scorer_for(record, kitty)
    return scorer.result(scorer.assuming(()) if items is None else items, scores)


def next_setup(record: Record) -> Setup:
    """How the hand after this one begins."""
    setup, score = record.setup, _score_in(record)
    table = setup.rulebook.table
    finished = score.sheet
    assert finished is not None
    dealer = totals.next_dealer(setup, score.totals, lambda _: finished.result)
    info = HandInfo(table, setup.info.hand_number + 1, dealer, score.totals)
    return Setup(setup.ruleset, info, score.sheet, None, table.kitty_size)


def scores(record: Record) -> tuple[int, ...]:
    return record.setup.info.scores if record.score is None else record.score.totals


def sheet(record: Record) -> Sheet | None:
    return record.setup.sheet if record.score is None or record.score.sheet is None else record.score.sheet


def winners(record: Record) -> tuple[int, ...]:
    return () if record.score is None else record.score.winners
