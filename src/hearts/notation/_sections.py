"""Groups lines into the tags at the top, earlier results and hands, and reads what each of these states."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from hearts._model.cards import NO_CARDS, CardSet
from hearts.notation._errors import LineError, errors_on_line
from hearts.notation._lines import CommentedHeading, Line, as_a_seats_line, no_such_tag
from hearts.notation._seats import Seats
from hearts.notation._spelling import cards_in, in_quotes, is_cards

T = TypeVar("T")

_DEAL = {"dealer", "before", "holds", "kitty", "stock", "leader", "taken", "tricks", "broken", "exposed", "answers"}
MOVES = {
    *["passes", "declines", "gets", "exposes", "chooses", "trick", "plays", "wins", "buries", "claims"],
    *["start", "score", "totals", "winners"],
}
#: The kinds of line that each kind of section may have.
_ALLOWED = {
    "top": {"rules", "names"},
    "result": {"dealer", "before", "taken", "tricks", "item", "shooters", "score", "resets", "totals"},
    "hand": _DEAL | MOVES,
}


class Section:
    """A heading and the lines under it: the tags at the top, one earlier result, or one hand."""

    def __init__(self, heading: Line) -> None:
        self.heading = heading
        self.lines: list[Line] = []
        self.has_moves = False

    def add(self, line: Line) -> None:
        if line.kind not in _ALLOWED[self.heading.kind]:
            raise _misplaced(line, self)
        self.lines.append(line)
        self.has_moves |= line.kind in MOVES

    def all(self, kind: str) -> list[Line]:
        return [line for line in self.lines if line.kind == kind]

    def one(self, kind: str) -> Line | None:
        """The line of this kind, of which there may be at most one."""
        lines = self.all(kind)
        if len(lines) > 1:
            raise LineError(lines[1].number, f"{kind.capitalize()} was given already, on line {lines[0].number}.")
        return lines[0] if lines else None

    def tag(self, kind: str, read: Callable[[str], T]) -> T | None:
        """What `read` makes of the line of this kind, if there is one."""
        if (line := self.one(kind)) is None:
            return None
        with errors_on_line(line.number):
            return read(line.text)

    def needed(self, kind: str, read: Callable[[str], T]) -> T:
        if (value := self.tag(kind, read)) is None:
            raise LineError(self.heading.number, f"This {self.heading.kind} needs a {kind.capitalize()} line.")
        return value

    def by_seat(self, kind: str, seats: Seats) -> dict[int, Line]:
        """Each seat's line of this kind."""
        found: dict[int, Line] = {}
        for line in self.all(kind):
            if kind == "holds" and line.who not in seats:
                raise no_such_tag(line)
            with errors_on_line(line.number):
                seat = seats.one(line.who)
            if found.setdefault(seat, line) is not line:
                advice = " A trick starts with its number, as in '1. P0: 2C 5C KC AC'." if kind == "holds" else ""
                reason = f"P{seat}'s cards were given already, on line {found[seat].number}."
                raise LineError(line.number, reason + advice)
        return found

    def cards(self, kind: str, seats: Seats) -> tuple[CardSet, ...]:
        """For each seat, the cards on its line of this kind."""
        cards = [NO_CARDS] * seats.players
        for seat, line in self.by_seat(kind, seats).items():
            with errors_on_line(line.number):
                cards[seat] = CardSet(cards_in(line.text, seats.deck))
        return tuple(cards)

    def check_names(self, seats: Seats) -> None:
        """Refuse a line that was read as a tag or a trick but starts with a player's name, such as Kitty."""
        dealt = self.by_seat("holds", seats)
        for line in self.lines:
            other = as_a_seats_line(line)
            if other is None or other == line or len(called := seats.called(other.who)) != 1:
                continue
            if other.kind != "holds" or (is_cards(other.text) and called[0] not in dealt):
                raise LineError(line.number, _quote_the_name(other.who))


def sections_of(lines: Iterable[Line | CommentedHeading]) -> Iterator[Section]:
    """First the tags at the top, and then each result or hand. The first hand needs no heading."""
    section = Section(Line(1, "top"))
    comments: list[CommentedHeading] = []
    for line in lines:
        if isinstance(line, CommentedHeading):
            comments.append(line)
            continue
        if line.kind in _ALLOWED["top"]:
            section.add(line)
            continue
        heading = line if line.kind in _ALLOWED else _heading_among(comments, section, line)
        comments = []
        if heading and heading is not line and _awaits_its_number(section):
            section.heading = heading
        elif heading or section.heading.kind == "top":
            yield section
            section = Section(heading or Line(line.number, "hand"))
        if line is not heading:
            section.add(line)
    yield section


def _awaits_its_number(section: Section) -> bool:
    """Whether this is a first hand with no heading, that has not got past its deal."""
    return section.heading.kind == "hand" and section.heading.ordinal is None and not section.has_moves


def _heading_among(comments: list[CommentedHeading], section: Section, following: Line) -> Line | None:
    """The comment that serves as a heading, as ``## Hand 2`` does where no other line begins that hand."""
    fitting = [comment for comment in comments if _could_begin(comment.heading, section, following)]
    if headings := [comment.heading for comment in fitting if not comment.is_prose]:
        last = headings[-1]
        for other in headings:
            if other.kind == last.kind and other.ordinal != last.ordinal:
                raise _unclear(last, f"Line {other.number} says {other.kind} {other.ordinal}")
        return last
    for heading, _ in fitting:
        if heading.kind == "hand" and heading.ordinal != 1:
            raise _unclear(heading, "No line begins the hand below")
    return None


def _could_begin(heading: Line, section: Section, following: Line) -> bool:
    if following.kind not in (_DEAL if heading.kind == "hand" else _ALLOWED["result"]):
        return False
    if section.heading.kind == "top":
        return True
    if _awaits_its_number(section):
        return heading.kind == "hand"
    return section.has_moves and heading.ordinal != (section.heading.ordinal or 1)


def _unclear(heading: Line, fact: str) -> LineError:
    name = f"{heading.kind} {heading.ordinal}"
    advice = f"Give the number on a line of its own with no #, as in {name.capitalize()!r}."
    return LineError(heading.number, f"{fact}, and this comment says {name}. {advice}")


def _quote_the_name(name: str) -> str:
    return f"At the start of a line {name} has another meaning. For the player, put it in quotes: {in_quotes(name)}."


def _misplaced(line: Line, section: Section) -> LineError:
    other = as_a_seats_line(line) if section.heading.kind == "hand" else None
    if other is not None and other.text and is_cards(other.text):
        return LineError(line.number, _quote_the_name(other.who))
    if line.kind in _ALLOWED["top"]:
        # An unknown tag looks like a seat's cards, and so seems to begin a hand.
        if unknown := next((each for each in section.all("holds") if not is_cards(each.text)), None):
            return no_such_tag(unknown)
        reason = f"{line.kind.capitalize()} goes at the top, before line {section.heading.number}."
        return LineError(line.number, reason)
    heading = "Hand" if section.heading.kind == "result" else "Result"
    return LineError(line.number, f"This line belongs under a {heading} heading.")
