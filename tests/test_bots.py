"""The bots make the plain plays, repeat themselves, act legally under any rules, and see only the view."""

import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from examples.own_rules import BreakSpades, PassUpTheTable, SecondHighestWins, TenOfClubsDoubles
from hearts import Bury, CardSet, Choose, Claim, HeartsError, NextHand, Play, bots, codec, presets, rules, search
from tests.helpers import ANY_RULESET, HEARTS, house, play, position, share_of_examples
from tests.outside_rules import Forfeit, GuardTheAce, HighestHeartLeads, KingShunsDiamonds, MustBeat

OUTSIDE = [
    *[MustBeat(), GuardTheAce(), KingShunsDiamonds(), HighestHeartLeads(), Forfeit()],
    *[BreakSpades(), PassUpTheTable(), TenOfClubsDoubles(), SecondHighestWins()],
]
QUICK = bots.Search(playouts=1)
ALL = {"beginner": bots.beginner, "regular": bots.regular, "search": QUICK}
each_bot = pytest.mark.parametrize("bot", ALL.values(), ids=ALL)
good_bots = pytest.mark.parametrize("bot", [bots.regular, bots.Search(playouts=100)], ids=["regular", "search"])


def view_in(hands, ruleset=presets.STANDARD, **more):
    state = hearts.new_position(ruleset, hands, **{"leader": 0} | more)
    return state.view(state.to_act[0])


def card_of(bot, view):
    return str(bot(view, random.Random(1)).card)


@pytest.mark.parametrize("bot", [bots.beginner, bots.regular, bots.expert], ids=ALL)
def test_ducks_under_the_queen(bot):
    assert card_of(bot, view_in(["2D 9C", "4D 8C", "5D 7C", "KS 3S 6C"], trick="5S QS 7S")) == "3S"


@good_bots
def test_drops_the_queen_under_the_ace(bot):
    assert card_of(bot, view_in(["2D 9C", "QS 3S 8C", "5D 7C 4S", "5S 6D 6C"], trick="AS")) == "QS"


@good_bots
def test_throws_the_queen_when_it_cannot_follow(bot):
    assert card_of(bot, view_in(["2S 9C", "4S 8C", "5S 7C", "QS 2H 6C"], trick="5D 9D 7D")) == "QS"


@good_bots
def test_does_not_throw_the_queen_on_a_partners_trick(bot):
    hands = ["KS 9C 2C", "4D 8C 3C", "AS 7C 4C", "QS 2S 3S KC"]
    taken = ["2H", "3H", "", ""]
    assert card_of(bot, view_in(hands, presets.PARTNERSHIP, trick="5D 9D 7D", taken=taken)) != "QS"


@good_bots
def test_takes_a_bonus_card(bot):
    assert card_of(bot, view_in(["2S 9C", "4S 8C", "5S 7C", "AD 2D 6C"], presets.OMNIBUS, trick="5D JD 7D")) == "AD"


@good_bots
def test_reads_the_values_from_the_rules(bot):
    ruleset = presets.STANDARD.without(rules.CardPoints).with_rules(rules.CardPoints("7C", 13))
    assert card_of(bot, view_in(["2C 5C", "3C 4C", "5S 6C", "QS 2H 7C"], ruleset, trick="5D 9D 7D")) == "7C"


@good_bots
def test_takes_a_trick_to_stop_a_moon(bot):
    taken = ["QS 3H 4H 5H 6H 7H 8H 9H TH JH QH", "", "", ""]
    view = view_in(["AC", "3S", "5D", "AH 2H"], trick="KH 3D 4D", taken=taken, hearts_broken=True)
    # Ducking leaves it the ace, which it will have to throw on whatever the shooter leads.
    assert card_of(bot, view) == "AH"


@good_bots
def test_finishes_a_moon(bot):
    taken = ["", "", "", "QS 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"]
    view = view_in(["3C 4C", "5C 6C", "7C 8C", "AD 2D AH"], trick="5D 2H 7D", taken=taken, hearts_broken=True)
    assert card_of(bot, view) == "AD"


@good_bots
def test_passes_a_bare_queen_and_ace_of_spades(bot):
    hand = hearts.CardSet("QS AS 2C 3C 5C 9C 2D 4D 6D 2H 3H 5H 7H")
    view = hearts.observe(presets.STANDARD, 0, hand, dealer=3)
    assert hearts.CardSet("QS AS") <= bot(view, random.Random(1)).cards


@good_bots
def test_names_a_suit_in_which_it_holds_low_cards(bot):
    hand = "2D 3D 4D 5D AC KC QC AH KH QH AS KS QS"
    view = hearts.observe(presets.AUCTION, 0, hand, dealer=3, answers=["pass"] * 4)
    assert bot(view, random.Random(1)) == Choose(0, "diamonds")


@good_bots
def test_claims_when_it_may(bot):
    view = view_in(["AC KC", "2C 3C", "4C 5C", "6C 7C"], presets.STANDARD.with_rules(rules.Claims()))
    assert bot(view, random.Random(1)) == Claim(0)


def play_hand(state, bot, rng):
    while state.to_act:
        state = state.apply(bot(state.view(state.to_act[0]), rng))
    return state


@pytest.mark.parametrize("bot", [bots.beginner, bots.regular], ids=["beginner", "regular"])
@pytest.mark.parametrize("name", presets.ALL)
def test_plays_a_hand_of_each_preset_and_deals_the_next(name, bot):
    rng = random.Random(1)
    end = play_hand(hearts.new_game(presets.ALL[name].without(rules.MoonWins), seed=1), bot, rng)
    assert bot(end.view(0), rng) == NextHand()


def check_a_hand(ruleset, seed):
    """Every bot acts legally before the play and at some turns in it."""
    rng = random.Random(seed)
    state, phase = hearts.new_game(ruleset, seed=seed, hand_number=1 + seed % 4), None
    while state.to_act:
        view = state.view(rng.choice(state.to_act))
        is_searched = view.phase is not phase or rng.random() < 0.03
        actions = [bot(view, rng) for bot in ALL.values() if is_searched or bot is not QUICK]
        assert [view.why_not(action) for action in actions] == [None] * len(actions)
        state, phase = state.apply(rng.choice([*actions, rng.choice(view.legal_actions())])), view.phase


@share_of_examples(0.2)
@given(ANY_RULESET, st.integers(0, 1000))
def test_every_action_is_legal_under_any_rules(ruleset, seed):
    check_a_hand(ruleset, seed)


@pytest.mark.parametrize("rule", OUTSIDE, ids=lambda rule: type(rule).__name__)
def test_every_action_is_legal_under_an_outside_rule(rule):
    check_a_hand(presets.STANDARD.with_rules(rule), 4)


@each_bot
@pytest.mark.parametrize("name", ["standard", "gong_zhu", "domino"])
def test_a_bot_repeats_itself_from_the_view_alone(name, bot):
    """The view is the same from the real state, from one with other hidden cards, and from JSON."""
    rng = random.Random(2)
    state = hearts.new_game(presets.ALL[name], seed=2)
    for step in range(30):
        if step % 7 == 1:
            view = state.view(state.to_act[0])
            other = next(search.samples(view, rng))
            assert other.hands != state.hands
            views = [view, view, other.view(view.seat), codec.loads(codec.dumps(view), hearts.View)]
            assert len({bot(each, random.Random(step)) for each in views}) == 1
            costs = [search.evaluate(each, random.Random(step), playouts=1) for each in views if bot is QUICK]
            assert costs[1:] == costs[:-1]
        state = state.apply(rng.choice(state.legal_actions()))


@each_bot
def test_a_view_with_no_action_is_refused(bot):
    state = hearts.new_position(presets.STANDARD, ["AS", "QS", "2H", "3D"], leader=0, scores=(99, 0, 0, 0))
    over = play_hand(state, bot, random.Random(1))
    for view, why in [(state.view(1), "not seat 1's turn"), (state.view(None), "spectator"), (over.view(0), "is over")]:
        with pytest.raises(HeartsError, match=why):
            bot(view, random.Random(1))
        assert search.evaluate(view, random.Random(1)) == {}
    with pytest.raises(TypeError, match="view"):
        bot(state, random.Random(1))
    with pytest.raises(TypeError, match="rng"):
        bot(state.view(0), 1)


def test_a_budget_must_be_a_positive_integer():
    with pytest.raises(HeartsError, match="playouts must be at least 1, not 0"):
        bots.Search(playouts=0)
    with pytest.raises(TypeError, match="playouts"):
        search.evaluate(hearts.new_game(seed=1).view(0), random.Random(1), playouts=1.5)


@pytest.mark.parametrize("more", [(), (rules.DoubleNines(),)], ids=["kernel", "engine"])
def test_a_cost_is_own_points_less_an_opponents_mean(more):
    view = view_in(["2D", "3D", "4D", "KS 3S"], presets.STANDARD.with_rules(*more), trick="5S QS 7S")
    assert search.evaluate(view, random.Random(1), playouts=5) == pytest.approx(
        {Play(3, "3S"): -13 / 3, Play(3, "KS"): 13}
    )


def test_every_legal_play_is_weighed_and_the_search_takes_the_first():
    state, rng = hearts.new_game(seed=3, hand_number=4), random.Random(3)
    for step in range(20):
        view = state.view(state.to_act[0])
        costs = search.evaluate(view, random.Random(step), playouts=10)
        assert set(costs) == set(view.legal_actions())
        assert list(costs.values()) == sorted(costs.values())
        assert bots.Search(playouts=10)(view, random.Random(step)) == next(iter(costs))
        state = state.apply(rng.choice(state.legal_actions()))


def about_to_bury(*modules):
    hands = ["AC 2D 3D AS KS", "2H 4D 5D 6D 7D", "2C 8D 9D TD QD", "3C KD AD 2S 3S"]
    return play(position(house(rules.Kitty(4, exchange=True), *modules), *hands, kitty="QH 3H JD 4C"), "AC 2H 2C 3C")


@pytest.mark.parametrize("bot", [bots.beginner, bots.regular], ids=["beginner", "regular"])
def test_buries_high_cards_and_a_bonus_card_but_no_penalty(bot):
    action = bot(about_to_bury(rules.CardPoints("JD", -10)).view(0), random.Random(1))
    assert isinstance(action, Bury)
    assert CardSet("AS KS JD") <= action.cards
    assert not action.cards & HEARTS


def test_the_search_weighs_burials_and_banks_a_bonus_card():
    costs = search.evaluate(about_to_bury(rules.CardPoints("JD", -10)).view(0), random.Random(1), playouts=60)
    assert len(costs) > 3
    assert "JD" in next(iter(costs)).cards


@each_bot
def test_passes_two_cards_one_way_and_one_another(bot):
    state = hearts.new_game(presets.FLORIDA, seed=1)
    view = state.apply(Choose(state.dealer, "2-0-1")).view(0)
    assert {seat: len(cards) for seat, cards in bot(view, random.Random(1)).parcels.items()} == {1: 2, 3: 1}


def test_the_search_weighs_every_call_of_the_dealer():
    state = hearts.new_game(presets.FLORIDA, seed=1)
    view = state.view(state.dealer)
    assert set(search.evaluate(view, random.Random(1), playouts=1)) == set(view.legal_actions())


@pytest.mark.parametrize("bot", [bots.beginner, bots.regular, bots.Search(playouts=30)], ids=ALL)
@pytest.mark.parametrize(("scores", "card"), [((10, 10, 10, 10), "7S"), ((50, 30, 30, 30), "AS")], ids=["up", "down"])
def test_chases_the_cards_on_the_way_down_in_hartenjagen(bot, scores, card):
    hands = ["7D 8D", "9D TD", "JD QD", "AS 7S KD"]
    assert card_of(bot, view_in(hands, presets.HARTENJAGEN, trick="8S QS 9S", scores=scores)) == card


def at_random(view, rng):
    return rng.choice(view.legal_actions())


@pytest.mark.parametrize("bot", [bots.beginner, bots.regular], ids=["beginner", "regular"])
def test_takes_more_than_its_share_on_the_way_down(bot):
    rng, points = random.Random(1), []
    for seed in range(40):
        state = hearts.new_game(presets.HARTENJAGEN, seed=seed // 4, scores=[50] * 4)
        while state.to_act:
            seat = state.to_act[0]
            state = state.apply((bot if seat == seed % 4 else at_random)(state.view(seat), rng))
        points.append(state.results[-1].points[seed % 4])
    assert sum(points) / len(points) < -15 / 4 - 0.5


def test_a_thousand_bids_are_not_each_valued():
    asked = []

    @attrs.frozen
    class Counted(rules.Auction):
        def revalue(self, hand, values):
            asked.append(hand)
            return super().revalue(hand, values)

    state = hearts.new_game(presets.AUCTION.without(rules.PassCycle).with_rules(Counted(1000)), seed=1)
    bots.regular(state.view(state.to_act[0]), random.Random(1))
    assert 0 < len(asked) <= 16


def test_each_bot_beats_the_one_below():
    assert bots.duel(bots.beginner, at_random, presets.STANDARD, deals=12, seed=1).lead > 1
    assert bots.duel(bots.regular, bots.beginner, presets.STANDARD, deals=12, seed=1).lead > 1


@pytest.mark.skipif(not hearts.COMPILED, reason="it takes minutes in the pure build, which plays the same")
def test_the_search_beats_regular():
    result = bots.duel(bots.Search(playouts=100), bots.regular, presets.STANDARD, deals=160, seed=1)
    assert result.lead > 2 * result.error


def test_the_search_plays_as_regular_does_when_it_can_find_no_layout(monkeypatch):
    monkeypatch.setattr("hearts._inference.layout_finder._STEPS_FOR_THE_FIRST", 0)
    state = play(position(presets.for_players(2), "2C 3C 9H", "2D 3D KH", stock="4S 4C 5S 6S"), "2C 2D")
    view, rng = state.view(0), random.Random(1)
    with pytest.raises(HeartsError, match="gave up"):
        search.evaluate(view, rng)
    assert bots.expert(view, rng) == bots.regular(view, rng)
