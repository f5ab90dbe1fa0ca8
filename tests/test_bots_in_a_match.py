"""The bots play to win the match, and give no opponent a moon that they could stop."""

import random

import attrs
import pytest

import hearts
from examples.own_rules import TenOfClubsDoubles
from hearts import Choose, Play, ScoreItem, analysis, bots, presets, rules, search
from tests.helpers import HEARTS, house
from tests.test_bots import card_of, good_bots, view_in

STANDARD = presets.STANDARD


@good_bots
@pytest.mark.parametrize(("scores", "option"), [((90, 80, 10, 10), "subtract"), ((10, 80, 30, 30), "add")])
def test_scores_a_moon_so_as_to_win_the_match_or_not_lose_it(bot, scores, option):
    taken = ["QS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH", "", "", ""]
    state = hearts.new_position(presets.STANDARD, ["AH", "2C", "3C", "4C"], leader=0, taken=taken, scores=scores)
    while state.phase is hearts.Phase.PLAYING:
        state = state.apply(state.legal_actions()[0])
    assert bot(state.view(0), random.Random(1)) == Choose(0, option)


def test_the_search_keeps_the_queen_from_a_seat_that_would_end_the_match_against_it():
    hands, trick = ["2S 3S", "AC KC", "5S 6S", "QS 4S 2C"], "9D 5D 7D"
    cards = [
        card_of(bots.expert, view_in(hands, trick=trick, taken=["2H", "3H", "", ""], scores=scores))
        for scores in [(0, 0, 0, 0), (90, 40, 70, 45)]
    ]
    assert cards[0] == "QS" != cards[1]


@pytest.mark.parametrize("seed", range(3))
def test_the_expert_does_not_end_a_match_that_it_is_far_behind_in(seed):
    hands, taken = ["2D 3S", "AD 8S", "5D 7S", "QS 3D 2S"], ["2H", "3H", "", ""]
    state = hearts.new_position(
        presets.STANDARD, hands, leader=0, trick="AC 5C 4C", taken=taken, scores=[95, 40, 70, 75]
    )
    assert bots.expert(state.view(3), random.Random(seed)).card != hearts.Card.parse("QS")


@good_bots
def test_does_not_give_up_a_chance_of_winning_for_a_certain_loss(bot):
    hands, taken = ["8S 9S", "3H 4H", "6H 7H", "5H AD QS"], ["", "2H", "AKQJT98H", ""]
    assert card_of(bot, view_in(hands, trick="AC 2D 3D", taken=taken, scores=[99, 20, 70, 40])) == "AD"


@good_bots
def test_ends_a_match_that_it_is_winning(bot):
    hands, taken = ["8S 9S", "3H 4H", "6H 7H", "5H AD QS"], ["", "2H", "AKQJT98H", ""]
    assert card_of(bot, view_in(hands, trick="AC 2D 3D", taken=taken, scores=[99, 60, 70, 20])) in ("QS", "5H")


@pytest.mark.parametrize("reacher_loses", [False, True])
def test_the_search_sees_who_wins_when_a_seat_reaches_the_target(reacher_loses):
    """The queen takes seat 0 to the target. Its side still has the lower total."""
    ruleset = house(rules.Partnerships(pooled=False), rules.PlayTo(101, reacher_loses=reacher_loses))
    view = view_in(["2D", "3D", "4D", "QS 2S"], ruleset, trick="AC 5C 9C", scores=(90, 80, 0, 80))
    assert (card_of(bots.Search(playouts=20), view) == "QS") is reacher_loses
    assert (card_of(bots.regular, view) == "QS") is reacher_loses


MOON_HANDS = ["2C 3C", "4D 5D", "6D 7D", "QS 2D 3D"]


@good_bots
def test_does_not_complete_an_opponents_moon(bot):
    assert card_of(bot, view_in(MOON_HANDS, trick="AC 5C 9C", taken=[HEARTS, "", "", ""])) in ("2D", "3D")


@good_bots
def test_completes_a_partners_moon(bot):
    hands = ["2C 3C", "4D 5D", "6D 7D", "QS 2S 3S"]
    assert card_of(bot, view_in(hands, presets.PARTNERSHIP, trick="5C AC 9C", taken=["", HEARTS, "", ""])) == "QS"


def test_the_search_is_keener_to_give_the_queen_to_the_seat_that_is_winning():
    def gain(scores):
        hands = ["2C 3C 4C 6C 8C", "2D 3D 4D 5D 6D", "2H 3H 4H 5H 6H", "QS 2S 5S 6S 7S 8D"]
        view = view_in(hands, trick="5C AC 7C", scores=scores)
        found = search.estimates(view, random.Random(1), actions=[Play(3, "QS"), Play(3, "8D")], playouts=60)
        return found[Play(3, "8D")].cost - found[Play(3, "QS")].cost

    assert gain([60, 5, 40, 40]) > gain([5, 60, 40, 40]) + 3


def test_a_moon_that_wins_the_match_costs_more_than_its_points():
    def cost(ruleset):
        view = view_in(MOON_HANDS, ruleset, trick="AC 5C 9C", taken=[HEARTS, "", "", ""])
        return search.estimates(view, random.Random(1), playouts=8)[Play(3, "QS")].cost

    assert cost(house(rules.Moon("add"))) == pytest.approx(26 / 3)
    assert cost(house(rules.Moon("add"), rules.MoonWins())) > 26


@attrs.frozen
class OneAgainstTwo(hearts.protocols.DealingRule):
    def arrange(self, table):
        return attrs.evolve(table, partners=((0, 1), (2,)), pooled=True)


def test_pooled_partners_total_counts_once_towards_the_match():
    """Two partners and a lone seat, level at 80, each have an even chance. So the queen is worth as much to either."""
    ruleset = presets.for_players(3).with_rules(OneAgainstTwo())

    def cost_of_giving_the_queen(hands, leader):
        view = view_in(hands, ruleset, leader=leader, trick="AC 5C", scores=[80] * 3)
        return search.estimates(view, random.Random(1), playouts=8)[Play(view.seat, "QS")].cost

    by_a_partner = cost_of_giving_the_queen(["3D", "QS 2S", "4D"], 2)
    assert by_a_partner == pytest.approx(cost_of_giving_the_queen(["3D", "4D", "QS 2S"], 0))
    assert by_a_partner == pytest.approx(-10, abs=1)  # It gains a fifth of a match that is worth 52 points.


@pytest.mark.parametrize("hand_number", [3, 4])
def test_regular_still_sheds_the_queen_when_it_is_behind_in_the_last_hand(hand_number):
    hands = ["3C 4C 6C 8C 9C", "2D 3D 4D 5D 6D", "2H 3H 4H AS KS", "QS 2S 9H AH 7D 8D"]
    ruleset = presets.STANDARD.with_rules(rules.FixedHands(4))
    state = hearts.new_position(
        ruleset, hands, leader=0, trick="5C AC 7C", scores=[60, 5, 70, 40], hand_number=hand_number
    )
    assert bots.regular(state.view(3), random.Random(1)) == hearts.Play(3, "QS")


def costs_in(view):
    return {str(action.card): cost for action, cost in search.evaluate(view, random.Random(1), playouts=40).items()}


DOUBLED = {"trick": "AC 2D 3D", "taken": ["TC AKQJT98H", "2H", "5H", ""], "scores": [62, 20, 60, 40]}
DOUBLED_HANDS = ["8S 9S", "3H 4H", "6H 7H", "5D AD QS"]


@good_bots
@pytest.mark.parametrize("doubler", [rules.Doubler(), TenOfClubsDoubles()], ids=["built in", "outside"])
def test_sees_that_a_doubler_would_end_the_match(bot, doubler):
    assert card_of(bot, view_in(DOUBLED_HANDS, STANDARD.with_rules(doubler), **DOUBLED)) != "QS"
    assert card_of(bot, view_in(DOUBLED_HANDS, **DOUBLED)) == "QS"


def test_a_review_faults_a_certain_loss():
    state = hearts.new_position(STANDARD.with_rules(rules.Doubler()), DOUBLED_HANDS, leader=0, **DOUBLED)
    (verdict,) = analysis.review(state.apply(Play(3, "QS")), 3, random.Random(1), playouts=100)
    assert verdict.grade in ("mistake", "blunder")


@good_bots
@pytest.mark.parametrize(
    ("ruleset", "scores"),
    [
        (STANDARD.with_rules(rules.MoonWins()), [0, 0, 0, 0]),
        (STANDARD, [40, 80, 50, 30]),
        (STANDARD.with_rules(rules.Moon("add", value=60)), [30, 45, 20, 10]),
    ],
    ids=["a moon wins", "near the target", "a large moon"],
)
def test_takes_the_queen_to_stop_a_moon_that_would_end_the_match(bot, ruleset, scores):
    hands = ["2C 3C", "4D 5D", "6D 7D", "AC 4C 3D"]
    assert card_of(bot, view_in(hands, ruleset, trick="KC QS 9C", taken=[HEARTS, "", "", ""], scores=scores)) == "AC"


@pytest.mark.parametrize("moon", [rules.Moon(), rules.AllHearts()], ids=["moon", "all hearts"])
def test_regular_overtakes_when_the_last_card_of_a_moon_is_in_the_trick(moon):
    hands, taken = ["2C 3C", "4D 5D", "6D 7D", "AC 4C 3D"], ["QS AKQJT9876543H", "", "", ""]
    assert card_of(bots.regular, view_in(hands, STANDARD.with_rules(moon), trick="KC 2H 9C", taken=taken)) == "AC"


@good_bots
def test_wins_a_trick_whose_point_would_end_the_match_against_it(bot):
    hands, taken = ["2C 3C", "4C 5C", "6C 7C", "AD 2D 8C"], ["", "AKQJT9876543H", "QS", ""]
    assert card_of(bot, view_in(hands, trick="KD 2H 9D", taken=taken, scores=[99, 20, 50, 45])) == "AD"


@good_bots
def test_keeps_the_queen_for_the_leader_when_that_is_its_only_chance(bot):
    hands, taken = ["2S 3S", "AD KD", "4S 5S", "QS 6S 2D"], ["", "", "AKQJT9876543H", "2H"]
    ruleset = STANDARD.with_rules(rules.FixedHands(1))
    assert card_of(bot, view_in(hands, ruleset, trick="AC 5C 9C", taken=taken, scores=[50, 10, 50, 15])) != "QS"


@attrs.frozen
class QueenCostsMore(hearts.protocols.ScoringRule):
    """It takes for granted that somebody has the queen, as somebody does once a hand is over."""

    def score(self, tally):
        (taker,) = [scorer for scorer in tally.scorers if "QS" in scorer.taken]
        return [ScoreItem(taker.seats, "more", 5, "More")]


def test_regular_plays_under_a_rule_that_can_score_only_a_finished_hand():
    state, rng = hearts.new_game(STANDARD.with_rules(QueenCostsMore()), seed=1), random.Random(1)
    while state.to_act:
        state = state.apply(bots.regular(state.view(state.to_act[0]), rng))
    assert sum(state.scores) == 31


def test_the_search_expects_a_shooter_to_choose_what_suits_it():
    """Adding would end the match with seat 3 lowest, so a shooter that may choose subtracts."""

    def cost_of_the_moon(scoring, *more):
        ruleset = STANDARD.with_rules(rules.Moon(scoring), *more)
        view = view_in(MOON_HANDS, ruleset, trick="AC 5C 9C", taken=[HEARTS, "", "", ""], scores=[60, 80, 50, 20])
        return costs_in(view)["QS"]

    for more in [(), (rules.DoubleNines(),)]:  # In the kernel, and in the engine.
        assert cost_of_the_moon("choice", *more) == cost_of_the_moon("subtract", *more) > cost_of_the_moon("add", *more)


def test_a_decided_match_is_played_out_for_points():
    ruleset = STANDARD.with_rules(rules.FixedHands(1))
    for scores in ([0, 90, 90, 200], [200, 200, 200, 0]):
        costs = costs_in(view_in(["2D", "3D", "4D", "KS 3S"], ruleset, trick="5S QS 7S", scores=scores))
        assert costs == pytest.approx({"3S": -13 / 3, "KS": 13}, rel=0.1)


@good_bots
@pytest.mark.parametrize("scores", [(74, 70, 71, 92), (70, 70, 71, 92)])
def test_does_not_take_the_queen_to_put_off_an_end_that_it_may_well_win(bot, scores):
    hands = ["2H 3H 4H 5H", "6H 7H 8H 9H", "KD 9D 2C 3C 4C", "TH JH QH KH"]
    assert card_of(bot, view_in(hands, leader=3, trick="QD JD QS", scores=scores)) == "9D"


@good_bots
@pytest.mark.parametrize("scores", [(0, 0, 0, 0), (80, 80, 60, 70)])
def test_stops_a_moon_that_would_be_certain_on_the_next_trick(bot, scores):
    taken = ["", "", "", "QS AKQJ98765432H"]
    view = view_in(["4C", "2D", "8S JS", "TH"], leader=3, trick="TS 6S 3S", taken=taken, scores=scores)
    assert card_of(bot, view) == "JS"


@good_bots
@pytest.mark.parametrize("scores", [(0, 0, 0, 0), (80, 80, 70, 60)])
def test_keeps_the_one_card_that_can_stop_a_moon(bot, scores):
    taken = ["", "", "AKQJT985432H", ""]
    view = view_in(["4S", "6C", "6H", "8D 7H"], trick="KS QS AS", taken=taken, scores=scores)
    assert card_of(bot, view) == "8D"


@good_bots
def test_keeps_a_way_to_win_that_the_playouts_miss(bot):
    """Only the queen on seat 1 wins it the match, and the playouts would throw her at the next chance."""
    hands, taken = ["9H QH QS", "JC 7H", "8C 9C"], ["TH JH KH", "2H 3H 4H 5H 6H 8H", "AH"]
    ruleset = STANDARD.with_rules(rules.Players(3), rules.RemoveCards("2D"), rules.PassCycle(["left"]))
    assert card_of(bot, view_in(hands, ruleset, leader=1, trick="5C 7C", taken=taken, scores=(90, 74, 98))) != "QS"


@good_bots
@pytest.mark.parametrize("more", [(), (rules.DoubleNines(),)], ids=["kernel", "engine"])
def test_plays_for_an_opponents_mistake_when_nothing_else_can_win(bot, more):
    """It shoots the moon if the last heart is thrown on its queen. Leading its own heart loses whatever happens."""
    hands, taken = ["7D TH", "3C AD", "JC TS", "8H QS"], ["", "", "", "2C AKQJ9765432H"]
    view = view_in(hands, STANDARD.with_rules(*more), leader=3, taken=taken, scores=[80, 80, 80, 90])
    assert card_of(bot, view) == "QS"


@attrs.frozen
class HighestWins(hearts.protocols.EndingRule):
    def winners(self, standing):
        return [seat for seat, total in enumerate(standing.scores) if total == max(standing.scores) >= 100]


@pytest.mark.parametrize("scores", [(0, 0, 0, 0), (50, 50, 50, 55), (90, 90, 90, 91)])
def test_the_search_takes_points_where_the_highest_total_wins(scores):
    view = view_in(["2D", "3D", "4D", "KS 3S"], STANDARD.with_rules(HighestWins()), trick="5S QS 7S", scores=scores)
    assert list(costs_in(view)) == ["KS", "3S"]
