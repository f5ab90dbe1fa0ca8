"""Reads the Result sections: the hands that are on the score sheet before the first one that is played."""

from __future__ import annotations

from collections.abc import Sequence

from hearts._base.errors import InvalidPosition, ParseError
from hearts._engine.score.hand_scorer import points_of
from hearts._engine.sheet import Sheet, scores_before
from hearts._match.hand_from_points import result_from_points
from hearts._model.values import HandResult, ScoreItem
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.hand_info import info_problems
from hearts._validation.results import after_result, result_problems
from hearts.notation._errors import LineError, errors_on_line
from hearts.notation._lines import Line
from hearts.notation._moves import check_row
from hearts.notation._seats import Seats
from hearts.notation._sections import Section
from hearts.notation._spelling import number_in, split, text_in
from hearts.protocols import HandInfo


class SheetReader:
    """Builds the score sheet a result at a time, and checks that each hand follows from the one before."""

    def __init__(self, ruleset: Ruleset, seats: Seats) -> None:
        self._ruleset, self._seats = ruleset, seats
        self.sheet: Sheet | None = None
        #: How the next hand must begin. None until there is a result.
        self.following: HandInfo | None = None
        self._is_over = False

    def read(self, results: Sequence[Section], first_hand: Section | None) -> None:
        dealer = self._first_dealer([*results, first_hand] if first_hand else results)
        for section in results:
            with errors_on_line(section.heading.number):
                is_itemised = section.all("item") or section.all("tricks")
                result = self._itemised(section) if is_itemised else self._points_alone(section, dealer)
                self.following, winners = after_result(self._ruleset, self.sheet, result)
            self.sheet, self._is_over, dealer = Sheet(self.sheet, result), bool(winners), self.following.dealer

    def check_follows(self, info: HandInfo) -> None:
        """Refuse a hand that cannot come next."""
        if self._is_over:
            raise ParseError("The result before ended the match.")
        if self.following not in (None, info):
            raise ParseError("The number, dealer or totals here do not follow from the result before.")
        if problems := list(info_problems(info)):
            raise InvalidPosition(problems)

    def _first_dealer(self, sections: Sequence[Section]) -> int:
        """Who dealt the first section's hand, counting back from the first Dealer line."""
        table = self._ruleset.table
        for hands_before, section in enumerate(sections):
            if (dealer := section.tag("dealer", self._seats.one)) is not None:
                return table.next_seat(dealer, -hands_before)
        return table.next_seat(0, -1)

    def _itemised(self, section: Section) -> HandResult:
        seats, table, items = self._seats, self._ruleset.table, tuple(map(self._item, section.all("item")))
        points = tuple(points_of(items, seats.players))
        if not items and any(section.tag("score", seats.numbers) or ()):
            raise ParseError("A result with Tricks needs its Item lines. To give the points alone, leave Tricks out.")
        if line := section.one("shooters"):
            raise LineError(line.number, "Shooters is for a result of points alone. Here the items say who shot.")
        check_row(section.one("score"), points, seats)
        result = HandResult(
            hand_number=section.heading.ordinal or 0,
            dealer=section.needed("dealer", seats.one),
            taken=section.cards("taken", seats),
            tricks_won=section.needed("tricks", seats.numbers),
            items=items,
            points=points,
            resets=section.tag("resets", seats.numbers) or (0,) * seats.players,
            totals=section.needed("totals", seats.numbers),
        )
        if problem := next(result_problems(table, result), None):
            raise ParseError(f"This result is impossible: {problem}")
        check_row(section.one("before"), scores_before(result), seats)
        self.check_follows(HandInfo(table, result.hand_number, result.dealer, scores_before(result)))
        return result

    def _item(self, line: Line) -> ScoreItem:
        with errors_on_line(line.number):
            entries = split(",", line.text)
            if len(entries) != 4:
                raise ParseError("An item has seats, points, a code and a label, with commas between them.")
            points, code, label = map(text_in, entries[1:])
            return ScoreItem(self._seats.several(entries[0]), code, number_in(points), label)

    def _points_alone(self, section: Section, usual_dealer: int) -> HandResult:
        seats = self._seats
        points, dealer = section.needed("score", seats.numbers), section.tag("dealer", seats.one)
        before = section.tag("before", seats.numbers) or self._totals_before(section, points)
        number = section.heading.ordinal or 0
        info = HandInfo(self._ruleset.table, number, usual_dealer if dealer is None else dealer, before)
        self.check_follows(info)
        taken, shooters = section.cards("taken", seats), section.tag("shooters", self._shooters)
        result = result_from_points(self._ruleset, info, self.sheet, points, taken, shooters)
        check_row(section.one("resets"), result.resets, seats)
        check_row(section.one("totals"), result.totals, seats)
        return result

    def _totals_before(self, section: Section, points: tuple[int, ...]) -> tuple[int, ...]:
        """Those of the result before. The first result's follow from its own Totals, or else are 0."""
        if self.following is not None:
            return self.following.scores
        zeros = (0,) * len(points)
        if (totals := section.tag("totals", self._seats.numbers)) is None:
            return zeros
        resets = section.tag("resets", self._seats.numbers) or zeros
        return tuple(total - scored - reset for total, scored, reset in zip(totals, points, resets, strict=True))

    def _shooters(self, text: str) -> tuple[int, ...]:
        return () if text.lower() in ("nobody", "none", "-") else self._seats.several(text)
