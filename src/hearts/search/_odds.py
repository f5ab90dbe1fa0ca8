"""The chance that each seat holds each unseen card."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import final

import attrs

from hearts._deduction.knowledge import UNDEALT
from hearts._deduction.matching import bits
from hearts._engine.play.reading import hand_sizes
from hearts._model.cards import ByCard, Card
from hearts.search._sampler import Sampler

_DRAWS_FOR_AN_ESTIMATE = 500


@final
@attrs.frozen(eq=False)
class Odds(Mapping[Card, tuple[Fraction, ...]]):
    """A mapping from each unseen card to one chance per seat. What is left of 1 is the kitty's or the stock's.

    It takes card text as a key too.
    """

    _chances: ByCard[tuple[Fraction, ...]]
    exact: bool
    """Whether the chances were counted. If not, they are an estimate from samples that need not be uniform."""

    def __getitem__(self, card: Card | str) -> tuple[Fraction, ...]:
        return self._chances[card]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)


def odds_from(sampler: Sampler) -> Odds:
    known = sampler.known
    unseen = known.unseen()
    if sampler.is_exact:
        total = sum(case.total for case in sampler.counted)
        counts = [count for case in sampler.counted for count in case.counts()]
    else:
        total, rng = _DRAWS_FOR_AN_ESTIMATE, random.Random(0)
        layouts = [sampler.layout(rng) for _ in range(total)]
        counts = [(card, place, 1) for layout in layouts for place, cards in enumerate(layout) for card in bits(cards)]
    held = {1 << card.index: [0] * known.players for card in unseen}
    for card, place, count in counts:
        if card in held and known.places[place].seat != UNDEALT:
            held[card][known.places[place].seat] += count
    chances = {card: tuple(Fraction(count, total) for count in held[1 << card.index]) for card in unseen}
    # With one hand to hide them in, as when two players have drawn the stock, there is nothing to estimate.
    certain = any(
        size == len(unseen) for seat, size in enumerate(hand_sizes(known.record)) if seat != known.secrets.seat
    )
    return Odds(ByCard(chances), sampler.is_exact or certain)
