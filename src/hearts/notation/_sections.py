"""Groups lines into the tags at the top, earlier results and hands, and reads what each of these states."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from hearts._model.cards import NO_CARDS, CardSet
from hearts.notation._lines import Fault, Line, at, is_cards, no_such_tag
from hearts.notation._words import Seats, cards_in

T = TypeVar("T")

_DEAL = {"dealer", "before", "holds", "kitty", "stock", "leader", "taken", "tricks", "broken", "exposed", "answers"}
MOVES = {"passes", "declines", "gets", "exposes", "chooses", "trick", "claims", "start", "score", "totals", "winners"}
#: The kinds of line that each kind of section may have.
_ALLOWED = {
    "top": {"rules", "names"},
    "result": {"dealer", "taken", "tricks", "item", "score", "resets", "totals"},
    "hand": _DEAL | MOVES,
}


class Section:
    def __init__(self, heading: Line) -> None:
        self.heading = heading
        self.lines: list[Line] = []

    def all(self, kind: str) -> list[Line]:
        return [line for line in self.lines if line.kind == kind]

    def one(self, kind: str) -> Line | None:
        lines = self.all(kind)
        if len(lines) > 1:
            raise Fault(lines[1].number, f"{kind.capitalize()} was given already, on line {lines[0].number}.")
        return lines[0] if lines else None

    def tag(self, kind: str, read: Callable[[str], T]) -> T | None:
        if (line := self.one(kind)) is None:
            return None
        with at(line.number):
            return read(line.text)

    def needed(self, kind: str, read: Callable[[str], T]) -> T:
        if (value := self.tag(kind, read)) is None:
            raise Fault(self.heading.number, f"This {self.heading.kind} needs a {kind.capitalize()} line.")
        return value

    def by_seat(self, kind: str, seats: Seats) -> dict[int, Line]:
        found: dict[int, Line] = {}
        for line in self.all(kind):
            if kind == "holds" and line.who not in seats:
                raise no_such_tag(line)
            with at(line.number):
                seat = seats.one(line.who)
            if found.setdefault(seat, line) is not line:
                advice = " A trick starts with its number, as in '1. P0: 2C 5C KC AC'." if kind == "holds" else ""
                raise Fault(line.number, f"P{seat}'s cards were given already, on line {found[seat].number}.{advice}")
        return found

    def cards(self, kind: str, seats: Seats) -> tuple[CardSet, ...]:
        """For each seat, the cards on its line of this kind."""
        cards = [NO_CARDS] * seats.players
        for seat, line in self.by_seat(kind, seats).items():
            with at(line.number):
                cards[seat] = CardSet(cards_in(line.text, seats.deck))
        return tuple(cards)


def sections_of(lines: Iterable[Line]) -> Iterator[Section]:
    """First the tags at the top, and then each result or hand. The first hand needs no heading."""
    section = Section(Line(1, "top"))
    for line in lines:
        if line.kind in _ALLOWED:
            yield section
            section = Section(line)
            continue
        if section.heading.kind == "top" and line.kind not in _ALLOWED["top"]:
            yield section
            section = Section(Line(line.number, "hand"))
        if line.kind not in _ALLOWED[section.heading.kind]:
            raise _misplaced(line, section)
        section.lines.append(line)
    yield section


def _misplaced(line: Line, section: Section) -> Fault:
    if line.kind in _ALLOWED["top"]:
        # An unknown tag looks like a seat's cards, and so seems to begin a hand.
        if unknown := next((each for each in section.all("holds") if not is_cards(each.text)), None):
            return no_such_tag(unknown)
        return Fault(line.number, f"{line.kind.capitalize()} goes at the top, before line {section.heading.number}.")
    heading = "Hand" if section.heading.kind == "result" else "Result"
    return Fault(line.number, f"This line belongs under a {heading} heading.")
