"""What samples and odds promise in any game, and the deductions that they must respect."""

import itertools
import random
from fractions import Fraction

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import (
    CardSet,
    Choose,
    InvalidPosition,
    NextHand,
    Pass,
    Phase,
    State,
    Suit,
    codec,
    presets,
    rules,
    search,
    testing,
)
from hearts.testing._strategies import walk
from tests import outside_rules
from tests.helpers import ANY_RULESET, PENALTY_CARDS, deal, finish, game, house, no_pass, pass_lowest, play, position
from tests.search.family import at_random

HEARTS, CLUBS = Suit.HEARTS.cards, Suit.CLUBS.cards


def drawn(state, seat, count=150):
    return list(itertools.islice(search.samples(state.view(seat), random.Random(0)), count))


def ever_held(state, holder, viewer):
    """Every card that `holder` has in some sample, which must be those that the odds allow it."""
    cards = CardSet(card for sample in drawn(state, viewer) for card in sample.hands[holder])
    assert cards == {card for card, chances in search.odds(state.view(viewer)).items() if chances[holder]}
    return cards


def assert_samples_fit(state, seat, rng):
    view, extra = state.view(seat), [type(rule) for rule in state.ruleset]
    for sample in itertools.islice(search.samples(view, rng), 3):
        assert sample.view(seat) == view
        assert sample.history == ()
        # Loading replays the sample's whole hand under the rules.
        assert codec.loads(codec.dumps(sample), State, extra_rules=extra) == sample
    *_, end = at_random(sample, rng)
    assert end.phase in (Phase.HAND_OVER, Phase.GAME_OVER)


@given(testing.states() | ANY_RULESET.flatmap(testing.states), st.integers(0, 2**32))
def test_a_sample_shows_the_same_view_and_is_a_legal_game(state, seed):
    rng = random.Random(seed)
    assert_samples_fit(state, rng.choice([None, *range(state.ruleset.players)]), rng)


@given(testing.states(hands=1, extended=True), st.integers(0, 7))
def test_the_true_layout_has_a_chance_and_chances_add_up(state, seat):
    seat %= state.ruleset.players
    if state.ruleset.table.stock_size or len(getattr(state.ruleset.get(rules.Unpassable), "cards", ())) > 4:
        state = hearts.new_game(state.ruleset, seed=seat)
    view = state.view(seat)
    odds = search.odds(view)
    assert odds.exact
    for other, hand in enumerate(state.hands):
        if other != seat:
            assert all(odds[card][other] > 0 for card in hand)
            assert sum(chances[other] for chances in odds.values()) == view.hand_sizes[other]
    assert all(sum(odds[card]) < 1 for card in (*state.kitty, *state.stock))
    assert all(chances[seat] == 0 for chances in odds.values())


@pytest.mark.parametrize(
    "ruleset",
    [
        presets.for_players(2).with_rules(rules.LowestClubLeads(), rules.BreakHearts(), rules.ForceQueen()),
        presets.for_players(3).with_rules(rules.Stock(4), rules.PassCycle(["mix"], 3), rules.Unpassable(HEARTS)),
        house(rules.Stock(5), rules.Kitty(), outside_rules.GuardTheAce(), outside_rules.KingShunsDiamonds()),
        house(outside_rules.MustBeat(), outside_rules.Forfeit(), outside_rules.HighestHeartLeads(), rules.Kitty()),
    ],
    ids=["stock", "stock and a ban that lifts", "stock and either-or rules", "outside rules"],
)
def test_samples_fit_at_every_move(ruleset):
    rng = random.Random(3)
    for state in walk(hearts.new_game(ruleset, seed=3), rng, 1):
        assert_samples_fit(state, rng.choice([None, *range(ruleset.players)]), rng)


def test_a_seat_that_showed_out_of_clubs_gets_none():
    state = play(game(no_pass(), "2C", "AKQJT98765432D", "3C", "4C"), "2C 2D")
    assert ever_held(state, 1, 0) == state.ruleset.table.deck - CLUBS - state.hands[0] - "2D"


def test_a_seat_that_led_a_heart_too_early_gets_only_hearts():
    state = play(game(no_pass(), "2C", "AC KQJT98765432H", "3C", "4C"), "2C AC 3C 4C 2H")
    assert ever_held(state, 1, None) == HEARTS - "2H"


def test_a_queen_led_before_her_time_leaves_only_hearts():
    state = play(position(house(rules.BreakHearts(queen_waits=True)), "QS 2H", "3H 2D", "4H 3D", "2S 4D"), "QS")
    assert search.odds(state.view(3)).exact
    assert ever_held(state, 0, 3) == CardSet("234H")


@pytest.mark.parametrize("options", list(itertools.product([False, True], repeat=5)), ids=str)
def test_no_built_in_play_rule_makes_the_odds_an_estimate(options):
    *breaking, first_trick, any_club = options
    ruleset = no_pass(
        rules.BreakHearts(*breaking), rules.ForceQueen(True), *[rules.NoPointsOnFirstTrick()] * first_trick
    )
    ruleset = ruleset.with_rules(
        rules.RemoveCards(ruleset.table.deck - "2C 7C 4D 5H 6H 7H QS KS"),
        rules.CardPoints("7C", 7),
        rules.Players(2),
        rules.Kitty(2),
        rules.CardPoints("7H", 0),
    )
    rng = random.Random(0)
    for seed in range(16):
        table = ruleset.with_rules(rules.DealersLeftLeads() if seed % 2 else rules.LowestClubLeads(any_club))
        states = list(walk(hearts.new_game(table, seed=seed), rng, 1))
        assert all(search.odds(state.view(None)).exact for state in states[1:5])


def test_a_discard_under_a_forced_queen_rules_out_the_queen():
    state = play(game(no_pass(rules.ForceQueen()), "2C 5C", "AC 6C", "3C AKQJT9876543D", "4C"), "2C AC 3C 4C 6C 3D")
    assert "QS" not in state.hands[1]
    assert "QS" not in ever_held(state, 2, 1)


def test_a_first_trick_discard_says_nothing_of_the_queen_under_the_ban():
    ruleset = no_pass(rules.ForceQueen(), rules.NoPointsOnFirstTrick())
    state = play(game(ruleset, "2C AKQJT9876543H", "AKQJT98765432D"), "2C 2D")
    assert "QS" in ever_held(state, 1, 0)


def test_following_with_a_penalty_club_shows_only_that_there_is_no_other_club():
    ruleset = no_pass(rules.NoPointsOnFirstTrick(), rules.CardPoints("7C", 7))
    state = play(game(ruleset, "2C", "7C AKQJT9876543D"), "2C 7C")
    assert ever_held(state, 1, 0) == ruleset.table.deck - CLUBS - state.hands[0]


def test_opening_with_any_club_shows_the_two():
    state = play(game(no_pass(rules.LowestClubLeads(any_club=True)), "2C 9C"), "9C")
    assert search.odds(state.view(1))["2C"] == (1, 0, 0, 0)


def test_opening_with_any_club_beside_a_kitty_shows_the_lowest_club_outside_it():
    state = play(game(no_pass(rules.LowestClubLeads(any_club=True), rules.Kitty()), "2C 9C", "AKQJT9876543D"), "9C")
    samples = drawn(state, 1, 400)
    assert all(min(CLUBS - sample.kitty) in sample.hands[0] | "9C" for sample in samples)
    assert {"2C" in sample.kitty for sample in samples} == {True, False}


def test_a_forced_lead_of_the_four_puts_the_lower_clubs_in_the_kitty():
    state = play(game(no_pass(rules.Kitty()), "4C", kitty="2C 3C"), "4C")
    assert all(sample.kitty >= "2C 3C" for sample in drawn(state, 1))


def test_passed_cards_stay_with_their_recipient():
    state = pass_lowest(game(house(), "QS AS KH").apply(Pass(0, "QS AS KH")))
    assert all(sample.hands[1] >= "QS AS KH" for sample in drawn(state, 0))


def test_a_tight_position_is_drawn_at_once():
    """Fewer than one deal in a million fits, so drawing at random until one did would stall."""
    state = play(game(no_pass(), "2C", "AC KQJT98765432H", "3C AH", "4C"), "2C AC 3C 4C 2H")
    assert {sample.hands[1] for sample in drawn(state, 2)} == {state.hands[1]}


def test_odds_take_card_text():
    odds = search.odds(position(house(), "2D", "QS", "3D", "4D").view(0))
    assert odds.get("QS") == odds["Q♠"] == (0, Fraction(1, 3), Fraction(1, 3), Fraction(1, 3))
    assert ("QS" in odds, "2D" in odds, odds.get("2D"), odds.get("2D", ())) == (True, False, None, ())


def test_cards_out_of_play_stay_out():
    state = position(house(), "2D 3D", "4D 5D", "6D 7D", "8D 9D", taken=["QS", "", "", ""])
    assert dict(search.odds(state.view(0))) == {
        card: (0, Fraction(1, 3), Fraction(1, 3), Fraction(1, 3)) for card in CardSet("456789D")
    }
    assert_samples_fit(state, 0, random.Random(0))


def test_a_void_ends_with_a_draw_and_odds_say_that_they_are_an_estimate():
    state = play(position(presets.for_players(2), "2C 3C", "2D 3D", stock="4S 4C 5S 6S"), "2C 2D")
    odds = search.odds(state.view(0))
    assert not odds.exact
    assert odds["4C"][1] == pytest.approx(1 / 3, abs=0.08)
    assert search.odds(play(state, "3C 4C").view(0)).exact


def test_the_same_rng_gives_the_same_samples_each_with_its_own_seed():
    state = hearts.new_game(seed=1)
    assert drawn(state, 0, 5) == drawn(state, 0, 5)
    assert len({codec.to_data(sample)["seed"] for sample in drawn(state, 0, 5)}) == 5


def test_bad_arguments_are_named_at_once():
    state = hearts.new_game(seed=1)
    with pytest.raises(TypeError, match="view must be a View, not State"):
        search.samples(state, random.Random())
    with pytest.raises(TypeError, match="rng must be a Random, not int"):
        search.samples(state.view(0), 7)
    with pytest.raises(InvalidPosition, match="No game"):
        search.odds(attrs.evolve(state.view(0), hand=state.hands[0] | state.hands[1]))


def reloaded(state):
    return codec.from_data(codec.to_data(state), State, extra_rules=[type(each) for each in state.ruleset])


def test_samples_learn_from_rules_asked_each_turn_and_from_the_trick():
    state = play(position(house(outside_rules.MustBeat()), "9D 2C", "3D 4C", "AD 5C", "6C 7C"), "9D 3D")
    assert not any("AD" in sample.hands[1] for sample in drawn(state, 0, 30))
    state = play(position(house(rules.ForceQueen(True)), "AS 2C", "3S 4C", "QS 5C", "6C 7C"), "AS 3S")
    assert not any("QS" in sample.hands[1] for sample in drawn(state, 0, 30))


def test_draws_stop_when_the_stock_runs_out():
    state = play(position(presets.for_players(2), "AC KC", "2C 3C", stock="4C 5C"), "AC 2C KC 3C")
    assert all(reloaded(sample).view(None) == state.view(None) for sample in drawn(state, None, 20))


@pytest.mark.parametrize("names", ["lr", "lrh"])
def test_a_sample_saves_the_dealers_choice(names):
    @attrs.frozen
    class Mixes(hearts.protocols.PassSchedule):
        def plans(self, hand):
            return [hearts.protocols.PassPlan(name, "mix", count) for count, name in enumerate(names, start=1)]

    state = game(house(Mixes()), dealer=2).apply(Choose(2, "r"))
    (sample,) = drawn(pass_lowest(state), 0, 1)
    assert reloaded(sample) == sample


def test_equal_score_sheets_and_deals_need_not_be_the_same_objects():
    state = finish(house(), "QS").apply(NextHand())
    assert reloaded(state) == state
    first, other = deal(house(), "QS"), deal(house(), "AS")
    assert hearts.new_game(seed=1, deals=[first, first]) != hearts.new_game(seed=1, deals=[first, other])
    (sample,) = drawn(hearts.new_game(seed=1), 0, 1)
    assert reloaded(sample) == sample


def test_a_sheet_may_show_every_trick_for_one_seat():
    (sample,) = drawn(finish(house(rules.Moon("add")), PENALTY_CARDS, tricks_won=[12, 0, 0, 0]).apply(NextHand()), 0, 1)
    assert reloaded(sample).results[0].tricks_won == (13, 0, 0, 0)
