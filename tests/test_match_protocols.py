"""Outside rules that steer the match, split a pass or move the kitty, and what the engine does with their answers."""

import sys
import weakref

import attrs
import pytest

import hearts
from hearts import Bury, CardSet, Claim, InvalidRules, NextHand, Phase, Scatter, presets, rules
from hearts._base.links import Link
from hearts.protocols import (
    DealingRule,
    HandRule,
    NextDealerRule,
    PassPlan,
    PassSchedule,
    ShortcutRule,
    Standing,
    WinRule,
)
from tests.helpers import finish, house, no_pass, play, position
from tests.test_own_rules import rule


def test_pooled_totals_count_once_when_the_sides_are_uneven():
    uneven = rule(DealingRule, arrange=lambda self, table: attrs.evolve(table, partners=((0, 1), (2,)), pooled=True))
    ruleset = presets.for_players(3).with_rules(uneven, rules.PlayTo(50))
    end = play(hearts.new_position(ruleset, ["3C", "4C", "5C"], leader=0, scores=[30, 30, 50]), "3C 4C 5C")
    assert end.winners == (0, 1)


def test_overlapping_sets_that_bar_a_claim_each_bar_it():
    barring = rule(ShortcutRule, may_claim=lambda self, table: True, no_claim_with=lambda self, table: ["AC KC", "KC"])
    state = position(house(barring), "AC KC", "2C 3C", "4C 5C", "6C 7C")
    assert state.why_not(Claim(0)).code == "claim_not_proved"


def test_a_pass_of_an_unknown_kind_is_refused_at_once():
    with pytest.raises(InvalidRules, match="'hold', 'pass', 'scatter' or 'mix', not 'Pass'"):
        PassPlan("widow", "Pass", 4, [presets.STANDARD.table.route(1)])


def test_a_route_given_twice_carries_twice_the_cards():
    routes = [presets.STANDARD.table.route(seats) for seats in (1, -1, 1)]
    split = rule(PassSchedule, plans=lambda self, hand: [PassPlan("split", "scatter", 1, routes)])
    state = hearts.new_game(house(split), seed=1)
    view, (a, b, c) = state.view(0), list(state.hands[0])[:3]
    assert view.pass_action([a, b, c]) == Scatter(0, {1: [a, c], 3: [b]})
    assert view.why_not(Scatter(0, {1: [a], 3: [b, c]})).params == {"count": 1, "counts": "2 1", "recipients": "1 3"}
    actions = view.legal_actions()
    assert len(set(actions)) == 78 * 11
    assert [actions.index(action) for action in actions[::37]] == list(range(0, len(actions), 37))


def test_an_outside_rule_can_have_the_kitty_exchanged():
    def arrange(self, table):
        return attrs.evolve(table, kitty_size=4, kitty_claimed_by=CardSet("AC"), kitty_exchanged=1)

    ruleset = house(rule(DealingRule, arrange=arrange))
    start = position(ruleset, "AC 2D", "3C 3D", "4C 4D", "5C 5D", kitty="QS 2S 3S 4S")
    burying = play(start, "AC 3C 4C 5C")
    after = burying.apply(Bury(0, "2D 2S 3S 4S"))
    assert (burying.phase, burying.view(1).hand_sizes) == (Phase.BURYING, (5, 1, 1, 1))
    assert (str(after.hands[0]), after.to_act) == ("QS", (0,))
    assert burying.view(0).decision != after.view(0).decision


@pytest.mark.parametrize(("answer", "dealer"), [(3, 3), (0, 0), (None, 1)])
def test_a_rule_names_the_next_dealer_or_leaves_it(answer, dealer):
    ruleset = no_pass(rule(NextDealerRule, next_dealer=lambda self, standing: answer))
    end = play(position(ruleset, "2C", "3C", "4C", "5C", dealer=0), "2C 3C 4C 5C")
    assert end.apply(NextHand()).dealer == dealer


def test_a_dealer_or_a_winner_that_is_no_seat_is_blamed():
    with pytest.raises(InvalidRules, match=r"^Odd names seat 4"):
        finish(no_pass(rule(NextDealerRule, next_dealer=lambda self, standing: 4))).apply(NextHand())
    with pytest.raises(InvalidRules, match=r"^Odd names seat -1"):
        finish(no_pass(rule(WinRule, outright_winners=lambda self, standing: [-1])))


def test_an_outright_win_comes_before_the_ending_and_reads_the_result():
    most = rule(WinRule, outright_winners=lambda self, standing: [standing.result.points.index(13)])
    end = play(position(house(most, rules.FixedHands(1)), "2S", "AS", "QS", "3S"), "2S AS QS 3S")
    assert end.winners == (1,)


def test_a_hand_rule_changes_values_from_the_deal_and_suspends_scoring():
    doubled = rule(
        HandRule,
        values_this_hand=lambda self, hand, values: {card: 2 * value for card, value in values.items()},
        suspends=lambda self, hand: [each for each in hand.table.rules if isinstance(each, rules.Moon)],
    )
    assert hearts.new_game(house(doubled)).view(0).values["QS"] == 26
    start = position(house(doubled), "AS", "QS", "2S", "3S", taken=["AKQJT98765432H", "", "", ""])
    end = play(start, "AS QS 2S 3S")
    assert end.scores == (52, 0, 0, 0)
    assert not any(isinstance(event, hearts.events.MoonShot) for event in end.events)


def test_a_suspended_rule_stays_out_once_the_declaring_is_done():
    ruleset = presets.HARTENJAGEN.without(rules.PassCycle).with_rules(rules.QueenTakerLeads("7C"), rules.AllHearts())
    deal = hearts.Deal([suit.cards & ruleset.table.deck for suit in hearts.Suit])
    state = hearts.new_game(ruleset, deals=[deal], scores=[60, 60, 60, 60])
    while state.to_act:
        state = state.apply(state.legal_actions()[0])
    assert state.scores == (45, 60, 60, 60)


@pytest.mark.parametrize(("remembers", "seen"), [("nothing", (False, 0)), (None, (True, 0)), ("match", (True, 2))])
def test_a_rule_is_given_as_much_of_the_sheet_as_it_declares(remembers, seen):
    asked = []
    module = rule(HandRule, suspends=lambda self, hand: asked.append(hand) or ())
    type(module).remembers = remembers
    state = hearts.new_game(no_pass(module), seed=1)
    while state.hand_number < 3:
        state = state.apply(state.legal_actions()[0])
    assert (asked[-1].previous is not None, len(asked[-1].results)) == seen


def test_an_ending_can_be_tested_on_a_standing_made_by_hand():
    standing = Standing(3, (100, 5, 20, 30), (1,), False, presets.STANDARD.table)
    assert rules.PlayTo(100).winners(standing) == (1,)


def test_a_chain_of_links_is_freed_without_recursion():
    class Node:
        def __del__(self):
            frame, depth = sys._getframe(), 0
            while frame := frame.f_back:
                depth += 1
            depths.add(depth)

    depths, last = set(), Node()
    first = weakref.ref(last)
    for _ in range(200):
        earlier, last = Link(last), Node()
        last.earlier = earlier
    del earlier, last
    assert first() is None
    assert max(depths) - min(depths) == 1
