"""Finds what is impossible about a score sheet that came from outside."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsIndex

from hearts._base.arguments import instance
from hearts._base.errors import InvalidPosition
from hearts._engine.record import Setup
from hearts._engine.score.hand_scorer import points_of
from hearts._engine.score.totals import winners_with
from hearts._engine.sheet import scores_before
from hearts._model.cards import union
from hearts._model.values import HandResult
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.hand_info import FIRST_HAND, hand_info, info_problems
from hearts._validation.seats import per_seat_problems, seat_problems
from hearts._validation.tricks import most_tricks
from hearts.protocols import HandInfo, Table


def carrying_on(ruleset: Ruleset, results: Sequence[HandResult]) -> tuple[HandInfo, tuple[int, ...]]:
    """The hand that follows one or more `results`, and the winners if they end the match.

    :raises InvalidPosition: if they are not the score sheet of one match.
    """
    table, last = ruleset.table, [instance(result, HandResult, "each of results") for result in results][-1]
    info = HandInfo(table, last.hand_number + 1, table.next_seat(last.dealer), last.totals)
    if problems := list(sheet_problems(info, results)) or list(info_problems(info)):
        raise InvalidPosition(problems)
    winners: tuple[int, ...] = ()
    for number, result in enumerate(results):
        if winners:
            raise InvalidPosition(f"results[{number}]: the match was over before this hand.")
        setup = Setup(ruleset, HandInfo(table, result.hand_number, result.dealer, scores_before(result)), None, None, 0)
        winners = winners_with(setup, result.totals)
    return info, winners


def first_hand(
    ruleset: Ruleset,
    results: Sequence[HandResult],
    hand_number: SupportsIndex,
    dealer: SupportsIndex | None,
    scores: Iterable[SupportsIndex] | None,
) -> HandInfo:
    """The hand that a caller's arguments describe. With no `results` it needs a `dealer`.

    :raises InvalidPosition: if the arguments disagree with `results`, or the match is over.
    """
    if not results:
        assert dealer is not None
        return hand_info(ruleset.table, hand_number, dealer, scores)
    info, winners = carrying_on(ruleset, results)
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
    return info


def sheet_problems(info: HandInfo, results: Sequence[HandResult]) -> Iterator[str]:
    """The first fault in a score sheet that is meant to lead up to `info`."""
    table, totals = info.table, info.scores
    for ago, result in enumerate(reversed(results), start=1):
        problem = next(result_problems(table, result), None)
        expected = (info.hand_number - ago, table.next_seat(info.dealer, -ago), totals)
        if problem is None and (result.hand_number, result.dealer, result.totals) != expected:
            problem = "its hand number, dealer or totals do not lead on to the next hand's."
        if problem is not None:
            yield f"results[{len(results) - ago}]: {problem}"
            return
        totals = scores_before(result)


def result_problems(table: Table, result: HandResult) -> Iterator[str]:
    columns = {name: getattr(result, name) for name in ("taken", "tricks_won", "points", "resets", "totals")}
    yield from per_seat_problems(table, **columns)
    strangers = [text for item in result.items for seat in item.seats for text in seat_problems(table, "seats", seat)]
    yield from strangers
    if not strangers and tuple(points_of(result.items, table.players)) != result.points:
        yield "its items do not add up to its points."
    if result.hand_number < 1 or any(not 0 <= won <= most_tricks(table) for won in result.tricks_won):
        yield "its hand number or trick counts are out of range."
    captured = union(result.taken)
    if len(captured) != sum(map(len, result.taken)) or not captured <= table.deck:
        yield "a card is taken twice, or is not in the deck."
