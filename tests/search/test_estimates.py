"""Estimates are plain means of any legal actions under any policy, with errors that can be trusted."""

import math
import random

import pytest
from hypothesis import settings

import hearts
from hearts import Choose, HeartsError, IllegalAction, NextHand, Pass, Play, bots, presets, rules, search
from hearts.search import Estimate
from tests.helpers import PENALTY_CARDS, finish, house, play, position
from tests.search.family import at_random, mix_that_moves_cards
from tests.search.test_beliefs import after_tricks

ENDING = position(house(), "AS 2H 9D", "QS 3D KH", "4S JD 5C", "7H 8D 3C", hearts_broken=True)


def lowest(view, rng):
    return view.legal_actions()[0]


def test_a_certain_outcome_has_its_exact_cost_and_no_error():
    view = position(house(), "2D", "3D", "4D", "KS 3S", trick="5S QS 7S").view(3)
    expected = {Play(3, "3S"): Estimate(13 * -1 / 3, 0), Play(3, "KS"): Estimate(13, 0)}
    for policy in (None, lowest):
        assert list(search.estimates(view, random.Random(1), policy=policy, playouts=6).items()) == [*expected.items()]


def test_two_independent_estimates_differ_by_two_errors_about_one_time_in_twenty():
    pairs = settings.default.max_examples
    state = play(position(house(), "AC 4S 2H 9D", "2C QS 3D KH", "5C 8S JD 5H", "7C 7H 8D KS"), "AC 2C 5C 7C")
    view, rng, gaps = state.view(0), random.Random(1), []
    for _ in range(pairs):
        one, other = (search.estimates(view, rng, actions=[Play(0, "9D")], playouts=30)[Play(0, "9D")] for _ in "12")
        gaps.append((one.cost - other.cost) / math.hypot(one.error, other.error))
    # Each bound allows three standard errors of its own.
    assert sum(abs(gap) > 2 for gap in gaps) / pairs == pytest.approx(0.05, abs=3 * math.sqrt(0.05 / pairs))
    assert math.sqrt(sum(gap**2 for gap in gaps) / pairs) == pytest.approx(1.02, abs=3 / math.sqrt(2 * pairs))


def test_by_default_it_weighs_what_evaluate_does_lowest_first():
    for state in (hearts.new_game(seed=1), after_tricks(1, 3)):
        view = state.view(state.to_act[0])
        found = search.estimates(view, random.Random(1), playouts=1)
        assert set(found) == set(search.evaluate(view, random.Random(1), playouts=1))
        assert [each.cost for each in found.values()] == sorted(each.cost for each in found.values())
        assert found == search.estimates(view, random.Random(1), playouts=1)


def test_it_weighs_any_pass():
    view = hearts.observe(presets.STANDARD, 0, "QS AS KS 2C 3C 4C 9C 2D 4D 6D 2H 3H 5H", dealer=3)
    good, bad = Pass(0, "QS KS AS"), Pass(0, "2C 3C 2D")
    found = search.estimates(view, random.Random(1), actions=iter([bad, good, bad]), playouts=100)
    assert list(found) == [good, bad]
    assert found[bad].cost - found[good].cost > 2 * math.hypot(found[bad].error, found[good].error)


def test_a_policy_plays_every_seat_from_its_own_view_of_a_sample_within_the_budget():
    seen = []

    def recording(view, rng):
        seen.append(view)
        return lowest(view, rng)

    search.estimates(ENDING.view(0), random.Random(1), policy=recording, playouts=30)
    assert len(seen) == 30 * 11
    assert {view.seat for view in seen} == {0, 1, 2, 3}
    assert all(view.hand <= ENDING.hands[0] for view in seen if view.seat == 0)
    assert len({view.hand for view in seen if view.seat == 1 and len(view.hand) == 3}) > 5


def test_the_policy_decides_the_cost():
    def cost(policy):
        view = position(house(), "KS 2S 3D", "QS 4D 5D", "AS 3S 6D", "4S 5S 7D").view(0)
        return search.estimates(view, random.Random(1), actions=[Play(0, "KS")], policy=policy, playouts=60)[
            Play(0, "KS")
        ]

    keen, sensible = cost(lambda view, rng: view.legal_actions()[-1]), cost(bots.regular)
    assert sensible.cost - keen.cost > 2 * math.hypot(keen.error, sensible.error)


def test_a_policy_makes_every_other_seats_pass_even_if_it_has_been_made():
    state, passers = hearts.new_game(seed=1), []

    def recording(view, rng):
        if view.phase is hearts.Phase.PASSING:
            passers.append(view.seat)
        return lowest(view, rng)

    view = state.apply(state.legal_actions(2)[0]).view(0)
    search.estimates(view, random.Random(1), actions=view.legal_actions()[:1], policy=recording, playouts=2)
    assert passers == [1, 2, 3] * 2


@pytest.mark.parametrize("seed", range(3))
def test_it_works_in_every_phase_under_rules_that_move_cards(seed):
    rng = random.Random(seed)
    states = at_random(hearts.new_game(mix_that_moves_cards(rng), seed=seed), rng)
    for state in {state.phase: state for state in states if state.to_act}.values():
        view = state.view(state.to_act[0])
        action = rng.choice(view.legal_actions())
        for policy in (None, lowest):
            assert list(search.estimates(view, rng, actions=[action], policy=policy, playouts=1)) == [action]


def test_after_the_play_costs_are_exact():
    state, rng = finish(house(), PENALTY_CARDS), random.Random(1)
    costs = search.evaluate(state.view(0), rng)
    assert search.estimates(state.view(0), rng) == {action: Estimate(cost, 0) for action, cost in costs.items()}
    assert list(search.estimates(state.view(0), rng, actions=[Choose(0, "subtract")])) == [Choose(0, "subtract")]
    assert search.estimates(state.view(1), rng) == search.estimates(ENDING.view(0), rng, actions=[]) == {}
    assert search.estimates(state.apply(Choose(0, "add")).view(1), rng) == {NextHand(): Estimate(0, 0)}


def test_a_claim_costs_what_playing_on_does():
    view = position(house(rules.Claims()), "AC KC", "2C 3H", "4C 5C", "6C 7C").view(0)
    assert search.estimates(view, random.Random(1), playouts=4) == dict.fromkeys(view.legal_actions(), Estimate(1, 0))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"actions": [Play(0, "QS")]}, IllegalAction, "do not hold"),
        ({"actions": [Play(1, "QS")]}, IllegalAction, "seat"),
        ({"actions": ["AS"]}, TypeError, "action must be"),
        ({"actions": Play(0, "AS")}, TypeError, "actions must be a list of actions, not Play"),
        ({"policy": "regular"}, TypeError, "policy must be a function"),
        ({"policy": lambda view, rng: None}, TypeError, "policy returns must be an action, not NoneType"),
        ({"policy": lambda view, rng: Play(view.seat, "AC")}, HeartsError, "policy gave seat 1 an illegal action"),
        ({"playouts": 0}, HeartsError, "playouts must be at least 1"),
    ],
)
def test_bad_input_is_named(options, error, words):
    with pytest.raises(error, match=words):
        search.estimates(ENDING.view(0), random.Random(1), **options)
