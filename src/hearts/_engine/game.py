"""A ruleset's answers to the questions that need asking only once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from hearts._base.arguments import integer
from hearts._base.errors import InvalidRules
from hearts._engine.hot.listing import make_tables
from hearts._engine.hot.masks import BREAKER, Limit, Masks
from hearts._model.cards import CARDS, CardSet, union
from hearts._rulesets.violation import Violation
from hearts.protocols import (
    EndingRule,
    OpeningRule,
    PassingRule,
    PassSchedule,
    PlayRule,
    ResetRule,
    Restriction,
    Rule,
    ScoringRule,
    Table,
)
from hearts.protocols._play import MOVES

if TYPE_CHECKING:
    from hearts._rulesets.ruleset import Ruleset


class Game:
    def __init__(self, ruleset: Ruleset, table: Table) -> None:
        rules = table.rules
        self.ruleset = ruleset
        self.table = table
        self.players = table.players
        self.sides = [sorted(side) for side in table.sides]
        self.scorers = table.scorers
        self.penalty_cards = table.penalty_cards
        self.bonus_cards = table.bonus_cards

        self.schedule = next((rule for rule in rules if isinstance(rule, PassSchedule)), None)
        passing = [rule for rule in rules if isinstance(rule, PassingRule)]
        self.may_decline = any(rule.may_decline(table) for rule in passing)
        self.pass_bans = [(rule, ban) for rule in passing for ban in rule.bans(table)]
        self.unpassable = union(ban.banned for _, ban in self.pass_bans)

        self.opening = next(rule for rule in rules if isinstance(rule, OpeningRule))
        playing = [rule for rule in rules if isinstance(rule, PlayRule)]
        self.breakers = union(CardSet(rule.breaks_hearts(table)) for rule in playing)
        self.restrictions = [(rule, list(self.as_limits(rule, rule.restrictions(table)))) for rule in playing]
        self.asks_each_turn = any(type(rule).restrictions_now is not PlayRule.restrictions_now for rule in playing)

        self.scoring = [(rule, CardSet(rule.only_if_taken(table))) for rule in rules if isinstance(rule, ScoringRule)]
        self.resets = [rule for rule in rules if isinstance(rule, ResetRule)]
        self.ending = next(rule for rule in rules if isinstance(rule, EndingRule))

        limits = [pair for _, pairs in self.restrictions for pair in pairs]
        make_tables(table.players)
        self.masks = Masks(
            players=table.players,
            tricks=table.tricks,
            first_limits=[applying(limits, move, first_trick=True) for move in range(len(MOVES))],
            limits=[applying(limits, move, first_trick=False) for move in range(len(MOVES))],
            kitty_claim=table.kitty_claimed_by.mask,
            values=[table.values.get(card, 0) for card in CARDS],
            pools=[
                list(side) for seat in range(table.players) for side in self.scorers if table.pooled and seat in side
            ],
            watched=[cards.mask for _, cards in self.scoring],
        )

    def seat_named_by(self, rule: Rule, seat: object) -> int:
        number = integer(seat, f"a seat that {type(rule).__name__} names")
        if not 0 <= number < self.players:
            raise InvalidRules(f"{type(rule).__name__} names seat {number}, which is not a seat.")
        return number

    def as_limits(self, rule: Rule, restrictions: Iterable[Restriction]) -> Iterator[tuple[Restriction, Limit]]:
        for each in restrictions:
            until = each.until.mask
            if self.breakers and self.breakers <= each.until:
                until |= BREAKER
            reason = Violation(each.code, each.message, each.params, rule)
            yield (
                each,
                Limit(each.banned.mask, each.while_holding.mask, until, each.if_trick_has.mask, reason),
            )


def applying(limits: Iterable[tuple[Restriction, Limit]], move: int, *, first_trick: bool) -> list[Limit]:
    return [limit for each, limit in limits if MOVES[move] in each.on and (first_trick or not each.first_trick_only)]
