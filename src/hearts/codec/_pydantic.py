"""Adapts the codec to pydantic 2.4 or later. This is imported only when pydantic asks about one of our classes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pydantic_core import PydanticCustomError, PydanticSerializationUnexpectedValue, core_schema

from hearts._base.errors import HeartsError
from hearts._rulesets.violation import Violation
from hearts.codec._documents import document_of_kind
from hearts.codec._registry import rule_classes
from hearts.codec._shapes import Schema, with_references


def core_schema_of(kind: type) -> core_schema.CoreSchema:
    """How pydantic validates and writes `kind`: JSON goes through the codec, and a Python value is left as it is."""
    document = document_of_kind(kind)

    def read(data: object, info: core_schema.ValidationInfo) -> object:
        extra_rules = info.context.get("extra_rules", ()) if isinstance(info.context, Mapping) else ()
        try:
            # Each member of a union reads the whole document, so that all of their errors give the real cause.
            value = data if isinstance(data, document.kind) else document.read(data, rule_classes(extra_rules))
        except HeartsError as error:
            raise _error(str(error)) from None
        if not isinstance(value, kind):
            raise _error(f"Expected a {kind.__name__}, but found a {type(value).__name__}.")
        return value

    def write(value: object) -> Schema:
        if not isinstance(value, document.kind):
            raise PydanticSerializationUnexpectedValue(f"Expected a {kind.__name__}, not {type(value).__name__}")
        return document.write(value)

    def labelled(data: object, validate: core_schema.ValidatorFunctionWrapHandler) -> object:
        return validate(data)

    # An error in a union has this name in its location, which would otherwise spell out the schema below.
    labelled.__name__ = kind.__name__
    from_data = core_schema.with_info_plain_validator_function(read)
    # A dict is read only in lax mode, so `Action | dict` keeps a dict as it is.
    strictly = core_schema.json_or_python_schema(from_data, core_schema.is_instance_schema(kind))
    return core_schema.no_info_wrap_validator_function(
        labelled,
        core_schema.lax_or_strict_schema(from_data, strictly),
        ref=f"hearts.{_name_of(kind)}",
        serialization=core_schema.plain_serializer_function_ser_schema(write, when_used="json"),
    )


def _name_of(kind: type) -> str:
    """A violation within a view has no "format" or "kind", so the two need different names."""
    return "ViolationDocument" if kind is Violation else kind.__name__


def _error(reason: str) -> PydanticCustomError:
    return PydanticCustomError("hearts", "{reason}", {"reason": reason})


def json_schema_of(kind: type, handler: Any) -> Schema:
    """The class's schema. Its parts join the definitions of the document that pydantic is making."""
    definitions: Schema = {}
    body = document_of_kind(kind).bodies(definitions)[kind]

    def refer(name: str) -> Schema:
        # Pydantic gives a definition to any inner schema that has a `ref`, and names it without a clash.
        reference = handler(core_schema.list_schema(core_schema.any_schema(ref=f"hearts.{name}")))["items"]
        if not (definition := handler.resolve_ref_schema(reference)):
            definition.update(with_references(definitions[name], refer))
        return dict(reference)

    return dict(with_references(body, refer), title=_name_of(kind))
