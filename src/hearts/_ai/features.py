"""The features by which the fitted model judges a card. Each is a small table, and a card falls in one cell of each.

There is a set of tables for each aim (avoiding points, or shooting the moon), kind of move and role of card. Roles come
from the rules' card values, and a rank counts only by how many cards lie above and below it. Within a suit, `card`,
`mine` and `out` (the unseen cards) are holdings of thirteen bits. `weights.py` says what a heavy card is.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from hearts._ai.heuristic_tables import Heuristic, SuitValues
from hearts._simulation.masks import ALL_RANKS, BIT_LENGTHS, SIZES, shift_of

if TYPE_CHECKING:
    from mypy_extensions import i64

# The kinds of move. Overtaking is three kinds: as the last seat to play, with one to come, and with more.
PASS: Final = 0
LEAD: Final = 1
DISCARD: Final = 2
DUCK: Final = 3
OVERTAKE: Final = 4
_MOVES: Final = 7

# The roles. While a heavy or bonus card is unplayed, a card of its suit is below it, above it, or that card itself.
_PLAIN: Final = 0
_SMALL_PENALTY: Final = 1
_BY_HEAVY: Final = 2
_BY_BONUS: Final = 7
_ROLES: Final = 12

# Who may still shoot the moon. From `OPPONENT` on, it is an opponent who has lost this trick, is winning it or has yet
# to play to it, and then the same three for one who has taken more than a few points.
NOBODY_CAN: Final = 0
ANYBODY: Final = 1
THIS_SEAT: Final = 2
OPPONENT: Final = 3

# Where each table starts in a set. Beside it is what picks its cell.
_HEIGHT: Final = 0  # the unseen cards below and above the card
_HOLDING: Final = _HEIGHT + 8 * 6  # the seat's own cards below and above it
_VOIDS: Final = _HOLDING + 5 * 5  # an unseen heavy card, a later seat's void, the suit's unseen cards, and the card
_STAKE: Final = _VOIDS + 2 * 2 * 6 * 4  # the points in the trick, and the stage of the hand
_KEPT: Final = _STAKE + 5 * 5  # how low the lowest card kept in the suit is, how high the highest, and the card
_EXITS: Final = _KEPT + 5 * 3 * 3  # where the heavy cards are, the hand's sure ways to lose a trick, and the card
_MOON: Final = _EXITS + 4 * 4 * 4  # who may shoot, and whether the card could stop them
_LOSERS: Final = _MOON + 9 * 3 * 2  # the hand's losers, the stage, and whether the card is the highest left
_SHORT: Final = _LOSERS + 5 * 5 * 2  # where the heavy cards are, how short the suit is, and the card
_SET: Final = _SHORT + 4 * 4 * 3
#: One more table for each aim and move serves every role: the card's height, and whether the trick has points.
_ANY_ROLE: Final = 2 * _MOVES * _ROLES * _SET
# The tables that decide whether to shoot.
_AIM_LOSERS: Final = _ANY_ROLE + 2 * _MOVES * 2 * 48  # the points taken, the stage, and the losers
_AIM_PENALTIES: Final = _AIM_LOSERS + 4 * 6 * 10  # the points taken, and the small penalty cards that win and lose
_AIM_WINNERS: Final = _AIM_PENALTIES + 4 * 5 * 4  # the stage, and the cards that cannot be beaten
_AIM_HEIGHT: Final = _AIM_WINNERS + 6 * 8  # the stage, and how many unseen cards beat an average card
_AIM_TRICK: Final = _AIM_HEIGHT + 6 * 12  # the points taken, where the heavy cards are, the move and the stake
CELLS: Final = _AIM_TRICK + 4 * 4 * 4 * 5
#: How many cells `Features.cells` and `Features.aim_cells` give.
CELLS_OF_A_CARD: Final = 10
CELLS_OF_AN_AIM: Final = 5


def at_most(number: i64, limit: i64) -> i64:
    """`min`, on machine words."""
    if number < limit:
        return number
    return limit


def _grid(rows: int, columns: int) -> bytes:
    """At `row << 4 | column`, the cell of a table of this size. Its last row and column stand for any more."""
    return bytes([min(row, rows - 1) * columns + min(column, columns - 1) for row in range(16) for column in range(16)])


_8_BY_6: Final = _grid(8, 6)
_5_BY_5: Final = _grid(5, 5)
_4_BY_3: Final = _grid(4, 3)
_SUIT_SIZES: Final = bytes([0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5])
_DEPTHS: Final = bytes([0, 1, 2, 2] + [3] * 10)
_LOSER_GROUPS: Final = bytes([0, 1, 1, 2, 2, 3, 3] + [4] * 46)
_RIVALS: Final = bytes([0, 1, 1] + [2] * 11)
#: By the cards in the hand.
_STAGES: Final = bytes([0] * 4 + [1] * 3 + [2] * 3 + [3] * 3 + [4] * 40)
_PASSING_STAGE: Final = 5
#: A heavy card is guarded in a suit of this length.
_GUARDED: Final = 4


@final
class Features:
    """What a seat knows on its turn. The caller fills in the trick, calls `read_hand`, and asks for cards' cells."""

    def __init__(self, heuristic: Heuristic) -> None:
        self._heuristic = heuristic
        self.hand: i64 = 0
        self.unseen: i64 = 0
        #: `PASS`, `LEAD`, `DISCARD`, or `DUCK` when following suit. A card above `to_beat` is the move `overtake`.
        self.move: i64 = 0
        self.overtake: i64 = 0
        self.to_beat: i64 = 0
        #: From 0 to 4: the trick has no points, one small penalty, more, a heavy card or a bonus. For a pass, its way.
        self.stake: i64 = 0
        #: The suits in which a seat that has yet to play is known to be void.
        self.later_voids: i64 = 0
        self.moon: i64 = 0
        #: From 0 to 4. For a pass, the caller sets it to how many more cards are to be picked.
        self.stage: i64 = 0
        self.shoots = False
        #: The heavy cards are gone (0), unseen (1), or in the hand with guards (2) or without (3).
        self._heavy: i64 = 0
        self._exits: i64 = 0
        self._losers: i64 = 0

    def read_hand(self, hand: i64, unseen: i64) -> None:
        size: i64 = 0
        exits: i64 = 0
        losers: i64 = 0
        for suit in self._heuristic.suits:
            mine = hand >> suit.shift & ALL_RANKS
            length: i64 = SIZES[mine]
            size += length
            if mine and (out := unseen >> suit.shift & ALL_RANKS):
                others: i64 = SIZES[out]
                low: i64 = SIZES[mine & ((out & -out) - 1)]
                highest: i64 = BIT_LENGTHS[out]
                winners: i64 = SIZES[mine >> highest]
                exits += low
                # Enough winners draw all the unseen cards, and then the rest of the suit wins too.
                if others > 2 * winners:
                    losers += length - winners
        self.hand, self.unseen, self.stage = hand, unseen, _STAGES[size]
        self._exits, self._losers = at_most(exits, 3), losers
        heavy = self._heuristic.heavy
        if held := hand & heavy:
            length = SIZES[hand >> shift_of(held & -held) & ALL_RANKS]
            self._heavy = 2 if length >= _GUARDED else 3
        else:
            self._heavy = 1 if unseen & heavy else 0

    def cells(
        self, suit: SuitValues, card: i64, mine: i64, out: i64
    ) -> tuple[i64, i64, i64, i64, i64, i64, i64, i64, i64, i64]:
        """The cell of each table that `card` falls in."""
        size: i64 = SIZES[out]
        below: i64 = SIZES[out & (card - 1)]
        above, kept = size - below, mine ^ card
        length: i64 = SIZES[kept]
        guards: i64 = SIZES[kept & (card - 1)]
        move = self.overtake if card > self.to_beat else self.move
        if self.shoots:
            move += _MOVES
        role: i64 = _SMALL_PENALTY if card & suit.small else _PLAIN
        if suit.heavy and (special := (mine | out) & suit.heavy):
            role = _BY_HEAVY + _place_beside(card, special, mine)
        elif suit.bonus and (special := (mine | out) & suit.bonus):
            role = _BY_BONUS + _place_beside(card, special, mine)
        rest: i64 = 4 * 3
        if kept:
            under_lowest: i64 = SIZES[out & ((kept & -kept) - 1)]
            highest: i64 = BIT_LENGTHS[kept]
            over_highest: i64 = SIZES[out >> highest]
            rest = _4_BY_3[under_lowest << 4 | over_highest]
        height: i64 = _8_BY_6[below << 4 | above]
        holding: i64 = _5_BY_5[guards << 4 | length - guards]
        shortness: i64 = _4_BY_3[length << 4 | below >> 1]
        suit_size: i64 = _SUIT_SIZES[size]
        rivals: i64 = _RIVALS[above]
        lowness: i64 = _RIVALS[below]
        depth: i64 = _DEPTHS[below]
        threats = (2 if self._heavy == 1 else 0) + (self.later_voids >> suit.shift & 1)
        losers: i64 = _LOSER_GROUPS[self._losers]
        start, heavy = (move * _ROLES + role) * _SET, self._heavy
        return (
            start + _HEIGHT + height,
            start + _HOLDING + holding,
            start + _VOIDS + (threats * 6 + suit_size) * 4 + depth,
            start + _STAKE + self.stake * 5 + self.stage,
            start + _KEPT + rest * 3 + lowness,
            start + _EXITS + (heavy * 4 + self._exits) * 4 + depth,
            start + _MOON + (self.moon * 3 + rivals) * 2 + (1 if kept < card else 0),
            start + _LOSERS + (losers * 5 + self.stage) * 2 + (0 if above else 1),
            start + _SHORT + heavy * 12 + shortness,
            _ANY_ROLE + (move * 2 + (1 if self.stake else 0)) * 48 + height,
        )

    def aim_cells(self, taken: i64) -> tuple[i64, i64, i64, i64, i64]:
        """The cells that decide whether to shoot. `taken` is how much of the moon the seat has, from 0 to 3."""
        size: i64 = 0
        winners: i64 = 0
        rivals: i64 = 0
        penalties: i64 = 0
        for suit in self._heuristic.suits:
            mine, out = self.hand >> suit.shift & ALL_RANKS, self.unseen >> suit.shift & ALL_RANKS
            length: i64 = SIZES[mine]
            highest: i64 = BIT_LENGTHS[out]
            unbeaten: i64 = SIZES[mine >> highest]
            weak: i64 = 0
            while mine:
                higher: i64 = SIZES[out & -(mine & -mine)]
                rivals += higher
                weak += 1 if higher > 2 else 0
                mine &= mine - 1
            size, winners = size + length, winners + unbeaten
            if suit.small:
                penalties = at_most(unbeaten, 4) * 4 + at_most(weak, 3)
        stage: i64 = _PASSING_STAGE if self.move == PASS else self.stage
        height = 3 * rivals // size
        return (
            _AIM_LOSERS + (taken * 6 + stage) * 10 + at_most(self._losers, 9),
            _AIM_PENALTIES + taken * 20 + penalties,
            _AIM_WINNERS + stage * 8 + at_most(winners, 7),
            _AIM_HEIGHT + stage * 12 + at_most(height, 11),
            _AIM_TRICK + ((taken * 4 + self._heavy) * 4 + self.move) * 5 + self.stake,
        )


def _place_beside(card: i64, special: i64, mine: i64) -> i64:
    """Below (0) or above (1) an unseen special card, or below (2) or above (3) one of the seat's own, or one (4)."""
    if card & special:
        return 4
    place: i64 = 2 if mine & special else 0
    return place + 1 if special & (card - 1) else place
