"""The heuristic itself: it gives each card a cost, from what one seat knows, and picks the cheapest.

A card's cost is what it risks in this trick, less the gain from being rid of it. Within a suit, `card`, `legal`, `mine`
and `out` (the unseen cards) are holdings of thirteen bits. `weights.py` explains the weights.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from hearts._ai.heuristic_tables import USUAL_TOTAL, Heuristic, SuitValues
from hearts._simulation.masks import ALL_RANKS, SIZES, count, top

if TYPE_CHECKING:
    from mypy_extensions import i64

#: With this many cards of its suit, a heavy card is safe to keep.
_SAFE_LENGTH: Final = 5.0
#: A card is a danger once it beats this fraction of the unseen cards of its suit.
_SAFE_HEIGHT: Final = 0.4
#: Stopping a moon outright is worth this many times its threat.
_STOPPED: Final = 2.0
#: A shooter with fewer cards than this wins every trick that it can.
_LAST_TRICKS: Final = 9
#: The extra cost to a shooter of leading a card that the moon needs, if it can be beaten and if it cannot.
_BEATABLE_MOON_LEAD: Final = 9.0
_SAFE_MOON_LEAD: Final = 0.5
#: For each card of a suit, how much a shooter likes to lead that suit, and dislikes to discard from it.
_LONG_LEAD: Final = 0.05
_LONG_DISCARD: Final = 0.1
#: Where the cards are wanted: what a sure winner is worth keeping, as a fraction of the points in an average trick.
_WINNER_KEPT: Final = 1.0
_INFINITE: Final = 1e9


@final
class Situation:
    """What a seat knows on its turn. The caller fills it in, and asks for a card."""

    def __init__(self, heuristic: Heuristic) -> None:
        self.heuristic = heuristic
        self.hand: i64 = 0
        #: The cards that the others may still play.
        self.unseen: i64 = 0
        #: As on a `Board`: every card of the suit led, the winning card, and the cards of the trick.
        self.suit: i64 = 0
        self.highest: i64 = 0
        self.trick: i64 = 0
        #: How many seats have yet to play, and the suits in which any of them is known to be void.
        self.seats_to_play: i64 = 0
        self.later_voids: i64 = 0
        self.partner_is_winning = False
        #: What it is worth to stop an opponent who has every card of the moon so far, or 0 if there is none.
        self.threat = 0.0
        self.shooter_is_winning = False
        self.shooter_plays_later = False
        #: The cost of the card last picked.
        self.cost = 0.0
        self._heavy_out = 0.0

    def _gain_from_shedding(self, suit: SuitValues, card: i64, mine: i64, out: i64) -> float:
        """What it is worth to be rid of `card`."""
        heuristic, lower = self.heuristic, card - 1
        length: i64 = SIZES[mine]
        gain = 0.0
        if out:
            high = heuristic.high + heuristic.high_penalty if out & suit.small else heuristic.high
            gain = high * heuristic.guarded[SIZES[mine & lower]] * float(SIZES[out & lower]) / float(SIZES[out])
            has_heavy_elsewhere = self.hand & heuristic.heavy != (mine & suit.heavy) << suit.shift
            gain += (heuristic.short + (heuristic.short_heavy if has_heavy_elsewhere else 0.0)) / float(length)
            if self.threat and mine < 2 * card:
                height = float(SIZES[out & lower]) / float(SIZES[out])
                share = heuristic.stopper + (heuristic.moon_stopper if card & suit.moon & suit.small else 0.0)
                gain -= self.threat * share * height
        if card & suit.small:
            gain += heuristic.penalty * suit.worth[card]
        elif suit.heavy:
            bare = heuristic.guarded[length - 1]
            if card & suit.heavy:
                gain += suit.worth[card] * (heuristic.heavy_share + heuristic.bare_heavy * bare)
            elif out & suit.heavy & lower:
                danger = suit.worth[out & suit.heavy & lower] * heuristic.over_heavy
                gain += danger * heuristic.guarded[SIZES[mine & lower]]
            elif (heavy := (mine | out) & suit.heavy) > card and mine >= heavy & -heavy:
                gain -= suit.worth[heavy] * heuristic.guarding * bare
        if suit.bonus:
            if card & suit.bonus:
                gain += heuristic.bonus * suit.worth[card]
            elif bonus := (mine | out) & suit.bonus & lower:
                gain += heuristic.bonus * suit.worth[bonus] * heuristic.guarded[SIZES[out & ~lower] + 1]
        return gain

    def _cost_of_winning(self, suit: SuitValues, card: i64, mine: i64, out: i64, stake: float) -> float:
        """The expected cost of a card that is the highest so far, in a trick that already holds `stake` points."""
        heuristic, to_play, lower = self.heuristic, self.seats_to_play, card - 1
        below: i64 = SIZES[out & lower]
        size: i64 = SIZES[out]
        case = to_play << 8 | (size - below) << 4 | below
        points = stake + suit.worth[card]
        if to_play:
            later = float(to_play)
            voids = later * heuristic.lacks[size]
            if self.later_voids >> suit.shift & 1:
                voids += 1.0 - heuristic.lacks[size]
            discarded = heuristic.heavy_discard * (self._heavy_out - suit.worth[out & suit.heavy])
            points += voids * (discarded + heuristic.discard if self.unseen & heuristic.small else discarded)
            if out & suit.small:
                points += (later - voids) * suit.worth[out & suit.small] / float(size)
            points += suit.worth[out & suit.heavy & lower] * heuristic.heavy_dropped * later / heuristic.others
            if out & suit.bonus & lower:
                points += suit.worth[out & suit.bonus & lower] * later * heuristic.lacks[size - 1] / heuristic.others
        if stake + suit.worth[card] < 0:
            return heuristic.wins_if_contested[case] * points
        cost = heuristic.wins_if_ducked[case] * (points + heuristic.having_the_lead)
        if self.threat and (self.trick & heuristic.moon or card & suit.moon):
            stops = heuristic.wins_if_contested[case] if self.shooter_plays_later else 1.0
            return cost - _STOPPED * stops * self.threat
        if not self.suit:
            cost += heuristic.exit_card * (1.0 - heuristic.wins_if_ducked[case])
            if (heavy := out & suit.heavy) and mine < heavy & -heavy:
                cost -= heuristic.flushing_out * suit.worth[heavy]
        return cost

    def _cost_of_ducking(self, suit: SuitValues, card: i64, stake: float) -> float:
        """The cost of a card that leaves the trick to another seat."""
        cost = stake + suit.worth[card] if self.partner_is_winning else 0.0
        if self.threat and not self.shooter_plays_later:
            if not self.shooter_is_winning:
                cost -= _STOPPED * self.threat if card & suit.moon or self.trick & self.heuristic.moon else 0.0
            elif card & suit.moon & suit.small:
                cost += self.heuristic.feeding * self.threat
        return cost

    def pick(self, cards: i64) -> i64:
        """The one of `cards` that costs least. In each suit it weighs only the few that a player would."""
        heuristic = self.heuristic
        stake = heuristic.worth(self.trick)
        self._heavy_out = heuristic.worth(self.unseen & heuristic.heavy)
        best: i64 = 0
        least = _INFINITE
        for suit in heuristic.suits:
            shift = suit.shift
            legal = cards >> shift & ALL_RANKS
            if not legal:
                continue
            mine, out = self.hand >> shift & ALL_RANKS, self.unseen >> shift & ALL_RANKS
            ordinary = legal & ~(suit.heavy | suit.bonus)
            weighed = top(ordinary) | legal ^ ordinary
            to_beat: i64 = ALL_RANKS
            if not self.suit:
                to_beat = 0
                weighed |= ordinary & -ordinary
            elif self.suit >> shift & 1:
                to_beat = self.highest >> shift
                ducks = ordinary & (2 * to_beat - 1) if to_beat else 0
                weighed |= top(ducks) if ducks else ordinary & -ordinary
            if self.threat:
                weighed |= ordinary & -ordinary
            if ordinary > suit.bonus > 0:
                weighed |= top(ordinary & (suit.bonus - 1))
            while weighed:
                card = weighed & -weighed
                weighed ^= card
                if card > to_beat:
                    cost = self._cost_of_winning(suit, card, mine, out, stake)
                else:
                    cost = self._cost_of_ducking(suit, card, stake)
                cost -= self._gain_from_shedding(suit, card, mine, out) * (1.0 if self.suit else heuristic.leading)
                if cost < least:
                    best, least = card << shift, cost
        self.cost = least
        return best

    def pick_to_shoot(self, cards: i64) -> i64:
        """Win what can be won, and otherwise play the lowest card that the moon does not need."""
        heuristic = self.heuristic
        best: i64 = 0
        least = _INFINITE
        for suit in heuristic.suits:
            shift = suit.shift
            legal, out = cards >> shift & ALL_RANKS, self.unseen >> shift & ALL_RANKS
            if not legal:
                continue
            card, is_led = top(legal), self.suit >> shift & 1 != 0
            if not self.suit:
                above: i64 = SIZES[out & ~(card - 1)]
                cost = float(above) - _LONG_LEAD * float(SIZES[legal])
                if card & suit.moon:
                    cost += _BEATABLE_MOON_LEAD if above else _SAFE_MOON_LEAD
                elif above:
                    card = legal & -legal  # Lose this trick early, before the others can discard points on it.
            else:
                winners = legal & -(2 * self.highest >> shift) if is_led else 0
                spare = legal & ~suit.moon or legal
                lowest = spare & -spare
                is_at_stake = self.trick & heuristic.moon or self.later_voids & self.suit or out & suit.small
                if (
                    winners
                    and not self.partner_is_winning
                    and (is_at_stake or lowest & winners or count(self.hand) < _LAST_TRICKS)
                ):
                    card, cost = card if self.seats_to_play else winners & -winners, -USUAL_TOTAL
                else:
                    card = lowest
                    cost = _LONG_DISCARD * float(SIZES[legal]) - float(SIZES[out & ~(card - 1)])
                    if card & suit.moon and not self.partner_is_winning:
                        cost += USUAL_TOTAL
            if cost < least:
                best, least = card << shift, cost
        self.cost = -USUAL_TOTAL
        return best

    def pick_to_capture(self, cards: i64) -> i64:
        """Where the cards are wanted: win points as cheaply as can be, and otherwise keep high cards and points."""
        heuristic = self.heuristic
        stake = heuristic.worth(self.trick)
        unplayed = self.unseen | self.hand
        per_card = heuristic.worth(unplayed) / float(count(unplayed))
        best: i64 = 0
        least = _INFINITE
        for suit in heuristic.suits:
            legal, out = cards >> suit.shift & ALL_RANKS, self.unseen >> suit.shift & ALL_RANKS
            is_led = self.suit >> suit.shift & 1 != 0
            to_beat: i64 = self.highest >> suit.shift if is_led else ALL_RANKS if self.suit else 0
            to_come = float(self.seats_to_play) * suit.worth[out] / float(SIZES[out]) if out else 0.0
            while legal:
                card = legal & -legal
                legal ^= card
                below: i64 = SIZES[out & (card - 1)]
                above: i64 = SIZES[out] - below
                wins = heuristic.wins_if_contested[self.seats_to_play << 8 | above << 4 | below]
                if card <= to_beat:
                    wins = 0.0
                points = stake + suit.worth[card]
                # Points that go to an opponent are lost to this side, and count for one of the others.
                if_lost = points if self.partner_is_winning else -points / heuristic.others
                cost = wins * (points + to_come) + (1.0 - wins) * if_lost
                # What the card might have won later, with its own points.
                later = 1.0 / float(1 + above)
                cost -= later * (_WINNER_KEPT * per_card * heuristic.others + suit.worth[card])
                if cost < least:
                    best, least = card << suit.shift, cost
        self.cost = least
        return best

    def pick_to_pass(self, cards: i64) -> i64:
        """The one of `cards` that the hand is best rid of before the play."""
        heuristic = self.heuristic
        if heuristic.cards_are_wanted:
            return self._least_wanted(cards)
        best: i64 = 0
        least = _INFINITE
        for suit in heuristic.suits:
            shift = suit.shift
            legal = cards >> shift & ALL_RANKS
            mine, out = self.hand >> shift & ALL_RANKS, self.unseen >> shift & ALL_RANKS
            weighed = top(legal & ~suit.bonus) | legal & (suit.heavy | suit.bonus) | top(legal & (suit.bonus - 1))
            while weighed:
                card = weighed & -weighed
                weighed ^= card
                gain = self._gain_from_shedding(suit, card, mine, out)
                if not suit.heavy:
                    gain += heuristic.pass_short / float(SIZES[mine])
                elif card >= suit.heavy & -suit.heavy:
                    gain += heuristic.pass_heavy * (_SAFE_LENGTH - float(SIZES[mine]))
                if card & suit.small:
                    gain -= heuristic.pass_penalty
                if -gain < least:
                    best, least = card << shift, -gain
        self.cost = least
        return best

    def _least_wanted(self, cards: i64) -> i64:
        """The card that is least likely to win a trick, and of those the one that gives away least."""
        best: i64 = 0
        least = _INFINITE
        for suit in self.heuristic.suits:
            legal = cards >> suit.shift & ALL_RANKS
            if card := legal & -legal:
                cost = float(SIZES[card - 1]) - suit.worth[card]
                if cost < least:
                    best, least = card << suit.shift, cost
        return best

    def danger(self) -> float:
        """What the hand stands to lose in tricks led in each suit: the more, the higher and barer its cards are."""
        total = 0.0
        for suit in self.heuristic.suits:
            mine, out = self.hand >> suit.shift & ALL_RANKS, self.unseen >> suit.shift & ALL_RANKS
            rest = mine
            while rest and out:
                card = rest & -rest
                rest ^= card
                height = float(SIZES[out & (card - 1)]) / float(SIZES[out])
                unguarded = self.heuristic.guarded[SIZES[mine & (card - 1)]]
                total += suit.worth[mine | out] * (height - _SAFE_HEIGHT) * unguarded
        return total
