"""Finds what is impossible about a score sheet that came from outside."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hearts._engine.deal.checks import most_tricks, per_seat_problems, seat_problems
from hearts._engine.score.lines import points_of
from hearts._engine.sheet import scores_before
from hearts._model.cards import union
from hearts._model.values import HandResult
from hearts.protocols import HandInfo, Table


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
