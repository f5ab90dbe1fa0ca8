"""Guesses how a pass went where a ban can lift, in enough detail that any layout which suits the guess is legal."""

from __future__ import annotations

import random
from collections import Counter
from typing import NamedTuple, final

from hearts._inference.pass_history.feasibility import Lifted
from hearts._inference.pass_history.origins import PILE, PassOrigins


class Part(NamedTuple):
    """`size` of the cards in a place, which must all be in `mask`."""

    place: int
    size: int
    mask: int


class Guess(NamedTuple):
    """The cards dealt to a seat are numbered here, with those that it passed first."""

    #: For each seat whose ban lifted, the cards that need not be unpassable. They are one too few to make a pass.
    lifted: dict[int, list[int]]
    #: In a mix, who drew each card of the pile: each other seat's in turn, and then the viewer's.
    drawers: list[int]

    def seats(self) -> Lifted:
        return tuple(self.lifted)


@final
class HistoryGuesser:
    def __init__(self, ways: PassOrigins, sizes: list[int]) -> None:
        self._ways, self._sizes = ways, sizes
        #: For each other seat, the number of the source that each of its cards ended in, without those in a mix.
        self._ends: dict[int, list[int]] = {seat: [] for seat in ways.others}
        self._drawers: list[int] = []
        for number, source in enumerate(ways.sources):
            for origin, addressee, size in source.packets:
                if origin == PILE:
                    self._drawers += [number] * (source.mask.bit_count() if source.seat == ways.own.seat else size)
                elif addressee is None:
                    self._ends[origin] += [number] * size
                else:
                    self._ends[origin][:0] = [number] * size

    def first(self) -> Guess:
        # The viewer's source is the last, and must not be paired with the viewer's own cards.
        return Guess({}, self._drawers[::-1])

    def near(self, guess: Guess, rng: random.Random) -> Guess:
        """`guess` with one small change, or a few."""
        ways, lifted, drawers = self._ways, dict(guess.lifted), list(guess.drawers)
        for _ in range(rng.choice((1, 1, 1, 2, 2, 3))):
            seat = rng.choice(ways.others)
            if drawers and rng.random() < 0.5:
                one, other = rng.randrange(len(drawers)), rng.randrange(len(drawers))
                drawers[one], drawers[other] = drawers[other], drawers[one]
            elif seat not in lifted:
                lifted[seat] = rng.sample(range(ways.hand_size), ways.plan.total - 1)
            elif lifted[seat] and rng.random() < 0.75:
                card = rng.choice([card for card in range(ways.hand_size) if card not in lifted[seat]])
                lifted[seat] = [card, *rng.sample(lifted[seat], len(lifted[seat]) - 1)]
            else:
                del lifted[seat]
        return Guess(lifted, drawers)

    def parts(self, guess: Guess) -> list[Part]:
        ways = self._ways
        if not ways.ban_can_lift:
            return [Part(place, size, -1) for place, size in enumerate(self._sizes) if size]
        slots: Counter[tuple[int, int]] = Counter()
        each = ways.plan.count if ways.is_mix else 0
        for turn, seat in enumerate(ways.others):
            free = guess.lifted.get(seat)
            for card, number in enumerate(guess.drawers[turn * each : (turn + 1) * each] + self._ends[seat]):
                if free is None:
                    mask = ~ways.banned if card < ways.plan.total else -1
                else:
                    mask = -1 if card in free else ways.banned
                slots[ways.sources[number].seat, mask & ways.sources[number].mask] += 1
        # What is left of each place is the cards that the viewer passed or kept, or that no pass touched.
        sizes, masks = list(self._sizes), [-1] * len(self._sizes)
        for source in ways.sources:
            masks[source.seat] &= ~source.mask
        for (place, _), size in slots.items():
            sizes[place] -= size
        rest = [Part(place, size, masks[place]) for place, size in enumerate(sizes) if size]
        return [Part(place, size, mask) for (place, mask), size in slots.items()] + rest
