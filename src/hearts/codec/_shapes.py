"""`Shape`, which writes, reads and describes one type as JSON, and the shapes of numbers, cards, lists and unions."""

from __future__ import annotations

import abc
import numbers
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NoReturn, TypeAlias

from hearts._base.arguments import MAX_SAFE_INTEGER
from hearts._base.errors import HeartsError
from hearts._base.words import as_named, as_number, listed, quoted, suggestion
from hearts._model.card_text import TEXTS
from hearts._model.cards import Card, distinct_cards, ordered_cards
from hearts.codec._layout import STEP, braced, bracketed, lay_out
from hearts.protocols import Rule

Json: TypeAlias = Any
Schema: TypeAlias = dict[str, Json]
#: The rule classes that a document may name.
Known: TypeAlias = Mapping[str, type[Rule]]


class Misread(Exception):
    """Data that does not fit. Each level that it passes through adds its key to `path`."""

    def __init__(self, reason: str, *path: str | int) -> None:
        super().__init__(reason)
        self.path = list(path)

    def __str__(self) -> str:
        where = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in reversed(self.path))
        return f"{where.removeprefix('.')}: {self.args[0]}" if where else str(self.args[0])


class Shape(abc.ABC):
    """How one Python type is written as JSON, read back, and described in JSON Schema.

    The three are kept together so that they cannot disagree. A container's shape holds the shapes of its items.
    """

    #: What an error says was expected.
    expected: str
    #: The types of JSON data that it reads.
    reads: tuple[type, ...]

    @abc.abstractmethod
    def write(self, value: Any) -> Json:
        """`value` as plain dicts and lists."""

    @abc.abstractmethod
    def parse(self, data: Json, known: Known) -> object:
        """The value that `data` stands for. `read` has checked that it is of one of the types in `reads`."""

    @abc.abstractmethod
    def schema(self, definitions: Schema) -> Schema:
        """The schema of what `write` gives. Any named schema that it refers to is added to `definitions`."""

    def text(self, value: Any, indent: str) -> str:
        """What `write` gives, as indented text. For speed, the commonest shapes write their text directly."""
        return lay_out(self.write(value), indent)

    def takes(self, data: object) -> bool:
        return isinstance(data, self.reads) and (not isinstance(data, bool) or bool in self.reads)

    def read(self, data: object, known: Known) -> object:
        if not self.takes(data):
            self.refuse(data)
        return self.parse(data, known)

    def read_at(self, key: str | int, data: object, known: Known) -> object:
        """Like `read`, for the item at `key` of a container. An error gets `key` added to its path."""
        try:
            return self.read(data, known)
        except Misread as error:
            error.path.append(key)
            raise

    def refuse(self, data: object) -> NoReturn:
        if isinstance(data, str):
            found = f"the text {quoted(data)}"
        elif data is None or isinstance(data, bool):
            found = {None: "null", True: "true", False: "false"}[data]
        else:
            names = {dict: "an object", list: "a list", int: "a number", float: "a fraction"}
            found = names.get(type(data), f"a Python {type(data).__name__}")
        raise Misread(f"Expected {self.expected}, but found {found}.")


def built(make: Callable[..., object], *arguments: object, **keywords: object) -> object:
    """Call a constructor that checks its arguments, and turn its complaint into a `Misread`."""
    try:
        return make(*arguments, **keywords)
    except (ValueError, TypeError) as error:
        raise Misread(str(error)) from error


def reference(definitions: Schema, name: str, make: Callable[[], Schema]) -> Schema:
    """A reference to the definition called `name`, which is made and added if it is not there yet."""
    if name not in definitions:
        definitions[name] = {"title": name, **make()}
    return {"$ref": f"#/$defs/{name}"}


def with_references(schema: Json, replace: Callable[[str], Schema]) -> Json:
    """A copy of `schema` in which each reference is what `replace` gives for the name of its definition."""
    if isinstance(schema, list):
        return [with_references(item, replace) for item in schema]
    if not isinstance(schema, dict):
        return schema
    rest = {key: with_references(item, replace) for key, item in schema.items() if key != "$ref"}
    return replace(schema["$ref"].removeprefix("#/$defs/")) | rest if "$ref" in schema else rest


class Plain(Shape):
    """A boolean, a string or None, which JSON holds as it is."""

    def __init__(self, kind: type, json_type: str, expected: str) -> None:
        self.reads, self.json_type, self.expected = (kind,), json_type, expected

    def write(self, value: Any) -> Json:
        if not isinstance(value, self.reads):
            raise TypeError(f"expected {self.expected} to write, not {type(value).__name__}")
        return value

    def parse(self, data: Json, known: Known) -> object:
        return data

    def schema(self, definitions: Schema) -> Schema:
        return {"type": self.json_type}


class Integer(Shape):
    """A whole number that JavaScript can hold exactly."""

    expected, reads = "a whole number", (int, float, numbers.Integral)

    def write(self, value: int) -> Json:
        if abs(value) > MAX_SAFE_INTEGER:
            raise HeartsError("A number is too large for JSON that JavaScript can read.")
        return int(value)

    def text(self, value: int, indent: str) -> str:
        return str(value if type(value) is int and abs(value) <= MAX_SAFE_INTEGER else self.write(value))

    def parse(self, data: Json, known: Known) -> object:
        if data > MAX_SAFE_INTEGER or data < -MAX_SAFE_INTEGER:
            raise Misread("The number is too large.")
        if isinstance(data, float) and not data.is_integer():
            self.refuse(data)
        return int(data)

    def schema(self, definitions: Schema) -> Schema:
        return {"type": "integer"}


class OneOf(Shape):
    """A `Literal` or an enum."""

    reads = (str,)

    def __init__(self, values: Mapping[str, object]) -> None:
        self.values = values
        self.words = {value: word for word, value in values.items()}
        self.expected = listed(map(repr, values), "or")

    def write(self, value: object) -> Json:
        return self.words[value]

    def read(self, data: object, known: Known) -> object:
        return super().read(as_named(data, self.values) if isinstance(data, str) else data, known)

    def parse(self, data: Json, known: Known) -> object:
        if data not in self.values:
            raise Misread(f"{quoted(data)} is not a choice here. {suggestion(data, self.values)}")
        return self.values[data]

    def schema(self, definitions: Schema) -> Schema:
        return {"type": "string", "enum": list(self.values)}


class OneCard(Shape):
    expected, reads = "a card, such as 'QS'", (str,)

    def write(self, value: Card) -> Json:
        return TEXTS[value.index]

    def parse(self, data: Json, known: Known) -> object:
        return built(Card.parse, data)

    def schema(self, definitions: Schema) -> Schema:
        return reference(definitions, "Card", lambda: {"type": "string", "enum": list(TEXTS)})


class ManyCards(Shape):
    """Written as a list. Card text is read too, for files that people edit."""

    expected, reads = "a list of cards", (list, tuple, str)

    def __init__(self, *, ordered: bool) -> None:
        self.make = ordered_cards if ordered else distinct_cards

    def write(self, value: Iterable[Card]) -> Json:
        return [TEXTS[card.index] for card in value]

    def text(self, value: Collection[Card], indent: str) -> str:
        return '["' + '", "'.join(self.write(value)) + '"]' if value else "[]"

    def parse(self, data: Json, known: Known) -> object:
        for number, item in enumerate([] if isinstance(data, str) else data):
            if not isinstance(item, str):
                OneCard().read_at(number, item, known)
        return built(self.make, data)

    def schema(self, definitions: Schema) -> Schema:
        return {"type": "array", "items": OneCard().schema(definitions), "uniqueItems": True}


class Many(Shape):
    """A tuple of any length, as a list."""

    expected, reads = "a list", (list, tuple)

    def __init__(self, item: Shape) -> None:
        self.item = item

    def write(self, value: Iterable[object]) -> Json:
        return list(map(self.item.write, value))

    def text(self, value: Iterable[object], indent: str) -> str:
        inner = indent + STEP
        return bracketed([self.item.text(item, inner) for item in value], indent)

    def parse(self, data: Json, known: Known) -> object:
        return tuple([self.item.read_at(number, item, known) for number, item in enumerate(data)])

    def schema(self, definitions: Schema) -> Schema:
        return {"type": "array", "items": self.item.schema(definitions)}


class Keyed(Shape):
    """A mapping. JSON's keys are text, so a seat is written in digits."""

    expected, reads = "an object", (dict,)

    def __init__(self, key: Shape, value: Shape) -> None:
        self.key, self.value = key, value

    def write(self, value: Mapping[object, object]) -> Json:
        return {str(self.key.write(key)): self.value.write(item) for key, item in value.items()}

    def text(self, value: Mapping[object, object], indent: str) -> str:
        inner = indent + STEP
        # Many keys may share one object, as refused cards share a reason, so each is written only once.
        distinct = {id(item): item for _, item in value.items()}
        texts = {identity: self.value.text(item, inner) for identity, item in distinct.items()}
        parts = [f"{lay_out(str(self.key.write(key)), '')}: {texts[id(item)]}" for key, item in value.items()]
        return braced(parts, indent)

    def parse(self, data: Json, known: Known) -> object:
        found = {}
        for text, item in data.items():
            if isinstance(self.key, Integer) and isinstance(text, str) and re.fullmatch("-?[0-9]{1,16}", text):
                key = self.key.read(int(text), known)
            else:
                key = self.key.read(text, known)
            if key in found:
                raise Misread(f"The key {quoted(str(key))} is given twice.")
            found[key] = self.value.read_at(quoted(str(key))[1:-1], item, known)
        return found

    def schema(self, definitions: Schema) -> Schema:
        digits = {"type": "string", "pattern": "^-?[0-9]+$"}
        keys = digits if isinstance(self.key, Integer) else self.key.schema(definitions)
        return {"type": "object", "propertyNames": keys, "additionalProperties": self.value.schema(definitions)}


class Either(Shape):
    """A union, each member given with the Python type of its values."""

    def __init__(self, members: list[tuple[type, Shape]]) -> None:
        self.members = members
        self.reads = tuple(kind for _, shape in members for kind in shape.reads)
        self.expected = listed((shape.expected for _, shape in members), "or")
        texts = [shape for _, shape in members if shape.takes("")]
        choices = [shape for shape in texts if isinstance(shape, OneOf)]
        #: The words that text must be one of. Empty if other text has a meaning too.
        self.words = [word for shape in choices for word in shape.values] if choices == texts else []
        # Text is written as it is, whichever member allows it.
        self.by_type = dict(reversed(members)) | {str: Plain(str, "string", "text")}

    def write(self, value: object) -> Json:
        return self._member(value).write(value)

    def text(self, value: object, indent: str) -> str:
        return self._member(value).text(value, indent)

    def _member(self, value: object) -> Shape:
        return self.by_type.get(type(value)) or next(shape for kind, shape in self.members if isinstance(value, kind))

    def read(self, data: object, known: Known) -> object:
        if isinstance(data, str) and self.words:
            data = as_named(data, self.words)
            if data not in self.words and self.takes(0):
                data = as_number(data)
        return super().read(data, known)

    def parse(self, data: Json, known: Known) -> object:
        failures = []
        for _, shape in self.members:
            if shape.takes(data):
                try:
                    return shape.parse(data, known)
                except Misread as error:
                    failures.append(error)
        raise failures[0]

    def schema(self, definitions: Schema) -> Schema:
        return {"anyOf": [shape.schema(definitions) for _, shape in self.members]}
