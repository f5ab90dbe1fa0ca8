"""Each rule module and its options, as data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, final

import attrs

from hearts._rulesets.describing import SECTIONS, section_of
from hearts._rulesets.table_building import REQUIRED
from hearts.catalogue._wording import Wording
from hearts.codec import _shapes as shapes
from hearts.codec._objects import fields_of_rule
from hearts.codec._registry import rule_classes
from hearts.messages import Narrator
from hearts.protocols import PassSchedule, Rule
from hearts.protocols._base import label_of, paragraphs_of, place_of, summary_of
from hearts.protocols._options import bounds, checked_option


@final
@attrs.frozen
class Caption:
    """What a form shows for a preset, or for one choice of an option."""

    name: str
    """The choice as it is written in an answer, or the preset's key in :data:`presets.ALL <hearts.presets.ALL>`."""
    label: str
    """A title."""
    help: str
    """A line of help. It is empty if an outside rule gives none."""


@final
@attrs.frozen(kw_only=True)
class Option:
    """One option of a module."""

    name: str
    """Its keyword, in Python and in JSON."""
    type: Literal["boolean", "integer", "choice", "text", "card", "cards", "list"]
    """What kind of field it needs. A ``list`` holds several values in order."""
    help: str
    """What it does."""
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
    label: str
    """A title for its field."""
    captions: tuple[Caption, ...]
    """A title and a line of help for each of :attr:`choices`."""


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


def entries(*, extra_rules: Iterable[type[Rule]] = (), narrator: Narrator | None = None) -> tuple[Entry, ...]:
    """The built-in modules and `extra_rules`, in the order of a hand: deal, pass, play, score, end.

    With a `narrator`, every title and sentence is in its language. Names and choices stay as they are.
    """
    kinds = sorted(
        rule_classes(extra_rules).values(),
        key=lambda kind: (
            SECTIONS.index(section_of(kind)),
            place_of(kind) not in (*REQUIRED, PassSchedule.place),
            kind.priority,
            kind.__name__,
        ),
    )
    wording = Wording(narrator, kinds)
    return tuple(
        Entry(
            name=kind.__name__,
            label=wording.label(label_of(kind)),
            summary=wording.sentence(summary_of(kind)),
            rulings=tuple(map(wording.sentence, paragraphs_of(kind)[1:])),
            section=wording.sentence(section_of(kind)),
            options=options_of(kind, wording),
            replaces=tuple(
                other.__name__ for other in kinds if other is not kind and place_of(other) == place_of(kind)
            ),
            required=place_of(kind) in REQUIRED,
            one_per=kind.one_per or None,
        )
        for kind in kinds
    )


def leaves_of(shape: shapes.Shape) -> list[shapes.Shape]:
    """The single values that `shape` is made of, through any unions and lists."""
    if isinstance(shape, shapes.Either):
        return [leaf for _, member in shape.members for leaf in leaves_of(member)]
    return leaves_of(shape.item) if isinstance(shape, shapes.Many) else [shape]


def type_of(shape: shapes.Shape) -> Literal["boolean", "integer", "choice", "text", "card", "cards", "list"]:
    """The kind of field that a form needs for `shape`."""
    match shape:
        case shapes.Either():
            types = {type_of(member) for _, member in shape.members if not member.takes(None)}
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


def options_of(kind: type[Rule], wording: Wording) -> tuple[Option, ...]:
    options = []
    layout = fields_of_rule(kind)
    for name, field in layout.fields.items():
        shape, leaves = layout.shapes[name], leaves_of(layout.shapes[name])
        numeric = any(isinstance(leaf, shapes.Integer) for leaf in leaves)
        minimum, maximum = bounds(field.metadata) if numeric else (None, None)
        choices = tuple(word for leaf in leaves if isinstance(leaf, shapes.OneOf) for word in leaf.values)
        options.append(
            Option(
                name=name,
                type=type_of(shape),
                help=wording.sentence(field.metadata.get("help", "")),
                required=name in layout.required,
                default=None if name in layout.required else _default(kind, name, shape),
                choices=choices,
                minimum=minimum,
                maximum=maximum,
                label=wording.label(field.metadata.get("label") or _in_words(name)),
                captions=tuple(_caption(choice, field.metadata.get("choices", {}), wording) for choice in choices),
            )
        )
    return tuple(options)


def _default(kind: type[Rule], name: str, shape: shapes.Shape) -> object:
    default = fields_of_rule(kind).fields[name].default
    if hasattr(default, "factory"):
        if default.takes_self:
            return None
        default = default.factory()
    return shape.write(checked_option(kind, name, default, []))


def _in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _caption(choice: str, given: Mapping[str, tuple[str, str]], wording: Wording) -> Caption:
    label, line = given.get(choice, (_in_words(choice), ""))
    return Caption(choice, wording.label(label), wording.sentence(line))
