"""What is wrong with one field of a form, taken by itself."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from hearts._base.errors import HeartsError
from hearts._base.words import quoted
from hearts.catalogue._entries import Option, options_of
from hearts.catalogue._wording import Wording
from hearts.codec._objects import fields_of_rule
from hearts.codec._shapes import Known, Misread
from hearts.protocols import Fault, Rule, Text
from hearts.protocols._base import label_of
from hearts.protocols._options import LIMIT, checked_option

_WANTED_BY_TYPE = {
    "boolean": Text("on or off"),
    "card": Text("one card, such as QS"),
    "cards": Text("cards, each once, such as 2C QS"),
}


def field_faults(kind: type[Rule], answer: Mapping[str, object], known: Known, wording: Wording) -> Iterator[Fault]:
    """Each option of `answer` that is missing, unknown or of no use, in the language of `wording`."""
    options = {option.name: option for option in options_of(kind, wording)}
    for name, option in options.items():
        field = wording.quoted(option.label)
        if name not in answer:
            if option.required:
                yield Fault(wording.sentence(Text("Fill in {field}.", field=field)), option=name)
        elif not _fits(kind, name, answer[name], known):
            text = Text("{field} must be {wanted}.", field=field, wanted=_wanted(option, wording))
            yield Fault(wording.sentence(text), option=name)
    for name in answer:
        if name not in (*options, "rule", "outside"):
            rule = wording.quoted(wording.label(label_of(kind)))
            yield Fault(wording.sentence(Text("{rule} has no option {option}.", rule=rule, option=quoted(str(name)))))


def _fits(kind: type[Rule], name: str, data: object, known: Known) -> bool:
    problems: list[str] = []
    try:
        checked_option(kind, name, fields_of_rule(kind).shapes[name].read(data, known), problems)
    except (Misread, HeartsError, TypeError):
        return False
    return not problems


def _wanted(option: Option, wording: Wording) -> Text:
    """What the option takes, to follow "must be"."""
    allowed = [wording.quoted(caption.label) for caption in option.captions]
    if option.type == "list" and (option.minimum, option.maximum) == (-LIMIT, LIMIT):
        allowed.append(Text("a number"))
    elif option.minimum is not None:
        least, most = f"{option.minimum:,}", f"{option.maximum:,}"
        allowed.append(Text("a whole number from {least} to {most}", least=least, most=most))
    if option.type == "list" and allowed:
        return Text("a list in which each is {allowed:or}", allowed=allowed)
    if option.type == "list":
        return Text("a list of values that it takes")
    return Text("{allowed:or}", allowed=allowed) if allowed else _WANTED_BY_TYPE.get(option.type, Text("text"))
