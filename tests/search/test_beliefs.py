"""Likely samples fit the view, and find the real cards more often than uniform ones."""

import collections
import itertools
import math
import random

import pytest

import hearts
from hearts import bots, codec, presets, rules, search
from hearts._ai.card_odds import card_odds
from hearts._ai.expert import beliefs_of
from hearts._ai.heuristic_tables import heuristic_for
from hearts._ai.weights import TUNED
from hearts._match.view import known_to
from tests.helpers import house, play, position
from tests.search.family import at_random, mix, mix_that_moves_cards


def after_tricks(seed, tricks, ruleset=presets.STANDARD):
    state, rng = hearts.new_game(ruleset, seed=seed), random.Random(seed)
    while len(state.tricks) < tricks:
        state = state.apply(bots.regular(state.view(state.to_act[0]), rng))
    return state


def some(view, count, seed=1, likely=True):
    return list(itertools.islice(search.samples(view, random.Random(seed), likely=likely), count))


def assert_fits(view):
    """Loading a save replays the sample's hand, which fails if any pass or play in it was not legal."""
    for sample in some(view, 2):
        assert sample.view(view.seat) == view
        assert codec.loads(codec.dumps(sample), hearts.State) == sample


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("more", [(), (rules.Unpassable("AKQJT98S AKQH"),), (rules.Exposing(), rules.ForceQueen())])
def test_a_likely_sample_fits_the_view_of_an_ordinary_hand(more, seat):
    assert_fits(after_tricks(3, 7, house(*more)).view(seat))


@pytest.mark.parametrize("seed", range(6))
def test_a_likely_sample_fits_the_view_under_any_rules(seed):
    rng = random.Random(seed)
    ruleset = mix(rng) if seed % 2 else mix_that_moves_cards(rng)
    states = list(at_random(hearts.new_game(ruleset, seed=seed), rng))
    assert_fits(rng.choice(states).view(0))


def test_the_experts_worlds_give_a_seat_only_cards_that_it_may_hold():
    view = after_tricks(3, 7).view(0)
    odds, beliefs = search.odds(view), beliefs_of(*known_to(view), random.Random(1))
    assert any(0 in chances[1:] for chances in odds.values())
    for _ in range(40):
        hands = beliefs.next_world().hands
        assert all(odds[card][seat] for card in odds for seat in range(4) if hands[seat] >> card.index & 1)
        assert [cards.bit_count() for cards in hands] == [13] * 4


def test_likely_samples_find_the_real_cards_more_often_than_uniform_ones():
    gains = []
    for seed in range(12):
        state = after_tricks(seed, 6)
        found = {}
        for likely in (False, True):
            samples = some(state.view(0), 20, seed, likely)
            found[likely] = sum(len(each.hands[seat] & state.hands[seat]) for each in samples for seat in (1, 2, 3))
        gains.append(found[True] / found[False])
    assert sum(gains) / len(gains) > 1.03


def test_layouts_come_as_often_as_the_product_of_their_odds():
    # Seat 1 did not drop the queen under the king, so it seldom holds her.
    state = play(position(house(), "KS 2D 3D", "3S 5S 4D", "AS QS 5D", "JS 4S 6D", leader=3), "JS KS 3S AS")
    record, secrets = known_to(state.view(0))
    odds = card_odds(record, secrets, heuristic_for(record.setup.compiled, TUNED))
    queen, weights = hearts.Card.parse("QS"), collections.Counter()
    for cards in itertools.permutations(hearts.CardSet("5S 4D QS 5D 4S 6D")):
        holders = {card: 1 + place // 2 for place, card in enumerate(cards)}
        weights[holders[queen]] += math.prod(odds[seat][card.index] for card, seat in holders.items())
    expected = [weights[seat] / weights.total() for seat in (1, 2, 3)]
    samples = some(state.view(0), 400)
    found = [sum(queen in each.hands[seat] for each in samples) / 400 for seat in (1, 2, 3)]
    assert found == pytest.approx(expected, abs=0.07)
    assert found[0] < 0.2


def test_likely_must_be_a_bool():
    with pytest.raises(TypeError, match="likely must be a bool"):
        search.samples(hearts.new_game(seed=1).view(0), random.Random(1), likely="yes")
