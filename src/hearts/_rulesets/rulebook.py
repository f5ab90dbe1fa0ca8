"""A ruleset prepared for play: its modules sorted by protocol, with the answers that need asking only once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import attrs

from hearts._base.arguments import integer
from hearts._base.errors import InvalidRules
from hearts._base.words import clipped
from hearts._model.cards import DECK, Card, CardSet, union
from hearts._model.values import Choice
from hearts._rulesets.compiled_rules import CompiledRules, overrides
from hearts._rulesets.memory import most_remembered
from hearts._rulesets.rule_answers import list_from, values_from
from hearts._rulesets.table_building import arrange_table
from hearts._rulesets.two_decks import by_face
from hearts.protocols import (
    DeclaringRule,
    EndingRule,
    HandInfo,
    HandRule,
    NextDealerRule,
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
    WinRule,
)

#: How many versions of the compiled rules to cache. The usual four exposable cards make sixteen.
_CACHE_SIZE = 64


class Rulebook:
    """Tells the engine which modules to ask at each point of a match. A ruleset makes one when it is first played."""

    def __init__(self, table: Table) -> None:
        rules = table.rules
        self.table = table
        #: The compiled rules of a hand in which no module changes the cards' values or suspends another.
        self.compiled: CompiledRules = CompiledRules(table)
        #: Whether the winner of a trick, the cards' values or the legal actions may go beyond the plain game's.
        self.is_variant: bool = not table.deck <= DECK or any(
            isinstance(rule, DeclaringRule | HandRule | TrickRule | ShortcutRule) for rule in rules
        )
        #: The most that any module reads of the score sheet: "nothing", "last_hand" or "match".
        self.remembers: str = most_remembered(rules)
        self.hand_rules: list[HandRule] = [rule for rule in rules if isinstance(rule, HandRule)]

        self.schedule: PassSchedule | None = next((rule for rule in rules if isinstance(rule, PassSchedule)), None)
        passing = [rule for rule in rules if isinstance(rule, PassingRule)]
        self.may_decline: bool = any(rule.may_decline(table) for rule in passing)
        self.pass_bans: list[tuple[PassingRule, PassBan]] = [
            (rule, attrs.evolve(ban, banned=by_face(ban.banned, table.deck)))
            for rule in passing
            for ban in list_from(rule, "bans", rule.bans(table))
        ]
        self.unpassable: CardSet = union(ban.banned for _, ban in self.pass_bans)

        self.declaring: list[DeclaringRule] = [rule for rule in rules if isinstance(rule, DeclaringRule)]
        self.exposable: CardSet = by_face(union(CardSet(rule.exposable(table)) for rule in self.declaring), table.deck)
        self.exposes_in_secret: bool = any(rule.exposes_in_secret(table) for rule in self.declaring)
        self.asking: list[DeclaringRule] = [
            rule for rule in self.declaring if overrides(rule, DeclaringRule, "question")
        ]
        #: Whether the rules must be asked again just before each hand's opening lead.
        self.varies_by_hand: bool = bool(self.declaring) or any(
            overrides(rule, PlayRule, "restrictions_this_hand") for rule in rules
        )
        self._cache = {(frozenset(table.values.items()), frozenset[Rule]()): self.compiled}

        self.opening: OpeningRule = next(rule for rule in rules if isinstance(rule, OpeningRule))
        self.resets: list[ResetRule] = [rule for rule in rules if isinstance(rule, ResetRule)]
        self.win_rules: list[WinRule] = [rule for rule in rules if isinstance(rule, WinRule)]
        self.ending: EndingRule = next(rule for rule in rules if isinstance(rule, EndingRule))
        self.next_dealer: NextDealerRule | None = next(
            (rule for rule in rules if isinstance(rule, NextDealerRule)), None
        )

    def compiled_for(self, hand: HandInfo, *, declared: bool = True) -> CompiledRules:
        """The rules with this hand's card values. Once all is `declared`, those follow the exposures and answers."""
        values: Mapping[Card, int] = self.table.values
        suspended: set[Rule] = set()
        for declaring in self.declaring if declared else ():
            values = values_from(declaring, "revalue", declaring.revalue(hand, values))
        for rule in self.hand_rules:
            values = values_from(rule, "values_this_hand", rule.values_this_hand(hand, values))
            suspended.update(self._suspended_by(rule, hand))
        key = frozenset(values.items()), frozenset(suspended)
        compiled = self._cache.get(key)
        if compiled is None:
            compiled = CompiledRules(self._table_with(values, suspended))
            if len(self._cache) < _CACHE_SIZE:
                self._cache[key] = compiled
        return compiled

    def _suspended_by(self, rule: HandRule, hand: HandInfo) -> tuple[ScoringRule, ...]:
        suspended = list_from(rule, "suspends", rule.suspends(hand))
        for each in suspended:
            if each not in self.compiled.scoring:
                raise InvalidRules(
                    f"{type(rule).__name__} suspends {clipped(repr(each), 80)}, which is not one of this ruleset's "
                    "scoring modules. Pick them from hand.table.rules."
                )
        return suspended

    def _table_with(self, values: Mapping[Card, int], suspended: set[Rule]) -> Table:
        """The table for one hand. Its seats, deck and pile sizes stay the ruleset's, since the cards are dealt."""
        values = {Card.parse(card): integer(points, f"the value of {card}") for card, points in values.items()}
        arranged = arrange_table(self.table.rules, values)
        rules = tuple(rule for rule in self.table.rules if rule not in suspended)
        return attrs.evolve(self.table, rules=rules, values=arranged.values, kitty_claimed_by=arranged.kitty_claimed_by)

    def choice_put_by(self, rule: Rule, choice: Choice) -> Choice:
        """`choice`, once it has been checked. An error names `rule`, which asked it."""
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
