"""What is wrong with one field of a form, taken by itself."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from hearts._base.errors import HeartsError
from hearts._base.words import listed, quoted
from hearts.catalogue._entries import Option, options_of
from hearts.codec._objects import fields_of_rule
from hearts.codec._shapes import Known, Misread
from hearts.protocols import Fault, Rule
from hearts.protocols._base import label_of
from hearts.protocols._options import LIMIT, settled_option


def field_faults(kind: type[Rule], answer: Mapping[str, object], known: Known) -> Iterator[Fault]:
    options = {option.name: option for option in options_of(kind)}
    for name, option in options.items():
        if name not in answer:
            if option.required:
                yield Fault(f'Fill in "{option.label}".', option=name)
        elif not _fits(kind, name, answer[name], known):
            yield Fault(f'"{option.label}" must be {_wanted(option)}.', option=name)
    for name in answer:
        if name not in (*options, "rule", "outside"):
            yield Fault(f'"{label_of(kind)}" has no option {quoted(str(name))}.')


def _fits(kind: type[Rule], name: str, data: object, known: Known) -> bool:
    problems: list[str] = []
    try:
        settled_option(kind, name, fields_of_rule(kind).shapes[name].read(data, known), problems)
    except (Misread, HeartsError, TypeError):
        return False
    return not problems


def _wanted(option: Option) -> str:
    allowed = [f'"{caption.label}"' for caption in option.captions]
    if option.minimum is not None:
        is_narrow = (option.minimum, option.maximum) != (-LIMIT, LIMIT) or option.type != "list"
        allowed.append(f"a whole number from {option.minimum:,} to {option.maximum:,}" if is_narrow else "a number")
    if option.type == "list":
        return f"a list in which each is {listed(allowed, 'or')}" if allowed else "a list of values that it takes"
    by_type = {"boolean": "on or off", "card": "one card, such as QS", "cards": "cards, each once, such as 2C QS"}
    return listed(allowed, "or") or by_type.get(option.type, "text")
