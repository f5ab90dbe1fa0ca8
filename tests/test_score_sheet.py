"""Keeping score with no plays, and carrying a match on from a score sheet."""

import contextlib
import itertools
import operator
import pickle
import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from examples import own_rules
from hearts import (
    CardSet,
    InvalidPosition,
    NextHand,
    Phase,
    ScoreItem,
    ScoreSheet,
    State,
    View,
    codec,
    presets,
    rules,
    testing,
)
from hearts.protocols import NextDealerRule, ScoringRule
from hearts.testing._strategies import SEEDS, walk
from tests.helpers import HEARTS, PENALTY_CARDS, expose, house, share_of_examples, under_plain_and_mixed_rules

SPLIT = ["QS", HEARTS, "", ""]
MOON = ["", PENALTY_CARDS, "", ""]


@under_plain_and_mixed_rules
@share_of_examples(0.4)
@given(data=st.data(), seed=SEEDS)
def test_a_sheet_scores_as_the_engine_does(choices, data, seed):
    ruleset = data.draw(choices)
    start = hearts.new_game(ruleset, seed=seed, deals=[data.draw(testing.deals(ruleset))])
    sheet = ScoreSheet(ruleset, dealer=start.dealer)
    for state in walk(start, random.Random(seed), 2):
        if state.phase in (Phase.HAND_OVER, Phase.GAME_OVER):
            result = state.results[-1]
            by_points = sheet.add_points(result.points, taken=state.taken, shooters=result.shooters)
            assert (by_points.scores, by_points.winners) == (state.scores, state.winners)
            check_points_alone(sheet, result, by_points)
            sheet = sheet.add(
                state.taken,
                tricks_won=state.tricks_won,
                chosen=state.view(None).chosen,
                exposed=state.exposed,
                answers=[answer.option for answer in state.answers],
            )
            assert (sheet.results, sheet.scores, sheet.winners) == (state.results, state.scores, state.winners)
            assert sheet == ScoreSheet(ruleset, state.results)
            assert state.is_over or sheet.dealer == by_points.dealer == state.apply(NextHand()).dealer


def check_points_alone(sheet, result, right):
    """A real hand's points are never impossible. They give the right sheet, or a request for what is missing."""
    try:
        found = sheet.add_points(result.points)
    except InvalidPosition as error:
        found = str(error)
    if isinstance(found, str):
        assert "Give shooters" in found or "Say so in taken" in found
    else:
        assert (found.scores, found.winners) == (right.scores, right.winners)
        assert found.is_over or found.dealer == right.dealer
        assert found.results[-1].shooters in ((), result.shooters)


def test_only_the_cards_that_score_need_naming():
    empty = ScoreSheet(presets.STANDARD, dealer=3)
    sheet = empty.add(SPLIT).add(MOON, chosen=["add"])
    assert (sheet.scores, sheet.dealer, sheet.is_over) == ((39, 13, 26, 26), 1, False)
    assert [(result.dealer, result.shooters) for result in sheet.results] == [(3, ()), (0, (1,))]
    assert empty.results == ()
    assert pickle.loads(pickle.dumps(sheet)) == sheet
    with pytest.raises(AttributeError):
        sheet.scores = ()


def test_exposed_cards_may_be_given_without_their_seats():
    taken = ["QS TC", HEARTS, "JD", ""]
    assert ScoreSheet(presets.TURBO).add(taken, exposed="QS TC").scores == (104, 13, -10, 0)


def test_a_worthless_heart_is_needed_only_where_it_counts():
    sheet = ScoreSheet(presets.GONG_ZHU)
    assert sheet.add(["QS TC AH", "KQJT98765H", "JD", ""]).scores == (300, 150, -100, 0)
    with pytest.raises(InvalidPosition, match="depends on who took 2H 3H 4H"):
        sheet.add(["QS TC", "AKQJT98765H", "JD", ""])


def test_the_sun_follows_from_the_tricks_won_whatever_their_number():
    sheet = ScoreSheet(house(rules.Moon("add"), rules.Sun(), rules.DoubleNines()))
    assert sheet.add(MOON, tricks_won=[0, 11, 0, 0]).scores == (52, 0, 52, 52)
    assert sheet.add(MOON, tricks_won=[1, 10, 0, 0]).scores == (26, 0, 26, 26)
    assert sheet.add(SPLIT).scores == (13, 13, 0, 0)


@attrs.frozen
class LastTrick(ScoringRule):
    """The last trick costs 5."""

    def score(self, tally):
        return [ScoreItem([trick.winner], "last", 5, "Last") for trick in tally.tricks[-1:]]


@attrs.frozen
class MostTricksDeals(NextDealerRule):
    """Whoever won the most tricks deals."""

    def next_dealer(self, standing):
        return standing.result.tricks_won.index(max(standing.result.tricks_won))


@pytest.mark.parametrize(
    ("ruleset", "taken", "facts", "message"),
    [
        (house(), ["QS", "AH", "", ""], {}, "it lacks 2H 3H"),
        (house(), ["QS", PENALTY_CARDS, "", ""], {}, "QS is both in"),
        (house(), SPLIT[:3], {}, "one entry for each of the 4 seats"),
        (house(), MOON, {}, r"chosen\[0\] must be seat 1's 'moon' choice: 'add' or 'subtract'"),
        (house(), MOON, {"chosen": ["halve"]}, r"chosen\[0\] must be"),
        (house(), SPLIT, {"chosen": ["add"]}, "nothing is left to choose"),
        (house(), SPLIT, {"tricks_won": [1, 1, 1, 1]}, "add up to 13"),
        (house(), SPLIT, {"tricks_won": [0, 13, 0, 0]}, "Seat 0 cannot have taken 1 card in 0 tricks"),
        (house(), SPLIT, {"tricks_won": [12, 1, 0, 0]}, "Seat 1 cannot have taken 13 cards in 1 trick"),
        (house(rules.Kitty()), ["QS AKQJH", "T98765432H", "", ""], {"tricks_won": [1, 2, 9, 0]}, "Seat 1 cannot"),
        (house(rules.DoubleNines()), SPLIT, {"tricks_won": [12, 1, 0, 0]}, "need 61 cards, but only 52"),
        (presets.DOMINO, ["AKQJT9H", "8765432H", "", ""], {"tricks_won": [1, 0, 9, 0]}, "cannot have taken"),
        (house(rules.QueenTakerDeals(), rules.CardPoints("QS", 0)), ["2H", HEARTS[:-2] + "H", "", ""], {}, "took QS"),
        (house(MostTricksDeals()), SPLIT, {}, "deals next depends on the tricks won"),
        (house(), SPLIT, {"exposed": "QS"}, "do not let QS be exposed"),
        (house(rules.NoTrickBonus()), SPLIT, {}, "^NoTrickBonus needs .* Give tricks_won"),
        (house(rules.Moon("add"), rules.Sun()), MOON, {}, "^Sun needs .* Give tricks_won"),
        (house(LastTrick()), SPLIT, {}, "^LastTrick needs the tricks as they were played"),
        (house(rules.Doubler()), SPLIT, {}, "depends on who took TC"),
        (house(own_rules.TenOfClubsDoubles()), SPLIT, {}, "depends on who took TC\\."),
        (presets.AUCTION, ["", HEARTS, "", ""], {}, "seat 1 has yet to answer the question 'bid'"),
    ],
)
def test_a_fact_that_is_missing_or_wrong_is_named(ruleset, taken, facts, message):
    with pytest.raises(InvalidPosition, match=message):
        ScoreSheet(ruleset).add(taken, **facts)


def test_no_hand_follows_the_end():
    ruleset = house(rules.FixedHands(1))
    sheet = ScoreSheet(ruleset).add(SPLIT)
    assert (sheet.is_over, sheet.winners) == (True, (2, 3))
    with pytest.raises(InvalidPosition, match="The match is over"):
        sheet.add(SPLIT)
    with pytest.raises(InvalidPosition, match="The results end the match"):
        hearts.new_game(ruleset, results=sheet.results)
    with pytest.raises(InvalidPosition, match=r"results\[1\]: the match was over"):
        ScoreSheet(ruleset, ScoreSheet(house()).add(SPLIT).add(SPLIT).results)


@pytest.mark.parametrize("ruleset", [presets.STANDARD, presets.GONG_ZHU], ids=["standard", "gong zhu"])
def test_a_game_carries_on_from_results_as_the_match_would_have(ruleset):
    *_, state = walk(hearts.new_game(ruleset, seed=5), random.Random(1), 2)
    resumed = hearts.new_game(ruleset, seed=5, results=state.results)
    assert resumed == state.apply(NextHand())
    assert codec.loads(codec.dumps(resumed), State).results == state.results


@pytest.mark.parametrize(
    ("name", "right", "wrong"), [("dealer", 1, 0), ("hand_number", 2, 1), ("scores", [13, 13, 0, 0], [0] * 4)]
)
def test_an_argument_must_agree_with_the_results(name, right, wrong):
    results = ScoreSheet(presets.STANDARD).add(SPLIT).results
    assert hearts.new_game(results=results, **{name: right}).hand_number == 2
    with pytest.raises(InvalidPosition, match=f"^{name} disagrees with the results"):
        hearts.new_game(results=results, **{name: wrong})


def test_a_sheet_s_first_dealer_must_agree_with_its_results():
    sheet = ScoreSheet(presets.STANDARD, dealer=2).add(SPLIT)
    assert ScoreSheet(presets.STANDARD, sheet.results, dealer=2) == sheet
    with pytest.raises(InvalidPosition, match=r"^dealer disagrees"):
        ScoreSheet(presets.STANDARD, sheet.results, dealer=0)


def test_results_must_lead_on_from_each_other():
    first, second = ScoreSheet(presets.STANDARD).add(SPLIT).add(SPLIT).results
    with pytest.raises(InvalidPosition, match=r"^results\[0\]"):
        hearts.new_game(results=[second, first])
    with pytest.raises(TypeError, match="each of results must be a HandResult"):
        hearts.new_game(results=[(13, 13, 0, 0)])


def test_a_sheet_starts_from_any_totals():
    start = ScoreSheet(presets.STANDARD, scores=[90, 5, 0, -3], dealer=2)
    assert start != ScoreSheet(presets.STANDARD, dealer=2)
    sheet = start.add_points([3, 23, 0, 0])
    assert (
        sheet
        == ScoreSheet(presets.STANDARD, sheet.results)
        == ScoreSheet(presets.STANDARD, sheet.results, scores=start.scores)
    )
    assert hearts.new_game(results=sheet.results).scores == (93, 28, 0, -3)
    assert sheet.add(SPLIT).winners == (3,)
    with pytest.raises(InvalidPosition, match=r"^scores disagrees with the results, which start from \(90, 5"):
        ScoreSheet(presets.STANDARD, sheet.results, scores=sheet.scores)
    with pytest.raises(InvalidPosition, match="Seats 0 and 2 pool their points"):
        ScoreSheet(presets.PARTNERSHIP, scores=[1, 0, 0, 0])


def test_a_result_of_points_alone_is_stored_and_carried_on():
    sheet = ScoreSheet(house(rules.ResetOnExact(26, 5))).add_points([0, 26, 26, 26]).add_points([13, 13, 0, 0])
    moon = sheet.results[0]
    assert (moon.shooters, moon.resets, moon.taken, sheet.scores) == (
        (0,),
        (0, -21, -21, -21),
        (CardSet(),) * 4,
        (13, 18, 5, 5),
    )
    state = hearts.new_game(sheet.ruleset, results=sheet.results)
    assert codec.loads(codec.dumps(state), State).results == sheet.results
    assert codec.loads(codec.dumps(state.view(0)), View).results == sheet.results
    assert pickle.loads(pickle.dumps(sheet)) == sheet


FEW_CARDS = (
    presets.for_players(3)
    .without(rules.HeartPoints)
    .with_rules(
        rules.CardPoints("QS", 3), rules.CardPoints("AH", 2), rules.CardPoints("KH", 1), rules.CardPoints("JD", -2)
    )
)


@pytest.mark.parametrize(
    "ruleset",
    [FEW_CARDS, FEW_CARDS.with_rules(rules.Moon("add", needs_bonus=True, value=3)), FEW_CARDS.without(rules.Moon)],
    ids=["moon", "needs the bonus", "no moon"],
)
def test_exactly_the_points_that_some_hand_gives_are_accepted(ruleset):
    sheet, given, accepted = ScoreSheet(ruleset), set(), set()
    for takers in itertools.product(range(3), repeat=4):
        taken = [
            [card for card, taker in zip(["QS", "AH", "KH", "JD"], takers, strict=True) if taker == seat]
            for seat in range(3)
        ]
        for chosen in ([], ["add"], ["subtract"]):
            with contextlib.suppress(InvalidPosition):
                given.add(tuple(sorted(sheet.add(taken, chosen=chosen).scores)))
    # Every hand's points, and every slip of one point in them or from one seat to another.
    slips = [slip for slip in itertools.product([-1, 0, 1], repeat=3) if sum(slip) == 0 or slip.count(0) == 2]
    for points in {tuple(sorted(map(operator.add, points, slip))) for points in given for slip in slips}:
        with contextlib.suppress(InvalidPosition):
            accepted.add(sheet.add_points(points).scores)
    assert len(given) > 8
    assert accepted == given


SUN = house(rules.Sun())
WINS = house(rules.MoonWins())


@pytest.mark.parametrize(
    ("ruleset", "points", "facts", "message"),
    [
        (house(), [13, 12, 0, 0], {}, "13, 12, 0 and 0. They add up to 25, and the cards are worth 26"),
        (house(), [7, 7, 6, 6], {}, "cannot be shared out"),
        (house(), [27, -1, 0, 0], {}, "cannot be shared out"),
        (house(), [26, 0, 0, 0], {}, "would make a moon"),
        (house(), [52, 0, 52, 52], {}, "add up to 156"),
        (house(rules.Moon("add")), [-26, 0, 0, 0], {}, "add up to -26"),
        (SUN, [39, 0, 39, 39], {}, "cannot give"),
        (presets.BLACK_MARIA, [21, 13, 9], {"taken": ["", "", "QS"]}, "do not fit the cards in taken"),
        (presets.cancellation(11), [5] * 10 + [2], {}, "cannot be shared out"),
        (house(), [13, 13, 0], {}, "points must have one entry for each of the 4 seats"),
        (house(), [13, 13, 0, 0], {"taken": ["QS", "QS", "", ""]}, "QS is both in"),
        (house(), [13, 13, 0, 0], {"shooters": [1]}, r"shooters does not fit .* it is \[\]"),
        (house(), [13, 13, 0, 0], {"shooters": [4]}, "Each of shooters must be a seat"),
        (presets.PARTNERSHIP, [13, 13, 0, 0], {}, "Seats 0 and 2 pool their points, so their points must be equal"),
        (presets.GONG_ZHU, [2 * 10**15, 0, 0, 0], {}, "points must be within"),
        (presets.LIKHA, [13, 23, 0, 0], {}, "deals next depends on who took QS in hand 1. Say so in taken"),
        (WINS.with_rules(rules.NoTrickBonus()), [26, 26, 0, 26], {}, "who shot the moon.* Give shooters"),
        (house(MostTricksDeals()), [13, 13, 0, 0], {}, "depends on the tricks won"),
    ],
)
def test_points_that_are_impossible_or_not_enough_are_explained(ruleset, points, facts, message):
    with pytest.raises(InvalidPosition, match=message):
        ScoreSheet(ruleset).add_points(points, **facts)


@pytest.mark.parametrize(
    ("ruleset", "points", "shooters"),
    [
        (house(), [0, -26, 0, 0], (1,)),
        (SUN, [52, 0, 52, 52], (1,)),
        (presets.OMNIBUS, [16, 0, 26, 26], (1,)),
        (presets.OMNIBUS, [16, 0, 0, 0], ()),
        (presets.PARTNERSHIP, [26, 0, 26, 0], (1, 3)),
        (house(LastTrick()), [18, 13, 0, 0], ()),
    ],
)
def test_the_shooter_follows_from_the_points(ruleset, points, shooters):
    assert ScoreSheet(ruleset).add_points(points).results[0].shooters == shooters


def test_the_queen_s_taker_deals():
    sheet = ScoreSheet(presets.LIKHA)
    assert sheet.add(["", "TD", "QS", HEARTS]).dealer == 2
    assert sheet.add_points([5, 11, 14, 6]).dealer == 2
    assert sheet.add_points([13, 23, 0, 0], taken=["QS", "", "", ""]).dealer == 0
    results = sheet.add_points([5, 11, 14, 6]).add_points([5, 11, 14, 6]).results
    state = hearts.new_game(presets.LIKHA, results=results)
    assert (state.dealer, codec.loads(codec.dumps(state), State)) == (2, state)


@pytest.mark.parametrize("kind", [State, View])
def test_a_stored_dealer_must_be_the_one_that_the_rules_name(kind):
    state = hearts.new_game(presets.LIKHA, results=ScoreSheet(presets.LIKHA).add_points([5, 11, 14, 6]).results)
    data = codec.to_data(state if kind is State else state.view(0))
    data.get("root", data)["dealer"] = 3
    with pytest.raises(InvalidPosition, match=r"results\[0\]: its hand number, dealer or totals do not lead on"):
        codec.from_data(data, kind)


def test_a_moon_wins_on_a_sheet_too():
    sheet = ScoreSheet(WINS, scores=[0, 50, 0, 0])
    assert sheet.add(MOON, chosen=["add"]).winners == sheet.add_points([26, 0, 26, 26]).winners == (1,)
    unclear = ScoreSheet(WINS.with_rules(rules.NoTrickBonus()), scores=[0, 50, 0, 0])
    assert unclear.add_points([26, 0, 26, 26], shooters=[1]).winners == (1,)
    assert not unclear.add_points([13, 13, -5, 0], shooters=[]).is_over
    results = sheet.add_points([26, 0, 26, 26]).results
    with pytest.raises(InvalidPosition, match="The results end the match"):
        hearts.new_game(WINS, results=results)
    data = codec.to_data(hearts.new_game(house(), results=results))
    data["rules"] = codec.to_data(hearts.new_game(WINS))["rules"]
    with pytest.raises(InvalidPosition, match=r"^root: results\[0\]: it ends the match"):
        codec.from_data(data, State)


def test_a_sheet_remembers_that_the_match_is_on_its_way_down():
    sheet = ScoreSheet(presets.HARTENJAGEN, scores=[45, 20, 20, 20]).add_points([6, 9, 0, 0])
    with pytest.raises(InvalidPosition, match="the cards are worth -15"):
        sheet.add_points([6, 9, 0, 0])
    sheet = sheet.add_points([-15, 0, 0, 0]).add(["", "", "AKQJT987H QS JC", ""])
    assert sheet.scores == (36, 29, 5, 20)
    assert hearts.new_game(presets.HARTENJAGEN, results=sheet.results).values["QS"] == -5
    assert ScoreSheet(presets.HARTENJAGEN, sheet.results).add_points([0, -10, -5, 0]).winners == (2,)


def test_who_took_the_queen_is_asked_for_only_when_a_hand_is_to_be_led():
    sheet = ScoreSheet(presets.GONG_ZHU)
    with pytest.raises(InvalidPosition, match="the next hand depends on who took QS in hand 1"):
        hearts.new_game(presets.GONG_ZHU, results=sheet.add_points([100, 200, -100, 0]).results)
    results = sheet.add_points([100, 200, -100, 0], taken=["", "QS", "", ""]).results
    assert expose(hearts.new_game(presets.GONG_ZHU, results=results)).to_act == (1,)
