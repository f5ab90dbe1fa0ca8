"""Everything that is wrong with a form, in the form's own words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast, final

import attrs

from hearts._base.errors import InvalidRules
from hearts._base.words import clipped, quoted
from hearts._rulesets.ruleset import in_running_order, place_held_by
from hearts._rulesets.table_building import REQUIRED, Finding, build_table, sentences
from hearts.catalogue._answers import with_json_values
from hearts.catalogue._changes import Changes
from hearts.catalogue._deal_advice import deal_advice
from hearts.catalogue._entries import options_of
from hearts.catalogue._field_faults import field_faults
from hearts.catalogue._wording import Wording
from hearts.codec._objects import shape_of
from hearts.codec._registry import rule_classes
from hearts.codec._shapes import Known, Misread
from hearts.messages import Narrator
from hearts.protocols import Fault, Rule, Table, Text
from hearts.protocols._base import label_of, place_of

_LONGEST_MESSAGE = 400


@final
@attrs.frozen(kw_only=True)
class Problem:
    """One thing to show beside a field of a form. :func:`attrs.asdict` turns it into JSON data."""

    rule: str | None
    """The :attr:`Entry.name` at fault, or ``None`` for the form as a whole. It may be one that is missing."""
    option: str | None
    """The :attr:`Option.name` at fault, or ``None`` for the module as a whole."""
    index: int | None
    """Which of the answers is at fault, if one is. It tells apart the rows of a module that can be given often."""
    message: str
    """What is wrong, in the form's labels. It is also the ``str``."""
    is_warning: bool = False
    """Whether the rules can be played all the same."""

    def __str__(self) -> str:
        return self.message


def problems(
    answers: Sequence[Mapping[str, Any]], *, extra_rules: Iterable[type[Rule]] = (), narrator: Narrator | None = None
) -> tuple[Problem, ...]:
    """What is wrong with a form. :func:`build` succeeds exactly when there is nothing here but warnings.

    It gives the faults of single fields if there are any, or else those of the combination, or else the warnings: of a
    rule that has no effect, and of some scoring under which a match cannot end. Where several modules make a fault
    together, it is put at the one that differs from the nearest preset. A `narrator` gives the messages' language.

    >>> from hearts import catalogue, presets
    >>> (problem,) = catalogue.problems([*catalogue.answers(presets.STANDARD), {"rule": "Kitty", "size": "5"}])
    >>> problem.rule, problem.option
    ('Kitty', 'size')
    >>> print(problem)
    47 cards do not share out evenly among 4 players. Give "Kitty" a size of 4 or 8, or leave it out.
    """
    known = rule_classes(extra_rules)
    form = _Form(known, Wording(narrator, known.values()))
    if not isinstance(answers, list | tuple):
        return (form.problem(Text("The answers must be a list."), None, None),)
    found = [problem for index, answer in enumerate(answers) for problem in form.read(index, answer)]
    return tuple(dict.fromkeys(found or form.combination_problems()))


class _Form:
    """Reads a form's answers one by one, checks them together, and words each fault in the form's labels."""

    def __init__(self, known: Known, wording: Wording) -> None:
        self.known, self.wording = known, wording
        #: Each module that has been read, with the index of its first answer.
        self.modules: dict[Rule, int] = {}
        #: A module's name in a sentence, as Kitty or Kitty(). Chinese puts no space around it, so `\b` will not do.
        self.names = re.compile(rf"(?<![\w\".])({'|'.join(map(re.escape, known))})(?!\w)(?:\(\))?", re.ASCII)

    def read(self, index: int, answer: Mapping[str, Any]) -> Iterator[Problem]:
        """Keep the module that `answer` makes, or give its faults."""
        data = with_json_values(answer, self.known)
        name = data.get("rule") if isinstance(data, dict) else None
        if not (isinstance(data, dict) and isinstance(name, str) and name in self.known):
            is_named = isinstance(name, str)
            text = (
                Text("There is no rule {rule}.", rule=quoted(str(name)))
                if is_named
                else Text("Each answer must name a rule.")
            )
            yield Problem(rule=None, option=None, index=index, message=self.wording.sentence(text))
            return
        kind = self.known[name]
        if faults := list(field_faults(kind, data, self.known, self.wording)):
            yield from (Problem(rule=name, option=fault.option, index=index, message=str(fault)) for fault in faults)
            return
        try:
            self.modules.setdefault(cast(Rule, shape_of(Rule).read(data, self.known)), index)
        except Misread as error:
            texts = error.__cause__.problems if isinstance(error.__cause__, InvalidRules) else [str(error)]
            yield from (self.problem(text, kind, index) for text in texts)

    def combination_problems(self) -> list[Problem]:
        """Why the modules that were read make no game, or if they do, their warnings."""
        holders: dict[str, Rule] = {}
        clashes, changes = [], Changes(self.modules)
        for rule in self.modules:
            if (holder := holders.setdefault(place_held_by(rule), rule)) is not rule:
                is_holder_new = type(rule) in changes.in_preset and type(holder) not in changes.in_preset
                clashes.append(self._at_module(holder if is_holder_new else rule, _clash(holder, rule)))
        table, findings = build_table(in_running_order(holders.values()))
        errors = [*clashes, *(self._from_finding(finding, table, changes) for finding in findings)]
        return errors or [
            attrs.evolve(self._at_module(rule, text), is_warning=True)
            for rule in table.rules
            for text in sentences(rule.warnings(table))
        ]

    def _from_finding(self, finding: Finding, table: Table, changes: Changes) -> Problem:
        """`finding`, shown at the module that the user is likeliest to have to change."""
        if finding.about in REQUIRED:
            names = [name for name, kind in self.known.items() if place_of(kind) == finding.about]
            names.sort(key=lambda name: self.known[name] not in changes.in_preset)
            text = Text.paragraph(REQUIRED[finding.about], Text("Add {rules:or}.", rules=names))
            return self.problem(text, self.known[names[0]], None)
        if finding.about:
            fault, kind = deal_advice(finding, table, changes.changed)
            index = next((self.modules[rule] for rule in table.rules if type(rule) is kind), None)
            return self.problem(fault, kind, index)
        if finding.rule is None:
            return self.problem(finding.text, None, None)
        if type(finding.rule) in changes.in_preset and not (isinstance(finding.text, Fault) and finding.text.option):
            # One of the preset's own modules objects to another, which the user has added.
            added = {self.known[name] for name in self.names.findall(finding.text)} - changes.in_preset
            if newcomer := next((rule for rule in table.rules if type(rule) in added), None):
                return self._at_module(newcomer, finding.text)
        return self._at_module(finding.rule, finding.text)

    def _at_module(self, rule: Rule, text: str) -> Problem:
        return self.problem(text, type(rule), self.modules[rule])

    def problem(self, text: str, kind: type[Rule] | None, index: int | None) -> Problem:
        """`text` translated, with the form's labels in place of the names of modules and of `kind`'s choices."""
        wording = self.wording
        option, text = (text.option, text.in_form) if isinstance(text, Fault) else (None, text)
        text = wording.sentence(text)
        text = self.names.sub(lambda name: wording.quoted(wording.label(label_of(self.known[name[1]]))), text)
        for caption in [caption for each in (options_of(kind, wording) if kind else ()) for caption in each.captions]:
            text = text.replace(repr(caption.name), wording.quoted(caption.label))
        name = None if kind is None else kind.__name__
        return Problem(rule=name, option=option, index=index, message=clipped(text, _LONGEST_MESSAGE))


def _clash(holder: Rule, rule: Rule) -> Fault:
    """The fault of two modules that want one place."""
    first, second = type(holder).__name__, type(rule).__name__
    if first != second:
        return Fault(Text("{first} and {second} cannot both be used. Keep one of them.", first=first, second=second))
    if rule.one_per:
        text = Text("{rule} has two rows for {value}. Keep one.", rule=second, value=str(getattr(rule, rule.one_per)))
        return Fault(text, option=rule.one_per)
    return Fault(Text("{rule} is given twice. Keep one.", rule=second))
