"""The ``Rules`` tag: a preset's name, and the modules that are added to it or taken from it."""

from __future__ import annotations

import functools
import re
import typing
from collections.abc import Iterable, Mapping

import attrs

from hearts import presets
from hearts import rules as modules
from hearts._base.errors import ParseError
from hearts._base.words import as_named, as_number, counted, quoted, suggestion
from hearts._rulesets.memory import is_built_in
from hearts._rulesets.ruleset import Ruleset, place_held_by
from hearts.codec._objects import OneRule, fields_of_rule
from hearts.codec._shapes import Known, Many, ManyCards, Misread, Shape
from hearts.codec._text import MAX_DEPTH
from hearts.notation._spelling import QUOTED, in_quotes, text_in
from hearts.protocols import Rule
from hearts.protocols._options import field_types

_CONSTANTS = {"true": True, "false": False, "none": None}
_TOKEN = re.compile(rf"{QUOTED}?|[][(),=+]|-(?![0-9])|[^][(),=+\" ][^][(),=+\" -]*")
_PUNCTUATION = frozenset("[](),=+-")
#: The presets that some readers of version 1 do not know, each with a module that those readers lack too. The writer
#: starts from one only if the ruleset has that module, so text stays readable wherever its rules are.
_NEWER_PRESETS = {"likha": modules.ForceDiscard, "hartenjagen": modules.UpAndDown, "florida": modules.MoonWins}


@functools.cache
def _bases() -> Mapping[str, tuple[Rule, ...]]:
    """The presets that a tag can start from, by name. Stored text relies on their rules never changing."""
    sized = {
        f"{make.__name__}({players})": make(players)
        for make, least, most in ((presets.domino, 2, 7), (presets.cancellation, 6, 11), (presets.for_players, 2, 11))
        for players in range(least, most + 1)
    }
    return {name: ruleset.rules for name, ruleset in {**presets.ALL, **sized}.items()} | {"none": ()}


def rules_as_text(ruleset: Ruleset) -> str:
    """`ruleset` as the preset that needs the fewest changes. A tie goes to one with the same number of players."""
    places = set(map(place_held_by, ruleset))
    added = [(rule, f"+ {_module(rule)}") for rule in ruleset]
    spellings = [
        [
            name,
            *(text for rule, text in added if rule not in base),
            *(f"- {_removal(rule)}" for rule in base if place_held_by(rule) not in places),
        ]
        for name, base in _bases().items()
        if name not in _NEWER_PRESETS or _NEWER_PRESETS[name] in map(type, ruleset)
    ]
    shortest = min(spellings, key=lambda words: (len(words), f"+ Players({ruleset.players})" in words))
    return " ".join(shortest)


def _removal(rule: Rule) -> str:
    name = type(rule).__name__
    return f"{name}({getattr(rule, rule.one_per)})" if rule.one_per else name


def _module(rule: Rule) -> str:
    kind = type(rule)
    fields = fields_of_rule(kind)
    options = []
    for number, (name, field) in enumerate(fields.fields.items()):
        value, shape = getattr(rule, name), fields.shapes[name]
        # The author of an outside rule may yet reorder its options or change their defaults.
        if not is_built_in(rule) or value != field.default:
            text = _value(shape.write(value), _is_free_text(field_types(kind)[name]))
            if isinstance(shape, Many | ManyCards) and value and "[" not in text[1:]:
                text = text[1:-1]
            is_positional = field.default is attrs.NOTHING or (number == 0 and not isinstance(value, bool))
            options.append(text if is_positional and is_built_in(rule) else f"{name}={text}")
    name = kind.__name__ if is_built_in(rule) else f"outside {kind.__name__}"
    return f"{name}({', '.join(options)})" if options else name


def _is_free_text(hint: object) -> bool:
    return hint is str or any(map(_is_free_text, typing.get_args(hint)))


def _value(data: object, is_free_text: bool) -> str:
    if isinstance(data, list):
        return f"[{' '.join(_value(item, is_free_text) for item in data)}]"
    if not isinstance(data, str):
        return str(data).lower()
    is_word = re.fullmatch(r"[\w']+", data) and _meaning(data) == data
    return data if is_word and not is_free_text else in_quotes(data)


def _meaning(word: str) -> object:
    """The text, number or constant that a word of the tag stands for."""
    return text_in(word) if word.startswith('"') else _CONSTANTS.get(word.lower(), as_number(word))


class _Tokens:
    """The words and punctuation of a tag, taken from the left by a recursive-descent parser."""

    def __init__(self, text: str) -> None:
        self._rest = (match[0] for match in _TOKEN.finditer(text))
        #: The token that `take` will return, or an empty string at the end of the tag.
        self.next = next(self._rest, "")

    def take(self) -> str:
        taken, self.next = self.next, next(self._rest, "")
        return taken

    def skip(self, *tokens: str) -> bool:
        return self.next.lower() in tokens and bool(self.take())

    def expect(self, token: str, wanted: str) -> None:
        if not self.skip(token):
            raise ParseError(
                f"Expected {wanted}, but found {quoted(self.next) if self.next else 'the end of the line'}."
            )

    def at_word(self) -> bool:
        return bool(self.next) and self.next not in _PUNCTUATION

    def name(self) -> str:
        words = []
        while self.at_word():
            words.append(text_in(self.take()))
        return " ".join(words)

    def values(self, depth: int = 0) -> list[object]:
        """Words and lists, as far as the next punctuation."""
        if depth > MAX_DEPTH:
            raise ParseError(f"The lists are nested deeper than the limit of {MAX_DEPTH}.")
        values: list[object] = []
        while self.at_word() or self.next == "[":
            if self.skip("["):
                values.append(self.values(depth + 1))
                self.expect("]", "']'")
            else:
                values.append(_meaning(self.take()))
            if depth:
                self.skip(",")
        return values

    def options(self) -> list[tuple[str, list[object]]]:
        """What is in the parentheses, if there are any. An option that is given by its place has no name."""
        options: list[tuple[str, list[object]]] = []
        if self.skip("(") and not self.skip(")"):
            while not options or self.skip(","):
                values = self.values()
                options.append((_joined(values), self.values()) if self.skip("=") else ("", values))
            self.expect(")", "',' or ')'")
        return options


def _joined(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def ruleset_in(text: str, known: Known) -> Ruleset:
    tokens = _Tokens(text)
    words = tokens.name()
    name = words + "".join(f"({_joined(values)})" for _, values in tokens.options())
    base = as_named(name or "standard", _bases())
    if base not in _bases():
        raise ParseError(_not_a_preset(name, words, known))
    kept, added = list(_bases()[base]), list[Rule]()
    while tokens.next:
        if tokens.skip("-"):
            kept = _without(kept, tokens.name(), tokens.options())
        else:
            tokens.expect("+", "'+' or '-' before a rule")
            added.append(_rule(tokens, known))
    replaced = set(map(place_held_by, added))
    return Ruleset(*(rule for rule in kept if place_held_by(rule) not in replaced), *added)


def _not_a_preset(name: str, words: str, known: Known) -> str:
    """`words` is `name` without its parentheses."""
    sizes = [base.partition("(")[2][:-1] for base in _bases() if base.lower().startswith(f"{words.lower()}(")]
    if sizes:
        return f"There is no preset {quoted(name)}. {words.lower()}() takes from {sizes[0]} to {sizes[-1]} players."
    rule = as_named(words, known)
    if rule in known or words.lower().startswith("outside "):
        example = f"standard + {rule}{'(...)' * (name != words)}"
        return f"{quoted(rule)} is a rule, and Rules starts with a preset. Put one first, as in {quoted(example)}."
    parts = words.split(" ", 3)
    for count in range(1, len(parts)):
        if (base := as_named(" ".join(parts[:count]), _bases())) in _bases():
            return f"Put '+' or '-' between {base!r} and {quoted(' '.join(parts[count:]))}."
    return f"There is no preset {quoted(name)}. {suggestion(name, presets.ALL)}"


def _not_a_rule(name: str, known: Known) -> str:
    if not name:
        return "A rule's name must follow '+'."
    if as_named(name, presets.ALL) in presets.ALL:
        return f"{quoted(name)} is a preset. Rules has only one, at its start."
    guess = suggestion(name, known)
    advice = "If it is from outside the library, give its class through extra_rules."
    return f"There is no rule {quoted(name)}. {f'{guess} ' * guess.startswith('Did')}{advice}"


def _without(rules: list[Rule], name: str, options: list[tuple[str, list[object]]]) -> list[Rule]:
    wanted = name + "".join(f"({_joined(values)})" for _, values in options)
    spellings = [(type(rule).__name__, _removal(rule)) for rule in rules]
    present = dict.fromkeys(spelling for pair in spellings for spelling in pair)
    found = as_named(wanted, present)
    if found not in present:
        raise ParseError(f"The preset has no {quoted(wanted)} to take away. {suggestion(wanted, present)}")
    return [rule for rule, pair in zip(rules, spellings, strict=True) if found not in pair]


def _rule(tokens: _Tokens, known: Known) -> Rule:
    name = tokens.name()
    outside = name.lower().startswith("outside ") and as_named(name, known) not in known
    name = as_named(name.partition(" ")[2] if outside else name, known)
    if name not in known and not outside:
        raise ParseError(_not_a_rule(name, known))
    shapes = fields_of_rule(known[name]).shapes if name in known else {}
    data: dict[str, object] = {"rule": name, "outside": outside}
    places = iter(shapes)
    for spelled, values in tokens.options() if name in known else ():
        option = as_named(spelled, shapes) or next(places, "")
        if not option:
            raise ParseError(f"{name} has {counted(len(shapes), 'option')}. Put spaces between the entries of a list.")
        if option not in shapes:
            raise ParseError(f"{name} has no option {quoted(option)}. {suggestion(option, shapes)}")
        if option in data:
            raise ParseError(f"{name}'s {option} is given twice.")
        data[option] = _as_json(values, shapes[option])
    try:
        return typing.cast(Rule, OneRule().read(data, known))
    except Misread as error:
        raise ParseError(f"{name}.{error}" if error.path else str(error)) from None


def _as_json(values: list[object], shape: Shape) -> object:
    """The JSON data that `values` stand for. An option that is a list needs no brackets."""
    if len(values) == 1 and (isinstance(values[0], list) or not isinstance(shape, Many)):
        return values[0]
    return _joined(values) if shape.takes("") else values
