"""Makes the examples that `python -m benchmarks.fit` learns from. It is here so that it is compiled with the model.

A deal is played out, and then played again from each of the model's decisions with one other choice there. An example
is the two choices' cells, and how much more the other choice cost the seat.
"""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Final, final

from hearts._ai.heuristic_tables import heuristic_for
from hearts._ai.match_odds import points_at_stake
from hearts._ai.model import ModelPlayers
from hearts._ai.players import HeuristicPlayers, cards_to_pass
from hearts._ai.weights import TUNED
from hearts._engine.play.opening import opening_for
from hearts._engine.record import Record
from hearts._engine.secrets import Hidden
from hearts._simulation.board import Board, Seat
from hearts._simulation.kernel import Kernel
from hearts._simulation.masks import ALL_RANKS, count
from hearts._simulation.policy import Policy
from hearts._simulation.scoring import PlayoutScorer, hand_cost

if TYPE_CHECKING:
    from mypy_extensions import i64

_PASS_SIZE: Final = 3
# These are out of 256.
#: How often the other choice is any legal card, and not one that the model nearly chose.
_ANY_CARD: Final = 40
#: How often play goes on from the other card, so that the model meets positions that it would not reach.
_FOLLOW_CARD: Final = 8
#: Likewise for a moon that the model would not have tried, if it was within `_NEAR` of trying it and if it was not.
_FOLLOW_NEAR_MOON: Final = 30
_FOLLOW_FAR_MOON: Final = 2
_NEAR: Final = 70


@final
class _Step:
    """One decision of a hand: the card picked, who was shooting before and after, and whether the seat could start."""

    def __init__(self, seat: i64, card: i64, shooting: i64, may_start_shooting: bool) -> None:
        self.seat: i64 = seat
        self.card: i64 = card
        self.shooting: i64 = shooting
        self.may_start_shooting = may_start_shooting


@final
class SelfPlay(Policy):
    """Plays deals of one ruleset, with the heuristic in some seats and the model in the others."""

    def __init__(self, starts: dict[int, tuple[Record, Hidden]], weights: bytes, rng: random.Random) -> None:
        """`starts` has a hand at its first lead for each seat that can lead."""
        super().__init__(rng, 4096)
        setup = next(iter(starts.values()))[0].setup
        self._setup, self._heuristic = setup, heuristic_for(setup.compiled, TUNED)
        self._opening = opening_for(setup)
        self._kernels = {leader: Kernel(record, hidden) for leader, (record, hidden) in starts.items()}
        self._scorers = {leader: PlayoutScorer(*starts[leader], kernel) for leader, kernel in self._kernels.items()}
        self._scale = 26 / points_at_stake(setup.info.table)
        self.model = ModelPlayers(setup, self._heuristic, weights)
        self._others = HeuristicPlayers(setup, [self._heuristic] * setup.info.table.players)
        #: For each example of a card, the cells of the model's choice and then of the other, and the cost of the other.
        self.card_cells: list[int] = []
        self.card_gaps: list[float] = []
        #: For each example of an aim, its cells and the cost of shooting.
        self.aim_cells: list[int] = []
        self.aim_gaps: list[float] = []
        #: While this is set, a shooter learns to take all the points that it can, which leads it to its first moons.
        self.is_warming_up = False
        self._dealt: list[int] = []
        self._offset = 0
        self._by_heuristic: i64 = 0
        self._heuristic_passes: list[int] = []
        # A replay repeats `_line` up to `_fork`, differs there, and leaves its own later steps in `_branch`.
        self._line: list[_Step] = []
        self._branch: list[_Step] = []
        self._step: i64 = 0
        self._fork: i64 = -1
        self._forks_aim = False
        # What happened at the fork.
        self._has_forked = False
        self._was_shooting = False
        self._cost_of_shooting: i64 = 0

    def play(self, dealt: list[int], offset: int, by_heuristic: int) -> list[int]:
        """Each seat's points. Passes go `offset` seats on, and `by_heuristic` has a bit for each such seat."""
        self._dealt, self._offset, self._by_heuristic = dealt, offset, by_heuristic
        deck = self._setup.in_play
        self._heuristic_passes = [
            sum(cards_to_pass(self._heuristic, hand, hand, deck, _PASS_SIZE)) if by_heuristic >> seat & 1 else 0
            for seat, hand in enumerate(dealt)
        ]
        points = self._replay(-1, False)
        self._line = self._branch
        return points

    def learn_from(self, dealt: list[int], offset: int, by_heuristic: int) -> None:
        """Add the examples of one deal."""
        points = self.play(dealt, offset, by_heuristic)
        fork: i64 = 0
        while fork < len(self._line):
            seat = self._line[fork].seat
            if self._line[fork].may_start_shooting:
                other = self._replay(fork, True)
                gap = self._cost(other, seat) - self._cost(points, seat)
                self.aim_gaps.append(-gap if self._cost_of_shooting < 0 else gap)
                is_near = self._cost_of_shooting < _NEAR
                if self._cost_of_shooting >= 0 and self.below(256) < (
                    _FOLLOW_NEAR_MOON if is_near else _FOLLOW_FAR_MOON
                ):
                    self._line, points = self._line[:fork] + self._branch, other
                    self._line[fork].may_start_shooting = False
            if not self._by_heuristic >> seat & 1:
                other = self._replay(fork, False)
                if self._has_forked:
                    gap = self._cost(other, seat) - self._cost(points, seat)
                    if self._was_shooting and self.is_warming_up:
                        gap = self._greed(other, seat) - self._greed(points, seat)
                    self.card_gaps.append(gap)
                    if self.below(256) < _FOLLOW_CARD:
                        self._line, points = self._line[:fork] + self._branch, other
            fork += 1

    def _cost(self, points: list[int], seat: i64) -> float:
        return hand_cost(points, [seat]) * self._scale

    def _greed(self, points: list[int], seat: i64) -> float:
        cost = self._cost(points, seat)
        return cost if cost < -20 else -cost / 3

    def _replay(self, fork: i64, forks_aim: bool) -> list[int]:
        self._step, self._fork, self._forks_aim, self._has_forked, self._branch = 0, fork, forks_aim, False, []
        self.model.shooting = 0
        hands = self._dealt.copy()
        for seat, hand in enumerate(self._dealt if self._offset else []):
            recipient = (seat + self._offset) % len(hands)
            passed: i64 = self._heuristic_passes[seat]
            for _ in range(0 if passed else _PASS_SIZE):
                if self._step < fork:
                    passed |= self._repeat()
                else:
                    self.model.read_pass(seat, recipient, hand, passed, _PASS_SIZE)
                    passed |= self._decide(seat, hand & ~passed)
            hands[seat] ^= int(passed)
            hands[recipient] ^= int(passed)
        leader = self._opening.leader(hands)
        self._kernels[leader].redeal(hands)
        self._kernels[leader].play_out(self)
        return self._scorers[leader].points()

    def choose(self, board: Board, seat: Seat, cards: i64) -> i64:
        if self._step < self._fork:
            return self._repeat()
        if self._by_heuristic >> seat.number & 1:
            return self._note(seat.number, self._others.choose(board, seat, cards), False)
        self.model.read_turn(board, seat)
        return self._decide(seat.number, cards)

    def _repeat(self) -> i64:
        step = self._line[self._step]
        self._step += 1
        self.model.shooting = step.shooting
        return step.card

    def _note(self, seat: i64, card: i64, may_start_shooting: bool) -> i64:
        self._step += 1
        self._branch.append(_Step(seat, card, self.model.shooting, may_start_shooting))
        return card

    def _decide(self, seat: i64, cards: i64) -> i64:
        model = self.model
        if self._step != self._fork:
            model.take_aim(seat)
            return self._note(seat, model.cheapest(cards), model.may_start_shooting)
        if self._forks_aim:
            self.aim_cells.extend(model.features.aim_cells(model.progress))
            self._cost_of_shooting = model.cost_of_shooting()
            if self._cost_of_shooting >= 0:
                model.start_shooting(seat)
            return self._note(seat, model.cheapest(cards), False)
        step = self._line[self._step]
        if model.may_start_shooting and step.shooting >> seat & 1:
            model.start_shooting(seat)
        rival = self._rival(cards, step.card)
        self._has_forked, self._was_shooting = True, model.features.shoots
        for card in (step.card, rival):
            suit = model.suits[count(card - 1) // 13]
            mine, out = model.features.hand >> suit.shift & ALL_RANKS, model.features.unseen >> suit.shift & ALL_RANKS
            self.card_cells.extend(model.features.cells(suit, card >> suit.shift, mine, out))
        return self._note(seat, rival, False)

    def _rival(self, cards: i64, chosen: i64) -> i64:
        """Another of `cards`: mostly the cheapest of those that the model weighs, with some noise in their costs."""
        rival = self.any_of(cards ^ chosen)
        if self.below(256) < _ANY_CARD:
            return rival
        least: i64 = 1 << 20
        for suit in self.model.suits:
            weighed = self.model.worth_weighing(suit, cards >> suit.shift & ALL_RANKS) << suit.shift & ~chosen
            while weighed:
                card = weighed & -weighed
                weighed ^= card
                cost = self.model.cost_of(card) + self.below(64)
                if cost < least:
                    rival, least = card, cost
        return rival
