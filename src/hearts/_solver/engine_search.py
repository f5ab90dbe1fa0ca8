"""Alpha-beta search through the engine, which plays any rules. It hands ordinary positions to the kernel's search."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from hearts._engine import rulings, stages
from hearts._engine.play import legal
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Hidden, hand_of
from hearts._inference.budget import Budget
from hearts._model.actions import Action
from hearts._simulation.equivalence import distinguishing_masks
from hearts._simulation.kernel import accepts
from hearts._simulation.scoring import final_points
from hearts._solver.kernel_search import KernelSearch
from hearts._solver.move_order import MoveOrder
from hearts._solver.outlook import INFINITY, Outlooks
from hearts._solver.position_key import key_of
from hearts._solver.search_board import SearchBoard
from hearts._solver.transpositions import TranspositionTable

#: In bytes, for each of the two transposition tables: this search's, and the kernel's.
_MEMORY: Final = 120_000_000
_BYTES_PER_ENTRY: Final = 2500
#: Setting the kernel up again takes as long as searching about this many positions, and is charged as such.
_KERNEL_SETUP: Final = 50


def seat_to_act(record: Record) -> int:
    return record.play.turn if record.play.turn != NOBODY else stages.current(record).to_act(record)[0]


def moves(record: Record, hidden: Hidden) -> Sequence[Action]:
    """The legal actions, without a claim."""
    seat = seat_to_act(record)
    if record.play.turn == NOBODY:
        return rulings.legal_actions(record, [hidden.seats[seat]])
    return legal.as_plays(seat, legal.playable(record, seat, hand_of(record, hidden.seats[seat])))


@final
class EngineSearch:
    """Searches the positions of one hand, for the side that is to act in the position that it is made with."""

    def __init__(self, record: Record, hidden: Hidden, budget: Budget, reads_everything: bool) -> None:
        """With `reads_everything`, nothing is assumed about what the score depends on."""
        self.outlooks = Outlooks(record, hidden, seat_to_act(record), budget, reads_everything)
        self._budget, self._table = budget, TranspositionTable(self.outlooks, _MEMORY)
        self._kernel: KernelSearch | None = None
        #: For the history heuristic: how many cutoffs each action has made.
        self._cutoffs: dict[Action, int] = {}

    def cost(self, record: Record, hidden: Hidden, guess: int) -> int:
        """The position's cost under best play, by MTD(f): each search moves a bound, until the two meet."""
        least, most = -INFINITY, INFINITY
        while least < most:
            target = min(guess, most - 1)
            guess = self.bound(record, hidden, target)
            if guess <= target:
                most = guess
            else:
                least = guess
        return guess

    def bound(self, record: Record, hidden: Hidden, target: int) -> int:
        """Whether the side can keep its cost to `target`: a search with a null window.

        If it can, the result is `target` or less, and the true cost is no more than the result. If not, the result is
        above `target`, and the true cost is no less.
        """
        if record.score is not None:
            return self.outlooks.cost(final_points(record))
        if kernel := self._kernel_for(record, hidden):
            return kernel.bound(record, hidden, target)
        if record.play.plays:
            return self._try_moves(record, hidden, target)[0]
        if self.outlooks.are_usable:
            outlook = self.outlooks.at(record, hidden)
            if outlook.most <= target:
                return outlook.most
            if outlook.least > target:
                return outlook.least
        known = self._table.bounds(0, key_of(record, hidden), _BYTES_PER_ENTRY)
        if known.most <= target:
            return known.most
        if known.least > target:
            return known.least
        result = self._try_moves(record, hidden, target)[0]
        known.narrow(result, result <= target)
        return result

    def best_move(self, record: Record, hidden: Hidden, cost: int) -> Action:
        """A move that keeps to `cost`, which is the position's true cost."""
        seat, options = seat_to_act(record), moves(record, hidden)
        if len(options) == 1:
            return options[0]
        if kernel := self._kernel_for(record, hidden):
            return legal.as_plays(seat, kernel.best_card(record, hidden, cost))[0]
        return self._try_moves(record, hidden, cost if seat in self.outlooks.side else cost - 1)[1]

    def _try_moves(self, record: Record, hidden: Hidden, target: int) -> tuple[int, Action]:
        """Try the moves of the seat to act until one makes a cutoff. Return the bound, and the last move tried."""
        is_ours, options = seat_to_act(record) in self.outlooks.side, moves(record, hidden)
        if record.play.turn != NOBODY:  # Burials can be too many to list.
            options = sorted(options, key=lambda action: -self._cutoffs.get(action, 0))
        best = INFINITY if is_ours else -INFINITY
        for action in options:
            self._budget.spend(1)
            result = self.bound(*stages.apply(record, hidden, action), target)
            if (result <= target) == is_ours:
                self._cutoffs[action] = self._cutoffs.get(action, 0) + 1
                return result, action
            best = min(best, result) if is_ours else max(best, result)
        return best, action

    def _kernel_for(self, record: Record, hidden: Hidden) -> KernelSearch | None:
        """The kernel's search for this position, or `None` if it needs the engine.

        The latest one is reused, with its transposition table, until a card is drawn, picked up or buried.
        """
        if not (self.outlooks.are_usable and accepts(record)):
            return None
        if self._kernel is None or not self._kernel.board.is_for(hidden):
            masks = distinguishing_masks(record.setup)
            if masks is None:
                return None
            if self._kernel is not None:
                self._budget.spend(_KERNEL_SETUP)
            board = SearchBoard(record, hidden, self.outlooks.side, masks)
            order = MoveOrder(board, record.setup.compiled)
            self._kernel = KernelSearch(board, order, self.outlooks, self._budget, _MEMORY)
        return self._kernel
