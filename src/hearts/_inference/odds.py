"""The chance that each seat holds each unseen card."""

from __future__ import annotations

import random
from collections.abc import Container, Iterator, Mapping
from fractions import Fraction
from typing import TypeVar, final, overload

import attrs

from hearts._base.masks import bits
from hearts._engine.play.queries import hand_sizes
from hearts._engine.record import NOBODY
from hearts._inference.sampler import Sampler
from hearts._model.cards import ByCard, Card

_DRAWS_FOR_AN_ESTIMATE = 500
_STEPS_FOR_AN_ESTIMATE = 3_000_000

_T = TypeVar("_T")


class _FindsText(Container[Card | str]):
    """Tells type checkers that `"QS" in odds` is no mistake."""

    __slots__ = ()


@final
@attrs.frozen(eq=False)
class Odds(_FindsText, Mapping[Card, tuple[Fraction, ...]]):
    """A mapping from each unseen card to one chance per seat. The rest of 1 is the chance that it lies face down.

    That is in the stock or the kitty, or buried. It takes card text as a key too.
    """

    _chances: ByCard[tuple[Fraction, ...]]
    exact: bool
    """Whether the chances were counted. If not, they are an estimate from samples that need not be uniform."""

    def __getitem__(self, card: Card | str) -> tuple[Fraction, ...]:
        return self._chances[card]

    def __contains__(self, card: object) -> bool:
        return card in self._chances

    @overload
    def get(self, key: Card | str, /) -> tuple[Fraction, ...] | None: ...
    @overload
    def get(self, key: Card | str, /, default: tuple[Fraction, ...] | _T) -> tuple[Fraction, ...] | _T: ...
    def get(self, key: Card | str, default: object = None) -> object:
        """The chances for this card, or `default` if the seat can see it."""
        return self._chances.get(key, default)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)


def odds_from(sampler: Sampler) -> Odds:
    """Counted where the layouts can be, and otherwise estimated from some of them."""
    known, counted = sampler.known, sampler.counted()
    unseen = known.unseen()
    if counted is not None:
        total = sum(case.total for case in counted)
        counts = [count for case in counted for count in case.counts()]
    else:
        layouts = _some_layouts(sampler)
        total = len(layouts)
        counts = [(cards, place, 1) for layout in layouts for place, cards in enumerate(layout)]
    held = {card._mask: [0] * known.players for card in unseen}
    for cards, place, count in counts:
        if known.owners[place] != NOBODY:
            for card in bits(cards & unseen.mask):
                held[card][known.owners[place]] += count
    chances = {card: tuple(Fraction(count, total) for count in held[card._mask]) for card in unseen}
    # With one hand to hide them in, as when two players have drawn the stock, there is nothing to estimate.
    certain = any(size == len(unseen) for seat, size in enumerate(hand_sizes(known.record)) if seat != known.seat)
    return Odds(ByCard(chances), counted is not None or certain)


def _some_layouts(sampler: Sampler) -> list[list[int]]:
    """The seed is fixed, so that a view always gets the same estimate."""
    rng = random.Random(0)
    layouts = [sampler.layout(rng)[0]]
    enough = sampler.budget.spent + _STEPS_FOR_AN_ESTIMATE
    while len(layouts) < _DRAWS_FOR_AN_ESTIMATE and sampler.budget.spent < enough:
        layouts.append(sampler.layout(rng)[0])
    return layouts
