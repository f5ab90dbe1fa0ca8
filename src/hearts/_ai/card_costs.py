"""Picks a card by rules of thumb, from what one seat knows: the risk of winning the trick, less the relief of being rid
of the card.

It reads faces, so a second deck is folded onto the first. A *row* is the thirteen bits of one suit. The weights
are explained in `weights.py`, and the constants here are not tuned.
"""

from __future__ import annotations

import functools
import statistics
from typing import TYPE_CHECKING, Final, final

from hearts._ai.weights import Weights
from hearts._model.cards import CARDS
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.kernel import FACES, SIZES, count

if TYPE_CHECKING:
    from mypy_extensions import i64

ROW: Final = 0x1FFF
#: Values are scaled so that the penalty cards come to this.
_USUAL_TOTAL: Final = 26.0
#: A penalty card is heavy if it is worth this many times the median.
_HEAVY: Final = 2.8
#: So many cards of its suit make a heavy card safe to keep.
_SAFE_LENGTH: Final = 5.0
#: A card is a danger once it beats this share of the unseen cards of its suit.
_SAFE_HEIGHT: Final = 0.4
#: Stopping a moon outright is worth this many times the alarm.
_STOPPED: Final = 2.0
#: A shooter with fewer cards than this wins every trick that it can.
_RUN_IN: Final = 9
#: What a shooter's lead of a card of the moon costs, in unseen cards above it: if it can be beaten, and if not.
_RISKED: Final = 9.0
_SHOWN: Final = 0.5
#: For each card of a suit, how much a shooter likes to lead it, and dislikes to throw from it.
_LONG_LEAD: Final = 0.05
_LONG_THROW: Final = 0.1
_LENGTHS: Final = bytes([row.bit_length() for row in range(ROW + 1)])
_NEVER: Final = 1e9


def faces(cards: int) -> i64:
    return (cards | cards >> 52) & FACES


def top(row: i64) -> i64:
    """The highest card of a row, or 0."""
    length: i64 = _LENGTHS[row]
    one: i64 = 1
    return one << length >> 1


@functools.lru_cache(maxsize=32)
def _sums(values: tuple[float, ...]) -> list[float]:
    """What each row is worth."""
    sums = [0.0]
    for value in values:
        sums += [total + value for total in sums]
    return sums


@functools.lru_cache(maxsize=16)
def _chances(others: int) -> tuple[list[float], list[float], list[float]]:
    """That a seat has none of so many cards; and that a card wins if later seats duck, and if they overtake.

    The last two go by `seats behind << 8 | unseen cards above << 4 | unseen cards below`.
    """
    lacks = [(1 - 1 / max(others, 1.25)) ** size for size in range(16)]
    cases = [(behind, above, below) for behind in range(others + 1) for above in range(16) for below in range(16)]
    ducked = [(1 - lacks[below] * (1 - lacks[above])) ** behind for behind, above, below in cases]
    overtaken = [(1 - behind / others) ** above for behind, above, _ in cases]
    return lacks, ducked, overtaken


@final
class _Suit:
    def __init__(self, shift: i64, values: list[float], heavy: float, moon: i64) -> None:
        self.shift: i64 = shift
        self.worth = _sums(tuple(values))
        self.heavy: i64 = sum([1 << rank for rank in range(13) if values[rank] >= heavy])
        self.small: i64 = sum([1 << rank for rank in range(13) if 0 < values[rank] < heavy])
        self.bonus: i64 = sum([1 << rank for rank in range(13) if values[rank] < 0])
        self.moon: i64 = moon >> shift & ROW


@final
class Thumb:
    """What the rules of thumb make of one hand's card values. It never changes."""

    def __init__(self, compiled: CompiledRules, weights: Weights) -> None:
        table = compiled.table
        values = [float(table.values.get(card, 0)) if card in table.deck else 0.0 for card in CARDS[:52]]
        penalties = [value for value in values if value > 0] or [1.0]
        scale = _USUAL_TOTAL / sum(penalties)
        heavy = _HEAVY * statistics.median(penalties) * scale
        bad = table.penalty_cards.mask
        moons = [cards for cards in compiled.watched if 2 * (cards & bad).bit_count() > bad.bit_count()]
        #: The cards that a scoring rule wants one scorer to take, if they are most of the penalty cards.
        self.moon: i64 = faces(moons[0]) if moons else 0
        scaled = [value * scale for value in values]
        self.suits = [_Suit(shift, scaled[shift : shift + 13], heavy, self.moon) for shift in (0, 13, 26, 39)]
        self.heavy: i64 = sum([int(suit.heavy << suit.shift) for suit in self.suits])
        self.small: i64 = sum([int(suit.small << suit.shift) for suit in self.suits])
        self.valued: i64 = faces(bad | table.bonus_cards.mask)
        self.others: float = table.players - 1.0
        self.lacks, self.ducked, self.overtaken = _chances(table.players - 1)
        self.guarded = [weights.guard**guards for guards in range(14)]
        # Attributes of a compiled class are read without boxing, which those of a tuple are not.
        self.lead: float = weights.lead
        self.thrown: float = weights.thrown
        self.thrown_heavy: float = weights.thrown_heavy
        self.dropped: float = weights.dropped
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
        self.smoke: float = weights.smoke
        self.leading: float = weights.leading
        self.exit: float = weights.exit
        self.pass_short: float = weights.pass_short
        self.pass_heavy: float = weights.pass_heavy
        self.pass_penalty: float = weights.pass_penalty
        self.wary: float = weights.wary
        self.alarm: float = weights.alarm
        self.stopper: float = weights.stopper
        self.moon_stopper: float = weights.moon_stopper
        self.feeding: float = weights.feeding
        self.losers: float = weights.losers
        self.sunk: float = weights.sunk

    def worth(self, cards: i64) -> float:
        total = 0.0
        cards &= self.valued
        if cards:
            for suit in self.suits:
                total += suit.worth[cards >> suit.shift & ROW]
        return total

    def can_run(self, hand: i64, unseen: i64, share: float) -> bool:
        """Whether `hand` has few enough losers to try for the moon, with that `share` of its points taken."""
        losers: i64 = 0
        for suit in self.suits:
            mine, out = hand >> suit.shift & ROW, unseen >> suit.shift & ROW
            if mine and out:
                beaten: i64 = SIZES[mine & (top(out) - 1)]
                winners: i64 = SIZES[mine] - beaten
                if SIZES[out] > 2 * winners:
                    losers += 2 * beaten if mine & suit.moon & (top(out) - 1) else beaten
        return float(losers) <= (self.losers + self.sunk * share) * float(count(hand))


@functools.lru_cache(maxsize=32)
def thumb_for(compiled: CompiledRules, weights: Weights) -> Thumb:
    return Thumb(compiled, weights)


@final
class Outlook:
    """What a seat knows on its turn. The caller fills it in, and asks for a card."""

    def __init__(self, thumb: Thumb) -> None:
        self.thumb = thumb
        self.hand: i64 = 0
        #: The cards that the others may still play.
        self.unseen: i64 = 0
        #: The cards of the suit led, or 0; the card that is winning; and all that the trick's winner takes so far.
        self.suit: i64 = 0
        self.highest: i64 = 0
        self.trick: i64 = 0
        #: How many seats have yet to play, and the suits in which any of them has shown out.
        self.behind: i64 = 0
        self.voids: i64 = 0
        self.partner_is_winning = False
        #: What it is worth to stop the seat that has every card of the moon so far, and where that seat stands.
        self.alarm = 0.0
        self.shooter_is_winning = False
        self.shooter_is_behind = False
        #: The cost of the card last picked.
        self.cost = 0.0
        self._heavy_out = 0.0

    def _relief(self, suit: _Suit, card: i64, mine: i64, out: i64) -> float:
        """What it is worth to be rid of `card`. All three are rows."""
        thumb, lower = self.thumb, card - 1
        length: i64 = SIZES[mine]
        relief = 0.0
        if out:
            high = thumb.high + thumb.high_penalty if out & suit.small else thumb.high
            relief = high * thumb.guarded[SIZES[mine & lower]] * float(SIZES[out & lower]) / float(SIZES[out])
            has_heavy_elsewhere = self.hand & thumb.heavy != (mine & suit.heavy) << suit.shift
            relief += (thumb.short + thumb.short_heavy if has_heavy_elsewhere else thumb.short) / float(length)
            if self.alarm and mine < 2 * card:
                height = float(SIZES[out & lower]) / float(SIZES[out])
                share = thumb.stopper + thumb.moon_stopper if card & suit.moon & suit.small else thumb.stopper
                relief -= self.alarm * share * height
        if card & suit.small:
            relief += thumb.penalty * suit.worth[card]
        elif suit.heavy:
            bare = thumb.guarded[length - 1]
            if card & suit.heavy:
                relief += suit.worth[card] * (thumb.heavy_share + thumb.bare_heavy * bare)
            elif out & suit.heavy & lower:
                relief += suit.worth[out & suit.heavy & lower] * thumb.over_heavy * thumb.guarded[SIZES[mine & lower]]
            elif (heavy := (mine | out) & suit.heavy) > card and mine >= heavy & -heavy:
                relief -= suit.worth[heavy] * thumb.guarding * bare
        if suit.bonus:
            if card & suit.bonus:
                relief += thumb.bonus * suit.worth[card]
            elif bonus := (mine | out) & suit.bonus & lower:
                relief += thumb.bonus * suit.worth[bonus] * thumb.guarded[SIZES[out & ~lower] + 1]
        return relief

    def _risk(self, suit: _Suit, card: i64, mine: i64, out: i64, stake: float) -> float:
        """What may come of a card that is the highest of the trick so far."""
        thumb, behind, lower = self.thumb, self.behind, card - 1
        below: i64 = SIZES[out & lower]
        size: i64 = SIZES[out]
        case = behind << 8 | (size - below) << 4 | below
        points = stake + suit.worth[card]
        if behind:
            later = float(behind)
            voids = later * thumb.lacks[size]
            if self.voids >> suit.shift & 1:
                voids += 1.0 - thumb.lacks[size]
            thrown = thumb.thrown_heavy * (self._heavy_out - suit.worth[out & suit.heavy])
            points += voids * (thrown + thumb.thrown if self.unseen & thumb.small else thrown)
            if out & suit.small:
                points += (later - voids) * suit.worth[out & suit.small] / float(size)
            points += suit.worth[out & suit.heavy & lower] * thumb.dropped * later / thumb.others
            if out & suit.bonus & lower:
                points += suit.worth[out & suit.bonus & lower] * later * thumb.lacks[size - 1] / thumb.others
        if stake + suit.worth[card] < 0:
            return thumb.overtaken[case] * points
        if self.alarm and (self.trick & thumb.moon or card & suit.moon):
            stops = thumb.overtaken[case] if self.shooter_is_behind else 1.0
            return thumb.ducked[case] * (points + thumb.lead) - _STOPPED * stops * self.alarm
        risk = thumb.ducked[case] * (points + thumb.lead)
        if not self.suit:
            risk += thumb.exit * (1.0 - thumb.ducked[case])
            if (heavy := out & suit.heavy) and mine < heavy & -heavy:
                risk -= thumb.smoke * suit.worth[heavy]
        return risk

    def _gift(self, suit: _Suit, card: i64, stake: float) -> float:
        """What comes of a card that leaves the trick to another seat."""
        cost = stake + suit.worth[card] if self.partner_is_winning else 0.0
        if self.alarm and not self.shooter_is_behind:
            if not self.shooter_is_winning:
                cost -= _STOPPED * self.alarm if card & suit.moon or self.trick & self.thumb.moon else 0.0
            elif card & suit.moon & suit.small:
                cost += self.thumb.feeding * self.alarm
        return cost

    def pick(self, cards: i64) -> i64:
        """The one of `cards` that costs least. In each suit it weighs only those that a player would."""
        thumb = self.thumb
        stake = thumb.worth(self.trick)
        self._heavy_out = thumb.worth(self.unseen & thumb.heavy)
        best: i64 = 0
        least = _NEVER
        for suit in thumb.suits:
            shift = suit.shift
            row = cards >> shift & ROW
            if not row:
                continue
            mine, out = self.hand >> shift & ROW, self.unseen >> shift & ROW
            plain = row & ~(suit.heavy | suit.bonus)
            weighed = top(plain) | row ^ plain
            to_beat: i64 = ROW
            if not self.suit:
                to_beat = 0
                weighed |= plain & -plain
            elif self.suit >> shift & 1:
                to_beat = self.highest >> shift
                ducks = plain & (2 * to_beat - 1) if to_beat else 0
                weighed |= top(ducks) if ducks else plain & -plain
            if self.alarm:
                weighed |= plain & -plain
            if plain > suit.bonus > 0:
                weighed |= top(plain & (suit.bonus - 1))
            while weighed:
                card = weighed & -weighed
                weighed ^= card
                cost = self._risk(suit, card, mine, out, stake) if card > to_beat else self._gift(suit, card, stake)
                cost -= self._relief(suit, card, mine, out) * (1.0 if self.suit else thumb.leading)
                if cost < least:
                    best, least = card << shift, cost
        self.cost = least
        return best

    def pick_to_shoot(self, cards: i64) -> i64:
        """Win what can be won, and otherwise throw the lowest card that the moon does not need."""
        thumb = self.thumb
        best: i64 = 0
        least = _NEVER
        for suit in thumb.suits:
            shift = suit.shift
            row, out = cards >> shift & ROW, self.unseen >> shift & ROW
            if not row:
                continue
            card, is_led = top(row), self.suit >> shift & 1 != 0
            if not self.suit:
                above: i64 = SIZES[out & ~(card - 1)]
                cost = float(above) - _LONG_LEAD * float(SIZES[row])
                if card & suit.moon:
                    cost += _RISKED if above else _SHOWN
                elif above:
                    card = row & -row  # A loser goes before the others can throw on it.
            else:
                winners = row & -(2 * self.highest >> shift) if is_led else 0
                spare = row & ~suit.moon or row
                lowest = spare & -spare
                is_at_stake = self.trick & thumb.moon or self.voids & self.suit or out & suit.small
                if (
                    winners
                    and not self.partner_is_winning
                    and (is_at_stake or lowest & winners or count(self.hand) < _RUN_IN)
                ):
                    card, cost = card if self.behind else winners & -winners, -_USUAL_TOTAL
                else:
                    card = lowest
                    cost = _LONG_THROW * float(SIZES[row]) - float(SIZES[out & ~(card - 1)])
                    if card & suit.moon and not self.partner_is_winning:
                        cost += _USUAL_TOTAL
            if cost < least:
                best, least = card << shift, cost
        self.cost = -_USUAL_TOTAL
        return best

    def pick_to_pass(self, cards: i64) -> i64:
        """The one of `cards` that the hand is best rid of before the play."""
        thumb = self.thumb
        best: i64 = 0
        least = _NEVER
        for suit in thumb.suits:
            shift = suit.shift
            row, mine, out = cards >> shift & ROW, self.hand >> shift & ROW, self.unseen >> shift & ROW
            weighed = top(row & ~suit.bonus) | row & (suit.heavy | suit.bonus) | top(row & (suit.bonus - 1))
            while weighed:
                card = weighed & -weighed
                weighed ^= card
                relief = self._relief(suit, card, mine, out)
                if not suit.heavy:
                    relief += thumb.pass_short / float(SIZES[mine])
                elif card >= suit.heavy & -suit.heavy:
                    relief += thumb.pass_heavy * (_SAFE_LENGTH - float(SIZES[mine]))
                if card & suit.small:
                    relief -= thumb.pass_penalty
                if -relief < least:
                    best, least = card << shift, -relief
        self.cost = least
        return best

    def danger(self) -> float:
        """What the hand stands to lose in tricks led in each suit: the more, the higher and barer its cards are."""
        total = 0.0
        for suit in self.thumb.suits:
            mine, out = self.hand >> suit.shift & ROW, self.unseen >> suit.shift & ROW
            rest = mine
            while rest and out:
                card = rest & -rest
                rest ^= card
                height = float(SIZES[out & (card - 1)]) / float(SIZES[out])
                total += suit.worth[mine | out] * (height - _SAFE_HEIGHT) * self.thumb.guarded[SIZES[mine & (card - 1)]]
        return total
