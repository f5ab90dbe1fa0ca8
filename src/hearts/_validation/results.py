"""Checks the results on a score sheet, and works out how the match goes on from them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsIndex

from hearts._base.arguments import instance
from hearts._base.errors import InvalidPosition
from hearts._engine.record import Setup
from hearts._engine.score.hand_scorer import points_of
from hearts._engine.sheet import Sheet, scores_before, sheet_of
from hearts._model.cards import union
from hearts._model.values import HandResult
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.hand_info import FIRST_HAND, hand_info, info_problems
from hearts._validation.partial_results import check_next_hand_is_known, check_outcome_is_known, outcome_of
from hearts._validation.seats import per_seat_problems, seat_problems
from hearts._validation.tricks import most_tricks
from hearts.protocols import HandInfo, Table

#: The code of the lines in the result of a hand of which only the points were given.
HAND_POINTS = "hand_points"


def is_points_only(result: HandResult) -> bool:
    return bool(result.items) and result.items[0].code == HAND_POINTS


def hand_to_play(
    ruleset: Ruleset,
    results: Sequence[HandResult],
    hand_number: SupportsIndex,
    dealer: SupportsIndex | None,
    scores: Iterable[SupportsIndex] | None,
) -> HandInfo:
    """The hand to be played, from a caller's arguments. With no `results` it needs a `dealer`.

    :raises InvalidPosition: if the arguments disagree with `results`, the match is over, or the last result lacks
        a fact that the hand depends on.
    """
    if not results:
        assert dealer is not None
        return hand_info(ruleset.table, hand_number, dealer, scores)
    info, winners = after_results(ruleset, results)
    given = hand_info(
        info.table,
        info.hand_number if hand_number is FIRST_HAND else hand_number,
        info.dealer if dealer is None else dealer,
        info.scores if scores is None else scores,
    )
    problems = ["The results end the match, so no hand follows them."] if winners else []
    for name in ("hand_number", "dealer", "scores"):
        if getattr(given, name) != getattr(info, name):
            problems.append(f"{name} disagrees with the results, by which it is {getattr(info, name)}.")
    if problems:
        raise InvalidPosition(problems)
    if is_points_only(results[-1]):
        check_next_hand_is_known(_setup_of(ruleset, results[-1], sheet_of(results[:-1])), results[-1])
    return info


def after_results(ruleset: Ruleset, results: Sequence[HandResult]) -> tuple[HandInfo, tuple[int, ...]]:
    """The hand that follows one or more `results`, and the winners if they end the match.

    :raises InvalidPosition: if they are not the score sheet of one match.
    """
    last = [instance(result, HandResult, "each of results") for result in results][-1]
    if problem := _arithmetic_problem(ruleset.table, results, None) or _match_problem(ruleset, results, None):
        raise InvalidPosition(problem)
    earlier = sheet_of(results[:-1])
    if is_points_only(last):
        check_outcome_is_known(_setup_of(ruleset, last, earlier), last)
    info, winners = after_result(ruleset, earlier, last)
    if problems := list(info_problems(info)):
        raise InvalidPosition(problems)
    return info, winners


def after_result(ruleset: Ruleset, earlier: Sheet | None, result: HandResult) -> tuple[HandInfo, tuple[int, ...]]:
    """The hand that follows `result`, and the winners if it ends the match. Nothing is checked."""
    dealer, winners = outcome_of(_setup_of(ruleset, result, earlier), result)
    return HandInfo(ruleset.table, result.hand_number + 1, dealer, result.totals), winners


def sheet_problems(ruleset: Ruleset, info: HandInfo, results: Sequence[HandResult]) -> list[str]:
    """The first problem, if there is one, with a score sheet that is meant to lead up to the hand of `info`."""
    problem = _arithmetic_problem(ruleset.table, results, info) or _match_problem(ruleset, results, info.dealer)
    return [problem] if problem else []


def _arithmetic_problem(table: Table, results: Sequence[HandResult], following: HandInfo | None) -> str | None:
    """The latest result that is impossible by itself, or whose number or totals do not fit the hand after it."""
    expected = following and (following.hand_number - 1, following.scores)
    for number, result in reversed(list(enumerate(results))):
        if problem := next(result_problems(table, result), None):
            return f"results[{number}]: {problem}"
        if expected not in (None, (result.hand_number, result.totals)):
            return _does_not_lead_on(number)
        expected = (result.hand_number - 1, scores_before(result))
    return None


def _match_problem(ruleset: Ruleset, results: Sequence[HandResult], last_dealer: int | None) -> str | None:
    """The first result after which the rules end the match, or name another dealer than the next hand had.

    `last_dealer` deals the hand after all the results. With None, they may end the match.
    """
    earlier, next_dealers = None, [*(result.dealer for result in results[1:]), last_dealer]
    for number, (result, dealer) in enumerate(zip(results, next_dealers, strict=False)):
        if dealer is not None:
            following, winners = after_result(ruleset, earlier, result)
            if winners and number + 1 == len(results):
                return f"results[{number}]: it ends the match, so no hand follows it."
            if winners:
                return f"results[{number + 1}]: the match was over before this hand."
            if following.dealer != dealer:
                return _does_not_lead_on(number)
        earlier = Sheet(earlier, result)
    return None


def _does_not_lead_on(number: int) -> str:
    return f"results[{number}]: its hand number, dealer or totals do not lead on to the next hand's."


def _info_of(ruleset: Ruleset, result: HandResult) -> HandInfo:
    """How the hand that gave `result` began."""
    return HandInfo(ruleset.table, result.hand_number, result.dealer, scores_before(result))


def _setup_of(ruleset: Ruleset, result: HandResult, earlier: Sheet | None) -> Setup:
    return Setup(ruleset, _info_of(ruleset, result), earlier, None, 0)


def result_problems(table: Table, result: HandResult) -> Iterator[str]:
    """What is wrong with one result, taken by itself."""
    columns = {name: getattr(result, name) for name in ("taken", "tricks_won", "points", "resets", "totals")}
    yield from per_seat_problems(table, **columns)
    yield from seat_problems(table, "dealer", result.dealer)
    wrong_seats = [text for item in result.items for seat in item.seats for text in seat_problems(table, "seats", seat)]
    yield from wrong_seats
    if not wrong_seats and tuple(points_of(result.items, table.players)) != result.points:
        yield "its items do not add up to its points."
    if result.hand_number < 1 or any(not 0 <= won <= most_tricks(table) for won in result.tricks_won):
        yield "its hand number or trick counts are out of range."
    captured = union(result.taken)
    if len(captured) != sum(map(len, result.taken)) or not captured <= table.deck:
        yield "a card is taken twice, or is not in the deck."
