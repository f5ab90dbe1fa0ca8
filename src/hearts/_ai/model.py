"""The fitted model that passes and plays for every seat in the expert's playouts.

A card's cost is the sum of the weights of its cells (see `features.py`), and the cheapest card is chosen. While a moon
is open to a seat, another such sum decides whether it starts to shoot. `python -m benchmarks.fit` finds the weights.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from hearts._ai.features import (
    ANYBODY,
    CELLS_OF_AN_AIM,
    DISCARD,
    DUCK,
    LEAD,
    NOBODY_CAN,
    OPPONENT,
    OVERTAKE,
    PASS,
    THIS_SEAT,
    Features,
    at_most,
)
from hearts._ai.heuristic_tables import Heuristic, SuitValues, heuristic_for
from hearts._ai.players import RolloutPlayers, moon_in_play
from hearts._ai.weight_files import MODEL_FILE, ZERO, weights_in
from hearts._ai.weights import TUNED
from hearts._engine.record import Setup
from hearts._simulation.board import Board, Seat
from hearts._simulation.masks import ALL_RANKS, FACES, count, top

if TYPE_CHECKING:
    from mypy_extensions import i64

#: A seat with more than this many cards of the moon, or with a heavy one, is well on its way.
_A_FEW: Final = 3
_NEVER: Final = 1 << 20


@final
class ModelPlayers(RolloutPlayers):
    """Chooses for any seat, from that seat's hand and what everyone can see. A seat that starts to shoot keeps on."""

    def __init__(self, setup: Setup, heuristic: Heuristic, weights: bytes) -> None:
        super().__init__()
        self.weights = weights
        self.features = Features(heuristic)
        self.suits = heuristic.suits
        self._heuristic = heuristic
        self._moon: i64 = moon_in_play(setup, heuristic)
        self._deck: i64 = setup.in_play
        self._next_seats = setup.compiled.next_seats
        #: For the seat last read: whether it could start to shoot, and how much of the moon it has, from 0 to 3.
        self.may_start_shooting = False
        self.progress: i64 = 0

    def choose(self, board: Board, seat: Seat, cards: i64) -> i64:
        self.read_turn(board, seat)
        self.take_aim(seat.number)
        return self.cheapest(cards)

    def cards_to_pass(self, seat: i64, recipient: i64, hand: i64, allowed: i64, size: i64) -> i64:
        passed: i64 = 0
        for _ in range(size):
            self.read_pass(seat, recipient, hand, passed, size)
            self.take_aim(seat)
            passed |= self.cheapest(allowed & ~passed)
        return passed

    def read_pass(self, seat: i64, recipient: i64, hand: i64, passed: i64, size: i64) -> None:
        """Read the position of a seat that is to pass `size` cards of `hand`, and has picked `passed` so far."""
        features, to_come = self.features, size - count(passed) - 1
        features.read_hand(hand ^ passed, self._deck & ~hand)
        features.move, features.to_beat, features.later_voids = PASS, ALL_RANKS, 0
        features.stage = at_most(to_come, 2)
        features.stake = 1 if self._next_seats[seat] == recipient else 2 if self._next_seats[recipient] == seat else 0
        features.moon = ANYBODY if self._moon else NOBODY_CAN
        features.shoots, self.progress = self.shooting >> seat & 1 != 0, 0
        self.may_start_shooting = self._moon != 0 and not passed and not features.shoots

    def read_turn(self, board: Board, seat: Seat) -> None:
        """Read the position of the seat whose turn it is."""
        features = self.features
        features.read_hand(seat.hand, board.unseen_by(seat))
        to_play: i64 = 0
        voids: i64 = 0
        takers: i64 = 0
        taker, taker_plays_later, is_later = seat, False, True
        other = seat
        while True:
            if other.taken & self._moon:
                takers, taker, taker_plays_later = takers + 1, other, is_later
            assert other.after is not None
            other = other.after
            if other is seat:
                break
            is_later = is_later and other is not board.leader
            if is_later:
                to_play, voids = to_play + 1, voids | other.voids
        features.later_voids, features.stake = voids, self._stake(board.trick)
        if seat.hand & board.suit:
            features.move, features.to_beat = DUCK, board.highest >> board.shift
            features.overtake = OVERTAKE + at_most(to_play, 2)
        else:
            features.move, features.to_beat = DISCARD if board.suit else LEAD, ALL_RANKS
        moon: i64 = NOBODY_CAN
        if takers == 1:
            taken = taker.taken & self._moon
            has_many = count(taken) > _A_FEW
            self.progress = (2 if taken & self._heuristic.heavy else 1) + (1 if has_many else 0)
            if taker is seat:
                moon = THIS_SEAT
            else:
                moon = OPPONENT + (2 if taker_plays_later else 1 if taker is board.winner else 0)
                moon += 3 if has_many else 0
        elif self._moon and not takers:
            moon, self.progress = ANYBODY, 0
        is_open = NOBODY_CAN < moon < OPPONENT
        features.moon, features.shoots = moon, is_open and self.shooting >> seat.number & 1 != 0
        self.may_start_shooting = is_open and not features.shoots

    def _stake(self, trick: i64) -> i64:
        heuristic = self._heuristic
        if not trick & heuristic.valued:
            return 0
        if trick & heuristic.heavy:
            return 3
        small = trick & heuristic.small
        if trick & heuristic.valued != small:
            return 4
        return 2 if small & (small - 1) else 1

    def cost_of_shooting(self) -> i64:
        """For the seat last read. It is below 0 if shooting is the better aim."""
        a, b, c, d, e = self.features.aim_cells(self.progress)
        weights = self.weights
        total: i64 = weights[a] + weights[b] + weights[c] + weights[d] + weights[e]
        return total - CELLS_OF_AN_AIM * ZERO

    def take_aim(self, seat: i64) -> None:
        if self.may_start_shooting and self.cost_of_shooting() < 0:
            self.start_shooting(seat)

    def start_shooting(self, seat: i64) -> None:
        one: i64 = 1
        self.shooting |= one << seat
        self.features.shoots = True

    def cost(self, suit: SuitValues, card: i64, mine: i64, out: i64) -> i64:
        a, b, c, d, e, f, g, h, i, j = self.features.cells(suit, card, mine, out)
        weights = self.weights
        first: i64 = weights[a] + weights[b] + weights[c] + weights[d] + weights[e]
        second: i64 = weights[f] + weights[g] + weights[h] + weights[i] + weights[j]
        return first + second

    def cost_of(self, card: i64) -> i64:
        """The cost of one card of the seat last read."""
        suit, features = self.suits[count(card - 1) // 13], self.features
        shift = suit.shift
        return self.cost(suit, card >> shift, features.hand >> shift & ALL_RANKS, features.unseen >> shift & ALL_RANKS)

    def worth_weighing(self, suit: SuitValues, legal: i64) -> i64:
        """Of a suit's legal cards: the highest and lowest, any special one, and those next below what matters."""
        features = self.features
        special = suit.heavy | suit.bonus
        ordinary = legal & ~special
        weighed = top(ordinary) | legal & special
        if features.move != DISCARD or features.shoots or features.moon >= OPPONENT:
            weighed |= ordinary & -ordinary
        if features.move == DUCK:
            weighed |= top(ordinary & (features.to_beat - 1))
        if special and ordinary > special:
            weighed |= top(ordinary & (special - 1))
        return weighed

    def cheapest(self, cards: i64) -> i64:
        """The one of `cards` that costs least, for the seat last read."""
        features = self.features
        best: i64 = 0
        least: i64 = _NEVER
        for suit in self.suits:
            shift = suit.shift
            if legal := cards >> shift & ALL_RANKS:
                mine, out = features.hand >> shift & ALL_RANKS, features.unseen >> shift & ALL_RANKS
                weighed = self.worth_weighing(suit, legal) if legal & (legal - 1) else legal
                while weighed:
                    card = weighed & -weighed
                    weighed ^= card
                    cost = self.cost(suit, card, mine, out)
                    if cost < least:
                        best, least = card << shift, cost
        return best


def model_for(setup: Setup) -> ModelPlayers | None:
    """The model's players, if the game is like those that it was fitted to. Otherwise the heuristic is the better.

    Three to five seats each play for themselves with one deck. One suit has the small penalties, and one other has the
    heavy cards.
    """
    table, heuristic = setup.info.table, heuristic_for(setup.compiled, TUNED)
    if not 3 <= table.players <= 5 or len(setup.compiled.sides) < table.players or table.deck.mask & ~FACES:
        return None
    small = [suit for suit in heuristic.suits if suit.small]
    heavy = [suit for suit in heuristic.suits if suit.heavy]
    if heuristic.cards_are_wanted or len(small) != 1 or len(heavy) != 1 or small == heavy:
        return None
    return ModelPlayers(setup, heuristic, weights_in(MODEL_FILE))
