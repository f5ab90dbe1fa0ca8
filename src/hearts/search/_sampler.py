"""Draws layouts for a view, and builds a state from each."""

from __future__ import annotations

import bisect
import functools
import itertools
import random

from hearts._deduction.knowledge import Knowledge, no_game
from hearts._deduction.matching import bits
from hearts._engine.deal.chance import KEY_BITS, Chance
from hearts._engine.passing import exchange, refusals
from hearts._engine.play.stage import hand_out
from hearts._engine.record import NOBODY
from hearts._engine.secrets import Hidden, Secrets
from hearts._match.state import State, root
from hearts._match.view import View, known_to
from hearts._model.cards import CARDS
from hearts.search._counting import Layouts
from hearts.search._matching import Finder
from hearts.search._passes import PassStory

#: Counting with the pass's judge is slow at a large table, and a plain draw nearly always satisfies it.
_PLAIN_DRAWS = 200


class Sampler:
    def __init__(self, view: View) -> None:
        self.known = Knowledge(*known_to(view))
        self._story = PassStory(self.known)
        self.is_exact = not self.known.has_draws and not self.known.doubts
        self._sizes = [place.size for place in self.known.places]

    @functools.cached_property
    def _plain(self) -> list[Layouts]:
        return _possible([Layouts(self._sizes, case, self.known.cards) for case in self.known.cases])

    @functools.cached_property
    def counted(self) -> list[Layouts]:
        """The layouts that fit, in disjoint parts. Only where `is_exact`."""
        known, story = self.known, self._story
        if not story.may_fail:
            return self._plain
        return _possible([Layouts(self._sizes, case, known.cards, story.marked, story.judge) for case in known.cases])

    def layout(self, rng: random.Random) -> list[int]:
        if not self.is_exact:
            found = Finder(self.known, self._story).draw(rng)
            if found is None:
                raise no_game()
            return found
        for _ in range(_PLAIN_DRAWS if self._story.may_fail and "counted" not in vars(self) else 0):
            layout = _draw(self._plain, rng)
            if self._story.fits(layout):
                return layout
        return _draw(self.counted, rng)

    def state(self, rng: random.Random) -> State:
        """The view's own record, with secrets made up to go with it."""
        known, record = self.known, self.known.record
        layout = self.layout(rng)
        seats = self._story.invent(layout, rng)
        if record.passing.waiting:
            seats = [self._having_passed(secrets, rng) for secrets in seats]
        rest = bits(layout[known.stock])
        rng.shuffle(rest)
        stock = tuple([CARDS[card.bit_length() - 1] for card in layout[known.first_draw :] + rest])
        if known.has_draws or record.play.round.piles.kitty_taker != NOBODY:
            seats = hand_out(seats, layout[known.kitty], stock, record.play.round.piles)
        if known.secrets.seat != NOBODY:
            seats[known.secrets.seat] = known.secrets
        hidden = Hidden(tuple(seats), layout[known.kitty], stock, Chance(rng.getrandbits(KEY_BITS), {}, {}))
        return root(record, hidden)

    def _having_passed(self, secrets: Secrets, rng: random.Random) -> Secrets:
        """Before the exchange, a seat that has acted may have done anything."""
        record = self.known.record
        if secrets.seat in record.passing.waiting:
            return secrets
        options = refusals.options_of(record, secrets)
        return exchange.after_passing(secrets, options.at(rng.randrange(options.size())))


def _possible(cases: list[Layouts]) -> list[Layouts]:
    possible = [case for case in cases if case.total]
    if not possible:
        raise no_game()
    return possible


def _draw(cases: list[Layouts], rng: random.Random) -> list[int]:
    if len(cases) == 1:
        return cases[0].draw(rng)
    bounds = list(itertools.accumulate(case.total for case in cases))
    return cases[bisect.bisect(bounds, rng.randrange(bounds[-1]))].draw(rng)
