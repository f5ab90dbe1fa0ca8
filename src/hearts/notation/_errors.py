"""Puts a line's number on whatever goes wrong in reading it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from hearts._base.errors import HeartsError, InvalidPosition, InvalidRules, ParseError
from hearts._base.words import clipped


class LineError(Exception):
    """An error that has its line's number.

    It is not a `HeartsError`, so that an enclosing `errors_on_line` does not number it again. Callers get it as a
    `ParseError`, through `as_parse_errors`.
    """

    def __init__(self, number: int, reason: str) -> None:
        super().__init__(f"Line {number}: {clipped(reason, 400)}")


@contextlib.contextmanager
def errors_on_line(number: int) -> Iterator[None]:
    """Turn any of the library's errors in the block into a `LineError` for this line."""
    try:
        yield
    except (InvalidRules, InvalidPosition) as error:
        raise LineError(number, " ".join(error.problems[:3])) from error
    except HeartsError as error:
        raise LineError(number, str(error)) from error


@contextlib.contextmanager
def as_parse_errors() -> Iterator[None]:
    try:
        yield
    except LineError as error:
        raise ParseError(str(error)) from error.__cause__
