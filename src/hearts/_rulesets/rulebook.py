"""A ruleset's modules sorted by the questions that they answer, with the answers that need asking only once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import attrs

from hearts._base.arguments import integer
from hearts._base.errors import InvalidRules
from hearts._model.cards import DECK, Card, CardSet, union
from hearts._model.values import Choice
from hearts._rulesets.compiled_rules import CompiledRules, overrides
from hearts._rulesets.table_building import arrange_table
from hearts._rulesets.two_decks import by_face
from hearts.protocols import (
    DeclaringRule,
    EndingRule,
    HandInfo,
    OpeningRule,
    PassBan,
    PassingRule,
    PassSchedule,
    PlayRule,
    ResetRule,
    Rule,
    ScoringRule,
    ShortcutRule,
    Table,
    TrickRule,
)

#: How many sets of card values to keep the terms for. The usual four exposable cards make sixteen.
_MOST_KEPT = 64


class Rulebook:
    def __init__(self, table: Table) -> None:
        rules = table.rules
        self.table = table
        self.compiled: CompiledRules = CompiledRules(table)
        #: Whether the winner of a trick, the cards' values or the legal actions may go beyond the plain game's.
        self.is_variant: bool = not table.deck <= DECK or any(
            isinstance(rule, DeclaringRule | TrickRule | ShortcutRule) for rule in rules
        )

        self.schedule: PassSchedule | None = next((rule for rule in rules if isinstance(rule, PassSchedule)), None)
        passing = [rule for rule in rules if isinstance(rule, PassingRule)]
        self.may_decline: bool = any(rule.may_decline(table) for rule in passing)
        self.pass_bans: list[tuple[PassingRule, PassBan]] = [
            (rule, attrs.evolve(ban, banned=by_face(ban.banned, table.deck)))
            for rule in passing
            for ban in rule.bans(table)
        ]
        self.unpassable: CardSet = union(ban.banned for _, ban in self.pass_bans)

        self.declaring: list[DeclaringRule] = [rule for rule in rules if isinstance(rule, DeclaringRule)]
        self.exposable: CardSet = by_face(union(CardSet(rule.exposable(table)) for rule in self.declaring), table.deck)
        self.exposes_in_secret: bool = any(rule.exposes_in_secret(table) for rule in self.declaring)
        self.asking: list[DeclaringRule] = [
            rule for rule in self.declaring if overrides(rule, DeclaringRule, "question")
        ]
        self.varies_by_hand: bool = bool(self.declaring) or any(
            overrides(rule, PlayRule, "restrictions_this_hand") for rule in rules
        )
        self._compiled_by_values = {frozenset(table.values.items()): self.compiled}

        self.opening: OpeningRule = next(rule for rule in rules if isinstance(rule, OpeningRule))
        self.scoring: list[ScoringRule] = [rule for rule in rules if isinstance(rule, ScoringRule)]
        self.announcing: list[Rule] = [rule for rule in rules if overrides(rule, Rule, "announce")]
        self.resets: list[ResetRule] = [rule for rule in rules if isinstance(rule, ResetRule)]
        self.ending: EndingRule = next(rule for rule in rules if isinstance(rule, EndingRule))

    def compiled_for(self, hand: HandInfo) -> CompiledRules:
        """The table laid again, with the values that follow from what was declared in `hand`."""
        values: Mapping[Card, int] = self.table.values
        for rule in self.declaring:
            values = rule.revalue(hand, values)
        key = frozenset(values.items())
        compiled = self._compiled_by_values.get(key)
        if compiled is None:
            values = {Card.parse(card): integer(points, f"the value of {card}") for card, points in values.items()}
            # The cards have been dealt, so the rest of the table stays as it is.
            laid = arrange_table(self.table.rules, values)
            compiled = CompiledRules(
                attrs.evolve(self.table, values=laid.values, kitty_claimed_by=laid.kitty_claimed_by)
            )
            if len(self._compiled_by_values) < _MOST_KEPT:
                self._compiled_by_values[key] = compiled
        return compiled

    def choice_put_by(self, rule: Rule, choice: Choice) -> Choice:
        choice = attrs.evolve(choice, seat=self.seat_named_by(rule, choice.seat))
        if not choice.options:
            raise InvalidRules(f"{type(rule).__name__} offers a choice with no options.")
        return choice

    def seat_named_by(self, rule: Rule, seat: object) -> int:
        number = integer(seat, f"a seat that {type(rule).__name__} names")
        if not 0 <= number < self.table.players:
            raise InvalidRules(f"{type(rule).__name__} names seat {number}, which is not a seat.")
        return number

    def seats_named_by(self, rule: Rule, seats: Iterable[object]) -> tuple[int, ...]:
        return tuple(sorted({self.seat_named_by(rule, seat) for seat in seats}))
