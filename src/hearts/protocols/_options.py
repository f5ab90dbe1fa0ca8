"""Checks a rule module's options against their annotations."""

from __future__ import annotations

import enum
import functools
import types
import typing
from collections.abc import Iterable, Mapping

import attrs

from hearts._args import in_order, instance, integer, wrong_type
from hearts._cards import Card, CardSet, distinct_cards
from hearts._errors import InvalidRules
from hearts._words import quoted, suggestion

#: Options stay this small, so that no total outgrows a JavaScript number.
LIMIT = 1_000_000


@functools.cache
def field_types(cls: type) -> Mapping[str, object]:
    hints: dict[str, object] = {field.name: field.type for field in attrs.fields(cls)}
    if any(map(_is_quoted, hints.values())):
        resolved = typing.get_type_hints(cls)
        return {name: resolved.get(name, hint) for name, hint in hints.items()}
    return hints


def _is_quoted(hint: object) -> bool:
    if typing.get_origin(hint) is typing.Literal:
        return False
    return isinstance(hint, str | typing.ForwardRef) or any(map(_is_quoted, typing.get_args(hint)))


def members(hint: object) -> tuple[object, ...]:
    """The alternatives of a union, or else the one type."""
    return typing.get_args(hint) if typing.get_origin(hint) in (typing.Union, types.UnionType) else (hint,)


def bounds(metadata: Mapping[str, int]) -> tuple[int, int]:
    return metadata.get("minimum", -LIMIT), metadata.get("maximum", LIMIT)


def settle(rule: object) -> None:
    """Bring each option to its declared type, or say what is wrong with all of them."""
    problems: list[str] = []
    kind: type = type(rule)
    for name in field_types(kind):
        object.__setattr__(rule, name, settled_option(kind, name, getattr(rule, name), problems))
    if problems:
        raise InvalidRules(problems)


def settled_option(kind: type, name: str, value: object, problems: list[str]) -> object:
    span = bounds(attrs.fields_dict(kind)[name].metadata)
    return _settled(value, field_types(kind)[name], f"{kind.__name__}.{name}", span, problems)


def _settled(value: object, hint: object, name: str, span: tuple[int, int], problems: list[str]) -> object:
    if len(members(hint)) > 1:
        mismatches = []
        for member in members(hint):
            try:
                return _settled(value, member, name, span, problems)
            except TypeError as error:
                mismatches.append(error)
        raise mismatches[0]
    if hint is int:
        number = integer(value, name)
        if not span[0] <= number <= span[1]:
            problems.append(f"{name} must be {span[0]:,} to {span[1]:,}, not {number:,}.")
        return number
    if hint is Card:
        return Card.parse(typing.cast(str, value))
    if hint is CardSet:
        return distinct_cards(typing.cast(str, value), name)
    arguments = typing.get_args(hint)
    if typing.get_origin(hint) is typing.Literal and all(isinstance(choice, str) for choice in arguments):
        if not isinstance(value, str):
            wrong_type(name, "text", value)
        # Past a screenful, more of the same mistake is not worth a search for the nearest name.
        if value not in arguments and len(problems) < 50:
            problems.append(f"{name} cannot be {quoted(value)}. {suggestion(value, arguments)}")
        return value
    if typing.get_origin(hint) is tuple and arguments[1:] == (...,):
        items = in_order(typing.cast(Iterable[object], value), name)
        return tuple(_settled(item, arguments[0], name, span, problems) for item in items)
    if isinstance(hint, type) and (hint in (bool, str, types.NoneType) or isinstance(hint, enum.EnumMeta)):
        return instance(value, typing.cast(type[object], hint), name)
    raise TypeError(
        f"{name} is annotated {hint}. An option is a bool, int, str, Literal of strings, enum, Card or "
        "CardSet, or a union or tuple[X, ...] of these."
    )
