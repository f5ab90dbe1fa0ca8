"""The tables that the heuristic reads: a hand's card values suit by suit, some chances, and its weights.

It sees one deck, so a second deck's cards count as the first's. `weights.py` says what a heavy card and a guard are.
"""

from __future__ import annotations

import functools
import statistics
from typing import TYPE_CHECKING, Final, final

from hearts._ai.weights import Weights
from hearts._base.masks import union_of
from hearts._model.cards import CARDS
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.masks import ALL_RANKS, SIZES, count, faces, top
from hearts.protocols import Table

if TYPE_CHECKING:
    from mypy_extensions import i64

#: Values are scaled so that the penalty cards come to this.
USUAL_TOTAL: Final = 26.0
#: A penalty card is heavy if it is worth this many times the median.
_HEAVY: Final = 2.8


def cards_are_wanted(table: Table) -> bool:
    """Whether the aim of this hand is to capture cards, because most of those with a value are bonus cards."""
    return len(table.bonus_cards) > len(table.penalty_cards)


@functools.lru_cache(maxsize=32)
def _sums(values: tuple[float, ...]) -> list[float]:
    """What each holding of a suit with these values is worth."""
    sums = [0.0]
    for value in values:
        sums += [total + value for total in sums]
    return sums


@functools.lru_cache(maxsize=16)
def _chances(others: int) -> tuple[list[float], list[float], list[float]]:
    """Three tables of chances, at a table with so many `others`.

    The first is that a given seat holds none of so many unseen cards. The others are that a card wins the trick, if
    the later seats duck when they can, and if they overtake when they can. Those two are indexed by
    `seats to play << 8 | unseen cards above << 4 | unseen cards below`.
    """
    lacks = [(1 - 1 / max(others, 1.25)) ** size for size in range(16)]
    cases = [(to_play, above, below) for to_play in range(others + 1) for above in range(16) for below in range(16)]
    wins_if_ducked = [(1 - lacks[below] * (1 - lacks[above])) ** to_play for to_play, above, below in cases]
    wins_if_contested = [(1 - to_play / others) ** above for to_play, above, _ in cases]
    return lacks, wins_if_ducked, wins_if_contested


@final
class SuitValues:
    """What each holding of one suit is worth, and which of its cards are heavy, small penalties or bonuses."""

    def __init__(self, shift: i64, values: list[float], heavy: float, moon: i64) -> None:
        self.shift: i64 = shift
        self.worth = _sums(tuple(values))
        self.heavy: i64 = union_of([1 << rank for rank in range(13) if values[rank] >= heavy])
        self.small: i64 = union_of([1 << rank for rank in range(13) if 0 < values[rank] < heavy])
        self.bonus: i64 = union_of([1 << rank for rank in range(13) if values[rank] < 0])
        self.moon: i64 = moon >> shift & ALL_RANKS


@final
class Heuristic:
    """A set of weights, and the tables for one hand's card values. It never changes."""

    def __init__(self, compiled: CompiledRules, weights: Weights) -> None:
        table = compiled.table
        values = [float(table.values.get(card, 0)) if card in table.deck else 0.0 for card in CARDS[:52]]
        penalties = [value for value in values if value > 0] or [1.0]
        self.cards_are_wanted = cards_are_wanted(table)
        bonuses = [-value for value in values if value < 0] or [1.0]
        scale = USUAL_TOTAL / sum(bonuses if self.cards_are_wanted else penalties)
        heavy = _HEAVY * statistics.median(penalties) * scale
        bad = table.penalty_cards.mask
        moons = [cards for cards in compiled.watched if 2 * (cards & bad).bit_count() > bad.bit_count()]
        #: The cards of a moon: a set that a scoring rule looks out for, and that has most of the penalty cards.
        self.moon: i64 = faces(moons[0]) if moons else 0
        scaled = [value * scale for value in values]
        self.suits = [SuitValues(shift, scaled[shift : shift + 13], heavy, self.moon) for shift in (0, 13, 26, 39)]
        self.heavy: i64 = union_of([int(suit.heavy << suit.shift) for suit in self.suits])
        self.small: i64 = union_of([int(suit.small << suit.shift) for suit in self.suits])
        self.valued: i64 = faces(bad | table.bonus_cards.mask)
        self.others: float = table.players - 1.0
        self.lacks, self.wins_if_ducked, self.wins_if_contested = _chances(table.players - 1)
        #: What is left of a card's danger, by how many guards it has.
        self.guarded = [weights.guard**guards for guards in range(14)]
        # The weights are copied because compiled code reads its own class's floats far faster than a tuple's.
        self.having_the_lead: float = weights.having_the_lead
        self.discard: float = weights.discard
        self.heavy_discard: float = weights.heavy_discard
        self.heavy_dropped: float = weights.heavy_dropped
        self.high: float = weights.high
        self.high_penalty: float = weights.high_penalty
        self.heavy_share: float = weights.heavy
        self.bare_heavy: float = weights.bare_heavy
        self.over_heavy: float = weights.over_heavy
        self.guarding: float = weights.guarding
        self.short: float = weights.short
        self.short_heavy: float = weights.short_heavy
        self.penalty: float = weights.penalty
        self.bonus: float = weights.bonus
        self.flushing_out: float = weights.flushing_out
        self.leading: float = weights.leading
        self.exit_card: float = weights.exit_card
        self.pass_short: float = weights.pass_short
        self.pass_heavy: float = weights.pass_heavy
        self.pass_penalty: float = weights.pass_penalty
        self.moon_threat: float = weights.moon_threat
        self.moon_threat_growth: float = weights.moon_threat_growth
        self.stopper: float = weights.stopper
        self.moon_stopper: float = weights.moon_stopper
        self.feeding: float = weights.feeding
        self.losers: float = weights.losers
        self.losers_growth: float = weights.losers_growth

    def worth(self, cards: i64) -> float:
        """What `cards` are worth, on the scale of `USUAL_TOTAL`."""
        total = 0.0
        cards &= self.valued
        if cards:
            for suit in self.suits:
                total += suit.worth[cards >> suit.shift & ALL_RANKS]
        return total

    def can_shoot(self, hand: i64, unseen: i64, share: float) -> bool:
        """Whether `hand` has few enough losers to try for the moon, once it has that `share` of the points."""
        losers: i64 = 0
        for suit in self.suits:
            mine, out = hand >> suit.shift & ALL_RANKS, unseen >> suit.shift & ALL_RANKS
            if mine and out:
                beaten: i64 = SIZES[mine & (top(out) - 1)]
                winners: i64 = SIZES[mine] - beaten
                if SIZES[out] > 2 * winners:
                    losers += 2 * beaten if mine & suit.moon & (top(out) - 1) else beaten
        return float(losers) <= (self.losers + self.losers_growth * share) * float(count(hand))


@functools.lru_cache(maxsize=32)
def heuristic_for(compiled: CompiledRules, weights: Weights) -> Heuristic:
    return Heuristic(compiled, weights)
