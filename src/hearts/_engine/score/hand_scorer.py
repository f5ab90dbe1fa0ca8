"""Works out the lines of a hand's score from its captures."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence

import attrs

from hearts._engine.record import Setup
from hearts._engine.score.totals import add_hand
from hearts._language.wording import Text
from hearts._model.cards import CardSet, of_mask, union
from hearts._model.values import Choice, HandResult, ScoreItem, Trick
from hearts._rulesets.rule_answers import list_from
from hearts.protocols import Rule, Scorer, ScoringRule, Tally

_PENALTY_CARDS = Text("Penalty cards")
_BONUS_CARDS = Text("Bonus cards")


class HandScorer:
    """Scores one finished hand: it counts the cards, and then asks each scoring rule in turn for its lines."""

    def __init__(
        self,
        setup: Setup,
        taken: tuple[CardSet, ...],
        tricks_won: tuple[int, ...],
        tricks: Callable[[], tuple[Trick, ...]],
    ) -> None:
        self.setup, self.rulebook, self.info, self.table = setup, setup.rulebook, setup.info, setup.info.table
        self.taken, self.tricks_won, self.tricks = taken, tricks_won, tricks
        self.scorers = self.table.scorers
        self.pooled = [union([taken[seat] for seat in seats]) for seats in self.scorers]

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
        items = []
        for seats, cards in zip(self.scorers, self.pooled, strict=True):
            if points := self.setup.compiled.points((cards & self.table.penalty_cards).mask):
                items.append(ScoreItem(seats, "penalty_cards", points, _PENALTY_CARDS))
            if points := self.setup.compiled.points((cards & self.table.bonus_cards).mask):
                items.append(ScoreItem(seats, "bonus_cards", points, _BONUS_CARDS))
        return items

    def _run(self, first: int, items: list[ScoreItem], answers: list[str]) -> list[ScoreItem] | Choice:
        for number, rule in enumerate(self.setup.compiled.scoring[first:], start=first):
            watched = of_mask(self.setup.compiled.watched[number])
            if not any(watched <= cards for cards in self.pooled):
                continue
            found = self._ask(rule, self._tally(number, items), answers)
            if isinstance(found, Choice):
                return found
            items = items + found
        return items

    def _ask(self, rule: ScoringRule, tally: Tally, answers: list[str]) -> Choice | list[ScoreItem]:
        """The rule's lines, using up one of `answers` if it has a question, or else that question."""
        choice = rule.choice(tally)
        if choice is not None:
            choice = self.rulebook.choice_put_by(rule, choice)
            if not answers:
                return choice
            tally = attrs.evolve(tally, chosen=answers.pop(0))
        return self._for_whole_sides(rule, list_from(rule, "score", self._score(rule, tally)))

    def _score(self, rule: ScoringRule, tally: Tally) -> Iterable[ScoreItem]:
        return rule.score(tally)

    def _tricks_won_by(self, seats: tuple[int, ...]) -> int:
        return sum(self.tricks_won[seat] for seat in seats)

    def _tally(self, number: int, items: list[ScoreItem]) -> Tally:
        info, points = self.info, self.points(items)
        scorers = tuple(
            Scorer(seats, cards, self._tricks_won_by(seats), points[seats[0]])
            for seats, cards in zip(self.scorers, self.pooled, strict=True)
        )
        return Tally(
            **attrs.asdict(info, recurse=False),
            scorers=scorers,
            items=tuple(items),
            chosen=None,
            tricks=self.tricks,
            preview=functools.partial(self._preview, number, items),
        )

    def _preview(self, number: int, items: list[ScoreItem], more: Iterable[ScoreItem]) -> tuple[int, ...]:
        rule = self.setup.compiled.scoring[number]
        items = self._assuming(number + 1, items + self._for_whole_sides(rule, more), ())
        return add_hand(self.setup, self.points(items), functools.partial(self.result, items))[1]

    def _for_whole_sides(self, rule: Rule, items: Iterable[ScoreItem]) -> list[ScoreItem]:
        widened = []
        for item in items:
            named = self.rulebook.seats_named_by(rule, item.seats)
            sides = [seats for seats in self.scorers if not set(seats).isdisjoint(named)]
            whole = tuple(sorted(seat for seats in sides for seat in seats))
            widened.append(item if item.seats == whole else attrs.evolve(item, seats=whole))
        return widened

    def points(self, items: Iterable[ScoreItem]) -> list[int]:
        return points_of(items, self.table.players)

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
