"""A form's answers, to and from a ruleset."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from hearts import codec
from hearts._base.arguments import instance
from hearts._base.errors import InvalidRules
from hearts._base.words import as_named, as_number
from hearts._rulesets.ruleset import Ruleset
from hearts.catalogue._entries import leaves_of, type_of
from hearts.codec import _shapes as shapes
from hearts.codec._objects import fields_of_rule, shape_of
from hearts.codec._registry import rule_classes
from hearts.protocols import Rule
from hearts.protocols._base import label_of

#: The most words that are tried together as one choice, such as "dealer's choice".
_WORDS_IN_A_CHOICE = 4


def answers(ruleset: Ruleset) -> list[dict[str, Any]]:
    """The answers that would :func:`build` this ruleset, to fill in a form from a preset."""
    found = []
    for rule, written in zip(instance(ruleset, Ruleset, "ruleset"), codec.to_data(ruleset)["rules"], strict=True):
        # A form needs every option, and JSON leaves some out at their defaults.
        options = fields_of_rule(type(rule)).shapes
        found.append(written | {name: shape.write(getattr(rule, name)) for name, shape in options.items()})
    return found


def build(answers: Sequence[Mapping[str, Any]], *, extra_rules: Iterable[type[Rule]] = ()) -> Ruleset:
    """Turn a form's answers into a ruleset.

    :param answers: One mapping per chosen module: its name under ``"rule"``, and its options. A value may be the
        text of a form field, such as ``"4"``, ``"on"`` or ``"left, dealer's choice, 2"``. An option that is left
        out takes its default, as does a number or choice that is left blank.
    :param extra_rules: The classes of any outside rules that the answers may name.
    :raises InvalidRules: with each answer that cannot be used, or else every problem with their combination.
        :func:`problems` says the same in the form's own words.
    """
    known = rule_classes(extra_rules)
    if not isinstance(answers, list | tuple):
        raise InvalidRules(f"The answers must be a list, not {type(answers).__name__}.")
    converted = [with_json_values(answer, known) for answer in answers]
    modules = []
    problems: list[str] = []
    for answer in converted:
        try:
            modules.append(cast(Rule, shape_of(Rule).read(answer, known)))
        except shapes.Misread as error:
            name = answer.get("rule") if isinstance(answer, dict) else None
            if isinstance(error.__cause__, InvalidRules):
                problems += error.__cause__.problems
            else:
                problems.append(
                    f"{label_of(known[name])}: {error}" if isinstance(name, str) and name in known else str(error)
                )
    if problems:
        raise InvalidRules(problems)
    return Ruleset(*modules)


def with_json_values(answer: Mapping[str, Any], known: shapes.Known) -> object:
    """The answer with its form text turned into JSON values. What does not fit is left for the codec to explain."""
    if not isinstance(answer, Mapping):
        return answer
    name = answer.get("rule")
    if isinstance(name, str):
        name = as_named(name, known)
        answer = {**answer, "rule": name}
    options = fields_of_rule(known[name]).shapes if isinstance(name, str) and name in known else {}
    return {
        key: _from_form(value, options[key]) if key in options else value
        for key, value in answer.items()
        if not (key in options and value == "" and type_of(options[key]) in ("integer", "choice"))
    }


def _from_form(value: object, shape: shapes.Shape) -> object:
    kind = type_of(shape)
    if kind == "list" and isinstance(value, str | list | tuple):
        items = _items(value, shape) if isinstance(value, str) else value
        return [_from_text(item, shape) for item in items]
    return _from_text(value, shape) if kind in ("boolean", "integer", "choice", "text") else value


def _items(text: str, shape: shapes.Shape) -> list[str]:
    """Split a list at commas, semicolons and spaces, but not at the spaces within a choice."""
    choices = [word for leaf in leaves_of(shape) if isinstance(leaf, shapes.OneOf) for word in leaf.values]
    items: list[str] = []
    for part in re.split("[,;]", text):
        words = part.split()
        start = 0
        while start < len(words):
            runs = (words[start : start + count] for count in range(1, _WORDS_IN_A_CHOICE + 1))
            run = next((run for run in runs if as_named(" ".join(run), choices) in choices), [words[start]])
            items.append(" ".join(run))
            start += len(run)
    return items


def _from_text(value: object, shape: shapes.Shape) -> object:
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    for leaf in leaves_of(shape):
        if isinstance(leaf, shapes.Integer) and isinstance(number := as_number(word), int):
            return number
        if isinstance(leaf, shapes.OneOf) and (choice := as_named(value, leaf.values)) in leaf.values:
            return choice
        # A form that fills its fields from the defaults turns an option's None into one of these.
        if leaf.takes(None) and word in ("none", "null") and type_of(shape) == "integer":
            return None
        if leaf.takes(True) and word in ("on", "true", "yes", "1", "off", "false", "no", "0", ""):
            return word in ("on", "true", "yes", "1")
    return value
