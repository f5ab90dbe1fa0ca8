"""Samples and odds under the rest of the family."""

import itertools
import random

import attrs
import pytest

import hearts
from hearts import CardSet, Expose, InvalidPosition, Phase, Suit, View, codec, presets, rules, search
from hearts._inference.knowledge import Knowledge, held_without_kitty
from hearts._match.state import parts
from hearts._match.view import known_to
from tests.helpers import no_pass, play, position
from tests.search import brute_force
from tests.search.family import at_random, mix
from tests.search.test_exactness import assert_exact
from tests.search.test_samples import assert_samples_fit, drawn, ever_held

SPADES = Suit.SPADES.cards


def assert_the_truth_is_not_ruled_out(state, seat):
    (record, hidden), known = parts(state), Knowledge(*known_to(state.view(seat)))
    draws = len(record.play.round.piles.draws)
    hands = [
        own.dealt if record.passing.waiting else held_without_kitty(own) & ~CardSet(own.drawn).mask
        for own in hidden.seats
    ]
    layout = [
        *hands,
        max(own.picked_up for own in hidden.seats) or hidden.kitty,
        CardSet(hidden.stock[draws:]).mask,
        *(1 << card.index for card in hidden.stock[:draws]),
    ]
    for source in known.burial.buried_from if known.burial else ():
        layout.append(layout[source] & hidden.kitty)
        layout[source] &= ~hidden.kitty
    assert sum(all(not cards & ~may for cards, may in zip(layout, case, strict=True)) for case in known.cases) == 1
    assert all(constraint.fits(layout) for constraint in known.constraints)


def assert_searchable(state, rng):
    seat = rng.choice([None, *range(state.ruleset.players)])
    assert codec.loads(codec.dumps(state.view(seat)), View) == state.view(seat)
    assert_the_truth_is_not_ruled_out(state, seat)
    assert_samples_fit(state, seat, rng)


@pytest.mark.parametrize("seed", range(30))
def test_under_any_mix_a_view_loads_and_its_samples_look_the_same_save_and_play_on(seed):
    rng = random.Random(seed)
    ruleset = mix(rng)
    states = list(at_random(hearts.new_game(ruleset, seed=seed), rng, 1 + seed % 2))
    for state in (rng.choice(states[: 3 * ruleset.players]), rng.choice(states), states[-1]):
        assert_searchable(state, rng)


@pytest.mark.parametrize("name", ["turbo", "gong_zhu", "joker", "auction"])
def test_the_odds_are_exact_at_every_move_of_a_preset_for_four_with_no_stock(name):
    rng = random.Random(1)
    for state in at_random(hearts.new_game(presets.ALL[name], seed=1, hand_number=4), rng):
        assert search.odds(state.view(rng.randrange(4))).exact


def tiny(players, deck, *modules):
    """A game with only these cards. A second deck and jokers are added as the cards need."""
    cards = CardSet(deck)
    more = [rules.Decks(2)] if "'" in deck else []
    more += [rules.Jokers(jokers)] if (jokers := deck.count("X")) else []
    whole = presets.STANDARD.table.deck
    gone = [card for card in whole if card not in cards]
    if "'" in deck:
        gone += [f"{card}'" for card in whole if card in cards and f"{card}'" not in cards]
    return no_pass().with_rules(rules.Players(players), *more, rules.RemoveCards(gone), *modules)


NINE = "2C 3C 9C 4D 5H AH 2S QS AS"
COUNTED = {
    "jokers": tiny(3, "2C 3C 4D 5H 6H QS AS X1 X2", rules.NoPointsOnFirstTrick()),
    "two decks": tiny(3, "2C 2C' 3C 5H 5H' QS QS' AS AS' 4D", rules.Kitty(1), rules.LowestClubLeads(any_club=True)),
    "carried tricks": tiny(2, "2C 2C' 5H 5H' QS QS' AS AS' 4D 9C", rules.Cancellation(), rules.Kitty(2)),
    "second rounds": tiny(3, "2C 9C KC 9D 4D 5H 9S QS AS", rules.DoubleNines(), rules.DealersLeftLeads()),
    "exposing": tiny(3, NINE, rules.Exposing("QS AH 3C"), rules.DealersLeftLeads(), rules.PassCycle(["left"], 1)),
    "exposing in secret": tiny(
        3, NINE, rules.Exposing("QS AH 2S", True, "unless_singleton"), rules.Anticlockwise(), rules.QueenTakerLeads()
    ),
    "a keeper hand": tiny(3, "2C 3C 5H 2S QS AS", rules.Exposing("QS"), rules.PassCycle(["keeper"], 1)),
    "a strict first trick": tiny(
        3, "2C 3C JD 5H 6H AH QS 4D KS", rules.NoPointsOnFirstTrick(strict=True), rules.CardPoints("JD", -10)
    ),
    "the queen after hearts": tiny(3, NINE, rules.QueenAfterHearts(), rules.DealersLeftLeads()),
    "an auction": tiny(3, NINE, rules.NoPointsOnFirstTrick()).without(rules.BreakHearts).with_rules(rules.Auction(2)),
}
SEARCHED = {
    "drawing to follow": tiny(2, "2C 3C 4C 5H 6H QS AS", rules.DrawToFollow(2)),
    "drawing with jokers": tiny(2, "2C 3C 5H 6H QS AS X1", rules.DrawToFollow(2), rules.DealersLeftLeads()),
    "dropping out": tiny(3, "2C 3C 4C 5H 6H QS", rules.DrawToFollow(1), rules.DealersLeftLeads()),
    "a joker and a forced queen": tiny(3, "2C 3C 4D 5H 6H QS AS X1 X2", rules.ForceQueen()),
}


def some_state(ruleset, seed):
    rng = random.Random(seed)
    states = [each for each in at_random(hearts.new_game(ruleset, seed=seed), rng) if each.phase is Phase.PLAYING]
    return rng.choice(states[: 2 * ruleset.players]), rng.randrange(ruleset.players), rng


@pytest.mark.parametrize("name", COUNTED)
def test_counts_agree_with_brute_force(name):
    for seed in range(8):
        state, seat, rng = some_state(COUNTED[name], seed)
        assert_exact(state, seat, brute_force.tiny_games(state, seat), rng)


@pytest.mark.parametrize("name", SEARCHED)
def test_samples_give_every_layout_that_brute_force_finds_and_no_other(name):
    for seed in range(8):
        state, seat, rng = some_state(SEARCHED[name], seed)
        layouts = brute_force.tiny_games(state, seat)
        samples = itertools.islice(search.samples(state.view(seat), rng), 40 * len(layouts))
        assert set(map(brute_force.layout_of, samples)) == layouts


def test_a_joker_shows_no_void():
    state = play(position(presets.JOKER, "3C 4D", "X1 5D", "4C 6D", "5C 7D"), "3C X1")
    assert ever_held(state, 1, 0) == CardSet("45C 567D")


def test_a_joker_under_a_forced_queen_shows_the_suit_or_else_no_queen():
    state = play(
        position(presets.JOKER.with_rules(rules.ForceQueen()), "3C 4D 8D", "X1 5D 9D", "4C 6D QS", "5C 7D TD"), "3C X1"
    )
    with_queen = [sample.hands[1] for sample in drawn(state, 0) if "QS" in sample.hands[1]]
    assert with_queen
    assert all(hand & "4C 5C" for hand in with_queen)


def test_an_exposed_card_stays_with_its_seat_and_following_with_it_shows_no_other_of_its_suit():
    hands = ("2S 2D", "QS 3D", "4S 4D", "5S 5D")
    state = position(no_pass(rules.Exposing()), *hands, exposed=["", "QS", "", ""])
    assert search.odds(state.view(0))["QS"] == (0, 1, 0, 0)
    assert ever_held(play(state, "2S QS"), 1, 0) == CardSet("345D")


def test_secret_exposures_that_are_pending_are_made_up():
    state = hearts.new_game(presets.GONG_ZHU, seed=1).apply(Expose(1, ()))
    samples = drawn(state, 0, 60)
    assert {bool(sample.exposed[1]) for sample in samples} == {True, False}
    assert all(sample.exposed[1] <= sample.hands[1] and not sample.exposed[2] for sample in samples)
    assert_samples_fit(state, 0, random.Random(0))


def test_a_seat_that_drew_to_follow_has_only_the_one_card_of_the_suit():
    state = play(position(presets.domino(3), "2S 2D", "3D 4D", "5S 6D", stock="7D 8D 9S TS 2H"), "2S")
    assert all(len(sample.hands[1] & SPADES) == 1 for sample in drawn(state, 0))
    assert not ever_held(play(state, "9S"), 1, 0) & SPADES


def test_a_seat_that_did_not_draw_holds_the_suit():
    state = play(position(presets.domino(3), "2S 2D", "3S", "5S 6D", stock="7D 8D 9S"), "2S")
    assert ever_held(state, 1, 0) == CardSet("359S")


def test_a_view_of_a_draw_that_was_not_due_is_refused():
    state = play(position(presets.domino(3), "2S 2D", "3D 4D", "5S 6D", stock="9S TS 2H"), "2S")
    forged = attrs.evolve(state.view(1), hand=CardSet("3D 5S 9S"))
    with pytest.raises(InvalidPosition, match="draws until it can follow suit"):
        codec.loads(codec.dumps(forged), View)


def test_once_the_last_hand_and_the_stock_are_captured_no_card_is_unseen():
    state = play(position(presets.domino(2), "2S", "3S 4H 5D", stock="9S 2H"), "2S 3S")
    assert state.phase is Phase.HAND_OVER
    assert dict(search.odds(state.view(0))) == {}
    assert_samples_fit(state, 0, random.Random(0))
