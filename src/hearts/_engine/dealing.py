"""Seeds, the shuffle and the deal.

Saves and seeded tests depend on every detail here. docs/shuffle.md gives the algorithm, and test vectors pin it.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from hearts._base.arguments import any_integer
from hearts._base.words import counted
from hearts._engine.hot.rollouts import Dice
from hearts._model.cards import Card, CardSet, union
from hearts._model.values import Deal
from hearts.protocols import Table

KEY_BITS = 256


class Chance(NamedTuple):
    """Where a match's luck comes from: a secret key, and the outcomes fixed beforehand, by hand number."""

    key: int
    deals: Mapping[int, Deal]
    mixes: Mapping[int, tuple[CardSet, ...]]

    def deal(self, table: Table, hand_number: int, dealer: int) -> Deal:
        if hand_number in self.deals:
            return self.deals[hand_number]
        cards = shuffled(table.deck, _dice(self.key, "deal", hand_number))
        players = table.players
        dealt = table.hand_size * players
        hands = [cards[(seat - dealer - 1) % players : dealt : players] for seat in range(players)]
        return Deal(hands, cards[dealt : dealt + table.kitty_size], cards[dealt + table.kitty_size :])

    def mix(self, hand_number: int, given: list[CardSet]) -> tuple[CardSet, ...]:
        """What each seat gets back from the pile, having put in `given`."""
        pile = union(given)
        fixed = self.mixes.get(hand_number)
        # After an undo the seats may pass other cards than those that the fixed outcome shared out.
        if fixed is not None and union(fixed) == pile and list(map(len, fixed)) == list(map(len, given)):
            return fixed
        cards = iter(shuffled(pile, _dice(self.key, "mix", hand_number)))
        return tuple(CardSet(itertools.islice(cards, len(own))) for own in given)

    def first_dealer(self, players: int) -> int:
        return _dice(self.key, "dealer", 0).below(players)


def key_from(seed: object) -> int:
    # Imported late, here and below, because they would add a fifth to the cost of `import hearts`.
    import hashlib
    import secrets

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
    import hashlib

    secret = key.to_bytes(KEY_BITS // 8, "big")
    blocks = itertools.count()
    return Dice(lambda: hashlib.sha256(secret + f"{purpose}:{hand_number}:{next(blocks)}".encode()).digest())


def shuffled(cards: Iterable[Card], dice: Dice) -> list[Card]:
    order = list(cards)
    for last in range(len(order) - 1, 0, -1):
        other = dice.below(last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def placement_problems(table: Table, places: Mapping[str, Iterable[Card]]) -> Iterator[str]:
    """The cards that are in two places, or that the rules leave out of the deck."""
    seen: dict[Card, str] = {}
    for place, cards in places.items():
        for card in cards:
            if card in seen:
                yield f"{card} is both in {seen[card]} and in {place}."
            elif card not in table.deck:
                yield f"{card} is in {place}, but these rules leave it out of the deck."
            seen.setdefault(card, place)


def places_of(deal: Deal) -> dict[str, Iterable[Card]]:
    hands = {f"seat {seat}'s hand": hand for seat, hand in enumerate(deal.hands)}
    return {**hands, "the kitty": deal.kitty, "the stock": deal.stock}


def cards_of(deal: Deal) -> CardSet:
    return union(deal.hands) | deal.kitty | deal.stock


def deal_problems(table: Table, deal: Deal) -> Iterator[str]:
    if len(deal.hands) != table.players:
        yield f"There are {table.players} players, but {counted(len(deal.hands), 'hand')}."
    for seat, hand in enumerate(deal.hands[: table.players]):
        if len(hand) != table.hand_size:
            yield f"Seat {seat} has {counted(len(hand), 'card')}, and should have {table.hand_size}."
    for name, size, wanted in (
        ("kitty", len(deal.kitty), table.kitty_size),
        ("stock", len(deal.stock), table.stock_size),
    ):
        if size != wanted:
            yield f"The {name} has {counted(size, 'card')}, and should have {wanted}."
    yield from placement_problems(table, places_of(deal))
    if missing := table.deck - cards_of(deal):
        yield f"The deal is missing {missing}."
