"""Everything that is wrong with a form, in the form's own words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast, final

import attrs

from hearts._base.errors import InvalidRules
from hearts._base.words import clipped, listed, quoted
from hearts._rulesets.ruleset import in_running_order, place_held_by
from hearts._rulesets.table_building import REQUIRED, Finding, build_table
from hearts.catalogue import _dealing
from hearts.catalogue._answers import as_typed
from hearts.catalogue._changes import Changes
from hearts.catalogue._entries import options_of
from hearts.catalogue._fields import field_faults
from hearts.codec._objects import shape_of
from hearts.codec._registry import rule_classes
from hearts.codec._shapes import Known, Misread
from hearts.protocols import Fault, Rule, Table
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
    """What is wrong, in English and in the form's labels. It is also the ``str``."""
    is_warning: bool = False
    """Whether the rules can be played all the same."""

    def __str__(self) -> str:
        return self.message


def problems(answers: Sequence[Mapping[str, Any]], *, extra_rules: Iterable[type[Rule]] = ()) -> tuple[Problem, ...]:
    """What is wrong with a form. :func:`build` succeeds exactly when there is nothing here but warnings.

    It gives the faults of single fields if there are any, or else those of the combination, or else the warnings: of a
    rule that has no effect, and of a match that cannot end. Where several modules make a fault together, it is put at
    the one that differs from the nearest preset.

    >>> from hearts import catalogue, presets
    >>> (problem,) = catalogue.problems([*catalogue.answers(presets.STANDARD), {"rule": "Kitty", "size": "5"}])
    >>> problem.rule, problem.option
    ('Kitty', 'size')
    >>> print(problem)
    47 cards do not share out evenly among 4 players. Give "Kitty" a size of 4 or 8, or leave it out.
    """
    known = rule_classes(extra_rules)
    if not isinstance(answers, list | tuple):
        return (Problem(rule=None, option=None, index=None, message="The answers must be a list."),)
    form = _Form(known)
    found = [problem for index, answer in enumerate(answers) for problem in form.read(index, answer)]
    return tuple(dict.fromkeys(found or form.combined()))


class _Form:
    def __init__(self, known: Known) -> None:
        self.known = known
        #: Each module that has been read, with the index of its first answer.
        self.modules: dict[Rule, int] = {}
        self.names = re.compile(rf"(?<![\w\".])({'|'.join(map(re.escape, known))})\b(?:\(\))?")

    def read(self, index: int, answer: Mapping[str, Any]) -> Iterator[Problem]:
        typed = as_typed(answer, self.known)
        name = typed.get("rule") if isinstance(typed, dict) else None
        if not (isinstance(typed, dict) and isinstance(name, str) and name in self.known):
            message = f"There is no rule {quoted(name)}." if isinstance(name, str) else "Each answer must name a rule."
            yield Problem(rule=None, option=None, index=index, message=message)
            return
        kind = self.known[name]
        if faults := list(field_faults(kind, typed, self.known)):
            yield from (Problem(rule=name, option=fault.option, index=index, message=str(fault)) for fault in faults)
            return
        try:
            self.modules.setdefault(cast(Rule, shape_of(Rule).read(typed, self.known)), index)
        except Misread as error:
            texts = error.__cause__.problems if isinstance(error.__cause__, InvalidRules) else [str(error)]
            yield from (self._problem(text, kind, index) for text in texts)

    def combined(self) -> list[Problem]:
        holders: dict[str, Rule] = {}
        clashes, changes = [], Changes(self.modules)
        for rule in self.modules:
            if (holder := holders.setdefault(place_held_by(rule), rule)) is not rule:
                is_usual = type(rule) in changes.usual and type(holder) not in changes.usual
                clashes.append(self._blaming(holder if is_usual else rule, _clash(holder, rule)))
        table, findings = build_table(in_running_order(holders.values()))
        errors = [*clashes, *(self._found(finding, table, changes) for finding in findings)]
        return errors or [
            attrs.evolve(self._blaming(rule, text), is_warning=True)
            for rule in table.rules
            for texts in [rule.warnings(table)]
            for text in ([texts] if isinstance(texts, str) else texts)
        ]

    def _found(self, finding: Finding, table: Table, changes: Changes) -> Problem:
        if finding.about in REQUIRED:
            names = [name for name, kind in self.known.items() if place_of(kind) == finding.about]
            names.sort(key=lambda name: self.known[name] not in changes.usual)
            text = f"{finding.text.partition('. ')[0]}. Add {listed(names, 'or')}."
            return self._problem(text, self.known[names[0]], None)
        if finding.about:
            fault, kind = _dealing.placed(finding, table, changes.touched)
            index = next((self.modules[rule] for rule in table.rules if type(rule) is kind), None)
            return self._problem(fault, kind, index)
        if finding.rule is None:
            return self._problem(finding.text, None, None)
        if type(finding.rule) in changes.usual and not (isinstance(finding.text, Fault) and finding.text.option):
            # One of the preset's own modules objects to another, which the user has added.
            added = {self.known[name] for name in self.names.findall(finding.text)} - changes.usual
            if newcomer := next((rule for rule in table.rules if type(rule) in added), None):
                return self._blaming(newcomer, finding.text)
        return self._blaming(finding.rule, finding.text)

    def _blaming(self, rule: Rule, text: str) -> Problem:
        return self._problem(text, type(rule), self.modules[rule])

    def _problem(self, text: str, kind: type[Rule] | None, index: int | None) -> Problem:
        option, text = (text.option, text.in_form) if isinstance(text, Fault) else (None, text)
        text = self.names.sub(lambda name: f'"{label_of(self.known[name[1]])}"', text)
        for caption in [caption for each in (options_of(kind) if kind else ()) for caption in each.captions]:
            text = text.replace(repr(caption.name), f'"{caption.label}"')
        name = None if kind is None else kind.__name__
        return Problem(rule=name, option=option, index=index, message=clipped(text, _LONGEST_MESSAGE))


def _clash(holder: Rule, rule: Rule) -> Fault:
    first, second = type(holder).__name__, type(rule).__name__
    if first != second:
        return Fault(f"{first} and {second} cannot both be used. Keep one of them.")
    if rule.one_per:
        return Fault(f"{second} has two rows for {getattr(rule, rule.one_per)}. Keep one.", option=rule.one_per)
    return Fault(f"{second} is given twice. Keep one.")
