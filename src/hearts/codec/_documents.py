"""The kinds of document, and the format version that each carries."""

from __future__ import annotations

import reprlib
import typing
from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from hearts._base.arguments import wrong_type
from hearts._base.errors import ParseError
from hearts._base.words import quoted
from hearts._engine.sheet import scores_before
from hearts._match.rebuilding.field_checks import check_view
from hearts._match.saving import Save, restore, save
from hearts._match.score_sheet import ScoreSheet
from hearts._match.state import State
from hearts._match.view import View
from hearts._model.actions import Action
from hearts._model.values import HandResult
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.violation import Violation
from hearts.codec._objects import Fields, HouseRules, Tagged, shape_of
from hearts.codec._shapes import Json, Known, Misread, Schema, with_references
from hearts.events import Event

FORMAT = 1


def _same(value: object) -> object:
    return value


class Document(NamedTuple):
    """One kind of top-level JSON object: a header of "format" and "kind", and then the fields of its body."""

    #: The header's "kind".
    name: str
    #: The class, or union of classes, that users read and write.
    kind: Any
    #: The type whose fields are written. For a state that is a `Save`.
    body: object
    #: Makes the body from the user's value.
    pack: Callable[[Any], object] = _same
    #: Makes the user's value from the body, and checks it.
    unpack: Callable[[Any], object] = _same
    #: People and clients write these themselves, so "format" and "kind" may be left out.
    by_hand: bool = False

    def write(self, value: object) -> Schema:
        return {"format": FORMAT, "kind": self.name, **shape_of(self.body).write(self.pack(value))}

    def text(self, value: object) -> str:
        shape = typing.cast(Fields | Tagged, shape_of(self.body))
        return shape.text(self.pack(value), "", [f'"format": {FORMAT}', f'"kind": "{self.name}"'])

    def read(self, data: Json, known: Known) -> object:
        shape = shape_of(self.body)
        try:
            if not isinstance(data, dict):
                shape.refuse(data)
            self._check_header(data)
            body = shape.read({key: item for key, item in data.items() if key not in ("format", "kind")}, known)
        except Misread as error:
            raise ParseError(str(error)) from None
        return self.unpack(body)

    def _check_header(self, data: Schema) -> None:
        version = typing.cast(int, shape_of(int).read_at("format", data.get("format", 1), {}))
        if version > FORMAT:
            raise Misread(f"Version {version} is newer than this release reads. Upgrade hearts-rules.", "format")
        if version < 1:
            raise Misread(f"There is no version {version}.", "format")
        name = str(shape_of(str).read_at("kind", data.get("kind", self.name), {}))
        if name != self.name:
            raise Misread(f"Expected {self.name!r}, but this document is {quoted(name)}.", "kind")
        for key in () if self.by_hand else ("format", "kind"):
            if key not in data:
                raise Misread(f"The field {key!r} is missing.")

    def bodies(self, definitions: Schema) -> dict[type, Schema]:
        """The schema for each class that the document can hold."""
        shape = shape_of(self.body)
        header = {"format": {"type": "integer", "const": FORMAT}, "kind": {"type": "string", "const": self.name}}
        by_kind = shape.by_kind if isinstance(shape, Tagged) else {self.kind: typing.cast(Fields, shape)}
        bodies = {}
        for kind, fields in by_kind.items():
            body = fields.body(definitions)
            body["properties"] = header | body["properties"]
            body["required"] = [*([] if self.by_hand else header), *body["required"]]
            bodies[kind] = {"title": fields.kind.__name__, **body}
        return bodies

    def schema(self, *, inline: bool) -> Schema:
        definitions: Schema = {}
        bodies = list(self.bodies(definitions).values())
        whole = {**({"oneOf": bodies} if len(bodies) > 1 else bodies[0]), "title": self.name.capitalize()}

        def inlined(schema: Schema) -> Schema:
            return dict(with_references(schema, lambda name: inlined(definitions[name])))

        if inline:
            return inlined(whole)
        return {"$schema": "https://json-schema.org/draft/2020-12/schema", **whole, "$defs": definitions}


@attrs.frozen
class SavedSheet:
    """A score sheet: its rules, its first dealer, the totals that it starts from and each hand's result."""

    rules: Ruleset
    dealer: int
    scores: tuple[int, ...]
    results: tuple[HandResult, ...]


def _save_sheet(sheet: ScoreSheet) -> SavedSheet:
    if not sheet.results:
        return SavedSheet(sheet.ruleset, sheet.dealer, sheet.scores, ())
    first = sheet.results[0]
    return SavedSheet(sheet.ruleset, first.dealer, scores_before(first), sheet.results)


def _restore_sheet(saved: SavedSheet) -> ScoreSheet:
    return ScoreSheet(saved.rules, saved.results, dealer=saved.dealer, scores=saved.scores)


_DOCUMENTS = (
    Document("state", State, Save, save, restore),
    Document("view", View, View, unpack=check_view),
    Document("sheet", ScoreSheet, SavedSheet, _save_sheet, _restore_sheet),
    Document("ruleset", Ruleset, HouseRules, HouseRules, lambda body: body.rules, by_hand=True),
    Document("action", Action, Action, by_hand=True),
    Document("event", Event, Event),
    Document("violation", Violation, Violation),
)
_KINDS = "State, View, ScoreSheet, Ruleset, Action, Event or Violation"


def document_for(value: object) -> Document:
    found = next((document for document in _DOCUMENTS if isinstance(value, document.kind)), None)
    return found or wrong_type("value", f"a {_KINDS}", value)


def document_of_kind(kind: object) -> Document:
    for document in _DOCUMENTS:
        if kind == document.kind or kind in typing.get_args(document.kind):
            return document
    raise TypeError(f"kind must be one of the types {_KINDS}, not {reprlib.repr(kind)}")
