"""What holds in every state, under any rules."""

import functools
import itertools
import json
import random

import attrs
import hypothesis
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hearts
from hearts import (
    Bury,
    CardSet,
    Choose,
    Claim,
    Decline,
    Expose,
    IllegalAction,
    NextHand,
    Pass,
    Phase,
    Play,
    Ruleset,
    Scatter,
    State,
    View,
    codec,
    presets,
    rules,
    testing,
)
from hearts.testing import check_ruleset, rulesets, states
from hearts.testing._strategies import SEEDS, new_games, walk
from tests import outside_rules
from tests.codec.test_round_trips import VALIDATORS, values_in
from tests.helpers import ANY_RULESET, DECK, EVERY_CARD, share_of_examples, under_plain_and_mixed_rules

STEPS = st.sampled_from(["left", "right", "mix", "scatter", "dealers_call"])


@st.composite
def matches(draw, choices):
    """Every state of up to two hands, in order."""
    ruleset = draw(choices)
    return list(walk(draw(new_games(ruleset, 2)), random.Random(draw(SEEDS)), 2))


@st.composite
def passing_states(draw, choices):
    """A hand in which nobody has passed yet."""
    ruleset = draw(choices).without(rules.Stock)
    count = min(ruleset.table.hand_size, draw(st.sampled_from([3, 1, 4])))
    step = draw(STEPS.filter(lambda step: step != "scatter" or ruleset.table.hand_size >= ruleset.players - 1))
    state = draw(new_games(ruleset.with_rules(rules.PassCycle([step], count)), 1))
    return state.apply(draw(st.sampled_from(state.legal_actions()))) if state.choice else state


def snapshot(state):
    """All that a state shows, as values that share nothing with it."""
    seats = range(state.ruleset.players)
    facts = [
        state.hands,
        state.kitty,
        state.stock,
        state.taken,
        state.exposed,
        state.history,
        state.events,
        hash(state),
    ]
    return repr([facts, [attrs.astuple(state.view(seat), recurse=False)[1:] for seat in seats]])


def attempts(state, rng):
    """Legal actions, near misses and nonsense, from every seat and from seats that do not exist."""
    players = state.ruleset.players
    deck = [*(state.ruleset.table.deck | DECK | "QS' X4")]
    yield NextHand()
    for seat in range(-1, players + 1):
        hand = list(state.hands[seat % players])
        yield from (Decline(seat), Claim(seat), Expose(seat, ""), Expose(seat, hand[:1]), Bury(seat, hand[:1]))
        if state.phase is Phase.BURYING:
            size = state.ruleset.table.kitty_size
            yield from (Bury(seat, hand[:count]) for count in (0, size - 1, size, size + 1))
            others = list(state.legal_cards(seat % players))[: size - 1]
            yield from (Bury(seat, {*others, card}) for card in (deck if seat in state.to_act else hand[:1]))
        if state.phase is Phase.EXPOSING:
            exposing = state.ruleset.get(rules.Exposing)
            named = CardSet("KS") | (exposing.cards if exposing else ())
            yield from (Expose(seat, cards) for cards in (*named, named, named & hand, named & hand | hand[:1]))
        if state.choice:
            yield from (
                Choose(seat, option)
                for option in ("pass", "spades", "mix", "2-0-1", "1-1-1", "seat 1", *map(str, range(22)))
            )
        yield from (Choose(seat, option) for option in ("add", "subtract", "left", "across", "hold", ""))
        yield from (Play(seat, card) for card in (deck if seat in state.to_act else [*hand[:2], rng.choice(deck)]))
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
        # In a split pass, the right seats may get the wrong numbers of cards.
        yield Scatter(seat, dict(zip(parcels, reversed(parcels.values()), strict=True)))
        yield Scatter(seat, {seat if to == first else to: parcel for to, parcel in parcels.items()})


def is_accepted(state, action):
    try:
        state.apply(action)
    except IllegalAction:
        return False
    return True


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data())
def test_every_card_is_in_exactly_one_place(choices, data):
    match = data.draw(matches(choices))
    decks, jokers, removed = map(match[0].ruleset.get, (rules.Decks, rules.Jokers, rules.RemoveCards))
    every = EVERY_CARD[: 52 * (decks.count if decks else 1)] + EVERY_CARD[104 : 104 + (jokers.count if jokers else 0)]
    deck = [card for card in every if not (removed and removed.cards & {card, card.face})]
    in_the_air = []
    for state in match:
        if state.phase is not Phase.PASSING:
            in_the_air = []
        elif state.history and isinstance(state.history[-1], Pass | Scatter):
            in_the_air += state.history[-1].cards
        places = [*state.hands, *state.taken, state.trick, state.carried, state.kitty, state.stock, in_the_air]
        assert sorted(card for place in places for card in place) == deck


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data())
def test_exactly_the_seats_to_act_have_an_action(choices, data):
    match = data.draw(matches(choices))
    for state in match:
        seats = tuple(range(state.ruleset.players))
        able = tuple(seat for seat in seats if state.legal_actions(seat))
        assert able == (seats if state.phase is Phase.HAND_OVER else state.to_act)
        assert bool(state.to_act) == (state.phase not in (Phase.HAND_OVER, Phase.GAME_OVER))
        assert bool(state.legal_actions()) != state.is_over
        assert not state.legal_actions(None)


@under_plain_and_mixed_rules
@given(data=st.data(), seed=SEEDS)
def test_an_action_is_listed_exactly_when_it_is_accepted(choices, data, seed):
    state = data.draw(choices.flatmap(states))
    listed = state.legal_actions()
    for action in attempts(state, random.Random(seed)):
        assert (action in listed) == is_accepted(state, action) == (state.why_not(action) is None), action


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data(), seed=SEEDS)
def test_a_pass_is_listed_exactly_when_it_is_accepted(choices, data, seed):
    state = data.draw(passing_states(choices))
    rng = random.Random(seed)
    state = state.apply(rng.choice(state.legal_actions()))
    listed = state.legal_actions()
    for action in attempts(state, rng):
        assert (action in listed) == is_accepted(state, action) == (state.why_not(action) is None), action


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data(), seed=SEEDS)
def test_every_listed_action_is_accepted_and_listed_once(choices, data, seed):
    state = data.draw(choices.flatmap(states) | passing_states(choices))
    listed = state.legal_actions()
    for index in random.Random(seed).sample(range(len(listed)), min(len(listed), 26)):
        assert is_accepted(state, listed[index])
        assert listed.index(listed[index]) == index


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data(), seed=SEEDS)
def test_apply_never_changes_the_old_state(choices, data, seed):
    state = data.draw(choices.flatmap(states))
    rng = random.Random(seed)
    before = snapshot(state)
    for action in attempts(state, rng):
        is_accepted(state, action)
    *_, last = walk(state, rng, 2)
    assert last.history[: len(state.history)] == state.history
    assert snapshot(state) == before


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data(), seed=SEEDS | st.sampled_from(["", "hearts", "♥"]) | st.binary(max_size=4), moves=SEEDS)
def test_the_same_seed_and_actions_give_the_same_match(choices, data, seed, moves):
    ruleset = data.draw(choices)
    *_, first = walk(hearts.new_game(ruleset, seed=seed), random.Random(moves), 2)
    second = hearts.new_game(ruleset, seed=seed)
    for action in first.history:
        second = second.apply(action)
    assert second == first
    assert snapshot(second) == snapshot(first)


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data(), seed=SEEDS)
def test_the_order_of_modules_does_not_matter(choices, data, seed):
    ruleset = data.draw(choices)
    shuffled = Ruleset(*random.Random(seed).sample(ruleset.rules, len(ruleset)))
    assert shuffled == ruleset
    assert hash(shuffled) == hash(ruleset)
    *_, first = walk(hearts.new_game(ruleset, seed=seed), random.Random(seed), 1)
    *_, second = walk(hearts.new_game(shuffled, seed=seed), random.Random(seed), 1)
    assert second == first
    assert snapshot(second) == snapshot(first)


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data(), seed=SEEDS)
def test_the_order_of_passes_does_not_matter(choices, data, seed):
    start = data.draw(passing_states(choices))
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


@under_plain_and_mixed_rules
@given(data=st.data())
def test_points_add_up(choices, data):
    match = data.draw(matches(choices))
    table, totals = match[0].ruleset.table, match[0].scores
    ends = [state for state in match if state.phase in (Phase.HAND_OVER, Phase.GAME_OVER)]
    assert ends
    for end, result in zip(ends, match[-1].results, strict=True):
        assert sum(result.tricks_won) == len(end.tricks)
        if not (end.ruleset.get(rules.DoubleNines) or end.ruleset.get(rules.DrawToFollow)):
            assert len(end.tricks) == table.tricks
        for_cards = [item.points for item in result.items if item.code in ("penalty_cards", "bonus_cards")]
        assert sum(for_cards) == sum(end.values.get(card, 0) for card in table.deck)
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


@share_of_examples(1 / 2)
@given(matches(ANY_RULESET))
def test_undo_takes_back_exactly_one_action(match):
    for before, after in itertools.pairwise(match):
        assert (after.undo(), after.undo().events, after.history[:-1]) == (before, before.events, before.history)


@share_of_examples(1 / 2)
@given(ANY_RULESET.filter(lambda ruleset: rules.Decks(2) not in ruleset.rules), SEEDS)
def test_the_order_of_secret_exposures_does_not_matter(ruleset, seed):
    rng = random.Random(seed)
    exposing = attrs.evolve(ruleset.get(rules.Exposing) or rules.Exposing(), secret=True)
    ruleset = ruleset.with_rules(exposing, *[rules.DealersLeftLeads()] * bool(ruleset.get(rules.Auction)))
    start = next(state for state in walk(hearts.new_game(ruleset, seed=seed), rng, 1) if state.phase is Phase.EXPOSING)
    answers = [rng.choice(start.legal_actions(seat)) for seat in start.to_act]
    for made in (answers[1:], answers):
        first, second = (functools.reduce(State.apply, order, start) for order in (made, rng.sample(made, len(made))))
        assert (first, hash(first)) == (second, hash(second))
        assert all(first.view(seat) == second.view(seat) for seat in start.to_act)


@share_of_examples(1 / 3)
@given(state=ANY_RULESET.flatmap(functools.partial(states, hands=1)), number=st.integers(0, 11))
def test_any_mix_round_trips_through_json_and_fits_the_schemas(state, number):
    for value, kind in values_in(state, number % state.ruleset.players if number else None):
        text = codec.dumps(value)
        loaded = codec.loads(text, kind, extra_rules=outside_rules.CLASSES)
        assert (loaded, codec.dumps(loaded)) == (value, text)
        VALIDATORS[kind].validate(json.loads(text))
        if kind is State:
            assert snapshot(loaded) == snapshot(value)
        if kind is View:
            assert (loaded.legal_actions(), loaded.reasons()) == (value.legal_actions(), value.reasons())


@pytest.mark.parametrize(
    "name", ["turbo", "gong_zhu", "joker", "auction", "domino", "cancellation", "likha", "florida"]
)
def test_the_check_for_rule_authors_passes_each_game_of_the_family(name):
    check_ruleset(presets.ALL[name].with_rules(rules.FixedHands(1)), games=1)


@share_of_examples(1 / 12)
@given(ANY_RULESET, SEEDS)
def test_the_check_for_rule_authors_passes_any_mix(ruleset, seed):
    check_ruleset(ruleset.with_rules(rules.FixedHands(1)), games=1, seed=seed)


def test_the_check_for_rule_authors_finds_the_end_of_a_long_way_up_and_down():
    short_hands = presets.HARTENJAGEN.without(rules.PassCycle).with_rules(rules.Kitty(28), rules.UpAndDown(5000))
    check_ruleset(short_hands, games=1)


def drawn(asked, number):
    """The names of the modules, and of the options that only `extended` asks for, that the strategy draws."""
    names = set()

    @hypothesis.seed(number)
    @settings(max_examples=30)
    @given(rulesets(**asked))
    def draw(ruleset):
        names.update(type(rule).__name__ for rule in ruleset)
        for rule in ruleset:
            names.update(option for option in ("exchange", "in_mix", "reacher_loses") if getattr(rule, option, False))
            names.update({"dealers_call"}.intersection(getattr(rule, "steps", ())))

    draw()
    return names


FAMILY = {
    *("Decks", "Jokers", "Anticlockwise", "DrawToFollow", "Cancellation", "DoubleNines", "Exposing", "Auction"),
    *("QueenTakerLeads", "QueenAfterHearts", "Doubler", "AllHearts", "Claims", "EndEarly"),
}
EXTENDED = {"ForceDiscard", "QueenTakerDeals", "MoonWins", "UpAndDown"}
EXTENDED |= {"exchange", "in_mix", "reacher_loses", "dealers_call"}


@pytest.mark.parametrize(
    ("asked", "left_out"), [({}, FAMILY | EXTENDED), ({"family": True}, EXTENDED), ({"extended": True}, FAMILY)]
)
def test_only_when_asked_do_the_strategies_draw_more_modules(asked, left_out):
    expected, found = {*rules.__all__, *EXTENDED} - left_out, set()
    for number in range(20):
        found |= drawn(asked, number)
        if found >= expected:
            break
    assert found == expected


@pytest.mark.parametrize(("family", "decks"), [(False, {1}), (True, {1, 2, "joker"})])
def test_only_when_asked_do_the_strategies_draw_more_cards(family, decks):
    found = set()

    @settings(max_examples=30, derandomize=True)
    @given(testing.cards(family=family), testing.card_sets(family=family))
    def draw(card, some):
        found.update("joker" if each.is_joker else each.index // 52 + 1 for each in [card, *some])

    draw()
    assert found == decks
