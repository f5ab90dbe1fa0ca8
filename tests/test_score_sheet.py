"""Keeping score with no plays, and carrying a match on from a score sheet."""

import pickle
import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from examples import own_rules
from hearts import InvalidPosition, NextHand, Phase, ScoreItem, ScoreSheet, State, codec, presets, rules, testing
from hearts.protocols import ScoringRule
from hearts.testing._strategies import SEEDS, walk
from tests.helpers import HEARTS, PENALTY_CARDS, house, share_of_examples, with_and_without_the_family

SPLIT = ["QS", HEARTS, "", ""]
MOON = ["", PENALTY_CARDS, "", ""]


@with_and_without_the_family
@share_of_examples(0.4)
@given(data=st.data(), seed=SEEDS)
def test_a_sheet_scores_as_the_engine_does(family, data, seed):
    ruleset = data.draw(testing.rulesets(family=family))
    start = hearts.new_game(ruleset, seed=seed, deals=[data.draw(testing.deals(ruleset))])
    sheet = ScoreSheet(ruleset, dealer=start.dealer)
    for state in walk(start, random.Random(seed), 2):
        if state.phase in (Phase.HAND_OVER, Phase.GAME_OVER):
            sheet = sheet.add(
                state.taken,
                tricks_won=state.tricks_won,
                chosen=state.view(None).chosen,
                exposed=state.exposed,
                answers=[answer.option for answer in state.answers],
            )
            assert (sheet.results, sheet.scores, sheet.winners) == (state.results, state.scores, state.winners)
            assert sheet == ScoreSheet(ruleset, state.results)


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
