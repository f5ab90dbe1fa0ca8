"""A ruleset's modules sorted by the questions that they answer, with the answers that need asking only once."""

from __future__ import annotations

from collections.abc import Iterable

from hearts._base.arguments import integer
from hearts._base.errors import InvalidRules
from hearts._model.cards import union
from hearts._rulesets.terms import Terms
from hearts.protocols import EndingRule, OpeningRule, PassingRule, PassSchedule, ResetRule, Rule, ScoringRule, Table


class Rulebook:
    def __init__(self, table: Table) -> None:
        rules = table.rules
        self.table = table
        self.terms = Terms(table)

        self.schedule = next((rule for rule in rules if isinstance(rule, PassSchedule)), None)
        passing = [rule for rule in rules if isinstance(rule, PassingRule)]
        self.may_decline = any(rule.may_decline(table) for rule in passing)
        self.pass_bans = [(rule, ban) for rule in passing for ban in rule.bans(table)]
        self.unpassable = union(ban.banned for _, ban in self.pass_bans)

        self.opening = next(rule for rule in rules if isinstance(rule, OpeningRule))
        self.scoring = [rule for rule in rules if isinstance(rule, ScoringRule)]
        self.resets = [rule for rule in rules if isinstance(rule, ResetRule)]
        self.ending = next(rule for rule in rules if isinstance(rule, EndingRule))

    def seat_named_by(self, rule: Rule, seat: object) -> int:
        number = integer(seat, f"a seat that {type(rule).__name__} names")
        if not 0 <= number < self.table.players:
            raise InvalidRules(f"{type(rule).__name__} names seat {number}, which is not a seat.")
        return number

    def seats_named_by(self, rule: Rule, seats: Iterable[object]) -> tuple[int, ...]:
        return tuple(sorted({self.seat_named_by(rule, seat) for seat in seats}))
