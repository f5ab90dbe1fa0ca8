"""Guesses how unpassable cards moved in a pass, in enough detail that any layout which suits the guess is legal.

A guess splits the places into parts, each limited to unpassable cards, to passable ones, or to neither. That turns
the search for a layout into a bipartite matching.
"""

from __future__ import annotations

import random
from collections import Counter
from typing import NamedTuple, final

from hearts._inference.pass_history.origins import PILE, PassOrigins


class Part(NamedTuple):
    """`size` of the cards in a place, which must all be in `mask`."""

    place: int
    size: int
    mask: int


class PassGuess(NamedTuple):
    """One way that the pass may have gone. A seat's cards as dealt are numbered here, with those it passed first."""

    #: For each seat whose ban lifted, the cards that need not be unpassable. They are one too few to make a pass.
    lifted: dict[int, list[int]]
    #: In a mix, the portion that drew each card of the pile: each other seat's in turn, any kitty's, then the viewer's.
    drawers: list[int]


@final
class PassGuesser:
    """Gives a first guess, the guesses near to one, and the parts that a guess splits the places into."""

    def __init__(self, origins: PassOrigins, sizes: list[int]) -> None:
        self._origins, self._sizes = origins, sizes
        #: For each other seat, the number of the portion that each of its cards ended in, without those in a mix.
        self._ends: dict[int, list[int]] = {seat: [] for seat in origins.others}
        self._drawers: list[int] = []
        for number, portion in enumerate(origins.portions):
            for origin, addressee, size in portion.packets:
                if origin == PILE:
                    is_viewers = portion.place == origins.own.seat
                    self._drawers += [number] * (portion.mask.bit_count() if is_viewers else size)
                elif addressee is None:
                    self._ends[origin] += [number] * size
                else:
                    self._ends[origin][:0] = [number] * size

    def first(self) -> PassGuess:
        """The first guess, which is that no ban lifted."""
        # The viewer's portion is the last, and must not be paired with the viewer's own cards.
        return PassGuess({}, self._drawers[::-1])

    def near(self, guess: PassGuess, rng: random.Random) -> PassGuess:
        """`guess` with one small change, or a few."""
        origins, lifted, drawers = self._origins, dict(guess.lifted), list(guess.drawers)
        for _ in range(rng.choice((1, 1, 1, 2, 2, 3))):
            seat = rng.choice(origins.others)
            if drawers and (rng.random() < 0.5 or not origins.ban_can_lift):
                one, other = rng.randrange(len(drawers)), rng.randrange(len(drawers))
                drawers[one], drawers[other] = drawers[other], drawers[one]
            elif seat not in lifted:
                lifted[seat] = rng.sample(range(origins.hand_size), origins.hand_size - origins.lifts_at)
            elif lifted[seat] and rng.random() < 0.75:
                card = rng.choice([card for card in range(origins.hand_size) if card not in lifted[seat]])
                lifted[seat] = [card, *rng.sample(lifted[seat], len(lifted[seat]) - 1)]
            else:
                del lifted[seat]
        return PassGuess(lifted, drawers)

    def parts(self, guess: PassGuess) -> list[Part]:
        origins = self._origins
        if not origins.banned_may_move:
            return [Part(place, size, -1) for place, size in enumerate(self._sizes) if size]
        slots: Counter[tuple[int, int]] = Counter()
        each = origins.plan.count if origins.is_mix else 0
        for turn, seat in enumerate(origins.others):
            free = guess.lifted.get(seat)
            for card, number in enumerate(guess.drawers[turn * each : (turn + 1) * each] + self._ends[seat]):
                if free is None:
                    mask = ~origins.banned if card < origins.plan.total else -1
                else:
                    mask = -1 if card in free else origins.banned
                slots[origins.portions[number].place, mask & origins.portions[number].mask] += 1
        # Any card may have been dealt to the kitty.
        for number in guess.drawers[len(origins.others) * each :][: origins.mixed_kitty]:
            slots[origins.portions[number].place, origins.portions[number].mask] += 1
        # What is left of each place is the cards that the viewer passed or kept, or that no pass touched.
        sizes, masks = list(self._sizes), [-1] * len(self._sizes)
        for portion in origins.portions:
            masks[portion.place] &= ~portion.mask
        for (place, _), size in slots.items():
            sizes[place] -= size
        rest = [Part(place, size, masks[place]) for place, size in enumerate(sizes) if size]
        return [Part(place, size, mask) for (place, mask), size in slots.items()] + rest
