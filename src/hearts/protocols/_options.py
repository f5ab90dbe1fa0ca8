"""Checks a rule module's options against their annotations."""

from __future__ import annotations

import enum
import functools
import operator
import types
import typing
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from hearts._base.arguments import in_order, instance, integer, wrong_type
from hearts._base.errors import InvalidRules, ParseError
from hearts._base.words import as_named, as_number, quoted, suggestion
from hearts._model.cards import Card, CardSet, distinct_cards, ordered_cards

#: Options stay this small, so that no total outgrows a JavaScript number.
LIMIT = 1_000_000
#: Names that no option may have: the class attributes of a `Rule`, and the keys that JSON keeps beside its options.
_RESERVED = ("label", "priority", "place", "one_per", "rule", "outside")


@functools.cache
def field_types(cls: type) -> Mapping[str, object]:
    """The annotation of each attrs field, with quoted names and aliases resolved."""
    hints: dict[str, object] = {field.name: field.type for field in attrs.fields(cls)}
    if any(map(_is_quoted, hints.values())):
        try:
            resolved = typing.get_type_hints(cls)
        except NameError as error:
            raise TypeError(f"{cls.__name__}'s annotations can only name what its module defines: {error}") from None
        hints = {name: resolved.get(name, hint) for name, hint in hints.items()}
    return {name: _unaliased(hint) for name, hint in hints.items()}


def _unaliased(hint: Any, within: tuple[object, ...] = ()) -> Any:
    """`hint`, with whatever a `type` statement, `NewType` or `Annotated` stands for put in its place."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    # By name, because `typing` and `typing_extensions` each have such a class.
    if type(origin or hint).__name__ == "TypeAliasType":
        if (origin or hint) in within:
            raise TypeError(f"the type {hint} refers to itself, so it cannot be an option's.")
        meant = origin.__value__[tuple(map(_unaliased, arguments))] if origin else hint.__value__
        return _unaliased(meant, (*within, origin or hint))
    if isinstance(hint, typing.NewType):
        return _unaliased(hint.__supertype__, within)
    if origin is typing.Annotated:
        return _unaliased(arguments[0], within)
    if origin is tuple:
        return types.GenericAlias(tuple, tuple(_unaliased(each, within) for each in arguments))
    if len(members(hint)) > 1:
        return functools.reduce(operator.or_, (_unaliased(each, within) for each in arguments))
    return hint


def _is_quoted(hint: object) -> bool:
    if typing.get_origin(hint) is typing.Literal:
        return False
    return isinstance(hint, str | typing.ForwardRef) or any(map(_is_quoted, typing.get_args(hint)))


def _is_plain_enum(kind: type) -> bool:
    return issubclass(kind, enum.Enum) and not issubclass(kind, enum.Flag)


def members(hint: object) -> tuple[object, ...]:
    """The alternatives of a union, or else the one type."""
    return typing.get_args(hint) if typing.get_origin(hint) in (typing.Union, types.UnionType) else (hint,)


def bounds(metadata: Mapping[str, int]) -> tuple[int, int]:
    return metadata.get("minimum", -LIMIT), metadata.get("maximum", LIMIT)


def check_options(rule: object) -> None:
    """Bring each option to its declared type, or say what is wrong with all of them."""
    problems: list[str] = []
    kind: type = type(rule)
    for name in field_types(kind):
        if name in _RESERVED:
            raise TypeError(f"{kind.__name__} cannot have an option named {name}. Rename it, or make it a ClassVar.")
        object.__setattr__(rule, name, checked_option(kind, name, getattr(rule, name), problems))
    if problems:
        raise InvalidRules(problems)


def checked_option(kind: type, name: str, value: object, problems: list[str]) -> object:
    """`value` as the option's declared type. A wrong type raises, and any other fault is added to `problems`."""
    span = bounds(attrs.fields_dict(kind)[name].metadata)
    hint = field_types(kind)[name]
    return _converted(_from_typed_text(value, hint), hint, f"{kind.__name__}.{name}", span, problems)


def _from_typed_text(value: object, hint: object) -> object:
    """A choice as a person would type it, such as "Dealer's choice", or "2" where a number is one of the choices."""
    if not isinstance(value, str) or {str, Card, CardSet} & set(members(hint)):
        return value
    literals = [each for each in members(hint) if typing.get_origin(each) is typing.Literal]
    word = as_named(value, [word for each in literals for word in typing.get_args(each) if isinstance(word, str)])
    is_choice = any(word in typing.get_args(each) for each in literals)
    return as_number(word) if literals and not is_choice and int in members(hint) else word


def _as_first_that_fits(
    value: object, hints: tuple[object, ...], name: str, span: tuple[int, int], problems: list[str]
) -> object:
    """`value` as the first member of a union that takes it."""
    right_type_faults: list[str] = []
    errors = []
    for hint in hints:
        found: list[str] = []
        try:
            converted = _converted(value, hint, name, span, found)
        except (TypeError, ParseError) as error:
            errors.append(error)
            continue
        if not found:
            return converted
        right_type_faults = right_type_faults or found
    if not right_type_faults:
        raise errors[0]
    problems += right_type_faults
    return value


def _converted(value: object, hint: object, name: str, span: tuple[int, int], problems: list[str]) -> object:
    if len(members(hint)) > 1:
        return _as_first_that_fits(value, members(hint), name, span, problems)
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
        if value not in arguments:
            problems.append(f"{name} cannot be {quoted(value)}. {suggestion(value, arguments)}")
        return value
    if hint == tuple[Card, ...]:
        return ordered_cards(typing.cast(str, value), name)
    if typing.get_origin(hint) is tuple and arguments[1:] == (...,):
        items = (_from_typed_text(item, arguments[0]) for item in in_order(typing.cast(Iterable[object], value), name))
        # Stop at 50 problems. The module is refused anyway, and checking a huge list would only take time.
        converted = []
        for number, item in enumerate(items):
            if len(problems) >= 50:
                problems.insert(0, f"{name} was checked only as far as its first {number:,} items.")
                break
            converted.append(_converted(item, arguments[0], name, span, problems))
        return tuple(converted)
    if isinstance(hint, type) and (hint in (bool, str, types.NoneType) or _is_plain_enum(hint)):
        return instance(value, typing.cast(type[object], hint), name)
    raise TypeError(
        f"{name} is annotated {hint}. An option is a bool, int, str, Literal of strings, enum, Card or "
        "CardSet, or a union or tuple[X, ...] of these."
    )
