"""Samples, odds and loaded views where the kitty is exchanged or mixed, or a pass is split."""

import itertools
import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import (
    Bury,
    CardSet,
    Choose,
    Expose,
    InvalidPosition,
    Pass,
    Phase,
    Suit,
    View,
    codec,
    presets,
    rules,
    search,
)
from hearts._inference.budget import Budget
from hearts._inference.knowledge import Knowledge
from hearts._inference.layout_finder import LayoutFinder
from hearts._inference.pass_history.origins import PassOrigins
from hearts._inference.sampler import Sampler
from hearts._match.state import root
from hearts._match.view import known_to
from tests.helpers import game, house, no_pass, pass_lowest, play, position, share_of_examples
from tests.search import brute_force
from tests.search.family import at_random, mix_that_moves_cards
from tests.search.test_exactness import assert_exact
from tests.search.test_family import assert_searchable, tiny
from tests.search.test_samples import assert_samples_fit, drawn, ever_held

CLUBS = Suit.CLUBS.cards
SEVEN, EIGHT = "2C 3C 4D 5H 6H QS AS", "2C 3C 4D 5D 5H 6H QS AS"
OPTIONAL = rules.OptionalPassing()


def exchange(size, goes_to="first_trick", **options):
    return rules.Kitty(size, goes_to, exchange=True, **options)


def passing(step, count=1):
    return rules.PassCycle([step], count)


COUNTED = {
    "an exchange": tiny(2, f"{EIGHT} KC 7D", exchange(2, "first_penalty"), rules.NoPointsOnFirstTrick()),
    "three seats": tiny(3, EIGHT, exchange(2), rules.ForceQueen(), rules.LowestClubLeads(any_club=True)),
    "a pass": tiny(2, EIGHT, exchange(2), passing("left"), OPTIONAL),
    "exposing": tiny(2, EIGHT, exchange(2), rules.Exposing("QS 5H 3C")),
    "two decks": tiny(2, "2C 2C' 5H 5H' QS QS' 4D 9C", rules.Cancellation(), exchange(2)),
    "a lifted ban": tiny(2, EIGHT, exchange(2), passing("left", 2), rules.Unpassable("6H QS AS")),
    "a mixed kitty": tiny(3, SEVEN, rules.Kitty(1, in_mix=True), passing("mix"), OPTIONAL),
    "a ban in a mixed kitty": tiny(2, SEVEN, rules.Kitty(1, in_mix=True), passing("mix"), rules.Unpassable("QS AS")),
    "a lifted ban and a mixed kitty": tiny(
        2, SEVEN, rules.Kitty(1, in_mix=True), passing("mix", 2), rules.Unpassable("5H 6H QS AS")
    ),
    "mixed and exchanged": tiny(2, SEVEN, exchange(1, in_mix=True), passing("mix"), rules.Unpassable("6H QS AS")),
    "a split pass": tiny(3, f"{EIGHT} KS", passing("dealers_call", 3), OPTIONAL),
    "a split pass and a ban": tiny(3, f"{EIGHT} KS", passing("dealers_call", 3), rules.Unpassable("QS KS AS")),
}
SEARCHED = {
    "a stock": tiny(2, SEVEN, exchange(1, "first_penalty"), rules.Stock(2)),
    "drawing to follow": tiny(2, "2C 3C 4C 5H 6H QS AS", exchange(1), rules.DrawToFollow(2)),
    "a joker and a forced queen": tiny(2, f"{SEVEN} X1", exchange(2), rules.ForceQueen()),
}


def some_state(ruleset, rng):
    """Once the play has begun, and more often than not after any burial."""
    state = hearts.new_game(ruleset, seed=rng.getrandbits(32))
    if state.phase is Phase.CHOOSING:
        state = state.apply(Choose(state.dealer, rng.choice(["2-0-1", "1-0-2"])))
    states = [each for each in at_random(state, rng) if each.phase in (Phase.PLAYING, Phase.BURYING)]
    return rng.choice([*states, *(each for each in states if any(isinstance(done, Bury) for done in each.history))])


@pytest.mark.parametrize("name", COUNTED)
@share_of_examples(0.04)
@given(seed=st.integers(0, 2**32))
def test_counts_agree_with_brute_force(name, seed):
    rng = random.Random(f"{name}{seed}")
    state = some_state(COUNTED[name], rng)
    seat = rng.randrange(state.ruleset.players)
    assert_exact(state, seat, brute_force.tiny_games(state, seat), rng)


@pytest.mark.parametrize("seed", range(2))
def test_counts_for_a_spectator_agree_with_brute_force(seed):
    rng = random.Random(seed)
    state = some_state(tiny(2, SEVEN, exchange(1)), rng)
    assert_exact(state, None, brute_force.tiny_games(state, None), rng)


@pytest.mark.parametrize("name", [*SEARCHED, "a lifted ban", "mixed and exchanged", "a ban in a mixed kitty"])
@share_of_examples(0.03)
@given(seed=st.integers(0, 2**32))
def test_the_search_finds_every_layout_that_fits_and_no_other(name, seed):
    rng = random.Random(f"{name}{seed}")
    state, seat = some_state((COUNTED | SEARCHED)[name], rng), rng.randrange(2)
    record, secrets = known_to(state.view(seat))
    known, sampler, layouts = Knowledge(record, secrets), Sampler(record, secrets), brute_force.tiny_games(state, seat)
    finder, found = LayoutFinder(known, PassOrigins(known), Budget()), set()
    for draws in range(400 * len(layouts)):
        layout, lifted = finder.draw(rng)
        found.add(brute_force.layout_of(root(record, sampler.hidden_for(layout, rng, lifted))))
        if found >= layouts and draws > 3 * len(layouts):
            break
    assert found == layouts


@share_of_examples(0.12)
@given(seed=st.integers(0, 2**32))
def test_under_any_mix_a_view_loads_and_its_samples_look_the_same_save_and_play_on(seed):
    rng = random.Random(seed)
    states = list(at_random(hearts.new_game(mix_that_moves_cards(rng), seed=seed), rng))
    burying = [state for state in states if state.phase is Phase.BURYING]
    for state in (rng.choice(states[: 3 * states[0].ruleset.players]), *burying, rng.choice(states), states[-1]):
        assert_searchable(state, rng)


def void_in_clubs_then_taking_the_kitty():
    """Seat 1 discards on a club, wins the next trick, which has a heart, and picks up 7C 8C."""
    hands = ["AC 2D 3S 4S JD", "5S AD 6S 7S QD", "3C 2H 8S 9S JS", "4C 4D 9C TS KS"]
    return play(position(no_pass(exchange(4, "first_penalty")), *hands, kitty="7C 8C 5D 6D"), "AC 5S 3C 4C 2D AD 2H 4D")


def test_a_void_says_nothing_of_the_cards_picked_up_but_still_binds_the_first_hand():
    burying = void_in_clubs_then_taking_the_kitty()
    for state in (burying, burying.apply(Bury(1, "5D 6D 6S 7S"))):
        assert search.odds(state.view(0)).exact
        assert ever_held(state, 1, 0) >= "7C 8C 9C"
        for sample in drawn(state, 0, 40):
            view = sample.view(1)
            assert (view.hand | view.kitty) & CLUBS <= view.picked_up


def test_while_the_taker_is_burying_no_unseen_card_lies_face_down():
    odds = search.odds(void_in_clubs_then_taking_the_kitty().view(0))
    assert {sum(chances) for chances in odds.values()} == {1}
    assert sum(chances[1] for chances in odds.values()) == 7


def test_a_void_shown_after_the_burial_says_nothing_of_the_buried_cards():
    state = play(void_in_clubs_then_taking_the_kitty().apply(Bury(1, "5D 6D 7C 8C")), "6S 9S TS 3S 9C 4S 7S")
    assert ever_held(state, 1, 2) == CardSet("56JQD KS")
    assert any(sample.view(1).kitty >= "7C 8C" for sample in drawn(state, 2, 20))


def test_the_taker_knows_what_it_buried():
    state = void_in_clubs_then_taking_the_kitty().apply(Bury(1, "5D 6D 6S 7C"))
    assert set(search.odds(state.view(1))) == set(CardSet("3S 4S JD 8S 9S JS 9C TS KS"))
    assert_samples_fit(state, 1, random.Random(0))


def test_other_seats_get_the_same_samples_and_odds_whatever_was_buried():
    burying = void_in_clubs_then_taking_the_kitty()
    one, other = burying.apply(Bury(1, "5D 6D 6S 7S")), burying.apply(Bury(1, "7C 8C 5D 6D"))
    for seat in (0, None):
        assert drawn(one, seat, 5) == drawn(other, seat, 5)
        assert dict(search.odds(one.view(seat))) == dict(search.odds(other.view(seat)))


def after_the_first_burial(state):
    while state.phase is not Phase.BURYING:
        state = state.apply(state.legal_actions()[0])
    return state.apply(state.legal_actions()[0])


def test_a_passed_card_may_have_been_buried():
    state = game(house(exchange(4)), "2C QS AS KH", "KC AC").apply(Pass(0, "QS AS KH"))
    state = after_the_first_burial(pass_lowest(state))
    assert state.view(0).kitty_taker == 1
    # Seat 1 buried 4 of its 15 cards.
    assert [str(chance) for chance in search.odds(state.view(0))["QS"]] == ["0", "11/15", "0", "0"]


def test_an_exposed_card_cannot_have_been_buried():
    state = game(no_pass(exchange(4), rules.Exposing()), "2C", "AC QS").apply(Expose(1, "QS"))
    state = after_the_first_burial(state)
    assert state.view(0).kitty_taker == 1
    assert search.odds(state.view(0))["QS"] == (0, 1, 0, 0)


def test_a_view_with_an_exposed_card_buried_is_refused():
    state = game(no_pass(exchange(4), rules.Exposing()), "2C", "AC QS").apply(Expose(1, "QS"))
    view = after_the_first_burial(state).view(1)
    swap = CardSet([min(view.kitty), "QS"])
    taken = tuple(cards ^ swap if seat == 1 else cards for seat, cards in enumerate(view.taken))
    points = tuple(sum(view.values.get(card, 0) for card in cards) for cards in taken)
    forged = attrs.evolve(view, hand=view.hand ^ swap, kitty=view.kitty ^ swap, taken=taken, points_taken=points)
    with pytest.raises(InvalidPosition, match="exposed"):
        codec.loads(codec.dumps(forged), View)


def test_a_card_put_into_a_mix_may_be_in_the_kitty_only_if_that_was_mixed_too():
    for in_mix in (False, True):
        state = pass_lowest(hearts.new_game(house(rules.Kitty(in_mix=in_mix), passing("mix", 3)), seed=1))
        view = state.view(0)
        assert {sum(search.odds(view)[card]) < 1 for card in view.passed - view.received} == {in_mix}


def test_the_odds_are_exact_at_every_move_of_an_exchange_for_four():
    rng = random.Random(1)
    ruleset = presets.FLORIDA.with_rules(exchange(4, "first_penalty", in_mix=True))
    for state in itertools.islice(at_random(hearts.new_game(ruleset, seed=1), rng), 0, None, 3):
        assert search.odds(state.view(rng.choice([None, 0, 1, 2, 3]))).exact


@pytest.mark.parametrize(
    "cards",
    ["", "7C 8C 5D", "7C 8C 5D AD", "7C 8C 5D 9C", "7C 6S 5D 6D"],
    ids=["none", "too few", "one played before", "one neither held nor buried", "a club held while discarding on one"],
)
def test_a_takers_view_with_the_wrong_cards_picked_up_is_refused(cards):
    view = void_in_clubs_then_taking_the_kitty().apply(Bury(1, "5D 6D 6S 7S")).view(1)
    assert codec.loads(codec.dumps(view), View) == view
    with pytest.raises(InvalidPosition):
        codec.loads(codec.dumps(attrs.evolve(view, picked_up=CardSet(cards))), View)


def test_a_view_in_which_the_taker_played_more_of_its_void_than_it_picked_up_is_refused():
    hands = ["AC 2D 3S 4S 5D", "5S AD 6S 7S 6D", "3C 2H 8S 9S JS", "4C 4D 9C TS 8D"]
    ruleset = no_pass(exchange(1, "first_penalty"), rules.RemoveCards("2C 5C 6C"))
    state = play(position(ruleset, *hands, kitty="KC"), "AC 5S 3C 4C 2D AD 2H 4D").apply(Bury(1, "6D"))
    view = play(state, "KC JS 9C 5D 6S").view(None)
    assert codec.loads(codec.dumps(view), View) == view
    # The same, but with a second club led in the place of the spade.
    text = codec.dumps(view).replace('"6S"', '"swap"').replace('"QC"', '"6S"').replace('"swap"', '"QC"')
    with pytest.raises(InvalidPosition, match="No game"):
        codec.loads(text, View)
