"""What the rules say about the play and the score, turned into masks so that an ordinary play calls no rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import final

from hearts._model.cards import CARDS, Card, CardSet, Suit, union
from hearts._rulesets.restrictions import RestrictionSet, compile_restrictions
from hearts._rulesets.rule_answers import allows_claims
from hearts._rulesets.two_decks import by_face
from hearts.protocols import PlayRule, Restriction, Rule, ScoringRule, ShortcutRule, Table, TrickRule


def overrides(rule: Rule, protocol: type[Rule], method: str) -> bool:
    return isinstance(rule, protocol) and getattr(type(rule), method) is not getattr(protocol, method)


@final
class CompiledRules:
    """The modules' answers for one table. A ruleset has one for each set of card values that its hands are played with.

    Every set of cards is a mask, and covers both copies of a card that a module named.
    """

    __slots__ = (
        "announcing",
        "asks_each_turn",
        "breakers",
        "draws_to_follow",
        "ends_once_captured",
        "hand_size",
        "has_shortcuts",
        "kitty_claim",
        "kitty_exchanged",
        "may_claim",
        "next_seats",
        "no_claim_with",
        "restrictions",
        "round_rules",
        "scorers",
        "scoring",
        "sides",
        "stock_size",
        "suit_of",
        "table",
        "values",
        "watched",
        "wild",
        "winner_rules",
    )

    def __init__(self, table: Table) -> None:
        rules = table.rules
        self.table: Table = table
        self.hand_size: int = table.hand_size
        self.stock_size: int = table.stock_size
        self.next_seats: list[int] = [table.next_seat(seat) for seat in range(table.players)]
        suits = {suit: (table.deck.of_suit(suit) | suit.cards).mask for suit in Suit}
        #: For each card's index, the cards of its suit. A joker has none.
        self.suit_of: list[int] = [0 if card.is_joker else suits[card.suit] for card in CARDS]
        self.sides: list[list[int]] = [sorted(side) for side in table.sides]
        self.scorers: list[list[int]] = [list(seats) for seats in table.scorers]
        #: A trick that holds one of these cards takes the kitty.
        self.kitty_claim: int = self._mask([table.kitty_claimed_by])
        self.kitty_exchanged: bool = table.kitty_exchanged
        self.draws_to_follow: bool = bool(table.draws_to_follow)

        playing = [rule for rule in rules if isinstance(rule, PlayRule)]
        #: The cards whose play breaks hearts.
        self.breakers: int = self._mask([rule.breaks_hearts(table) for rule in playing])
        self.restrictions: RestrictionSet = RestrictionSet(
            [
                (rule, compile_restrictions(rule, rule.restrictions(table), table.deck, self.breakers))
                for rule in playing
            ]
        )
        self.asks_each_turn: bool = any(overrides(rule, PlayRule, "restrictions_now") for rule in playing)

        tricks = [rule for rule in rules if isinstance(rule, TrickRule)]
        #: The cards that may be played in place of following suit.
        self.wild: int = self._mask([rule.wild(table) for rule in tricks])
        self.round_rules: list[TrickRule] = [rule for rule in tricks if overrides(rule, TrickRule, "goes_round_again")]
        self.winner_rules: list[TrickRule] = [rule for rule in tricks if overrides(rule, TrickRule, "cannot_win")]

        shortcuts = [rule for rule in rules if isinstance(rule, ShortcutRule)]
        self.has_shortcuts: bool = bool(shortcuts)
        self.may_claim: bool = allows_claims(shortcuts, table)
        self.no_claim_with: list[int] = [
            CardSet(cards).mask for rule in shortcuts for cards in rule.no_claim_with(table)
        ]
        ends = [rule.ends_once_captured(table) for rule in shortcuts]
        self.ends_once_captured: list[int] = [self._mask([cards]) for cards in ends if cards is not None]

        #: The cards of each value but 0, with that value.
        self.values: list[tuple[int, int]] = [
            (CardSet([card for card in table.values if table.values[card] == value]).mask, value)
            for value in set(table.values.values()) - {0}
        ]
        self.scoring: list[ScoringRule] = [rule for rule in rules if isinstance(rule, ScoringRule)]
        #: For each scoring rule, the cards that one scorer must take for the rule to be asked.
        self.watched: list[int] = [self._mask([rule.only_if_taken(table)]) for rule in self.scoring]
        self.announcing: list[Rule] = [rule for rule in rules if overrides(rule, Rule, "announce")]

    def _mask(self, answers: list[Iterable[Card]]) -> int:
        return by_face(union([CardSet(cards) for cards in answers]), self.table.deck).mask

    def added_to(
        self, restrictions: RestrictionSet, more: Callable[[PlayRule], Iterable[Restriction]]
    ) -> RestrictionSet:
        """`restrictions`, with whatever `more` gives for each rule placed after that rule's own."""
        deck = self.table.deck
        return RestrictionSet(
            [
                (rule, own + compile_restrictions(rule, more(rule), deck, self.breakers))
                for rule, own in restrictions.by_rule
            ]
        )

    def points(self, cards: int) -> int:
        total = 0
        for group, value in self.values:
            if cards & group:
                total += (cards & group).bit_count() * value
        return total
