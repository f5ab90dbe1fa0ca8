"""No view keeps a search busy for long. Work is measured in the search's own steps, so no test here is timed."""

import itertools
import random

import attrs
import pytest

import hearts
from benchmarks.extremes import extreme_view
from hearts import CardSet, HeartsError, InvalidPosition, Phase, State, Suit, View, codec, presets, rules, search
from hearts._inference import layout_finder
from hearts._inference.budget import Budget
from hearts._inference.layout_finder import LayoutFinder
from hearts._inference.pass_history.origins import PassOrigins
from hearts._inference.sampler import Sampler
from hearts._match.state import root
from hearts._match.view import known_to
from hearts.testing._strategies import walk
from tests.helpers import no_pass, play, position
from tests.search import brute_force
from tests.search.test_exactness import TINY, early_states
from tests.search.test_kernel import with_restrictions
from tests.search.test_samples import assert_samples_fit

EIGHT = presets.for_players(8)
POINTS = rules.Unpassable(Suit.HEARTS.cards | "QS")
#: About a fifth of a second.
QUICK = 1_000_000


def exchanged(state):
    while state.phase is Phase.PASSING:
        state = state.apply(state.legal_actions()[0])
    return state


def steps_to_a_sample(view, seed=0):
    sampler = Sampler(*known_to(view))
    sample = root(sampler.known.record, sampler.hidden(random.Random(seed)))
    assert sample.view(view.seat) == view
    assert codec.loads(codec.dumps(sample), State, extra_rules=[type(each) for each in view.ruleset]) == sample
    return sampler.budget.spent


def test_odds_that_are_too_costly_to_count_are_an_estimate():
    state = exchanged(hearts.new_game(EIGHT.with_rules(POINTS, rules.PassCycle(["mix"], 3)), seed=1))
    odds = search.odds(state.view(0))
    assert not odds.exact
    assert [sum(chances[seat] for chances in odds.values()) for seat in range(8)] == [0, *[6] * 7]


def test_a_seat_that_was_passed_an_unpassable_card_gets_a_sample_at_once():
    state = exchanged(hearts.new_game(EIGHT.with_rules(POINTS, rules.PassCycle(["left"], 1)), seed=227))
    view = state.view(6)
    assert view.received <= POINTS.cards
    assert steps_to_a_sample(view) < QUICK
    assert all(sample.hands[5] & POINTS.cards for sample in itertools.islice(search.samples(view, random.Random(1)), 9))
    assert codec.loads(codec.dumps(view), View) == view


def test_a_stock_and_a_ban_on_nearly_every_card():
    ruleset = EIGHT.with_rules(rules.Stock(5), rules.PassCycle(["left"], 1), rules.Unpassable(EIGHT.table.deck - "AS"))
    state = exchanged(hearts.new_game(ruleset, seed=1))
    while not state.tricks:
        state = state.apply(state.legal_actions()[0])
    assert steps_to_a_sample(state.view(0), 5) < QUICK


def test_loading_a_view_that_no_pass_can_have_led_to_does_not_search(monkeypatch):
    """Seat 0 drew an unpassable card from the mix, so some seat was dealt nothing else. But each has played another."""
    ban = Suit.SPADES.cards | "JC 8H JH QH KH AH"
    ruleset = EIGHT.with_rules(rules.PassCycle(["mix"], 1), rules.Unpassable(ban))
    for seed in itertools.count():
        state = next(
            each for each in walk(hearts.new_game(ruleset, seed=seed), random.Random(0), 1) if len(each.tricks) == 2
        )
        view = state.view(0)
        others = [card for trick in view.tricks for card, seat in zip(trick.cards, trick.seats, strict=True) if seat]
        if ban.isdisjoint(others) and view.hand & ban and view.received != view.passed:
            break
    forged = attrs.evolve(view, received=CardSet(min(view.hand & ban)))
    with pytest.raises(HeartsError, match=r"No game|gave up"):
        next(search.samples(forged, random.Random(0)))
    monkeypatch.delattr("hearts._inference.pass_history.feasibility.FlowNetwork")
    monkeypatch.delattr("hearts._inference.sampler.LayoutCounter")
    assert codec.loads(codec.dumps(forged), View) == forged


@pytest.mark.parametrize("seed", range(60))
def test_a_real_view_under_extreme_rules_loads_and_gets_a_sample(seed):
    view = extreme_view(seed, moving_cards=seed % 3 == 2)
    assert codec.loads(codec.dumps(view), View) == view
    assert steps_to_a_sample(view) < 5 * QUICK


@pytest.mark.parametrize("name", [name for name in TINY if "lifted" in name])
def test_the_search_finds_every_layout_that_fits_and_no_other(name):
    for seed in range(3):
        state, seat, rng = early_states(TINY[name], seed)
        known = Sampler(*known_to(state.view(seat))).known
        finder, layouts = LayoutFinder(known, PassOrigins(known), Budget()), brute_force.tiny_games(state, seat)
        played = known.record.play.played
        drawn = [finder.draw(rng)[0][: known.players] for _ in range(25 * len(layouts))]
        assert {tuple(CardSet.from_mask(hand & ~played) for hand in hands) for hands in drawn} == {
            hands for hands, _ in layouts
        }


@pytest.mark.parametrize("seed", range(6))
def test_views_under_a_tangle_of_restrictions_load_and_get_samples(seed):
    rng = random.Random(seed)
    ruleset = with_restrictions(no_pass(), 5, rng)
    for state in list(walk(hearts.new_game(ruleset, seed=seed), rng, 1))[8::12]:
        view = state.view(0)
        assert codec.loads(codec.dumps(view), View, extra_rules=[type(each) for each in ruleset]) == view
        assert_samples_fit(state, 0, rng)


def test_a_search_that_gives_up_says_so_and_the_view_still_loads():
    rng = random.Random(2)
    ruleset = with_restrictions(no_pass(), 1500, rng)
    view = next(each for each in walk(hearts.new_game(ruleset, seed=0), rng, 1) if len(each.tricks) == 8).view(None)
    assert codec.loads(codec.dumps(view), View, extra_rules=[type(each) for each in ruleset]) == view
    with pytest.raises(HeartsError, match="gave up") as raised:
        next(search.samples(view, rng))
    assert not isinstance(raised.value, InvalidPosition)


def test_a_stream_that_has_begun_never_gives_up(monkeypatch):
    state = play(position(presets.for_players(2), "2C 3C", "2D 3D", stock="4S 4C 5S 6S"), "2C 2D")
    monkeypatch.setattr(layout_finder, "_STEPS_FOR_ANOTHER", 0)
    samples = list(itertools.islice(search.samples(state.view(0), random.Random(0)), 30))
    assert all(sample.view(0) == state.view(0) for sample in samples)
    assert len({sample.hands for sample in samples}) > 1
