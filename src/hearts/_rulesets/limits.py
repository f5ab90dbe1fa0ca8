"""The restrictions on the play as masks, so that an ordinary play calls no rule."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, final

from hearts._model.cards import CardSet
from hearts._model.wording import with_values
from hearts._rulesets.faces import by_face, with_jokers
from hearts._rulesets.violation import Violation
from hearts.protocols import PlayRule, Restriction
from hearts.protocols._play import MOVES

# What a seat is doing when it plays, in the order of `MOVES`.
LEAD: Final = 0
FOLLOW: Final = 1
DISCARD: Final = 2


@final
class Limit:
    """A `Restriction`, at a table with a given deck."""

    __slots__ = ("banned", "holding", "reason", "restriction", "trick_has", "until", "until_broken")

    def __init__(
        self,
        restriction: Restriction,
        reason: Violation,
        banned: int,
        holding: int,
        trick_has: int,
        until: int,
        until_broken: bool,
    ) -> None:
        self.restriction = restriction
        self.reason = reason
        self.banned = banned
        self.holding = holding
        self.trick_has = trick_has
        self.until = until
        # A position can say that hearts are broken without naming the card that broke them.
        self.until_broken = until_broken

    def after_leads_in(self, suits: int) -> Limit:
        """The limit once tricks led in `suits` have been finished."""
        freed = self.banned & suits if self.restriction.until_suit_led else 0
        if not freed:
            return self
        banned, holding = self.banned ^ freed, self.holding | freed
        return Limit(self.restriction, self.reason, banned, holding, self.trick_has, self.until, self.until_broken)


def as_limits(rule: PlayRule, restrictions: Iterable[Restriction], deck: CardSet, breakers: int) -> list[Limit]:
    limits = []
    for each in restrictions:
        banned, until = by_face(each.banned, deck), by_face(each.until, deck).mask
        holding = with_jokers(by_face(each.while_holding, deck), banned, deck)
        reason = Violation(each.code, each.message, with_values(each.params, each.message), rule)
        trick_has = by_face(each.if_trick_has, deck)
        until_broken = breakers != 0 and until & breakers == breakers
        limits.append(Limit(each, reason, banned.mask, holding.mask, trick_has.mask, until, until_broken))
    return limits


@final
class Limits:
    """Each rule's limits in running order, sorted by when they apply."""

    __slots__ = ("_first", "_later", "_lifting", "by_rule")

    def __init__(self, by_rule: list[tuple[PlayRule, list[Limit]]]) -> None:
        self.by_rule: list[tuple[PlayRule, list[Limit]]] = by_rule
        limits = [limit for _, own in by_rule for limit in own]
        self._first = [[limit for limit in limits if move in limit.restriction.on] for move in MOVES]
        self._later = [[limit for limit in each if not limit.restriction.first_trick_only] for each in self._first]
        self._lifting = any(limit.restriction.until_suit_led for limit in limits)

    def on(self, move: int, first_trick: bool, suits_led: int) -> list[Limit]:
        limits = self._first[move] if first_trick else self._later[move]
        return [limit.after_leads_in(suits_led) for limit in limits] if self._lifting else limits
