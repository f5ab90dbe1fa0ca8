"""Pins every public name and signature. A line of public_api.txt may be added, but never changed or removed.

A signature that gains an argument gets a second line. To add the new lines: python -m tests.test_public_api
"""

import enum
import importlib
import inspect
import pathlib
import re
import types

import pytest

import hearts

PINS = pathlib.Path(__file__).parent / "public_api.txt"
NAMES = [
    "",
    ".bots",
    ".catalogue",
    ".codec",
    ".encoding",
    ".events",
    ".messages",
    ".notation",
    ".presets",
    ".protocols",
    ".rules",
    ".search",
    ".analysis",
    ".svg",
    ".testing",
]
MODULES = [importlib.import_module(f"hearts{name}") for name in NAMES]
#: Only the library makes these, so their constructors are no part of the API.
BUILT_BY_THE_LIBRARY = {
    *["State", "View", "Trick", "HandResult", "PassRequest", "Position", "Odds", "Entry", "Option"],
    *["Table", "HandInfo", "Turn", "Tally", "Scorer", "Standing", "CheckFailed", "ByCard", "Caption", "Problem"],
}


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("hearts")]
    names = {name for base in ours for name in (*vars(base), *vars(base).get("__annotations__", ()))}
    return sorted(name for name in names if not name.startswith("_"))


def public():
    """Each public name, with its value or None for a plain attribute."""
    for module in MODULES:
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}", value
            if inspect.isclass(value):
                yield from ((f"{module.__name__}.{name}.{each}", getattr(value, each, None)) for each in members(value))


def show(default):
    return "STANDARD" if default is hearts.presets.STANDARD else repr(default)


def signature(value):
    if inspect.isclass(value) and (value.__name__ in BUILT_BY_THE_LIBRARY or inspect.isabstract(value)):
        return ""
    if inspect.isclass(value) and issubclass(value, enum.Enum | BaseException):
        return ""
    if isinstance(value, enum.Enum):
        return f" = {value.value!r}"
    if not (inspect.isclass(value) or inspect.isfunction(value)):
        return ""
    parts = []
    for each in inspect.signature(value).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
            parts.append("*")
        star = "*" if each.kind is each.VAR_POSITIONAL else ""
        parts.append(star + each.name + ("" if each.default is each.empty else f"={show(each.default)}"))
    return f"({', '.join(parts)})"


def listing():
    return [name + signature(value) for name, value in public()]


def pinned():
    lines = PINS.read_text().splitlines()
    if hearts.COMPILED:
        # Compiled methods do not show their signatures.
        return [line.partition("(")[0] if line.startswith("hearts.State.") else line for line in lines]
    return lines


def keeps(new, old):
    """Whether `new` is `old`, or `old` with more arguments at the end that all have defaults."""
    if not (old.endswith(")") and new.startswith(old[:-1])):
        return new == old
    more = new[len(old) - 1 : -1]
    return bool(re.fullmatch(r"(, \*|, \w+=[^,]*)*", f", {more}" if more and old.endswith("()") else more))


def test_every_name_and_signature_is_pinned():
    assert set(listing()) - set(pinned()) == set()


def test_every_call_that_was_ever_pinned_still_works():
    now = {line.partition("(")[0]: line for line in listing()}
    assert [line for line in pinned() if not keeps(now.get(line.partition("(")[0], ""), line)] == []


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ("f(a, b=1, c=2)", True),
        ("f(a, b=1, *, c=())", True),
        ("f(a, b=1, *, c)", False),
        ("f(a, b=10)", False),
        ("f(a)", False),
    ],
)
def test_a_signature_may_only_gain_optional_arguments(new, is_kept):
    assert keeps(new, "f(a, b=1)") is is_kept


@pytest.mark.skipif(hearts.COMPILED, reason="compiled classes lose their docstrings")
def test_every_class_function_and_property_has_a_docstring():
    kinds = (inspect.isclass, inspect.isfunction, inspect.ismodule, lambda value: isinstance(value, property))
    # On Python 3.10 an alias such as Callable[...] passes for a class.
    named = [(name, value) for name, value in public() if not isinstance(value, types.GenericAlias)]
    assert [name for name, value in named if any(kind(value) for kind in kinds) and not inspect.getdoc(value)] == []


def test_only_raw_json_is_any():
    loose = {
        name
        for name, value in public()
        if "Any'" in repr(getattr(value, "__annotations__", "")).replace("Any]", "Any'")
    }
    assert loose == {
        f"hearts.{name}"
        for name in (
            "codec.to_data",
            "codec.schema",
            "catalogue.Option",
            "catalogue.answers",
            "catalogue.build",
            "catalogue.problems",
        )
    }


if __name__ == "__main__":
    PINS.write_text("".join(f"{line}\n" for line in dict.fromkeys([*pinned(), *listing()])))
