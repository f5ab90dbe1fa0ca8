"""Boundaries of the engine that ordinary games do not reach."""

import itertools
import random

import pytest

import hearts
from hearts import (
    CardSet,
    Choice,
    Choose,
    InvalidRules,
    NextHand,
    Pass,
    Play,
    ScoreItem,
    State,
    Suit,
    codec,
    presets,
    rules,
    search,
)
from hearts._engine.hot import listing, masks, rollouts
from hearts.protocols import (
    CardValueRule,
    EndingRule,
    Opening,
    OpeningRule,
    PassingRule,
    PlayRule,
    ResetRule,
    Restriction,
    ScoringRule,
)
from tests import outside_rules
from tests.helpers import (
    PENALTY_CARDS,
    SUITS,
    deal,
    finish,
    game,
    house,
    legal,
    no_pass,
    pass_lowest,
    play,
    position,
    problems,
    refusal,
)
from tests.test_own_rules import rule
from tests.test_positions import ENDING, KITTY
from tests.test_positions import problems as position_problems


def reloaded(state):
    return codec.from_data(codec.to_data(state), State, extra_rules=[type(each) for each in state.ruleset])


def sampled(state, seat, count=1):
    return list(itertools.islice(search.samples(state.view(seat), random.Random(0)), count))


def test_every_way_of_listing_and_counting_cards_agrees():
    listing.TABLES[1] = []
    ruleset, rng = presets.for_players(2).without(rules.Stock), random.Random(0)
    for size in [*range(1, 14), 25] * 6:
        cards = rng.sample(
            list(rng.choice([*(suit.cards for suit in Suit), ruleset.table.deck]) if size < 14 else ruleset.table.deck),
            size,
        )
        hand, other = CardSet(cards), rng.sample(list(ruleset.table.deck - cards), size)
        assert masks.count_cards(hand.mask) == size
        assert listing.list_plays(1, hand.mask) == tuple(Play(1, card) for card in hand)
        assert legal(position(ruleset, other, hand, leader=1)) == hand
        for led in other[:3]:
            assert legal(play(position(ruleset, other, hand), str(led))) == (hand & led.suit.cards or hand)
    assert masks.count_cards(2**52 - 1) == 52


def test_dice_throw_away_a_byte_that_is_one_too_high():
    assert rollouts.Dice(lambda: bytes([255, 1])).below(3) == 1


def test_a_playout_reaches_the_lowest_cards_and_counts_the_kitty():
    ruleset = presets.for_players(2).without(rules.Stock).with_rules(rules.Kitty(2), rules.CardPoints("4C", 3))
    state = position(ruleset, "234C", "5C 2D 3D", kitty="2H 3H")
    means = search.playouts(state, 600, random.Random(0))
    # Seat 1 wins every trick, whatever is led.
    assert means == (0, 5)
    ruleset = ruleset.without(rules.Kitty).with_rules(rules.CardPoints("5C", 30))
    assert search.playouts(position(ruleset, "235C", "4C 2D 3D"), 900, random.Random(0))[0] == pytest.approx(11, abs=2)


def test_a_subclass_of_play_finishes_a_hand_like_any_play():
    last = play(position(house(), "AS", "QS", "2D", "3D"), "AS QS 2D")
    assert last.apply(type("Mine", (Play,), {})(3, "3D")) == play(last, "3D")


@pytest.mark.parametrize("names", ["lr", "lrh"])
def test_a_sample_saves_the_dealers_choice(names):
    def plans(self, hand):
        return [hearts.protocols.PassPlan(name, "mix", count) for count, name in enumerate(names, start=1)]

    state = game(house(rule(hearts.protocols.PassSchedule, plans=plans)), dealer=2).apply(Choose(2, "r"))
    (sample,) = sampled(pass_lowest(state), 0)
    assert reloaded(sample) == sample


def test_equal_score_sheets_and_deals_need_not_be_the_same_objects():
    state = finish(house(), "QS").apply(NextHand())
    assert reloaded(state) == state
    first, other = deal(house(), "QS"), deal(house(), "AS")
    assert hearts.new_game(seed=1, deals=[first, first]) != hearts.new_game(seed=1, deals=[first, other])
    (sample,) = sampled(hearts.new_game(seed=1), 0)
    assert reloaded(sample) == sample


def test_a_sheet_may_show_every_trick_for_one_seat():
    (sample,) = sampled(finish(house(rules.Moon("add")), PENALTY_CARDS, tricks_won=[12, 0, 0, 0]).apply(NextHand()), 0)
    assert reloaded(sample).results[0].tricks_won == (13, 0, 0, 0)


def test_boundaries_of_a_position():
    assert position_problems(house(), *ENDING, leader=4) == ["leader must be a seat from 0 to 3, not 4."]
    assert position_problems(house(), *ENDING, tricks_won=[0]) == [
        "tricks_won must have one entry for each of the 4 seats, not 1."
    ]
    assert position_problems(house(), *ENDING, tricks_won=[13, 0, 0, 0])[0].startswith("taken and tricks_won need 13")
    assert position_problems(house(), "")[-1].endswith("not 0.")
    assert position(KITTY, *ENDING, taken=["2345C", "23456S", "", ""], tricks_won=[1, 1, 0, 0]).to_act == (0,)
    assert position(KITTY, *ENDING, taken=["23456789C", "", "", ""], tricks_won=[1, 0, 0, 0]).to_act == (0,)
    assert position_problems(KITTY, *ENDING, kitty="9H 234C") == ["9H is both in seat 0's hand and in the kitty."]


def test_boundaries_of_a_ruleset():
    assert house(rule(CardValueRule, values=lambda self: {"2C": -1_000_000})).table.points("2C") == -1_000_000
    four_cards = rules.RemoveCards(house().table.deck - "2345C")
    assert problems(four_cards, rules.Stock(2), base=no_pass()) == [
        "4 cards cannot give 4 players 2 each. Set the hand size to between 1 and 1."
    ]
    assert problems(four_cards) == ["PassCycle has each seat pass 3 cards, but a hand has only 1. Lower its count."]
    assert len(problems(rules.RemoveCards(house().table.deck))) == 1


def test_any_text_is_a_seed():
    assert hearts.new_game(seed="\ud800") != hearts.new_game(seed="\ud801")
    with pytest.raises(TypeError, match=r"^seed must be an int, str or bytes, not float$"):
        hearts.new_game(seed=0.5)


def test_a_whole_hand_can_be_passed_and_errors_name_what_was_given():
    state = game(house(rules.PassCycle(["left"], 13)), *SUITS)
    assert Pass(0, SUITS[0]) in state.legal_actions(0)
    assert state.legal_actions(0) == state.legal_actions(0)
    with pytest.raises(TypeError, match=r"^index must be an integer, not str$"):
        state.legal_actions()["0"]
    with pytest.raises(TypeError, match=r"NextHand, not str$"):
        state.apply("QS")
    choosing = game(house(rules.PassCycle(["dealers_choice"])), *SUITS)
    assert choosing.view(0).reasons()["2C"].message == "You cannot play a card now. A choice has to be made first."


def test_each_question_is_asked_about_the_table():
    asked = []
    passing = rule(
        PassingRule,
        may_decline=lambda self, table: asked.append(table),
        bans=lambda self, table: asked.append(table) or (),
    )
    playing = rule(PlayRule, place="other", breaks_hearts=lambda self, table: asked.append(table) or "")
    assert asked == [game(house(passing, playing)).ruleset.table] * 3


def test_a_lead_is_free_only_when_every_ban_on_leads_has_ended():
    ban = Restriction("no", "No.", "AD", on=["lead"], until="KS")
    ruleset = house(rule(PlayRule, priority=100, restrictions=lambda self, table: [ban]))
    start = position(ruleset, "AC AD 2H 3D", "KS 2S 3S 4S", "3C 4C 5C 6C", "7C 8C 9C TC")
    assert legal(play(start, "AC KS 3C 7C")) == CardSet("AD 3D")
    assert legal(position(ruleset, "AD 3D", "KS 2S", "3C 4C", "7C 8C", hearts_broken=True)) == CardSet("3D")
    assert legal(position(ruleset.without(rules.BreakHearts), "AD 3D", "KS 2S", "3C 4C", "7C 8C")) == CardSet("3D")


def test_breaking_hearts_does_not_end_another_ban_on_leads():
    ban = Restriction("no", "No.", "AD", on=["lead"], until="KS")
    start = position(
        house(rule(PlayRule, priority=100, restrictions=lambda self, table: [ban])), "AC AD 3D", "234H", "345C", "678C"
    )
    assert legal(play(start, "AC 2H 3C 6C")) == CardSet("3D")


def test_a_ban_on_following_alone_holds():
    ban = Restriction("no", "No.", "AC", on=["follow"])
    start = position(house(rule(PlayRule, restrictions=lambda self, table: [ban])), "2C 2D", "AC 3C", "4C 5C", "6C 7C")
    assert legal(play(start, "2C")) == CardSet("3C")


def test_an_opening_may_be_the_only_rule_asked_each_turn():
    ban = Restriction("no", "No.", "AC")
    odd = rule(OpeningRule, opening=lambda self, hand: Opening((), 0), restrictions_now=lambda self, turn: [ban])
    assert legal(position(presets.OLD_STYLE.with_rules(odd), "AC 2D", "2C 3C", "4C 5C", "6C 7C")) == CardSet("2D")


def test_a_rule_asked_each_turn_works_beside_the_others():
    def now(self, turn):
        yield Restriction("first", "No.", "AD", first_trick_only=True)
        yield Restriction(f"seat_{turn.seat}", "No.", "KD", on=["lead", "discard"])

    odd = rule(PlayRule, restrictions_now=now)
    start = game(no_pass(odd), *SUITS)
    assert legal(start) == CardSet("2C")
    state = play(start, "2C")
    assert [(refusal(state, Play(1, card)).code, state.why_not(Play(1, card)).rule) for card in ("AD", "KD")] == [
        ("first", odd),
        ("seat_1", odd),
    ]
    later = position(house(odd), "AC AD KD", "2C 2S 3S", "3C 4S 5S", "2H 6S 7S")
    assert legal(play(later, "AC 2C 3C 2H")) == CardSet("AD")
    seats = rule(PlayRule, restrictions_now=lambda self, turn: [Restriction("no", "No.", "AD")] * (turn.seat == 0))
    assert legal(position(house(seats), "AD 2D", "2C 2S", "3C 4S", "2H 6S")) == CardSet("2D")


def test_samples_learn_from_rules_asked_each_turn_and_from_the_trick():
    state = play(position(house(outside_rules.MustBeat()), "9D 2C", "3D 4C", "AD 5C", "6C 7C"), "9D 3D")
    assert not any("AD" in sample.hands[1] for sample in sampled(state, 0, 30))
    state = play(position(house(rules.ForceQueen(True)), "AS 2C", "3S 4C", "QS 5C", "6C 7C"), "AS 3S")
    assert not any("QS" in sample.hands[1] for sample in sampled(state, 0, 30))


def test_draws_stop_when_the_stock_runs_out():
    state = play(position(presets.for_players(2), "AC KC", "2C 3C", stock="4C 5C"), "AC 2C KC 3C")
    assert all(reloaded(sample).view(None) == state.view(None) for sample in sampled(state, None, 20))


def test_a_tally_tells_the_hand_and_each_rule_previews_only_those_after_it():
    seen = []

    def score(self, tally):
        seen.append((tally.hand_number, tally.dealer, tally.scores, tally.winners_if([])))
        return ()

    finish(
        house(rules.Moon("auto"), rule(ScoringRule, score=score)), PENALTY_CARDS, scores=[1, 2, 3, 90], hand_number=5
    )
    assert set(seen) == {(5, 3, (1, 2, 3, 90), (0,))}


NO_SCORE = {"score": lambda self, tally: ()}
STRANGER = [ScoreItem([4], "c", 1, "")]


@pytest.mark.parametrize(
    ("module", "problem"),
    [
        (
            rule(ScoringRule, choice=lambda self, tally: Choice(0, "c", [], "?"), **NO_SCORE),
            "offers a choice with no options.",
        ),
        (
            rule(ScoringRule, choice=lambda self, tally: Choice(-1, "c", ["a"], "?"), **NO_SCORE),
            "names seat -1, which is not a seat.",
        ),
        (rule(ScoringRule, score=lambda self, tally: STRANGER), "names seat 4, which is not a seat."),
        (rule(ScoringRule, score=lambda self, tally: tally.winners_if(STRANGER)), "names seat 4, which is not a seat."),
        (rule(EndingRule, winners=lambda self, standing: [4]), "names seat 4, which is not a seat."),
    ],
)
def test_a_rule_that_names_no_seat_or_no_option_is_blamed(module, problem):
    with pytest.raises(InvalidRules) as raised:
        finish(house(module))
    assert str(raised.value) == f"Odd {problem}"


def test_a_bad_opening_or_reset_is_blamed():
    with pytest.raises(InvalidRules, match=r"^Odd names seat 4"):
        game(no_pass(rule(OpeningRule, opening=lambda self, hand: Opening((), 4))))
    with pytest.raises(TypeError, match=r"^Odd's total must be an integer"):
        finish(house(rule(ResetRule, reset=lambda self, total: total / 2)))
