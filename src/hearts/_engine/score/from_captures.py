"""Scores a hand from its captures alone, for a score sheet. A rule that needs more gets an error that says what."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NoReturn, cast

import attrs

from hearts._base.errors import InvalidPosition
from hearts._engine.record import Setup
from hearts._engine.score.hand_scorer import HandScorer
from hearts._model.cards import CardSet
from hearts._model.values import Choice, ScoreItem
from hearts.protocols import ScoringRule, Tally


class _NotGiven(Exception):
    """A rule read a fact that is not known."""


class _UnknownCount:
    """Stands for a number of tricks. Any use of it as a number raises."""

    def _use(self, *_: object) -> NoReturn:
        raise _NotGiven("needs to know how many tricks each seat won. Give tricks_won.")

    __bool__ = __index__ = __int__ = __float__ = __neg__ = __abs__ = __hash__ = __format__ = __str__ = _use
    __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _use
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = __rpow__ = _use
    __floordiv__ = __rfloordiv__ = __truediv__ = __rtruediv__ = __mod__ = __rmod__ = __and__ = __rand__ = _use

    def __eq__(self, other: object) -> bool:
        # So that a scorer still equals itself.
        return other is self or self._use()


def _no_tricks() -> NoReturn:
    raise _NotGiven("needs the tricks as they were played, which a score sheet does not have.")


class UnplayedHandScorer(HandScorer):
    """A `HandScorer` without the tricks, and perhaps without the number that each seat won.

    A rule's `choice` is shown an empty list of tricks, not an error, since they could only change who is asked.
    """

    def __init__(self, setup: Setup, taken: tuple[CardSet, ...], tricks_won: tuple[int, ...] | None) -> None:
        super().__init__(setup, taken, tricks_won or (0,) * len(taken), tuple)
        self._is_counted = tricks_won is not None

    def _tricks_won_by(self, seats: tuple[int, ...]) -> int:
        return super()._tricks_won_by(seats) if self._is_counted else cast(int, _UnknownCount())

    def _ask(self, rule: ScoringRule, tally: Tally, answers: list[str]) -> Choice | list[ScoreItem]:
        try:
            return super()._ask(rule, tally, answers)
        except _NotGiven as error:
            raise InvalidPosition(f"{type(rule).__name__} {error}") from None

    def _score(self, rule: ScoringRule, tally: Tally) -> Iterable[ScoreItem]:
        return rule.score(attrs.evolve(tally, tricks=_no_tricks))
