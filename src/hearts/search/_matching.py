"""Finds layouts that fit where they cannot be counted: after draws from a stock, or with doubts."""

from __future__ import annotations

import random
from collections.abc import Sequence

from hearts._deduction.knowledge import Knowledge, pin, rule_out
from hearts._deduction.matching import bits, match
from hearts.search._passes import PassStory

_SWAPS_PER_CARD = 6
_TRIES_FOR_A_PASS = 20_000


class Finder:
    def __init__(self, knowledge: Knowledge, story: PassStory) -> None:
        self._known, self._story = knowledge, story
        self._sizes = [place.size for place in knowledge.places]

    def draw(self, rng: random.Random) -> list[int] | None:
        """A layout that fits. Random swaps bring it near to uniform, with no promise of how near."""
        cases = self._known.cases
        for attempt in range(_TRIES_FOR_A_PASS if self._story.may_fail else 1):
            quotas = self._story.guess_quotas(rng) if attempt else []
            if quotas is None:
                continue
            for case in rng.sample(cases, len(cases)):
                layout = self._solve(case, quotas, rng)
                if layout is not None and self._story.fits(layout):
                    return self._stir(layout, case, rng)
        return None

    def _solve(self, allowed: list[int], quotas: list[int], rng: random.Random) -> list[int] | None:
        """Match cards to places. If that offends a doubt, try each of its readings in turn."""
        layout = self._match_with(quotas, allowed, rng)
        if layout is None:
            return None
        doubt = next((doubt for doubt in self._known.doubts if not doubt.fits(layout)), None)
        if doubt is None:
            return layout
        for reading in rng.sample(doubt.readings, len(doubt.readings)):
            tighter = allowed.copy()
            rule_out(tighter, reading.lacks, doubt.places)
            if (found := self._meet(reading.needs, doubt.places, tighter, quotas, rng)) is not None:
                return found
        return None

    def _meet(
        self, needs: Sequence[int], places: list[int], allowed: list[int], quotas: list[int], rng: random.Random
    ) -> list[int] | None:
        if not needs:
            return self._solve(allowed, quotas, rng)
        cards = bits(needs[0])
        for card in rng.sample(cards, len(cards)):
            tighter = allowed.copy()
            pin(tighter, card, places)
            if (found := self._meet(needs[1:], places, tighter, quotas, rng)) is not None:
                return found
            rule_out(allowed, card, places)
        return None

    def _match_with(self, quotas: list[int], allowed: list[int], rng: random.Random) -> list[int] | None:
        """Each first hand that has a quota gets exactly that many unpassable cards, as a place of their own."""
        banned = self._story.banned
        sizes, split = [*self._sizes, *quotas], [*allowed, *(cards & banned for cards in allowed[: len(quotas)])]
        for seat, quota in enumerate(quotas):
            sizes[seat] -= quota
            split[seat] &= ~banned
        layout = _match(sizes, split, self._known.cards, rng)
        if layout is None:
            return None
        for seat, cards in enumerate(layout[len(allowed) :]):
            layout[seat] |= cards
        return layout[: len(allowed)]

    def _stir(self, layout: list[int], allowed: list[int], rng: random.Random) -> list[int]:
        known = self._known
        where = {card: place for place, cards in enumerate(layout) for card in bits(cards)}
        loose = [card for card in where if sum(bool(card & cards) for cards in allowed) > 1]
        swaps = _SWAPS_PER_CARD * len(loose)
        picks = rng.choices(loose, k=2 * swaps) if loose else []
        for one, other in zip(picks[:swaps], picks[swaps:], strict=True):
            here, there = where[one], where[other]
            if here != there and one & allowed[there] and other & allowed[here]:
                swapped = layout.copy()
                swapped[here] ^= one | other
                swapped[there] ^= one | other
                if all(doubt.fits(swapped) for doubt in known.doubts) and self._story.fits(swapped):
                    layout, where[one], where[other] = swapped, there, here
        return layout


def _match(sizes: list[int], allowed: list[int], cards: int, rng: random.Random) -> list[int] | None:
    order = bits(cards)
    rng.shuffle(order)
    return match(sizes, allowed, order, rng.sample(range(len(sizes)), len(sizes)))
