"""Keeps score for hands whose plays are unknown."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsIndex, final

from hearts._base.arguments import in_order, instance
from hearts._base.errors import InvalidPosition
from hearts._base.words import counted
from hearts._engine.sheet import scores_before, sheet_of
from hearts._match.hand_from_cards import result_from_cards
from hearts._match.hand_from_points import result_from_points
from hearts._model.cards import Card, CardSet, Immutable
from hearts._model.values import HandResult
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.hand_info import Default, hand_info, info_problems
from hearts._validation.lists import card_sets, integers, strings
from hearts._validation.results import after_result, after_results
from hearts.protocols import HandInfo

_FIRST_SEAT: int = Default(0)


@final
class ScoreSheet(Immutable):
    """The score of a match played with real cards, under any scoring rules. It never changes.

    >>> from hearts import ScoreSheet, presets
    >>> sheet = ScoreSheet(presets.OMNIBUS).add(["QS 2H", "AKQJT9876543H", "", "JD"])
    >>> sheet.scores, sheet.is_over
    ((14, 12, 0, -10), False)

    :param ruleset: The rules to score by.
    :param results: The hands so far, such as a state's or another sheet's.
    :param dealer: Who deals the first hand. Given `results`, leave it out or make it agree with the first of them.
    :param scores: The totals to start from. By default, 0 each. Given `results`, leave it out or make it agree with
        the totals before the first of them.
    :raises InvalidPosition: if `results` are not those of one match under these rules.
    """

    __slots__ = ("_next", "_results", "_ruleset", "_winners")
    _ruleset: Ruleset
    _results: tuple[HandResult, ...]
    _next: HandInfo
    _winners: tuple[int, ...]

    def __new__(
        cls,
        ruleset: Ruleset,
        results: Iterable[HandResult] = (),
        *,
        dealer: SupportsIndex = _FIRST_SEAT,
        scores: Iterable[SupportsIndex] | None = None,
    ) -> ScoreSheet:
        table, so_far = instance(ruleset, Ruleset, "ruleset").table, in_order(results, "results")
        first = hand_info(table, 1, dealer, scores)
        if problems := list(info_problems(first)):
            raise InvalidPosition(problems)
        if not so_far:
            return _sheet(ruleset, (), first, ())
        following, winners = after_results(ruleset, so_far)
        if dealer is not _FIRST_SEAT and first.dealer != so_far[0].dealer:
            raise InvalidPosition(f"dealer disagrees with the results, whose first hand seat {so_far[0].dealer} dealt.")
        if scores is not None and first.scores != scores_before(so_far[0]):
            raise InvalidPosition(f"scores disagrees with the results, which start from {scores_before(so_far[0])}.")
        return _sheet(ruleset, so_far, following, winners)

    def add(
        self,
        taken: Iterable[Iterable[Card | str] | str],
        *,
        tricks_won: Iterable[SupportsIndex] | None = None,
        chosen: Iterable[str] = (),
        exposed: Iterable[Iterable[Card | str] | str] | CardSet | str = (),
        answers: Iterable[str] = (),
    ) -> ScoreSheet:
        """A sheet with one more hand on it.

        :param taken: The cards that each seat captured. Only those that score need be named.
        :param tricks_won: Each seat's tricks, if a rule reads them. Left out, the result shows 0 for each.
        :param chosen: The answer to each choice in the scoring, such as ``["add"]`` for a moon.
        :param exposed: The cards that each seat exposed, or just the cards, as one text or set. By default, none.
        :param answers: Each answer given before the play, in order, such as an auction's bids and its suit.
        :raises InvalidPosition: if the hand is impossible or the match is over, or naming a fact that a rule needs.
        """
        result = result_from_cards(
            self._ruleset,
            self._hand_to_add(),
            sheet_of(self._results),
            card_sets(taken, "taken"),
            tricks_won=None if tricks_won is None else integers(tricks_won, "tricks_won"),
            chosen=strings(chosen, "chosen"),
            exposed=exposed,
            answers=strings(answers, "answers"),
        )
        return self._with(result)

    def add_points(
        self,
        points: Iterable[SupportsIndex],
        *,
        taken: Iterable[Iterable[Card | str] | str] | None = None,
        shooters: Iterable[SupportsIndex] | None = None,
    ) -> ScoreSheet:
        """A sheet with one more hand on it, of which only the points are known.

        The result has a line coded ``hand_points`` for each scorer, and no tricks. It has a ``moon`` line worth 0 if
        the shooter is known. Points that the rules cannot give are refused, where that is cheap to tell.

        >>> from hearts import ScoreSheet, presets
        >>> sheet = ScoreSheet(presets.STANDARD, scores=[10, 20, 30, 40]).add_points([26, 26, 0, 26])
        >>> sheet.scores, sheet.results[-1].shooters
        ((36, 46, 30, 66), (2,))

        :param points: What each seat scored, after any moon and before any reset. Pooled partners each have their
            side's points.
        :param taken: For each seat, any cards that it is known to have captured. It is needed only if a rule asks
            who took a card, and the points do not show it.
        :param shooters: The seats that shot the moon, or none. It too is needed only if a rule asks, and the points
            do not show it.
        :raises InvalidPosition: if the points are impossible or the match is over, or naming a fact that a rule needs.
        """
        result = result_from_points(
            self._ruleset,
            self._hand_to_add(),
            sheet_of(self._results),
            integers(points, "points"),
            None if taken is None else card_sets(taken, "taken"),
            None if shooters is None else integers(shooters, "shooters"),
        )
        return self._with(result)

    def _hand_to_add(self) -> HandInfo:
        if self.is_over:
            raise InvalidPosition("The match is over, so no hand can be added.")
        return self._next

    def _with(self, result: HandResult) -> ScoreSheet:
        following, winners = after_result(self._ruleset, sheet_of(self._results), result)
        if problems := list(info_problems(following)):
            raise InvalidPosition(problems)
        return _sheet(self._ruleset, (*self._results, result), following, winners)

    @property
    def ruleset(self) -> Ruleset:
        """The rules in force."""
        return self._ruleset

    @property
    def results(self) -> tuple[HandResult, ...]:
        """One result per hand. :func:`new_game` can carry on from them, or with none from the dealer and scores."""
        return self._results

    @property
    def dealer(self) -> int:
        """Who deals the next hand."""
        return self._next.dealer

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's match total."""
        return self._next.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match. Empty until it is over."""
        return self._winners

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return bool(self._winners)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ScoreSheet):
            return NotImplemented
        is_same_point = (self.dealer, self.scores) == (other.dealer, other.scores)
        return is_same_point and (self._ruleset, self._results) == (other._ruleset, other._results)

    def __hash__(self) -> int:
        return hash((len(self._results), self.scores, self.dealer))

    def __repr__(self) -> str:
        return f"<ScoreSheet: {counted(len(self._results), 'hand')}, scores {self.scores}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _sheet, (self._ruleset, self._results, self._next, self._winners)


def _sheet(
    ruleset: Ruleset, results: tuple[HandResult, ...], following: HandInfo, winners: tuple[int, ...]
) -> ScoreSheet:
    """A sheet with these fields, unchecked. Pickles name this function."""
    sheet = object.__new__(ScoreSheet)
    for name, value in (("_ruleset", ruleset), ("_results", results), ("_next", following), ("_winners", winners)):
        object.__setattr__(sheet, name, value)
    return sheet
