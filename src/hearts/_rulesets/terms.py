"""What the rules mean for the play of a hand, as masks, so that an ordinary play calls no rule."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, final

from hearts._model.cards import ALL_CARDS, CARDS, CardSet, union
from hearts._rulesets.violation import Violation
from hearts.protocols import PlayRule, Restriction, Rule, ScoringRule, Table
from hearts.protocols._play import MOVES

# What a seat is doing when it plays, in the order of `MOVES`.
LEAD: Final = 0
FOLLOW: Final = 1
DISCARD: Final = 2

#: For each card's index, the cards of its suit.
SUIT_OF: Final = [0 if card.is_joker else ALL_CARDS.of_suit(card.suit).mask for card in CARDS]


@final
class Limit:
    """A `Restriction` as masks."""

    __slots__ = ("banned", "first_trick_only", "holding", "moves", "reason", "trick_has", "until", "until_broken")

    def __init__(self, rule: Rule, restriction: Restriction, breakers: CardSet) -> None:
        self.reason = Violation(restriction.code, restriction.message, restriction.params, rule)
        self.banned: int = restriction.banned.mask
        self.holding: int = restriction.while_holding.mask
        self.moves = [move for move, name in enumerate(MOVES) if name in restriction.on]
        self.first_trick_only = bool(restriction.first_trick_only)
        self.trick_has: int = restriction.if_trick_has.mask
        self.until: int = restriction.until.mask
        # A position can say that hearts are broken without naming the card that broke them.
        self.until_broken = bool(breakers) and breakers <= restriction.until


@final
class Terms:
    """The table that a hand is played at, and its rules' answers about the play."""

    __slots__ = (
        "asks_each_turn",
        "breakers",
        "first_limits",
        "kitty_claim",
        "limits",
        "limits_by_rule",
        "next_seats",
        "scorers",
        "sides",
        "table",
        "values",
        "watched",
    )

    def __init__(self, table: Table) -> None:
        self.table = table
        self.next_seats = [table.next_seat(seat) for seat in range(table.players)]
        self.sides = [sorted(side) for side in table.sides]
        self.scorers = [list(seats) for seats in table.scorers]
        self.kitty_claim: int = table.kitty_claimed_by.mask
        #: The cards of each value but 0, with that value.
        self.values: list[tuple[int, int]] = [
            (CardSet([card for card in table.values if table.values[card] == value]).mask, value)
            for value in set(table.values.values()) - {0}
        ]
        #: For each scoring rule, the cards that one scorer must take for the rule to be asked.
        self.watched: list[int] = [
            CardSet(rule.only_if_taken(table)).mask for rule in table.rules if isinstance(rule, ScoringRule)
        ]

        rules = [rule for rule in table.rules if isinstance(rule, PlayRule)]
        breakers = union([CardSet(rule.breaks_hearts(table)) for rule in rules])
        self.breakers: int = breakers.mask
        self.asks_each_turn = any(type(rule).restrictions_now is not PlayRule.restrictions_now for rule in rules)
        self.limits_by_rule = {rule: as_limits(rule, rule.restrictions(table), breakers) for rule in rules}
        limits = [limit for own in self.limits_by_rule.values() for limit in own]
        # For each of LEAD, FOLLOW and DISCARD, on the first trick and on later ones.
        self.first_limits = [applying(limits, move, True) for move in range(len(MOVES))]
        self.limits = [applying(limits, move, False) for move in range(len(MOVES))]

    def points(self, cards: int) -> int:
        total = 0
        for group, value in self.values:
            if cards & group:
                total += (cards & group).bit_count() * value
        return total


def as_limits(rule: Rule, restrictions: Iterable[Restriction], breakers: CardSet) -> list[Limit]:
    return [Limit(rule, restriction, breakers) for restriction in restrictions]


def applying(limits: list[Limit], move: int, first_trick: bool) -> list[Limit]:
    return [limit for limit in limits if move in limit.moves and (first_trick or not limit.first_trick_only)]
