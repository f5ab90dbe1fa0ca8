"""Every rule module and its options, as data for a lobby's house-rules form.

>>> from hearts import catalogue, presets
>>> kitty = next(entry for entry in catalogue.entries() if entry.name == "Kitty")
>>> [(option.name, option.type, option.default) for option in kitty.options]
[('size', 'integer', 4), ('goes_to', 'choice', 'first_penalty')]
>>> answers = [*catalogue.answers(presets.STANDARD), {"rule": "Kitty", "size": "8"}]
>>> catalogue.build(answers).table.hand_size
11
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, cast, final

import attrs

from hearts import codec
from hearts._base.arguments import instance
from hearts._base.errors import InvalidRules
from hearts._base.words import as_named, as_number
from hearts._rulesets.describing import SECTIONS, section_of
from hearts._rulesets.laying import REQUIRED
from hearts._rulesets.ruleset import Ruleset
from hearts.codec import _shapes as shapes
from hearts.codec._objects import fields_of_rule, shape_of
from hearts.codec._registry import rule_classes
from hearts.protocols import PassSchedule, Rule
from hearts.protocols._base import label_of, paragraphs_of, place_of, summary_of
from hearts.protocols._options import bounds, settled_option

__all__ = ["Entry", "Option", "answers", "build", "entries"]

_WORDS_IN_A_CHOICE = 4


@final
@attrs.frozen(kw_only=True)
class Option:
    """One option of a module."""

    name: str
    """Its keyword, in Python and in JSON."""
    type: Literal["boolean", "integer", "choice", "text", "card", "cards", "list"]
    """What kind of field it needs. A ``list`` holds several values in order."""
    help: str
    """What it does, in English."""
    required: bool
    """Whether it has to be given."""
    default: Any = attrs.field(hash=False)
    """Its default as JSON data, or ``None`` if it is required."""
    choices: tuple[str, ...]
    """The words that it, or each item of its list, may be."""
    minimum: int | None
    """The least number that it, or each item of its list, may be. ``None`` if it takes no numbers."""
    maximum: int | None
    """The greatest such number."""


@final
@attrs.frozen(kw_only=True)
class Entry:
    """One rule module. :func:`attrs.asdict` turns it into JSON data."""

    name: str
    """Its class's name."""
    label: str
    """A title for a form."""
    summary: str
    """What it does, in a sentence."""
    rulings: tuple[str, ...]
    """How it settles each corner: the rest of its docstring, by paragraph."""
    section: str
    """The heading that it comes under in :meth:`Ruleset.describe <hearts.Ruleset.describe>`."""
    options: tuple[Option, ...]
    """Its options, in positional order."""
    replaces: tuple[str, ...]
    """The other modules that share its place, so that a ruleset holds at most one of them."""
    required: bool
    """Whether a ruleset must hold this module or one that it replaces."""
    one_per: str | None
    """An option, if a ruleset may hold this module once for each of that option's values."""


def entries(*, extra_rules: Iterable[type[Rule]] = ()) -> tuple[Entry, ...]:
    """The built-in modules and `extra_rules`, in the order of a hand: deal, pass, play, score, end."""
    kinds = sorted(
        rule_classes(extra_rules).values(),
        key=lambda kind: (
            SECTIONS.index(section_of(kind)),
            place_of(kind) not in (*REQUIRED, PassSchedule.place),
            kind.priority,
            kind.__name__,
        ),
    )
    return tuple(
        Entry(
            name=kind.__name__,
            label=label_of(kind),
            summary=summary_of(kind),
            rulings=tuple(paragraphs_of(kind)[1:]),
            section=section_of(kind),
            options=_options(kind),
            replaces=tuple(
                other.__name__ for other in kinds if other is not kind and place_of(other) == place_of(kind)
            ),
            required=place_of(kind) in REQUIRED,
            one_per=kind.one_per or None,
        )
        for kind in kinds
    )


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
    """
    known = rule_classes(extra_rules)
    if not isinstance(answers, list | tuple):
        raise InvalidRules(f"The answers must be a list, not {type(answers).__name__}.")
    typed = [_typed(answer, known) for answer in answers]
    modules = []
    problems: list[str] = []
    for answer in typed:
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


def _leaves(shape: shapes.Shape) -> list[shapes.Shape]:
    if isinstance(shape, shapes.Either):
        return [leaf for _, member in shape.members for leaf in _leaves(member)]
    return _leaves(shape.item) if isinstance(shape, shapes.Many) else [shape]


def _type(shape: shapes.Shape) -> Literal["boolean", "integer", "choice", "text", "card", "cards", "list"]:
    match shape:
        case shapes.Either():
            types = {_type(member) for _, member in shape.members if not member.takes(None)}
            return types.pop() if len(types) == 1 else "text"
        case shapes.Many():
            return "list"
        case shapes.Integer():
            return "integer"
        case shapes.OneOf():
            return "choice"
        case shapes.OneCard():
            return "card"
        case shapes.ManyCards():
            return "cards"
    return "boolean" if shape.takes(True) else "text"


def _options(kind: type[Rule]) -> tuple[Option, ...]:
    options = []
    layout = fields_of_rule(kind)
    for name, field in layout.fields.items():
        shape, leaves = layout.shapes[name], _leaves(layout.shapes[name])
        numeric = any(isinstance(leaf, shapes.Integer) for leaf in leaves)
        minimum, maximum = bounds(field.metadata) if numeric else (None, None)
        options.append(
            Option(
                name=name,
                type=_type(shape),
                help=field.metadata.get("help", ""),
                required=name in layout.required,
                default=None if name in layout.required else _default(kind, name, shape),
                choices=tuple(word for leaf in leaves if isinstance(leaf, shapes.OneOf) for word in leaf.values),
                minimum=minimum,
                maximum=maximum,
            )
        )
    return tuple(options)


def _default(kind: type[Rule], name: str, shape: shapes.Shape) -> object:
    default = fields_of_rule(kind).fields[name].default
    if hasattr(default, "factory"):
        if default.takes_self:
            return None
        default = default.factory()
    return shape.write(settled_option(kind, name, default, []))


def _typed(answer: Mapping[str, Any], known: shapes.Known) -> object:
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
        if not (key in options and value == "" and _type(options[key]) in ("integer", "choice"))
    }


def _from_form(value: object, shape: shapes.Shape) -> object:
    kind = _type(shape)
    if kind == "list" and isinstance(value, str | list | tuple):
        items = _items(value, shape) if isinstance(value, str) else value
        return [_from_text(item, shape) for item in items]
    return _from_text(value, shape) if kind in ("boolean", "integer", "choice", "text") else value


def _items(text: str, shape: shapes.Shape) -> list[str]:
    """Commas, semicolons and spaces all part a list, except for the spaces within a choice."""
    choices = [word for leaf in _leaves(shape) if isinstance(leaf, shapes.OneOf) for word in leaf.values]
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
    for leaf in _leaves(shape):
        if isinstance(leaf, shapes.Integer) and isinstance(number := as_number(word), int):
            return number
        if isinstance(leaf, shapes.OneOf) and (choice := as_named(value, leaf.values)) in leaf.values:
            return choice
        if leaf.takes(True) and word in ("on", "true", "yes", "1", "off", "false", "no", "0", ""):
            return word in ("on", "true", "yes", "1")
    return value
