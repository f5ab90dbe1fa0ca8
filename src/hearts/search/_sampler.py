"""Draws layouts for a view, and builds a state from each."""

from __future__ import annotations

import bisect
import functools
import itertools
import random
from collections.abc import Sequence

from hearts._engine import flow, passing, tricks
from hearts._engine.dealing import KEY_BITS, Chance
from hearts._engine.records import Round, Start
from hearts._engine.sheet import sheet_of
from hearts._match.state import State, parts, root
from hearts._match.view import View, is_scored
from hearts._model.actions import Action, Choose
from hearts._model.values import Phase
from hearts.search._bits import bits
from hearts.search._counting import Layouts
from hearts.search._knowledge import Knowledge, no_game
from hearts.search._matching import Finder
from hearts.search._passes import PassStory, own_pass

#: Counting with the pass's judge is slow at a large table, and a plain draw nearly always satisfies it.
_PLAIN_DRAWS = 200


class Sampler:
    def __init__(self, view: View) -> None:
        self._view = view
        self.known = Knowledge(view)
        self._story = PassStory(self.known)
        self._sheet = sheet_of(view.results[:-1] if is_scored(view) else view.results)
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
        known, view = self.known, self._view
        layout = self.layout(rng)
        dealt, passes, mixed = self._story.invent(layout, rng)
        draws = layout[known.first_draw :]
        rest = bits(layout[known.stock])
        if rest:
            rng.shuffle(rest)
        chance = Chance(rng.getrandbits(KEY_BITS), {}, {view.hand_number: mixed} if mixed else {})
        start = Start(
            known.game, chance, known.info, self._sheet, (dealt, layout[known.kitty], draws + rest), view.position
        )
        if view.phase is not Phase.PLAYING:
            return self._replay(start, passes, rng)

        # The public play is the same in every sample, so only the hidden cards are put in.
        held = layout[: known.kitty]
        for place, card in enumerate(draws, start=known.first_draw):
            held[known.places[place].seat] |= card
        cursor = known.cursor.holding(held, rest)
        return root(Round(start, Phase.PLAYING, known.plan, passes, mixed), cursor)

    def _replay(self, start: Start, passes: Sequence[Action | None], rng: random.Random) -> State:
        known, view = self.known, self._view
        state = root(*flow.begin(start))
        if known.plan is not None and len(passing.plans_for(known.game, known.info)) > 1:
            state = state.apply(Choose(view.dealer, known.plan.name))
        if known.plan is not None and view.phase is Phase.PASSING:
            passes = [
                own_pass(view, known.plan) if seat == view.seat else rng.choice(state.legal_actions(seat))
                for seat in state.to_act
                if seat not in view.to_act
            ]
        for action in (*filter(None, passes), *tricks.plays_in(view.tricks)):
            state = state.apply(action)
        for option in view.chosen:
            state = state.apply(Choose(0 if state.choice is None else state.choice.seat, option))
        return root(*parts(state))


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
