"""Lets `help()` show the docstring under each field of a class, which Python itself throws away.

`help()` looks a slot's docstring up in the class's `__slots__`, if that is a dict. The dict here reads the docstrings
from the source when one is first asked for, so they are written once and cost an import almost nothing.
"""

from __future__ import annotations

import ast
import functools
import inspect
import itertools
import sys

import attrs


def document_fields(*module_names: str) -> None:
    """Make `help()` show the fields' docstrings for every class that these public modules export."""
    for module_name in module_names:
        names = vars(sys.modules[module_name])
        for name in names["__all__"]:
            kind = names.get(name)
            if isinstance(kind, type) and vars(kind).get("__slots__"):
                kind.__slots__ = _SlotDocs(kind)  # type: ignore[attr-defined]


class _SlotDocs(dict[str, "str | None"]):
    """A class's `__slots__`, with the same names in the same order."""

    def __init__(self, kind: type) -> None:
        super().__init__(dict.fromkeys(vars(kind)["__slots__"]))
        self._kind = kind

    def __getitem__(self, name: str) -> str | None:
        return _docstrings(self._kind).get(name)


@functools.cache
def _docstrings(kind: type) -> dict[str, str]:
    # A rule's option has its help in its metadata.
    found = {field.name: field.metadata.get("help", "") for field in (attrs.fields(kind) if attrs.has(kind) else ())}
    try:
        body = ast.parse(inspect.getsource(kind)).body[0].body  # type: ignore[attr-defined]
    except OSError:
        # A frozen application has no source.
        return found
    for statement, following in itertools.pairwise([*body, None]):
        match statement, following:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                found[name] = inspect.cleandoc(text)
            # attrs turns a cached property into a slot.
            case ast.FunctionDef(name=name) as function, _:
                found[name] = ast.get_docstring(function) or ""
    return found
