"""Alpha-beta search of an ordinary hand, on the kernel's machine integers.

The hard part is to prove that the side can keep its cost down, since that has to meet every play of every opponent.
So the search first tries to prove it in a *relaxed* game, which favours the opponents and has far fewer positions.
There the opponents' cards rank only against the side's. Of their cards that have none of the side's between them, any
may be the one that wins the trick, as they choose. What the side can hold in that game, it can hold in the real one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from hearts._engine.record import Record
from hearts._engine.secrets import Hidden
from hearts._inference.budget import Budget
from hearts._solver.move_order import MoveOrder
from hearts._solver.outlook import INFINITY, Outlook, Outlooks
from hearts._solver.search_board import SearchBoard, SearchSeat, highest
from hearts._solver.transpositions import TranspositionTable

if TYPE_CHECKING:
    from mypy_extensions import i64

_BYTES_PER_ENTRY: Final = 180
#: With a stock, a key holds the hands themselves.
_BYTES_PER_HAND: Final = 80


@final
class KernelSearch:
    """Searches positions of one deal, with a null window as `EngineSearch.bound` describes."""

    def __init__(self, board: SearchBoard, order: MoveOrder, outlooks: Outlooks, budget: Budget, memory: int) -> None:
        self.board, self._order, self._outlooks, self._budget = board, order, outlooks, budget
        self._table = TranspositionTable(outlooks, memory)
        self._entry_size = _BYTES_PER_ENTRY + (_BYTES_PER_HAND * len(board.seats) if board.has_stock else 0)
        self._scoring_cards: i64 = outlooks.cards
        self._may_relax = not board.has_stock and len(board.seats) - len(outlooks.side) > 1
        #: The card that made the latest cutoff.
        self._cutoff: i64 = 0

    def bound(self, record: Record, hidden: Hidden, target: int) -> int:
        self.board.load(record, hidden)
        outlook = self._outlooks.at(record, hidden)
        if outlook.most <= target:
            return outlook.most
        if outlook.least > target:
            return outlook.least
        if self._may_relax:
            result = self._play(outlook, target, True)
            if result <= target:
                return result
        return self._play(outlook, target, False)

    def best_card(self, record: Record, hidden: Hidden, cost: int) -> int:
        """The mask of a card that keeps to `cost`, which is the position's true cost."""
        self.board.load(record, hidden)
        self._play(self._outlooks.at(record, hidden), cost if self.board.turn.is_ours else cost - 1, False)
        return self._cutoff

    def _play(self, outlook: Outlook, target: int, relaxed: bool) -> int:
        """Try the cards of the seat to play until one makes a cutoff: within `target` for us, above it for them."""
        board = self.board
        is_ours, cards = board.turn.is_ours, board.legal()
        if cards & (cards - 1):
            cards = board.distinct(cards, relaxed)
        best = INFINITY if is_ours else -INFINITY
        while cards:
            card = self._order.best(cards) if cards & (cards - 1) else cards
            cards ^= card
            self._budget.spend(1)
            board.push(card)
            if board.turn is board.leader:
                result = self._find_winner(outlook, target, relaxed)
            else:
                result = self._play(outlook, target, relaxed)
            board.pop(card)
            if (result <= target) == is_ours:
                self._cutoff = card
                return result
            if (result < best) == is_ours:
                best = result
        return best

    def _find_winner(self, outlook: Outlook, target: int, relaxed: bool) -> int:
        """Search on from a complete trick, with each seat that may win it."""
        board = self.board
        followed = board.trick & board.suit
        card = highest(followed)
        result = self._collect(board.holder(card), outlook, target, relaxed)
        if relaxed and not card & board.ours:
            # Their lower cards may win too, down to the side's next card in the suit.
            beaten = board.live & board.ours & (card - 1)
            followed ^= card
            while result <= target and followed > beaten:
                card = highest(followed)
                followed ^= card
                result = max(result, self._collect(board.holder(card), outlook, target, relaxed))
        return result

    def _collect(self, winner: SearchSeat, outlook: Outlook, target: int, relaxed: bool) -> int:
        """Give the trick to `winner`, and search on unless that settles the question."""
        board = self.board
        captured = board.captured() & self._scoring_cards
        if captured:
            outlook = self._outlooks.after(outlook, winner.scorer, captured)
        if outlook.most <= target:
            return outlook.most
        if outlook.least > target:
            return outlook.least
        finished = board.finish_trick(winner)
        if outlook.if_ducking <= target and not winner.is_ours and board.side_can_duck():
            result = outlook.if_ducking
        else:
            result = self._lead(outlook, target, relaxed)
        board.reopen_trick(finished)
        return result

    def _lead(self, outlook: Outlook, target: int, relaxed: bool) -> int:
        """Search from the start of a trick. A table entry holds only what the tricks to come add to the cost."""
        known = self._table.bounds(outlook.partition, self.board.key(relaxed), self._entry_size)
        if known.most <= target - outlook.cost:
            return known.most + outlook.cost
        if known.least > target - outlook.cost:
            return known.least + outlook.cost
        result = self._lead(outlook, target, True) if self._may_relax and not relaxed else INFINITY
        if result > target:
            result = self._play(outlook, target, relaxed)
        known.narrow(result - outlook.cost, result <= target)
        return result
