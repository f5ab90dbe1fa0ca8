"""The shapes of attrs classes: views, actions, events and rule modules. `shape_of` finds the shape for any type.

They are worked out from each class's fields, so a new rule module needs no code here.
"""

from __future__ import annotations

import enum
import functools
import json
import re
import types
import typing
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

import attrs

from hearts._base.errors import InvalidRules
from hearts._base.words import as_named, quoted, suggestion
from hearts._match.view import View
from hearts._model.actions import Action
from hearts._model.cards import Card, CardSet
from hearts._model.values import HandResult, Trick
from hearts._rulesets.ruleset import Ruleset, rulebook_of
from hearts.codec import _derived_fields
from hearts.codec import _shapes as shapes
from hearts.codec._layout import STEP, braced, lay_out
from hearts.codec._registry import BUILT_IN
from hearts.codec._shapes import Json, Known, Misread, Schema, Shape
from hearts.events import Event
from hearts.protocols import Rule
from hearts.protocols._base import summary_of
from hearts.protocols._options import bounds, field_types, members


@attrs.frozen
class HouseRules:
    """The rules of a table."""

    # A document must be an object, to carry its header, so this wraps the list of modules.
    rules: Ruleset


def _without_markup(docstring: str) -> str:
    """Sphinx's roles, such as :class:`~hearts.Choice`, as the bare names that they show."""
    text = re.sub(r":[\w:]+:`(?:~[\w.]*\.)?([^`<]*?)(?: <[^`]*>)?`", r"\1", docstring)
    return text.replace("``", "`")


def _default(default: Any, owner: object) -> object:
    if not hasattr(default, "factory"):
        return default
    return default.factory(owner) if default.takes_self else default.factory()


def _with_shapes(fields: _derived_fields.DerivedFields) -> dict[str, tuple[Shape, Callable[[Any], object]]]:
    return {name: (shape_of(hint), get) for name, (hint, get) in fields.items()}


class Fields(Shape):
    """An attrs class. `tag` is a key and value that come first, and say which class it is."""

    expected, reads = "an object", (dict,)

    def __init__(self, kind: type, tag: Mapping[str, str] = types.MappingProxyType({})) -> None:
        self.kind, self.tag = kind, dict(tag)
        self.tag_text = [f'"{key}": "{word}"' for key, word in tag.items()]
        self.fields = {field.name: field for field in attrs.fields(kind) if field.init}
        self.shapes = {name: shape_of(field_types(kind)[name]) for name in self.fields}
        self.required = [name for name, field in self.fields.items() if field.default is attrs.NOTHING]
        self.derived = _with_shapes(_derived_fields.ALWAYS.get(kind, {}))
        self.derived_in_variants = _with_shapes(_derived_fields.IN_VARIANT_VIEWS if kind is View else {})
        #: Fields that came after the first release, with their defaults. They are left out at those, so a document
        #: that does not use them still fits the first release's schemas.
        self.added = {name: field.default for name, field in self.fields.items() if field.metadata.get("omit_default")}
        #: People and clients write these, so an unknown field is a mistake. The rest may gain fields later.
        self.by_hand = issubclass(kind, Rule | Action | HouseRules)

    def entries(self, value: Any) -> Iterator[tuple[str, Shape, object]]:
        """The name, shape and value of each field that is to be written."""
        for name, shape in self.shapes.items():
            item = getattr(value, name)
            if name not in self.added or item != _default(self.added[name], value):
                yield name, shape, item
        is_variant = self.kind is View and rulebook_of(value.ruleset).is_variant
        for name, (shape, get) in (self.derived | self.derived_in_variants if is_variant else self.derived).items():
            yield name, shape, get(value)

    def write(self, value: object) -> Json:
        return self.tag | {name: shape.write(item) for name, shape, item in self.entries(value)}

    def text(self, value: object, indent: str, header: Iterable[str] = ()) -> str:
        inner = indent + STEP
        parts = [f'"{name}": {shape.text(item, inner)}' for name, shape, item in self.entries(value)]
        return braced([*header, *self.tag_text, *parts], indent)

    def parse(self, data: Json, known: Known) -> object:
        return shapes.built(self.kind, **self.arguments(data, known))

    def arguments(self, data: Json, known: Known) -> dict[str, object]:
        """The keyword arguments for the class that `data` gives."""
        arguments = {}
        noun = "option" if issubclass(self.kind, Rule) else "field"
        for name, item in data.items():
            if name in self.shapes:
                arguments[self.fields[name].alias] = self.shapes[name].read_at(name, item, known)
            elif derived := self.derived.get(name) or self.derived_in_variants.get(name):
                derived[0].read_at(name, item, known)
            elif name not in self.tag:
                text = name if isinstance(name, str) else type(name).__name__
                owner = f"{self.kind.__name__} has" if self.tag else "There is"
                # An unknown field is refused, because it would be lost when the value is written again.
                newer = "" if self.by_hand else " If a newer release wrote this, upgrade hearts-rules."
                raise Misread(f"{owner} no {noun} {quoted(text)}. {suggestion(text, self.shapes)}{newer}")
        for name in self.required:
            if name not in data:
                raise Misread(f"The {noun} {name!r} is missing.")
        return arguments

    def body(self, definitions: Schema) -> Schema:
        """The class's schema itself, where `schema` gives a reference to it."""
        properties: Schema = {key: {"type": "string", "const": word} for key, word in self.tag.items()}
        for name, shape in self.shapes.items():
            properties[name] = shape.schema(definitions)
            if issubclass(self.kind, Rule) and field_types(self.kind)[name] in (int, int | None):
                minimum, maximum = bounds(self.fields[name].metadata)
                # Strict validators want the bounds beside the type that they apply to.
                for alternative in properties[name].get("anyOf", [properties[name]]):
                    if alternative["type"] == "integer":
                        alternative.update(minimum=minimum, maximum=maximum)
        properties |= {name: shape.schema(definitions) for name, (shape, _) in self.derived.items()}
        # People write rules by hand and leave out defaults. Everything else is written in full.
        required = [*self.tag, *self.required] if issubclass(self.kind, Rule) else list(properties)
        required = [name for name in required if name not in self.added]
        properties |= {name: shape.schema(definitions) for name, (shape, _) in self.derived_in_variants.items()}
        return {
            "description": _without_markup(summary_of(self.kind)),
            "type": "object",
            "properties": properties,
            "required": required,
            **({"additionalProperties": False} if self.by_hand else {}),
        }

    def schema(self, definitions: Schema) -> Schema:
        return shapes.reference(definitions, self.kind.__name__, lambda: self.body(definitions))


class CachedFields(Fields):
    """A class whose values recur in view after view, as a finished trick does, so their text is cached."""

    def __init__(self, kind: type) -> None:
        super().__init__(kind)
        self._not_compared = [name for name, field in self.fields.items() if not field.eq]
        self._cached_text = functools.lru_cache(maxsize=256)(self._text)

    def text(self, value: object, indent: str, header: Iterable[str] = ()) -> str:
        # Equal values may differ in a field that is not compared, so those fields are part of the cache's key.
        return self._cached_text(value, indent, tuple(header), *[getattr(value, name) for name in self._not_compared])

    def _text(self, value: object, indent: str, header: Iterable[str], *_rest_of_key: object) -> str:
        return super().text(value, indent, header)


def _read_tag(data: Json, key: str, names: Collection[str], hint: str = "") -> str:
    """Which of `names` the object's `key` holds. That says which class it is."""
    if key not in data:
        raise Misread(f"The field {key!r} is missing.")
    name = as_named(str(shape_of(str).read_at(key, data[key], {})), names)
    if name not in names:
        raise Misread(f"There is no {key} {quoted(name)}. {suggestion(name, names)}{hint}")
    return name


class Tagged(Shape):
    """The actions or the events, told apart by a `type` such as "next_hand"."""

    expected, reads = "an object", (dict,)

    def __init__(self, name: str, kinds: Iterable[type]) -> None:
        self.name = name
        tags = {re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).lower(): kind for kind in kinds}
        self.by_tag = {tag: Fields(kind, {"type": tag}) for tag, kind in tags.items()}
        self.by_kind = {shape.kind: shape for shape in self.by_tag.values()}

    def write(self, value: object) -> Json:
        return self.by_kind[type(value)].write(value)

    def text(self, value: object, indent: str, header: Iterable[str] = ()) -> str:
        return self.by_kind[type(value)].text(value, indent, header)

    def parse(self, data: Json, known: Known) -> object:
        return self.by_tag[_read_tag(data, "type", self.by_tag)].parse(data, known)

    def schema(self, definitions: Schema) -> Schema:
        return shapes.reference(
            definitions, self.name, lambda: {"oneOf": [shape.schema(definitions) for shape in self.by_tag.values()]}
        )


@functools.cache
def fields_of_rule(kind: type[Rule]) -> Fields:
    return Fields(kind, {"rule": kind.__name__})


class OneRule(Shape):
    """A rule module: its options, after a `rule` that names its class."""

    expected, reads = 'a rule, such as {"rule": "Kitty"}', (dict,)

    def write(self, value: Rule) -> Json:
        data = fields_of_rule(type(value)).write(value)
        # The mark keeps an outside rule from being read as a built-in of the same name, today's or a later one.
        return data if type(value) in BUILT_IN.values() else {**data, "outside": True}

    def parse(self, data: Json, known: Known) -> object:
        advice = "A rule of your own loads through extra_rules."
        name = data.get("rule")
        if data.get("outside") is True and isinstance(name, str) and as_named(name, known) not in known:
            raise Misread(f"{quoted(name)} is a rule from outside the library. Give its class through extra_rules.")
        kind = known[_read_tag(data, "rule", known, f" {advice}")]
        if "outside" in data:
            data = dict(data)
            if shape_of(bool).read_at("outside", data.pop("outside"), known) and kind in BUILT_IN.values():
                raise Misread(f"This {kind.__name__} is not the built-in rule of that name. {advice}")
        return fields_of_rule(kind).parse(data, known)

    def schema(self, definitions: Schema) -> Schema:
        outside = {
            "title": "OutsideRule",
            "type": "object",
            "properties": {"rule": {"type": "string"}, "outside": {"type": "boolean", "const": True}},
            "required": ["rule", "outside"],
        }
        built_in = [fields_of_rule(kind).schema(definitions) for kind in BUILT_IN.values()]
        return shapes.reference(definitions, "Rule", lambda: {"oneOf": [*built_in, outside]})


class Rules(shapes.Many):
    """A ruleset, as the list of its modules."""

    def __init__(self) -> None:
        super().__init__(OneRule())

    def write(self, value: Iterable[object]) -> Json:
        return json.loads(self.text(value, STEP))

    def text(self, value: Iterable[object], indent: str) -> str:
        return _rules_text(id(value), typing.cast(Ruleset, value), indent)

    def parse(self, data: Json, known: Known) -> object:
        modules = []
        problems: list[str] = []
        for number, item in enumerate(data):
            try:
                modules.append(typing.cast(Rule, self.item.read_at(number, item, known)))
            except Misread as error:
                if not isinstance(error.__cause__, InvalidRules):
                    raise
                problems += error.__cause__.problems
        if problems:
            raise InvalidRules(problems)
        return Ruleset(*modules)


@functools.lru_cache(maxsize=64)
def _rules_text(identity: int, ruleset: Ruleset, indent: str) -> str:
    """Every view repeats its ruleset, so this is cached. It is text, so no caller can change the cached value.

    `identity` keeps apart rulesets that are equal but written differently, as with options of 1 and True.
    """
    return lay_out([OneRule().write(rule) for rule in ruleset], indent)


_SHAPES: Mapping[object, Callable[[], Shape]] = {
    bool: lambda: shapes.Plain(bool, "boolean", "true or false"),
    str: lambda: shapes.Plain(str, "string", "text"),
    types.NoneType: lambda: shapes.Plain(types.NoneType, "null", "null"),
    int: shapes.Integer,
    Card: shapes.OneCard,
    CardSet: lambda: shapes.ManyCards(ordered=False),
    tuple[Card, ...]: lambda: shapes.ManyCards(ordered=True),
    Trick: lambda: CachedFields(Trick),
    HandResult: lambda: CachedFields(HandResult),
    Rule: OneRule,
    Ruleset: Rules,
    Action: lambda: Tagged("Action", typing.get_args(Action)),
    Event: lambda: Tagged("Event", typing.get_args(Event)),
}


@functools.cache
def shape_of(hint: object) -> Shape:
    """The shape for a type annotation."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint in _SHAPES:
        return _SHAPES[hint]()
    if len(members(hint)) > 1:
        return shapes.Either([(_python_type(member), shape_of(member)) for member in members(hint)])
    if origin is typing.Literal:
        return shapes.OneOf({word: word for word in arguments})
    if origin is tuple:
        return shapes.Many(shape_of(arguments[0]))
    if origin is Mapping:
        return shapes.Keyed(shape_of(arguments[0]), shape_of(arguments[1]))
    if isinstance(hint, type) and issubclass(hint, enum.Enum):
        return shapes.OneOf({member.name.lower(): member for member in hint})
    return Fields(typing.cast(type, hint))


def _python_type(hint: object) -> type:
    origin = typing.get_origin(hint)
    return str if origin is typing.Literal else typing.cast(type, origin or hint)
