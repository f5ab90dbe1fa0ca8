"""The policy that chooses each card of a playout. The base class chooses at random."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Final

from hearts._simulation.board import Board, Seat
from hearts._simulation.masks import ALL_RANKS, SIZES

if TYPE_CHECKING:
    from mypy_extensions import i64

_MOST_BYTES: Final = 4096


def _ranks_by_holding() -> list[bytes]:
    holdings = [b""]
    for rank in range(13):
        holdings += [ranks + bytes([rank]) for ranks in holdings]
    return holdings


#: Sixteen bytes for each holding: its ranks from 0, and last how many they are.
_RANKS: Final = b"".join([ranks.ljust(15, b"\0") + bytes([len(ranks)]) for ranks in _ranks_by_holding()])
#: For each bound, how many of a byte's 256 values must be rejected for the rest to divide evenly.
_REJECTED: Final = bytes([256 % max(bound, 1) for bound in range(257)])


class Policy:
    """Chooses uniformly among the legal cards, and a subclass can do better. It takes random bytes in bulk."""

    def __init__(self, rng: random.Random, choices: int) -> None:
        """`choices` is about how many it will be asked for."""
        self._rng = rng
        self._size: i64 = min(choices + 1, _MOST_BYTES)
        self._bytes = b""
        self._left: i64 = 0

    def choose(self, board: Board, seat: Seat, cards: i64) -> i64:
        """One of `cards`, which are those that `seat` may play. The kernel does not ask when there is only one."""
        if not cards & board.suit:
            return self.any_of(cards)
        row = cards >> board.shift << 4
        rank: i64 = _RANKS[row + self.below(_RANKS[row + 15])]
        return (board.suit & -board.suit) << rank

    def below(self, bound: i64) -> i64:
        """A random number from 0 to `bound` - 1, where `bound` is 256 at most (Lemire's method, on one byte)."""
        while True:
            if not self._left:
                self._bytes, self._left = self._rng.randbytes(self._size), self._size
            self._left -= 1
            byte: i64 = self._bytes[self._left]
            rejected: i64 = _REJECTED[bound]
            if byte * bound & 255 >= rejected:
                return byte * bound >> 8

    def any_of(self, cards: i64) -> i64:
        """One of `cards` at random."""
        clubs: i64 = SIZES[cards & ALL_RANKS]
        diamonds: i64 = SIZES[cards >> 13 & ALL_RANKS]
        hearts: i64 = SIZES[cards >> 26 & ALL_RANKS]
        spades: i64 = SIZES[cards >> 39]
        place = self.below(clubs + diamonds + hearts + spades)
        # Find the suit without a branch, which the processor could not predict. Each `past` is 0, or all ones.
        past = (clubs + diamonds - 1 - place) >> 8
        place -= (clubs + diamonds) & past
        shift = 26 & past
        lower = clubs ^ ((clubs ^ hearts) & past)
        past = (lower - 1 - place) >> 8
        shift += 13 & past
        rank: i64 = _RANKS[((cards >> shift & ALL_RANKS) << 4) + place - (lower & past)]
        one: i64 = 1
        return one << (shift + rank)
