"""The restrictions on the play as masks, so that an ordinary play calls no rule."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, final

from hearts._language.wording import with_values
from hearts._model.cards import CardSet
from hearts._rulesets.rule_answers import list_from
from hearts._rulesets.two_decks import by_face, with_jokers
from hearts._rulesets.violation import Violation
from hearts.protocols import PlayRule, Restriction
from hearts.protocols._play import MOVES

# What a seat is doing when it plays, in the order of `MOVES`.
LEAD: Final = 0
FOLLOW: Final = 1
DISCARD: Final = 2


@final
class CompiledRestriction:
    """A `Restriction` with its sets of cards as masks for one deck, and the refusal that it gives."""

    __slots__ = ("banned", "holding", "reason", "source", "trick_has", "until", "until_broken")

    def __init__(
        self,
        source: Restriction,
        reason: Violation,
        banned: int,
        holding: int,
        trick_has: int,
        until: int,
        until_broken: bool,
    ) -> None:
        self.source = source
        self.reason = reason
        self.banned = banned
        self.holding = holding
        self.trick_has = trick_has
        self.until = until
        # A position can say that hearts are broken without naming the card that broke them.
        self.until_broken = until_broken

    def after_leads_in(self, suits: int) -> CompiledRestriction:
        """The restriction once tricks led in `suits` have been finished."""
        freed = self.banned & suits if self.source.until_suit_led else 0
        if not freed:
            return self
        banned, holding = self.banned ^ freed, self.holding | freed
        return CompiledRestriction(
            self.source, self.reason, banned, holding, self.trick_has, self.until, self.until_broken
        )


def compile_restrictions(
    rule: PlayRule, sources: Iterable[Restriction], deck: CardSet, breakers: int
) -> list[CompiledRestriction]:
    restrictions = []
    for each in list_from(rule, "restrictions", sources):
        banned, until = by_face(each.banned, deck), by_face(each.until, deck).mask
        holding = with_jokers(by_face(each.while_holding, deck), banned, deck)
        reason = Violation(each.code, each.message, with_values(each.params, each.message), rule)
        trick_has = by_face(each.if_trick_has, deck)
        until_broken = breakers != 0 and until & breakers == breakers
        restrictions.append(
            CompiledRestriction(each, reason, banned.mask, holding.mask, trick_has.mask, until, until_broken)
        )
    return restrictions


@final
class RestrictionSet:
    """All the restrictions of a hand in running order, with a list ready for each kind of move."""

    __slots__ = ("by_rule", "first_trick", "later_tricks", "lift_by_suit")

    def __init__(self, by_rule: list[tuple[PlayRule, list[CompiledRestriction]]]) -> None:
        self.by_rule: list[tuple[PlayRule, list[CompiledRestriction]]] = by_rule
        restrictions = [restriction for _, own in by_rule for restriction in own]
        self.first_trick: list[list[CompiledRestriction]] = [
            [restriction for restriction in restrictions if move in restriction.source.on] for move in MOVES
        ]
        self.later_tricks: list[list[CompiledRestriction]] = [
            [restriction for restriction in each if not restriction.source.first_trick_only]
            for each in self.first_trick
        ]
        self.lift_by_suit: bool = any(restriction.source.until_suit_led for restriction in restrictions)

    def on(self, move: int, first_trick: bool, suits_led: int) -> list[CompiledRestriction]:
        restrictions = self.first_trick[move] if first_trick else self.later_tricks[move]
        return (
            [restriction.after_leads_in(suits_led) for restriction in restrictions]
            if self.lift_by_suit
            else restrictions
        )
