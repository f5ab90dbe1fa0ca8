"""Runs the limits on a play backwards, to find what the seat must have held for it to be legal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hearts._rulesets.limits import Limit


class Reading(NamedTuple):
    """One way in which a play was legal: its seat held none of `lacks`, and a card from each of `needs`."""

    lacks: int
    needs: tuple[int, ...] = ()


def readings_of(limits: list[Limit], card: int, pool: int, sure: int, so_far: Reading) -> Iterator[Reading]:
    """The hands in which `card` gets past `limits`, undoing `legal.playable`.

    `pool` is the cards that may be held and have survived the earlier limits. Those in `sure` are held.
    """
    if not limits:
        if all(need & ~so_far.lacks for need in so_far.needs):
            yield so_far
        return
    limit, later = limits[0], limits[1:]
    trigger, spared = pool & limit.holding, pool & ~limit.banned
    if not card & limit.banned:
        if trigger & (sure | card) or spared == pool:
            yield from readings_of(later, card, spared, sure, so_far)
            return
        if trigger:
            yield from readings_of(later, card, spared, sure, so_far._replace(needs=(*so_far.needs, trigger)))
        ways = [trigger]
    else:
        # The limit did not bite: either nothing set it off, or it would have left no card.
        both = trigger & spared
        ways = [both] if both in (trigger, spared) else [trigger, spared]
    for lacks in ways:
        if not lacks & (sure | card):
            yield from readings_of(later, card, pool & ~lacks, sure, so_far._replace(lacks=so_far.lacks | lacks))
