"""Seeds, the shuffle and the deal.

Saves and seeded tests depend on every detail here. docs/shuffle.md gives the algorithm, and test vectors pin it.
"""

from __future__ import annotations

import functools
import hashlib
import itertools
import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import final

from hearts._base.arguments import any_integer
from hearts._model.cards import CARDS, CardSet, of_mask, union
from hearts._model.values import Deal
from hearts.protocols import HandInfo

KEY_BITS = 256


@final
class Dice:
    """Unbiased small random numbers, from a stream of bytes that `fetch` gives a block at a time."""

    def __init__(self, fetch: Callable[[], bytes]) -> None:
        self._fetch = fetch
        self._unused: list[int] = []  # the next byte is last

    def below(self, bound: int) -> int:
        """One of 0 to `bound` - 1, where `bound` is 256 at most."""
        while True:
            if not self._unused:
                self._unused = list(self._fetch()[::-1])
            byte = self._unused.pop()
            # The last run of `bound` values is cut short at 256, and would favour the low numbers.
            if byte < 256 - 256 % bound:
                return byte % bound


@final
class Chance:
    """Where a match's luck comes from: a secret key, and the outcomes fixed beforehand, by hand number."""

    __slots__ = ("deals", "key", "mixes")

    def __init__(self, key: int, deals: Mapping[int, Deal], mixes: Mapping[int, tuple[CardSet, ...]]) -> None:
        self.key: int = key
        self.deals: Mapping[int, Deal] = deals
        self.mixes: Mapping[int, tuple[CardSet, ...]] = mixes  # as they fell, in a match that was loaded

    def deal(self, info: HandInfo) -> Deal:
        table, hand_number, dealer = info.table, info.hand_number, info.dealer
        if hand_number in self.deals:
            return self.deals[hand_number]
        order = shuffled(_indices(table.deck.mask), _dice(self.key, "deal", hand_number))
        players = table.players
        dealt = table.hand_size * players
        set_aside = dealt + table.kitty_size
        hands = [_card_set(order[(seat - dealer - 1) % players : dealt : players]) for seat in range(players)]
        return Deal(hands, _card_set(order[dealt:set_aside]), tuple([CARDS[index] for index in order[set_aside:]]))

    def mix(self, hand_number: int, given: list[CardSet], kitty: CardSet) -> tuple[CardSet, ...]:
        """What each seat draws from a pile of the cards `given` and of `kitty`: as many as it put in."""
        pile, sizes = union(given) | kitty, [len(cards) for cards in given]
        # A refusal would tell of the other seats' passes, so a fixed outcome that does not fit is ignored.
        for fixed in (self.mixes.get(hand_number), self.fixed_mix(hand_number)):
            if fixed is not None and list(map(len, fixed)) == sizes and len(union(fixed) & pile) == sum(sizes):
                return fixed
        order = iter(shuffled(_indices(pile.mask), _dice(self.key, "mix", hand_number)))
        return tuple([_card_set(list(itertools.islice(order, size))) for size in sizes])

    def fixed_mix(self, hand_number: int) -> tuple[CardSet, ...] | None:
        return self.deals[hand_number].mixed if hand_number in self.deals else None

    def first_dealer(self, players: int) -> int:
        return _dice(self.key, "dealer", 0).below(players)


def key_from(seed: object) -> int:
    if seed is None:
        return secrets.randbits(KEY_BITS)
    if isinstance(seed, str):
        text = b"str:" + seed.encode("utf-8", "surrogatepass")
    elif isinstance(seed, bytes):
        text = b"bytes:" + seed
    else:
        text = b"int:%x" % any_integer(seed, "seed", "an int, str or bytes")
    return int.from_bytes(hashlib.sha256(text).digest(), "big")


def _dice(key: int, purpose: str, hand_number: int) -> Dice:
    secret = key.to_bytes(KEY_BITS // 8, "big")
    blocks = itertools.count()
    return Dice(lambda: hashlib.sha256(secret + f"{purpose}:{hand_number}:{next(blocks)}".encode()).digest())


def shuffled(cards: Iterable[int], dice: Dice) -> list[int]:
    """The Fisher-Yates shuffle."""
    order = list(cards)
    for last in range(len(order) - 1, 0, -1):
        other = dice.below(last + 1)
        order[last], order[other] = order[other], order[last]
    return order


@functools.lru_cache(maxsize=8)
def _indices(cards: int) -> tuple[int, ...]:
    return tuple([card.index for card in of_mask(cards)])


def _card_set(indices: list[int]) -> CardSet:
    mask = 0
    for index in indices:
        mask |= 1 << index
    return of_mask(mask)
