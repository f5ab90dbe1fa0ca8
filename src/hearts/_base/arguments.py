"""Checks on the types of arguments, with errors that name them."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Set
from typing import NoReturn, SupportsIndex, TypeVar, cast

from hearts._base.errors import HeartsError

T = TypeVar("T")

#: The largest whole number that JavaScript holds exactly.
MAX_SAFE_INTEGER = 2**53 - 1


def wrong_type(name: str, wanted: str, value: object) -> NoReturn:
    kind = type(value)
    # NumPy has a type called bool too.
    found = f"{kind.__module__}.bool" if kind.__name__ == "bool" and kind is not bool else kind.__name__
    raise TypeError(f"{name} must be {wanted}, not {found}")


def any_integer(value: object, name: str, wanted: str = "an integer") -> int:
    """Accept any integer, NumPy's included, but no bool."""
    try:
        # NumPy before 2.3 still lets its own bool serve as an index.
        number = None if type(value).__name__ in ("bool", "bool_") else int(operator.index(cast(SupportsIndex, value)))
    except TypeError:
        number = None
    return wrong_type(name, wanted, value) if number is None else number


def integer(value: object, name: str) -> int:
    """Accept any integer that JSON can carry."""
    if type(value) is not int:
        value = any_integer(value, name)
    if not -MAX_SAFE_INTEGER <= value <= MAX_SAFE_INTEGER:
        raise HeartsError(f"{name} is too large")
    return value


def positive(value: object, name: str) -> int:
    number = integer(value, name)
    if number < 1:
        raise HeartsError(f"{name} must be at least 1, not {number}")
    return number


def seat_at(value: object, players: int, name: str = "seat") -> int:
    seat = integer(value, name)
    if not 0 <= seat < players:
        raise HeartsError(f"{name} must be 0 to {players - 1}, not {seat}")
    return seat


def instance(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        wrong_type(name, f"a {kind.__name__}", value)
    return value


def in_order(values: Iterable[T], name: str) -> tuple[T, ...]:
    """Accept a list or the like. Text, sets and mappings iterate too, but never as meant."""
    if type(values) not in (tuple, list) and (
        isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable)
    ):
        wrong_type(name, "a list or tuple", values)
    return tuple(values)
