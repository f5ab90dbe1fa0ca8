"""A hand's restrictions on which cards may be played, as machine words. It repeats `_engine/play/legal.py`."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, final

from hearts._rulesets.restrictions import DISCARD, FOLLOW, LEAD, CompiledRestriction, RestrictionSet
from hearts._simulation.masks import first_deck

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Ban:
    """One restriction, linked to the next that applies. Compiled code walks links faster than a list."""

    def __init__(self, restriction: CompiledRestriction, after: Ban | None) -> None:
        self.allowed: i64 = first_deck(~restriction.banned)
        self.holding: i64 = first_deck(restriction.holding)
        self.until_suit_led: i64 = first_deck(restriction.banned) if restriction.source.until_suit_led else 0
        self.until: i64 = first_deck(restriction.until)
        self.trick_has: i64 = first_deck(restriction.trick_has)
        self.after = after


@final
class Bans:
    """The first ban on each kind of move, in the first trick or in the later ones."""

    def __init__(self, restrictions: RestrictionSet, first_trick: bool, starts_broken: bool) -> None:
        self.lead = _linked(restrictions.on(LEAD, first_trick, 0), starts_broken)
        self.follow = _linked(restrictions.on(FOLLOW, first_trick, 0), starts_broken)
        self.discard = _linked(restrictions.on(DISCARD, first_trick, 0), starts_broken)


def _linked(restrictions: list[CompiledRestriction], starts_broken: bool) -> Ban | None:
    ban = None
    for restriction in reversed(restrictions):
        has_lapsed = restriction.until_broken and starts_broken
        if not has_lapsed and (first_deck(restriction.trick_has) or not restriction.trick_has):
            ban = Ban(restriction, ban)
    return ban


@functools.lru_cache(maxsize=16)
def bans_for(restrictions: RestrictionSet, starts_broken: bool) -> tuple[Bans, Bans]:
    """The bans on the first trick, and those on later ones."""
    return Bans(restrictions, True, starts_broken), Bans(restrictions, False, starts_broken)


def allowed(hand: i64, ban: Ban | None, played: i64, trick: i64, suits_led: i64) -> i64:
    """The cards of `hand` that `ban` and those after it allow. A ban that would leave no card is skipped.

    `played` includes the open `trick`, and `suits_led` has every card of the suits led to the finished tricks.
    """
    while ban is not None:
        if not played & ban.until and (not ban.trick_has or trick & ban.trick_has):
            freed = ban.until_suit_led & suits_led
            if hand & (ban.holding | freed) and hand & (ban.allowed | freed):
                hand &= ban.allowed | freed
        ban = ban.after
    return hand
