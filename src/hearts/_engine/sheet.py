"""The score sheet of a match in play, as a linked list of results."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from hearts._base.links import Link
from hearts._model.values import HandResult


class Sheet:
    """One hand's result, linked to those before it, so that adding a hand costs the same in any match.

    Searches finish millions of hands and read only the totals, so the itemised result is built on first use.
    """

    __slots__ = ("_earlier", "_result")

    def __init__(self, earlier: Sheet | Link[Sheet] | None, result: HandResult | Callable[[], HandResult]) -> None:
        self._earlier: Link[Sheet] | None = Link(earlier) if isinstance(earlier, Sheet) else earlier
        self._result = result

    @property
    def earlier(self) -> Sheet | None:
        return None if self._earlier is None else self._earlier.target

    @property
    def result(self) -> HandResult:
        result = self._result
        if not isinstance(result, HandResult):
            result = self._result = result()
        return result


def sheet_of(results: Iterable[HandResult]) -> Sheet | None:
    sheet = None
    for result in results:
        sheet = Sheet(sheet, result)
    return sheet


def results_of(sheet: Sheet | None) -> tuple[HandResult, ...]:
    results = []
    while sheet is not None:
        results.append(sheet.result)
        sheet = sheet.earlier
    return tuple(reversed(results))


def scores_before(result: HandResult) -> tuple[int, ...]:
    columns = zip(result.totals, result.points, result.resets, strict=True)
    return tuple(total - points - reset for total, points, reset in columns)
