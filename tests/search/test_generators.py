"""Any valid `random.Random` will do."""

import itertools
import random

import pytest

import hearts
from hearts import presets, rules, search
from hearts.testing._strategies import walk
from tests import outside_rules
from tests.helpers import house


class Lehmer(random.Random):
    """It overrides only what the docs of `random` ask for."""

    def seed(self, a=None):
        self.number = a or 1

    def random(self):
        self.number = self.number * 48271 % (2**31 - 1)
        return self.number / (2**31 - 1)


def after(ruleset, moves):
    return next(itertools.islice(walk(hearts.new_game(ruleset, seed=1), random.Random(1), 1), moves, None))


STATES = {
    "passing": after(house(), 2),
    "playing": after(house(), 10),
    "drawing": after(presets.for_players(2), 10),
    "a ban that lifts": after(house(rules.Unpassable(presets.STANDARD.table.deck - "23456789C")), 10),
    "a rule asked each turn": after(house(outside_rules.MustBeat()), 10),
}


@pytest.mark.parametrize("name", STATES)
@pytest.mark.parametrize("kind", [Lehmer, random.SystemRandom])
def test_samples_and_playouts_vary_as_with_any_other(kind, name):
    state, rng = STATES[name], kind(7)
    samples = list(itertools.islice(search.samples(state.view(0), rng), 8))
    assert all(sample.view(0) == state.view(0) for sample in samples)
    assert len({sample.hands for sample in samples}) > 1
    assert len({search.playouts(state, 3, rng) for _ in range(12)}) > 1


def test_a_subclass_repeats_itself_from_the_same_seed():
    state = STATES["playing"]

    def drawn(seed):
        return search.playouts(state, 9, Lehmer(seed)), next(search.samples(state.view(0), Lehmer(seed)))

    assert drawn(1) == drawn(1)
    assert all(one != other for one, other in zip(drawn(1), drawn(2), strict=True))
