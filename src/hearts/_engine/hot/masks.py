"""Sets of cards, and what a ruleset means for the play, as integers."""

from __future__ import annotations

from types import FunctionType
from typing import TYPE_CHECKING, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

MAX_PLAYERS: Final = 8

LEAD: Final = 0
FOLLOW: Final = 1
DISCARD: Final = 2

NOBODY: Final = -1
NO_KITTY: Final = -2

ALL: Final = 0xF_FFFF_FFFF_FFFF
#: A 53rd card, which counts as played if hearts were broken before the record begins.
BREAKER: Final = 0x10_0000_0000_0000
#: A card that is never among the unplayed.
_ALWAYS: Final = 0x20_0000_0000_0000

CLUBS: Final = 0x1FFF
DIAMONDS: Final = 0x3FF_E000
HEARTS: Final = 0x7F_FC00_0000
SPADES: Final = 0xF_FF80_0000_0000


def count_cards(cards: i64) -> i64:
    """`int.bit_count`, for which mypyc would call back into Python: add the bits by pairs, nibbles and bytes."""
    cards -= cards >> 1 & 0x5_5555_5555_5555
    cards = (cards & 0x3_3333_3333_3333) + (cards >> 2 & 0x3_3333_3333_3333)
    cards = cards + (cards >> 4) & 0xF_0F0F_0F0F_0F0F
    cards += cards >> 8
    cards += cards >> 16
    return cards + (cards >> 32) & 0x7F


COMPILED: Final = not isinstance(count_cards, FunctionType)


@final
class Limit:
    """A `Restriction` as masks."""

    __slots__ = ("allowed", "holding", "reason", "trick_has", "until")

    def __init__(self, banned: i64, holding: i64, until: i64, trick_has: i64, reason: object) -> None:
        self.allowed = ALL ^ banned
        self.holding = holding
        self.until = until
        self.trick_has = trick_has
        self.reason = reason

    def holds(self, unplayed_at_lead: i64, unplayed: i64) -> bool:
        if unplayed & self.until != self.until:
            return False
        return not self.trick_has or (unplayed_at_lead - unplayed) & self.trick_has != 0


@final
class Masks:
    """What a ruleset means for the play, worked out once."""

    __slots__ = (
        "first_limits",
        "frees_leads",
        "kitty_claim",
        "left_of",
        "limits",
        "players",
        "pools",
        "tricks",
        "values",
        "watched",
    )

    def __init__(
        self,
        players: i64,
        tricks: i64,
        first_limits: list[list[Limit]],
        limits: list[list[Limit]],
        kitty_claim: i64,
        values: list[int],
        pools: list[list[int]],
        watched: list[int],
    ) -> None:
        self.players = players
        self.left_of = [(seat + 1) % players for seat in range(players)]
        self.tricks = tricks
        # On the first trick and on later ones, for each of LEAD, FOLLOW and DISCARD.
        self.first_limits = first_limits
        self.limits = limits
        # After the first trick, no limit on leads is left once one of these has been played.
        self.frees_leads: i64 = ALL | BREAKER | _ALWAYS
        for limit in limits[LEAD]:
            self.frees_leads &= limit.until
        self.kitty_claim = kitty_claim
        # The cards of each value but 0, as (cards, value).
        self.values = [(sum([1 << i for i in range(52) if values[i] == each]), each) for each in set(values) if each]
        # For each seat, the seats whose captures count with its own. Empty if each scores alone.
        self.pools = pools
        # For each scoring rule, the cards that one scorer must take for the rule to matter.
        self.watched = watched

    def points(self, cards: i64) -> i64:
        total: i64 = 0
        for group, value in self.values:
            if some := cards & group:
                total += (count_cards(some) if COMPILED else int.bit_count(some)) * value
        return total
