"""A state as a value: equality, history, copies, and bad arguments."""

import copy
import hashlib
import itertools
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings

import hearts
from hearts import (
    Choose,
    Deal,
    Decline,
    HeartsError,
    NextHand,
    Pass,
    Phase,
    Play,
    Scatter,
    codec,
    presets,
    rules,
    testing,
)
from hearts.testing._strategies import walk
from tests.helpers import PENALTY_CARDS, deal, finish, game, house, no_pass, pass_lowest, play, position, refusal


def test_undo_walks_back_across_hands_to_the_root():
    path = list(walk(hearts.new_game(seed=1), random.Random(1), 3))
    assert path[-1].hand_number == 3
    for before, after in itertools.pairwise(path):
        assert after.undo() is before
        assert after.history[:-1] == before.history
        assert before.apply(after.history[-1]) == after != before
    with pytest.raises(HeartsError, match="nothing to undo"):
        path[0].undo()


@given(testing.states(family=True, extended=True))
def test_copies_and_pickles_are_equal_and_keep_the_history(state):
    for twin in (copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert twin == state
        assert hash(twin) == hash(state)
        assert (twin.history, twin.events) == (state.history, state.events)
    for value in (state.view(0), state.ruleset, state.events, state.legal_actions(), state.results):
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


def test_each_thing_that_equality_counts():
    first, second = deal(house(), "QS"), deal(house(), "AS")
    same = {"ruleset": house(), "seed": 1, "dealer": 0, "deals": [first], "scores": [0] * 4, "hand_number": 1}
    changes = [
        *[{"ruleset": presets.OMNIBUS}, {"seed": 2}, {"seed": "1"}, {"seed": b"1"}, {"dealer": 1}, {"deals": [second]}],
        *[{"deals": [first, first]}, {"deals": [first, second]}, {"scores": [1, 0, 0, 0]}, {"hand_number": 5}],
    ]
    states = [hearts.new_game(**same | change) for change in [{}, *changes]]
    assert all((one == other) == (one is other) for one in states for other in states)
    assert states[0] == hearts.new_game(**same) != "a state"


def test_a_fixed_deal_that_the_seed_would_give_anyway_is_no_difference():
    path = list(walk(hearts.new_game(seed=1), random.Random(1), 3))
    deals = [Deal(state.hands) for state in path if not state.history or state.history[-1] == NextHand()]
    assert hearts.new_game(seed=1, deals=deals) == path[0]


def test_the_order_of_tricks_the_step_chosen_and_the_score_sheet_all_count():
    start = position(house(), "AC AD 2S", "2C 2D 3S", "3C 3D 4S", "4C 4D 5S")
    assert play(start, "AC 2C 3C 4C AD 2D 3D 4D") != play(start, "AD 2D 3D 4D AC 2C 3C 4C")
    choosing = game(house(rules.PassCycle(["dealers_choice"])))
    assert choosing.apply(Choose(0, "left")) != choosing.apply(Choose(0, "right"))
    one, other = (finish(house(), heart).apply(NextHand()) for heart in ("2H", "3H"))
    assert (one.hands, one.scores) == (other.hands, other.scores)
    assert one != other


def test_a_state_cannot_be_changed():
    state = hearts.new_game(seed=1)
    for name in ("scores", "hands", "anything"):
        with pytest.raises(AttributeError):
            setattr(state, name, ())


def test_a_very_long_history_is_compared_hashed_pickled_and_freed_on_a_small_stack():
    hands = 20_000 if settings.default.max_examples >= 60 else 7_000
    program = f"""
import pickle, threading, hearts
from hearts import presets, rules
def run():
    two_cards = rules.RemoveCards(presets.STANDARD.table.deck - "2H 3H")
    ruleset = presets.for_players(2).without(rules.Stock, rules.Moon).with_rules(two_cards, rules.FixedHands({hands}))
    state = hearts.new_game(ruleset, seed=1)
    while not state.is_over:
        state = state.apply(state.legal_actions()[0])
    twin = pickle.loads(pickle.dumps(state))
    print(len(state.history), len(state.results), twin == state, hash(twin) == hash(state), len(repr(state)) < 99)
    del state, twin
    print("freed")
threading.stack_size(1024 * 1024)
threading.Thread(target=run).start()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout == f"{3 * hands - 1} {hands} True True True\nfreed\n"


def test_the_shuffle_is_pinned():
    state = hearts.new_game(house(rules.Kitty(), rules.PassCycle(["mix"])), seed=7)
    assert (state.dealer, str(state.hands[0]), str(state.kitty)) == (
        2,
        "4C 2D 6D 9D TD KD 3H 7H 9H TH AH 9S",
        "QC AD 2H KH",
    )
    assert str(pass_lowest(state).view(0).received) == "3C 4C 2D"
    assert [str(hearts.new_game(seed=seed).hands[0]) for seed in (-(2**70), "♥", b"7")] == [
        "3C 4C 8C 9C AC 2D 5D JD QD AD 8H 5S AS",
        "TC 2D 4D 5D AD 4H 6H 7H KH 9S JS QS KS",
        "2D 3D 9D JD 4H 8H JH QH KH 3S 4S JS KS",
    ]


def test_the_shuffle_is_the_documented_algorithm():
    key = hashlib.sha256(b"int:ff").digest()
    stream = (byte for block in itertools.count() for byte in hashlib.sha256(key + b"deal:3:%d" % block).digest())
    cards = list(range(52))
    for last in range(51, 0, -1):
        other = next(byte for byte in stream if byte < 256 - 256 % (last + 1)) % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    state = hearts.new_game(presets.for_players(2), seed=255, dealer=1, hand_number=3)
    assert [card.index for card in state.hands[0]] == sorted(cards[:26:2])
    assert [card.index for card in state.stock] == cards[26:]


def test_games_without_a_seed_differ_and_any_seat_may_deal():
    assert len({codec.to_data(hearts.new_game())["seed"][:32] for _ in range(20)}) == 20
    assert {hearts.new_game(seed=seed).dealer for seed in range(30)} == {0, 1, 2, 3}


def test_passes_are_a_lazy_sequence():
    state = game(
        house(rules.PassCycle(["scatter"]), rules.OptionalPassing(), rules.Unpassable("AKQJT9876C")), "AKQJT98765432C"
    )
    actions = state.legal_actions(0)
    listed = list(actions)
    assert len(set(listed)) == len(actions) == 4 * 3 * 2 + 1
    assert (listed[0], listed[-1]) == (Scatter(0, {1: "2C", 2: "3C", 3: "4C"}), Decline(0))
    assert [actions.index(action) for action in listed] == list(range(len(listed)))
    assert (actions[np.int64(-2)], actions[3:9:2], actions) == (listed[-2], tuple(listed[3:9:2]), tuple(listed))
    assert actions not in (tuple(listed[:-1]), tuple(listed[::-1]), state.legal_actions(1), listed)
    assert (actions.count(listed[3]), actions.count("2C"), repr(actions)) == (1, 0, "<25 ways to pass>")
    assert actions.index(listed[3], 3, 4) == 3
    for index in (25, -26):
        with pytest.raises(IndexError):
            actions[index]
    for arguments in ((Decline(1),), (listed[3], 4), (listed[3], 0, 3)):
        with pytest.raises(ValueError, match="not among"):
            actions.index(*arguments)
    everyone = state.legal_actions()
    assert everyone.index(state.legal_actions(1)[5]) == 30
    assert everyone[30] == state.legal_actions(1)[5]


def test_ten_million_passes_are_never_built():
    state = hearts.new_game(
        presets.for_players(2).without(rules.Stock).with_rules(rules.PassCycle(["left"], 13)), seed=1
    )
    actions = state.legal_actions(1)
    assert len(actions) == 10_400_600
    assert actions[-1] == Pass(1, list(state.hands[1])[13:])
    assert actions.index(actions[9_999_999]) == 9_999_999


def test_a_spectator_has_no_actions_and_every_seat_may_ask_for_the_next_hand():
    state = finish(house(), "QS")
    assert state.legal_actions(None) == hearts.new_game().legal_actions(None) == ()
    assert not hearts.new_game().legal_cards(None)
    assert [state.legal_actions(seat) for seat in range(4)] == [state.legal_actions()] * 4 == [(NextHand(),)] * 4
    assert (state.phase, state.to_act) == (Phase.HAND_OVER, ())


def test_numpy_integers_are_seats():
    state = game(no_pass(), "2C", dealer=np.int8(0), seed=np.uint64(0), scores=np.zeros(4, int))
    assert state == game(no_pass(), "2C")
    assert state.legal_actions(np.int64(0)) == (Play(np.int32(0), "2C"),)
    assert codec.dumps(state.view(np.int64(0))) == codec.dumps(state.view(0))


@pytest.mark.parametrize("seat", [True, False, "0", 0.0, np.True_, np.zeros(2, int), [0]])
def test_a_seat_of_the_wrong_type_is_named(seat):
    state = game(no_pass(), "2C")
    calls = [state.legal_actions, state.legal_cards, state.view, state.events_for, Decline, lambda s: Play(s, "2C")]
    for call in calls:
        with pytest.raises(TypeError, match=f"^seat must be an integer, not (numpy.)?{type(seat).__name__}$"):
            call(seat)


@pytest.mark.parametrize("seat", [-1, 4, 2**53 - 1])
def test_a_seat_that_is_not_at_the_table(seat):
    state = game(no_pass(), "2C")
    for call in (state.legal_actions, state.legal_cards, state.view, state.events_for):
        with pytest.raises(HeartsError, match=f"^seat must be 0 to 3, not {seat}$"):
            call(seat)
    assert refusal(state, Play(seat, "2C")).code == "no_such_seat"
    assert refusal(hearts.new_game(), Play(seat, "2C")).code == "no_such_seat"


def test_a_huge_integer_is_refused_in_either_build():
    with pytest.raises(HeartsError, match="seat is too large"):
        game(no_pass(), "2C").legal_actions(10**5000)


@pytest.mark.parametrize("action", [None, "2C", (0, "2C"), Play, hearts.Card.parse("2C")])
def test_only_an_action_can_be_applied(action):
    state = game(no_pass(), "2C")
    for call in (state.apply, state.why_not, state.view(0).why_not):
        with pytest.raises(TypeError, match=r"^action must be a Play, Pass"):
            call(action)


@pytest.mark.parametrize(
    "arguments",
    [
        *[{"ruleset": "standard"}, {"seed": 1.5}, {"seed": True}, {"seed": np.zeros(2)}, {"dealer": "0"}],
        *[{"hand_number": 1.0}, {"scores": "0000"}, {"scores": [0, 0, 0, None]}, {"deals": [["2C"]]}, {"deals": 5}],
    ],
)
def test_new_game_names_an_argument_of_the_wrong_type(arguments):
    with pytest.raises(TypeError, match=next(iter(arguments))):
        hearts.new_game(**arguments)


def test_errors_pickle():
    violation = finish(house(), PENALTY_CARDS).why_not(NextHand())
    errors = [hearts.IllegalAction(violation), hearts.InvalidRules(["a", "b"]), hearts.InvalidPosition("ab")]
    loaded = pickle.loads(pickle.dumps([*errors, hearts.ParseError("c")]))
    assert (loaded[0].violation, loaded[1].problems, loaded[2].problems) == (violation, ("a", "b"), ("ab",))
    assert [str(error) for error in loaded] == [violation.message, "2 problems:\n- a\n- b", "ab", "c"]
    assert all(isinstance(error, HeartsError) and isinstance(error, ValueError) for error in loaded)


def test_a_subclass_of_play_finishes_a_hand_like_any_play():
    last = play(position(house(), "AS", "QS", "2D", "3D"), "AS QS 2D")
    assert last.apply(type("Mine", (Play,), {})(3, "3D")) == play(last, "3D")


def test_any_text_is_a_seed():
    assert hearts.new_game(seed="\ud800") != hearts.new_game(seed="\ud801")
    with pytest.raises(TypeError, match=r"^seed must be an int, str or bytes, not float$"):
        hearts.new_game(seed=0.5)


def test_a_wrong_index_or_action_is_named():
    state = game(house())
    with pytest.raises(TypeError, match=r"^index must be an integer, not str$"):
        state.legal_actions()["0"]
    with pytest.raises(TypeError, match=r"NextHand, not str$"):
        state.apply("QS")
