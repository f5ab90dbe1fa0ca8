"""A validated collection of rule modules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar, cast, final

import attrs

from hearts._base.arguments import instance, wrong_type
from hearts._base.errors import InvalidRules
from hearts._base.sendable import Sendable
from hearts._model.cards import Immutable
from hearts._rulesets.describing import describe
from hearts._rulesets.rulebook import Rulebook
from hearts._rulesets.table_building import build_table
from hearts.protocols import Rule, Table
from hearts.protocols._base import place_of

_R = TypeVar("_R", bound=Rule)


@final
class Ruleset(Immutable, Sendable):
    """The rules of a table: a frozen, hashable, validated collection of modules.

    The order in which modules are given never changes the game, or equality.

    >>> from hearts import presets, rules
    >>> house = presets.STANDARD.with_rules(rules.Kitty(), rules.PlayTo(50)).without(rules.Moon)
    >>> house.get(rules.PlayTo).target, house.get(rules.Moon), house.table.hand_size
    (50, None, 12)

    :raises InvalidRules: with every problem, if the modules do not make a game.
    """

    __slots__ = ("_rulebook", "_table")
    _rulebook: Rulebook | None
    _table: Table

    def __new__(cls, *modules: Rule) -> Ruleset:
        return _build((), modules)

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The modules, by priority and then by name. Iterating over the ruleset gives the same."""
        return self._table.rules

    @property
    def table(self) -> Table:
        """The seats, deck, card values and sides that the modules add up to."""
        return self._table

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._table.players

    def with_rules(self, *modules: Rule) -> Ruleset:
        """A ruleset with `modules` added, each replacing whatever held its place. It is validated once.

        :raises InvalidRules: if the result is not a game, or two of `modules` differ and want one place.
        """
        return _build(self.rules, modules)

    def without(self, *module_types: type[Rule]) -> Ruleset:
        """A ruleset with no module of these types.

        :raises InvalidRules: if the result is not a game.
        """
        for kind in module_types:
            _check_class(kind, "each of module_types")
        return Ruleset(*(rule for rule in self.rules if not isinstance(rule, module_types)))

    def get(self, module_type: type[_R] | Callable[..., _R]) -> _R | None:
        """The first module of this type, or ``None``."""
        _check_class(module_type, "module_type")
        # Type checkers take an abstract protocol as a callable, but not as a `type`.
        kind = cast("type[_R]", module_type)
        return next((rule for rule in self.rules if isinstance(rule, kind)), None)

    def describe(self) -> str:
        """This table's complete rules in plain English: one paragraph per topic, each under a heading line."""
        return describe(self.table)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def __len__(self) -> int:
        return len(self.rules)

    def __eq__(self, other: object) -> bool:
        return self.rules == other.rules if isinstance(other, Ruleset) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.rules)

    def __repr__(self) -> str:
        return f"Ruleset({', '.join(map(repr, self.rules))})"

    def __reduce__(self) -> tuple[object, ...]:
        return Ruleset, self.rules


def rulebook_of(ruleset: Ruleset) -> Rulebook:
    """The ruleset prepared for play. It is made on first use, as a lobby makes many rulesets that nobody plays."""
    rulebook = instance(ruleset, Ruleset, "ruleset")._rulebook or Rulebook(ruleset.table)
    object.__setattr__(ruleset, "_rulebook", rulebook)
    return rulebook


def place_held_by(rule: Rule) -> str:
    """Two modules for which this is the same cannot be in one ruleset."""
    place = place_of(type(rule))
    return f"{place} for {getattr(rule, rule.one_per)}" if rule.one_per else place


def in_running_order(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple(sorted(rules, key=lambda rule: (rule.priority, type(rule).__name__, place_held_by(rule))))


def _check_class(kind: object, name: str) -> None:
    if not (isinstance(kind, type) and issubclass(kind, Rule)):
        wrong_type(name, "a rule class, such as rules.Moon", kind)


def _check_module(rule: object) -> None:
    if isinstance(rule, type) and issubclass(rule, Rule):
        raise TypeError(f"a module must be an instance: write {rule.__name__}(), not {rule.__name__}")
    if not isinstance(rule, Rule):
        wrong_type("each of modules", "a rule module", rule)
    kind = type(rule)
    if "__attrs_attrs__" not in vars(kind) or not attrs.has(kind) or kind.__hash__ in (None, object.__hash__):
        raise TypeError(f"the rule module {kind.__name__} must be decorated with @attrs.frozen")


def _build(kept: Iterable[Rule], added: Iterable[Rule]) -> Ruleset:
    """A checked ruleset of `added`, and of those of `kept` whose places they do not take."""
    clashes: dict[str, tuple[Rule, Rule]] = {}
    new: dict[str, Rule] = {}
    for rule in added:
        _check_module(rule)
        holder = new.setdefault(place_held_by(rule), rule)
        if holder != rule:
            clashes.setdefault(place_held_by(rule), (holder, rule))
    problems = [f"{one} and {other} want the same place. Keep one of them." for one, other in clashes.values()]
    places = {place_held_by(rule): rule for rule in kept} | new
    table, findings = build_table(in_running_order(places.values()))
    if problems or findings:
        raise InvalidRules([*problems, *(str(finding.text) for finding in findings)])
    ruleset = object.__new__(Ruleset)
    object.__setattr__(ruleset, "_table", table)
    object.__setattr__(ruleset, "_rulebook", None)
    return ruleset
