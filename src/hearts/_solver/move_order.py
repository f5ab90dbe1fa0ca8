"""Guesses the best card, for the search to try first. A wrong guess costs time, and never changes an answer.

The weights were tuned by counting the positions searched in standard endings.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from hearts._model.cards import CARDS
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.masks import ALL_RANKS, count, shift_of
from hearts._solver.search_board import SearchBoard, highest

if TYPE_CHECKING:
    from mypy_extensions import i64

#: Card values are scaled so that the largest is this, as the queen's is in the game that the weights were tuned on.
_LARGEST_VALUE: Final = 13


@final
class MoveOrder:
    """Rates cards by a few rules of thumb, for the position on one board."""

    def __init__(self, board: SearchBoard, compiled: CompiledRules) -> None:
        self._board = board
        values = [compiled.points(card._mask) for card in CARDS[:52]]
        largest = max(1, max(values), -min(values))
        self._values = [round(_LARGEST_VALUE * value / largest) for value in values]

    def best(self, cards: i64) -> i64:
        """The most promising of `cards` for the seat to play."""
        board = self._board
        to_beat = self._to_beat(board.suit) if board.suit else 0
        best: i64 = 0
        most: i64 = 0
        while cards:
            card = cards & -cards
            cards ^= card
            suit = ALL_RANKS << shift_of(card)
            value: i64 = self._values[int(card).bit_length() - 1]
            if board.turn.is_ours:
                promise = self._for_the_side(card, suit, value, to_beat)
            else:
                promise = self._for_an_opponent(card, suit, value, to_beat or self._to_beat(suit))
            if not best or promise > most:
                best, most = card, promise
        return best

    def _for_the_side(self, card: i64, suit: i64, value: i64, to_beat: i64) -> i64:
        """Lead a suit that they must follow, duck with the highest card, and discard the most dangerous."""
        board = self._board
        theirs = board.live & ~board.trick & ~board.ours & suit
        if not board.suit:
            return 3 * value - 4 * self._opponents_void_in(suit) if theirs else -50
        if card & board.suit:
            rank = count(board.live & suit & (card - 1))
            return 100 + 5 * rank + 4 * value if card < to_beat else -rank - 4 * value
        own = board.turn.hand & suit
        danger = 8 * count(theirs & (card - 1)) - 2 * count(own & (card - 1)) if theirs else -30
        return 8 * value + danger - 3 * count(own)

    def _for_an_opponent(self, card: i64, suit: i64, value: i64, to_beat: i64) -> i64:
        """Leave the trick to the side and load it with points, or else get rid of cards that would beat the side's."""
        board = self._board
        ours, rank = board.live & ~board.trick & board.ours & suit, count(board.live & suit & (card - 1))
        side_must_win = to_beat & board.ours != 0
        if not board.suit:
            if side_must_win and card < to_beat:
                return 60 + 10 * self._opponents_void_in(suit) + 3 * rank
            return 0 if ours else -40
        if card & board.suit:
            return 100 + 5 * rank + 4 * value if side_must_win and card < to_beat else 2 * rank - 20 * value
        beaten = count(ours & (card - 1))
        return (12 * value if side_must_win else 0) + 10 * beaten - 2 * count(ours) - 2 * count(board.turn.hand & suit)

    def _to_beat(self, suit: i64) -> i64:
        """The card of `suit` that wins if every other seat still to play follows with its lowest."""
        board = self._board
        card = highest(board.trick & suit)
        seat = board.turn.after
        while seat is not board.leader:
            cards = seat.hand & suit
            card = max(card, cards & -cards)
            seat = seat.after
        return card

    def _opponents_void_in(self, suit: i64) -> i64:
        voids: i64 = 0
        for seat in self._board.seats:
            if not seat.is_ours and not seat.hand & suit:
                voids += 1
        return voids
