"""Reads the players' names, and finds the seat that a word such as ``P0``, ``North`` or ``Ann`` stands for."""

from __future__ import annotations

import contextlib
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from hearts._base.errors import ParseError
from hearts._base.words import as_number, listed, quoted
from hearts.notation._errors import LineError
from hearts.notation._lines import Line, has_version_line, lines_in
from hearts.notation._spelling import CLOSED, LIST_GAP, as_word, number_in, split, text_in
from hearts.protocols import Table

_COMPASS = ("north", "east", "south", "west")
#: Keyboards and word processors differ on apostrophes and hyphens.
_SAME_MARKS = str.maketrans("\u2018\u2019\u02bc\u2032\u00b4`\u2010\u2011\u2012\u2013\u2014\u2212", "''''''------")
#: The end of a name whose own full stop it is: "Jr.", "Sr." or an initial.
_ABBREVIATION = re.compile(r"(?:\b[JS]r|[ .][^\W\d])\.$|\.\.$", re.IGNORECASE)
#: The most words that a name without quotes may have in a row of numbers.
_LONGEST_NAME = 8


def names_listed(text: str, players: Callable[[], int], whole_text: str | bytes) -> tuple[str, ...]:
    """The names in a list such as ``Ann, Bo, Cy and Di.``

    `players` gives the number of seats. It is called only to tell whether "Cy and Di" is one name or two.
    """
    if not text:
        return ()
    *first, last = split(",", text if _ABBREVIATION.search(text[-4:]) else text.removesuffix("."))
    conjunction = re.match("(?:and|&) ", last, re.IGNORECASE) if first else None
    if conjunction and not (text.endswith(last) and _is_whole_name(last, whole_text)):
        last = last[conjunction.end() :]
    parted = split(" (?:and|&) ", last)
    if len(parted) == 1 or len(first) + 1 == players():
        parted = [last]
    return tuple(map(text_in, [*first, *parted]))


def _is_whole_name(last: str, text: str | bytes) -> bool:
    """Whether `last`, such as "and Di", is all a name. The writer now quotes such a name, but 0.2.0 did not.

    It is if a line starts with it, or if `text` looks written: it has the version line, and numbers every seat.
    """
    looks_written = has_version_line(text) and as_word(last) == last
    # A line that cannot be read is reported later, in its turn.
    with contextlib.suppress(LineError):
        for line in lines_in(text):
            if isinstance(line, Line):
                if _folded(line.who.strip('"')) == _folded(last):
                    return True
                looks_written = looks_written and _numbers_its_seats(line)
    return looks_written


def _numbers_its_seats(line: Line) -> bool:
    """Whether each seat in `line` is written as ``P0`` is."""
    if not re.fullmatch("(?:P[0-9]+)?", line.who):
        return False
    if line.kind in ("passes", "trick"):
        return not re.search(r"(?:\bto|->) (?!P[0-9])", line.text)
    if line.kind in ("dealer", "leader", "winners", "before", "score", "totals"):
        return not re.search("[^-P0-9 ]", line.text)
    return True


def _folded(name: str) -> str:
    """`name` without the differences that a reader would not see or mind: case, Unicode form and a final stop."""
    return unicodedata.normalize("NFKC", name.translate(_SAME_MARKS)).casefold().removesuffix(".")


class Seats:
    """The ways to name a seat. ``P0`` is always seat 0, whatever anyone is called, and ``"P0"`` is always a name."""

    def __init__(self, table: Table, names: Sequence[str]) -> None:
        players = table.players
        self.players, self.deck, self._names = players, table.deck, names
        self._folded = folded = list(map(_folded, names))
        self._by_word: dict[str, int] = {}
        # If the players are named North, East, South and West, their order sets the compass. If only some have such
        # names, the compass is used only where it agrees with them.
        points = folded if sorted(folded) == sorted(_COMPASS) else _COMPASS
        compass = {word: seat for seat, point in enumerate(points) for word in (point, point[0])}
        if players == 4 and all(compass.get(name, seat) == seat for seat, name in enumerate(folded)):
            self._by_word |= compass
        self._by_word |= {name: seat for seat, name in enumerate(folded)}
        for name in folded:
            if folded.count(name) > 1:
                self._by_word.pop(name, None)
        self._by_word |= {f"{prefix}{seat}": seat for seat in range(players) for prefix in ("p", "seat ", "seat")}

    def __contains__(self, word: str) -> bool:
        """Whether `word` is meant as a seat. :meth:`one` says what is wrong with a name that fits none, or several."""
        return _folded(word) in self._by_word or bool(re.fullmatch(CLOSED, word) or self.called(word))

    def called(self, name: str) -> list[int]:
        """The seats of the players with exactly this name, or failing that, with nearly this name."""
        exactly = [seat for seat, own in enumerate(self._names) if own == name]
        wanted = _folded(name)
        return exactly or [seat for seat, own in enumerate(self._folded) if own == wanted]

    def one(self, word: str) -> int:
        """The seat that `word` names."""
        is_quoted, name = word.startswith('"'), text_in(word)
        if not is_quoted and _folded(word) in self._by_word:
            return self._by_word[_folded(word)]
        seats = self.called(name)
        if len(seats) > 1:
            raise ParseError(f"{quoted(name)} could be {listed((f'P{seat}' for seat in seats), 'or')}. Say which.")
        if not seats:
            reason = "is not in Names" if is_quoted else "is not a seat"
            raise ParseError(f"{quoted(name)} {reason}. This table has P0 to P{self.players - 1}.")
        return seats[0]

    def several(self, text: str) -> tuple[int, ...]:
        """The seats in a list such as ``P0 P2``, or ``Mary Ann and Cy``."""
        words = [text]
        for gap in (",", LIST_GAP, " +"):
            words = [part for word in words if word for part in ([word] if word in self else split(gap, word))]
        return tuple(self.one(word) for word in words if word)

    def numbers(self, text: str) -> tuple[int, ...]:
        """A number for each seat, given in the order of the seats (``0 13 9 4``) or by seat (``Ann 0, Bo 13``)."""
        words = list(filter(None, split("[ ,;/:=]+", text)))
        bare = [word for word in words if word.lower() not in ("and", "&")]
        if len(bare) == self.players and bare[0][0] in "+-0123456789":
            return tuple(map(number_in, bare))
        readings = {tuple(sorted(pairs)) for pairs in self._readings(words, frozenset())}
        if len(readings) > 1:
            raise ParseError(f"{quoted(text)} can be read in two ways, as names have numbers. Put the names in quotes.")
        if readings:
            return tuple(number for _, number in readings.pop())
        self._check_entries(text)
        raise ParseError(f"Give one number for each of the {self.players} seats, not {quoted(text)}.")

    def _readings(self, words: list[str], named: frozenset[int]) -> Iterator[list[tuple[int, int]]]:
        """Each way to read all of `words` as a seat and its number, for every seat that has not been `named`."""
        if not words and len(named) == self.players:
            yield []
        if named and words and words[0].lower() in ("and", "&"):
            words = words[1:]
        for length, word in enumerate(words[1 : _LONGEST_NAME + 1], 1):
            name, number = " ".join(words[:length]), as_number(word)
            if isinstance(number, int) and name in self and (seat := self.one(name)) not in named:
                yield from ([(seat, number), *rest] for rest in self._readings(words[length + 1 :], named | {seat}))

    def _check_entries(self, text: str) -> None:
        """Raise the error for the first entry, such as ``Anne 0``, whose seat or number cannot be read."""
        entries = split(LIST_GAP, text)
        for entry in entries if len(entries) == self.players else ():
            *name, number = split("[ :=]+", entry)
            if name:
                self.one(" ".join(name))
            number_in(number)
