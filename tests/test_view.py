"""What a view offers a UI."""

import attrs
import pytest

import hearts
from hearts import CardSet, Choose, HeartsError, NextHand, Pass, PassRequest, Play, Scatter, Trick, presets, rules
from tests import outside_rules
from tests.helpers import SUITS, finish, game, house, no_pass, pass_lowest, play, position

HANDS = ("9H 4D", "KC 5D", "2H 3S", "AD QS")
NONE = CardSet()


def codes(view):
    return {str(card): reason.code for card, reason in view.reasons().items()}


def test_the_table_after_a_reconnect():
    state = play(position(house(), *HANDS), "4D 5D 2H AD QS")
    view = state.view(0)
    assert (view.hand, view.hand_sizes, view.to_act) == (CardSet("9H"), (1, 1, 1, 0), (0,))
    assert view.trick == Trick(3, tuple(CardSet("QS")), (3,), 3, None)
    assert [str(card) for card in view.last_trick] == ["4D", "5D", "2H", "AD"]
    assert (view.last_trick.seats, view.last_trick.winner) == ((0, 1, 2, 3), 3)
    assert (view.points_taken, view.tricks_won, view.hearts_broken) == ((0, 0, 0, 1), (0, 0, 0, 1), True)
    assert state.undo().undo().view(0).last_trick is None


def test_what_to_pass_and_what_was_received():
    state = game(house(), *SUITS)
    assert state.view(3).passing == PassRequest("left", "pass", 3, (0,), False)
    assert state.view(None).passing.recipients == ()
    view = pass_lowest(state).view(3)
    assert (view.passed, view.passed_to) == (CardSet("234S"), (CardSet("234S"), NONE, NONE, NONE))
    assert (view.received, view.received_from) == (CardSet("234H"), (NONE, NONE, CardSet("234H"), NONE))
    assert game(no_pass(rules.OptionalPassing())).view(0).passing == PassRequest("hold", "hold", 0, (), False)


def test_a_pass_is_built_from_the_cards_picked():
    assert game(house(), *SUITS).view(0).pass_action("4C 2C 3C") == Pass(0, "234C")
    view = game(house(rules.PassCycle(["scatter"], 6)), *SUITS).view(2)
    assert view.pass_action("AH 2H KH 3H QH 4H") == Scatter(2, {3: "A2H", 0: "K3H", 1: "Q4H"})
    assert [view.why_not(view.pass_action(cards)).code for cards in ("2H", "2345678H")] == ["wrong_pass_count"] * 2
    with pytest.raises(HeartsError, match="spectator"):
        game(house()).view(None).pass_action("234C")


def test_each_greyed_out_card_has_its_reason():
    state = position(house(), *HANDS)
    assert codes(state.view(0)) == {"9H": "hearts_not_broken"}
    assert codes(state.view(1)) == {"KC": "not_your_turn", "5D": "not_your_turn"}
    assert "9H" in state.view(0).reasons()
    passing = game(house(rules.Unpassable("QS")), *SUITS)
    assert codes(passing.view(3)) == {"QS": "unpassable"}
    assert set(codes(pass_lowest(passing, 3).view(3)).values()) == {"already_passed"}
    assert set(codes(game(house(rules.PassCycle(["dealers_choice"]))).view(0)).values()) == {"wrong_phase"}


def test_cards_can_be_dimmed_before_the_turn_comes():
    state = position(house(rules.ForceQueen()), "9H 4D", "KC 5D", "2H QS", "AD 3S")
    assert [str(state.view(seat).could_follow()) for seat in (0, 1, None)] == ["4D", "KC 5D", ""]
    assert [str(play(state, "4D").view(seat).could_follow()) for seat in range(4)] == ["", "5D", "QS", "AD"]
    assert not game(house()).view(0).could_follow()
    asked = play(position(house(outside_rules.MustBeat()), "9D 2C", "3C 4C", "5C 6C", "2D AD"), "9D")
    assert asked.view(3).could_follow() == CardSet("AD")


def test_a_view_refuses_to_act_for_another_seat():
    state = position(house(), *HANDS)
    for action in (Play(0, "4D"), Play(0, "AS"), Choose(9, "add")):
        assert state.view(1).why_not(action).code == state.view(None).why_not(action).code == "not_your_seat"
    assert finish(house()).view(1).why_not(NextHand()) is None
    assert finish(house()).view(None).why_not(NextHand()).code == "not_your_seat"


def test_a_seat_sees_its_own_draws():
    state = play(position(presets.for_players(2), "2C 3C", "AC 3D", stock="4S 4C 5S 6S"), "2C AC")
    assert [(list(map(str, view.drawn)), view.stock_size) for view in map(state.view, (0, 1, None))] == [
        (["4C"], 2),
        (["4S"], 2),
        ([], 2),
    ]


def test_a_card_waits_for_the_dealers_choice():
    choosing = game(house(rules.PassCycle(["dealers_choice"])), *SUITS)
    assert choosing.view(0).reasons()["2C"].message == "You cannot play a card now. A choice has to be made first."


def test_own_seat_is_an_int_or_an_error():
    state = hearts.new_game(seed=1)
    assert state.view(2).own_seat == 2
    with pytest.raises(hearts.HeartsError, match="A spectator has no seat"):
        _ = state.view(None).own_seat


def test_values_and_reasons_take_card_text():
    view = hearts.new_position(hearts.presets.STANDARD, ["9H", "KC 4D", "2D 3D", "AS QS"], leader=0, trick="5C").view(1)
    assert view.ruleset.table.values.get("QS") == view.values["QS"] == 13
    assert view.reasons()["4D"].code == "must_follow_suit"


def test_legal_actions_hash_like_a_tuple_in_every_phase():
    state = hearts.new_game(hearts.presets.TURBO, seed=1)
    while not state.tricks:
        actions = state.legal_actions(state.to_act[0])
        assert hash(actions) == hash(tuple(actions))
        state = state.apply(actions[0])
    scatter = hearts.presets.STANDARD.with_rules(hearts.rules.PassCycle(["scatter"], 12))
    assert len({hearts.new_game(scatter, seed=1).legal_actions() for _ in range(2)}) == 1


def test_a_view_that_a_program_has_edited_still_draws_and_rules():
    state = hearts.new_game(seed=1)
    while not state.tricks:
        state = state.apply(state.legal_actions()[0])
    view = state.view(state.to_act[0])
    for changes in ({"trick": view.last_trick}, {"hand_number": 2}, {"passing": None}):
        edited = attrs.evolve(view, **changes)
        assert edited.legal_cards() == view.legal_cards()
        assert hearts.svg.table(edited).startswith("<svg")
    for changes in ({"to_act": ()}, {"phase": hearts.Phase.PASSING, "to_act": ()}):
        assert not attrs.evolve(view, **changes).legal_cards()
