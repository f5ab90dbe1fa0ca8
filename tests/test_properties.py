"""What holds in every state, under any rules."""

import random

import attrs
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import (
    Choose,
    Decline,
    IllegalAction,
    NextHand,
    Pass,
    Phase,
    Play,
    Ruleset,
    Scatter,
    presets,
    rules,
)
from hearts.testing import rulesets, states
from hearts.testing._strategies import SEEDS, new_games, walk
from tests.helpers import DECK, share_of_examples

STEPS = st.sampled_from(["left", "right", "mix", "scatter"])


@st.composite
def matches(draw, choices=None):
    """Every state of up to two hands, in order."""
    ruleset = draw(rulesets() if choices is None else choices)
    return list(walk(draw(new_games(ruleset, 2)), random.Random(draw(SEEDS)), 2))


@st.composite
def passing_states(draw):
    """A hand in which nobody has passed yet."""
    ruleset = draw(rulesets()).without(rules.Stock)
    count = min(ruleset.table.hand_size, draw(st.sampled_from([3, 1, 4])))
    step = draw(STEPS.filter(lambda step: step != "scatter" or ruleset.table.hand_size >= ruleset.players - 1))
    return draw(new_games(ruleset.with_rules(rules.PassCycle([step], count)), 1))


def snapshot(state):
    """All that a state shows, as values that share nothing with it."""
    seats = range(state.ruleset.players)
    facts = [state.hands, state.kitty, state.stock, state.taken, state.history, state.events, hash(state)]
    return repr([facts, [attrs.astuple(state.view(seat), recurse=False)[1:] for seat in seats]])


def attempts(state, rng):
    """Legal actions, near misses and nonsense, from every seat and from seats that do not exist."""
    players = state.ruleset.players
    yield NextHand()
    for seat in range(-1, players + 1):
        hand = list(state.hands[seat % players])
        yield Decline(seat)
        yield from (Choose(seat, option) for option in ("add", "subtract", "left", "across", "hold", ""))
        yield from (Play(seat, card) for card in (DECK if seat in state.to_act else [*hand[:2], rng.choice(DECK)]))
        listed = state.legal_actions(seat % players) if state.phase is Phase.PASSING else ()
        for action in [rng.choice(listed) for _ in range(3) if listed]:
            if not isinstance(action, Decline):
                yield attrs.evolve(action, seat=seat)
                yield from near_misses(seat, action, hand, rng)


def near_misses(seat, action, hand, rng):
    cards = list(action.cards)
    yield Pass(seat, cards)
    yield Pass(seat, cards[1:])
    yield Pass(seat, {*cards, rng.choice(hand)})
    yield Pass(seat, {*cards[1:], rng.choice(hand)})
    yield Pass(seat, {*cards[1:], rng.choice(DECK)})
    yield Scatter(seat, {seat + 1: cards})
    if isinstance(action, Scatter):
        first, *_ = parcels = dict(action.parcels)
        for stray in (rng.choice(cards), rng.choice(hand), rng.choice(DECK)):
            yield Scatter(seat, parcels | {first: {*list(parcels[first])[1:], stray}})
        yield Scatter(seat, {seat if to == first else to: parcel for to, parcel in parcels.items()})


def is_accepted(state, action):
    try:
        state.apply(action)
    except IllegalAction:
        return False
    return True


@share_of_examples(1 / 2)
@given(matches())
def test_every_card_is_in_exactly_one_place(match):
    removed = match[0].ruleset.get(rules.RemoveCards)
    in_the_air = []
    for state in match:
        if state.phase is not Phase.PASSING:
            in_the_air = []
        elif state.history and isinstance(state.history[-1], Pass | Scatter):
            in_the_air += state.history[-1].cards
        places = [*state.hands, *state.taken, state.trick, state.kitty, state.stock, in_the_air]
        assert sorted([*(card for place in places for card in place), *(removed.cards if removed else ())]) == DECK


@share_of_examples(1 / 2)
@given(matches())
def test_exactly_the_seats_to_act_have_an_action(match):
    for state in match:
        seats = tuple(range(state.ruleset.players))
        able = tuple(seat for seat in seats if state.legal_actions(seat))
        assert able == (seats if state.phase is Phase.HAND_OVER else state.to_act)
        assert bool(state.to_act) == (state.phase not in (Phase.HAND_OVER, Phase.GAME_OVER))
        assert bool(state.legal_actions()) != state.is_over
        assert not state.legal_actions(None)


@given(states(), SEEDS)
def test_an_action_is_listed_exactly_when_it_is_accepted(state, seed):
    listed = state.legal_actions()
    for action in attempts(state, random.Random(seed)):
        assert (action in listed) == is_accepted(state, action) == (state.why_not(action) is None), action


@share_of_examples(1 / 2)
@given(passing_states(), SEEDS)
def test_a_pass_is_listed_exactly_when_it_is_accepted(state, seed):
    rng = random.Random(seed)
    state = state.apply(rng.choice(state.legal_actions()))
    listed = state.legal_actions()
    for action in attempts(state, rng):
        assert (action in listed) == is_accepted(state, action) == (state.why_not(action) is None), action


@share_of_examples(1 / 2)
@given(states() | passing_states(), SEEDS)
def test_every_listed_action_is_accepted_and_listed_once(state, seed):
    listed = state.legal_actions()
    for index in random.Random(seed).sample(range(len(listed)), min(len(listed), 26)):
        assert is_accepted(state, listed[index])
        assert listed.index(listed[index]) == index


@share_of_examples(1 / 2)
@given(states(), SEEDS)
def test_apply_never_changes_the_old_state(state, seed):
    rng = random.Random(seed)
    before = snapshot(state)
    for action in attempts(state, rng):
        is_accepted(state, action)
    *_, last = walk(state, rng, 2)
    assert last.history[: len(state.history)] == state.history
    assert snapshot(state) == before


@share_of_examples(1 / 2)
@given(rulesets(), SEEDS | st.sampled_from(["", "hearts", "♥"]) | st.binary(max_size=4), SEEDS)
def test_the_same_seed_and_actions_give_the_same_match(ruleset, seed, moves):
    *_, first = walk(hearts.new_game(ruleset, seed=seed), random.Random(moves), 2)
    second = hearts.new_game(ruleset, seed=seed)
    for action in first.history:
        second = second.apply(action)
    assert second == first
    assert snapshot(second) == snapshot(first)


@share_of_examples(1 / 2)
@given(rulesets(), SEEDS)
def test_the_order_of_modules_does_not_matter(ruleset, seed):
    shuffled = Ruleset(*random.Random(seed).sample(ruleset.rules, len(ruleset)))
    assert shuffled == ruleset
    assert hash(shuffled) == hash(ruleset)
    *_, first = walk(hearts.new_game(ruleset, seed=seed), random.Random(seed), 1)
    *_, second = walk(hearts.new_game(shuffled, seed=seed), random.Random(seed), 1)
    assert second == first
    assert snapshot(second) == snapshot(first)


@share_of_examples(1 / 2)
@given(passing_states(), SEEDS)
def test_the_order_of_passes_does_not_matter(start, seed):
    rng = random.Random(seed)
    # The last action is the decline, where there is one.
    passes = [rng.choice([rng.choice(own), own[-1]]) for own in map(start.legal_actions, start.to_act)]
    for made in (passes[1:], passes):
        first = second = start
        for one, other in zip(made, rng.sample(made, len(made)), strict=True):
            first, second = first.apply(one), second.apply(other)
        assert first == second
        assert hash(first) == hash(second)
        assert first.hands == second.hands
        assert all(first.view(seat) == second.view(seat) for seat in start.to_act)


@given(matches())
def test_points_add_up(match):
    table, totals = match[0].ruleset.table, match[0].scores
    assert match[-1].results
    for result in match[-1].results:
        assert sum(result.tricks_won) == table.tricks
        for_cards = [item.points for item in result.items if item.code in ("penalty_cards", "bonus_cards")]
        assert sum(for_cards) == sum(table.values.get(card, 0) for card in table.deck)
        for seat, before in enumerate(totals):
            assert result.points[seat] == sum(item.points for item in result.items if seat in item.seats)
            assert result.totals[seat] == before + result.points[seat] + result.resets[seat]
        totals = result.totals
    assert match[-1].scores == totals


@share_of_examples(1 / 2)
@given(matches(st.just(presets.STANDARD)))
def test_a_standard_hand_is_worth_26_or_is_a_moon(match):
    assert match[-1].results
    for result in match[-1].results:
        moon = any(item.code == "moon" for item in result.items)
        assert sorted(result.points) in ([0, 26, 26, 26], [-26, 0, 0, 0]) if moon else sum(result.points) == 26
