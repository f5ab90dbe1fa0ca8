"""Starting in the middle of a hand."""

import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import (
    Bury,
    CardSet,
    HeartsError,
    InvalidPosition,
    Phase,
    Play,
    Position,
    ScoreSheet,
    State,
    View,
    codec,
    notation,
    presets,
    rules,
    testing,
)
from hearts.testing._strategies import walk
from tests.helpers import CLUBS, HEARTS, SUITS, game, house, legal, play, position, share_of_examples

ENDING = ("9H 4D", "KC 5D", "2D 3D", "AS QS")
KITTY = house(rules.Kitty())


def problems(ruleset, *hands, **table):
    with pytest.raises(InvalidPosition) as raised:
        position(ruleset, *hands, **table)
    return list(raised.value.problems)


@given(testing.states(hands=1, extended=True), st.integers(0, 2**32))
def test_a_position_copied_from_a_game_plays_on_like_it(state, seed):
    while state.phase is not Phase.PLAYING and state.history:
        state = state.undo()
    state = next(each for each in walk(state, random.Random(seed), 1) if each.phase is Phase.PLAYING)
    names = ("trick", "taken", "tricks_won", "hearts_broken", "kitty", "stock", "scores", "dealer", "hand_number")
    facts = {name: getattr(state, name) for name in names}
    twin = hearts.new_position(state.ruleset, state.hands, leader=state.trick.leader, results=(), **facts)
    assert (twin.history, twin.events, twin.tricks, twin.results) == ((), (), (), ())
    for later in walk(state, random.Random(seed), 1):
        twin = twin if later is state else twin.apply(later.history[-1])
        assert [getattr(twin, name) for name in names] == [getattr(later, name) for name in names]
        assert twin.legal_actions() == later.legal_actions()
    assert twin.results[-1] == later.results[-1]
    assert codec.loads(codec.dumps(twin), State) == twin


def test_undo_stops_at_the_position():
    start = position(house(), "9H", *ENDING[1:], trick="4C")
    assert play(start, "KC").undo() is start
    with pytest.raises(HeartsError):
        start.undo()


def test_every_view_knows_how_the_position_began():
    ruleset = presets.for_players(3)
    state = position(ruleset, "9H", "4D", "KC", leader=1, taken=["QS", "2C 3C 4C 5C", ""])
    unnamed = ruleset.table.deck - "9H 4D KC QS 2C 3C 4C 5C"
    piles = (CardSet("QS"), CardSet("2345C"), CardSet())
    assert state.view(None).position == Position(1, 1, 0, piles, (1, 2, 0), False, unnamed)
    assert state.view(2).out_of_play == unnamed | "2D"
    assert (state.dealer, state.hand_number, state.scores, state.view(0).passing) == (0, 1, (0, 0, 0), None)


def test_hearts_broken_follows_from_taken_and_trick_unless_it_is_given():
    assert legal(position(house(), *ENDING)) == CardSet("4D")
    assert legal(position(house(), *ENDING, taken=["", "2H", "", ""])) == CardSet(ENDING[0])
    assert legal(position(house(), *ENDING, hearts_broken=True)) == CardSet(ENDING[0])
    assert position(house(), "4D", *ENDING[1:], trick="9H").hearts_broken
    assert not position(house(), *ENDING, taken=["", "", "KS", ""]).hearts_broken
    assert position(presets.OLD_STYLE, *ENDING, hearts_broken=False).hearts_broken


def test_a_heart_from_the_kitty_need_not_have_broken_hearts():
    assert legal(position(KITTY, *ENDING, taken=["2345H", "", "", ""], hearts_broken=False)) == CardSet("4D")


def test_the_pile_that_holds_the_kitty_is_not_counted_as_an_extra_trick():
    hands = [suit[2:] for suit in SUITS]
    state = position(KITTY, *hands, leader=1, taken=["", "AKC AKD AKH AKS", "", ""])
    assert state.tricks_won == (0, 1, 0, 0)


def test_only_full_hands_make_it_the_first_trick():
    assert legal(position(house(), *SUITS)) == CardSet("2C")
    assert legal(position(house(), *(suit[1:] for suit in SUITS))) == CardSet(CLUBS[1:])


def test_every_problem_is_listed():
    assert problems(house(), "2C 3C", "2C", "4D", leader=4, dealer=-1, scores=[0], hand_number=0, kitty="AS") == [
        "hand_number must be 1 to 10**15, not 0.",
        "dealer must be a seat from 0 to 3, not -1.",
        "scores must have one entry for each of the 4 seats, not 1.",
        "2C is both in seat 0's hand and in seat 1's hand.",
        "leader must be a seat from 0 to 3, not 4.",
        "hands must have one entry for each of the 4 seats, not 3.",
        "Counting its card in the trick, every seat must have as many cards, but they have 2, 1 and 1.",
        "The kitty has 1 card, but under these rules it has 0.",
    ]


@pytest.mark.parametrize(
    ("ruleset", "hands", "table", "problem"),
    [
        (house(), ("", "", "", ""), {}, "Each seat must have 1 to 13 cards, counting its card in the trick, not 0."),
        (KITTY, SUITS, {}, "Each seat must have 1 to 12 cards, counting its card in the trick, not 13."),
        (house(), SUITS, {"leader": 1}, "Full hands mean the first trick, and seat 0 leads it, not 1."),
        (
            house(),
            ("9H", "5D", "2D 3D", "AS QS"),
            {"trick": "4D KC"},
            'Seat 1 cannot have played KC: "You must follow diamonds."',
        ),
        (
            house(),
            ("9H", *ENDING[1:]),
            {"trick": "2H", "hearts_broken": False},
            "hearts_broken is False, but 2H is in the trick.",
        ),
        (
            house(),
            ("2S", "3S", "4S", "5S"),
            {"trick": "2C 3C 4C 5C"},
            "A trick of 4 cards is over at a table of 4. Put its cards in taken.",
        ),
        (
            house(),
            ENDING,
            {"taken": ["", "9H", "", ""]},
            "9H is both in seat 0's hand and in the cards that seat 1 took.",
        ),
        (house(), ("9H", *ENDING[1:]), {"trick": "9H"}, "9H is both in seat 0's hand and in the trick."),
        (
            presets.for_players(3),
            ("2D", "3D", "4D"),
            {},
            "2D is in seat 0's hand, but these rules leave it out of the deck.",
        ),
        (house(), ENDING, {"taken": ["2H"]}, "taken must have one entry for each of the 4 seats, not 1."),
        (house(), ENDING, {"tricks_won": [-1, 0, 0, 0]}, "Each of tricks_won must be 0 to 13."),
        (
            house(),
            ENDING,
            {"tricks_won": [6, 6, 0, 0]},
            "taken and tricks_won need 12 tricks, but with hands of this size only 11 can have been played.",
        ),
        (
            house(),
            ENDING,
            {"taken": ["23456C", "", "", ""], "tricks_won": [1, 0, 0, 0]},
            "Seat 0 cannot have taken 5 cards in 1 trick.",
        ),
        (
            KITTY,
            ENDING,
            {"taken": ["2C", "", "", ""], "tricks_won": [0, 0, 0, 0]},
            "Seat 0 cannot have taken 1 card in 0 tricks.",
        ),
        (
            KITTY,
            ENDING,
            {"taken": ["23456C", "23456S", "", ""], "tricks_won": [1, 1, 0, 0]},
            "Seat 1 cannot have taken 5 cards in 1 trick.",
        ),
        (
            KITTY,
            ENDING,
            {"taken": ["23456C", "", "", ""], "tricks_won": [1, 0, 0, 0], "kitty": "2345S"},
            "Seat 0 cannot have taken 5 cards in 1 trick.",
        ),
        (
            house(),
            ENDING,
            {"taken": ["2H", "", "", ""], "hearts_broken": False},
            "hearts_broken is False, but 2H has been taken.",
        ),
        (
            KITTY,
            ENDING,
            {"taken": ["2H", "3H", "", ""], "hearts_broken": False},
            "hearts_broken is False, but 2H has been taken.",
        ),
        (
            KITTY,
            ENDING,
            {"taken": ["2H", "", "", ""], "kitty": "2345C"},
            "An earlier trick would have claimed the kitty. Put its cards in taken instead.",
        ),
        (
            house(rules.Kitty(4, "first_trick")),
            ENDING,
            {"kitty": "2345C"},
            "An earlier trick would have claimed the kitty. Put its cards in taken instead.",
        ),
        (KITTY, ENDING, {"kitty": "23C"}, "The kitty has 2 cards, but under these rules it has 4."),
        (house(), ENDING, {"stock": "2345C"}, "The stock has 4 cards, but these rules allow 0 at most."),
        (presets.for_players(2), ("2C", "3C"), {"stock": "4C"}, "A stock of 1 does not share out among 2 players."),
        (
            presets.PARTNERSHIP,
            ENDING,
            {"scores": [1, 0, 2, 0]},
            "Seats 0 and 2 pool their points, so their scores must be equal.",
        ),
        (house(), ENDING, {"scores": [0, -(10**15) - 1, 0, 0]}, "scores must be within ±10**15."),
    ],
)
def test_an_impossible_position_is_explained(ruleset, hands, table, problem):
    assert problem in problems(ruleset, *hands, **table)


def test_a_heart_cannot_have_been_led_early_when_every_heart_is_accounted_for():
    hands = ("AKQJH 2C", "T98765H", "43H 3456C", "234567D")
    assert problems(house(), *hands, trick="2H") == [
        'Seat 0 cannot have played 2H: "You cannot lead a heart until hearts are broken."'
    ]


def test_the_leader_must_have_been_able_to_win_the_trick_before():
    assert position(house(), *ENDING, tricks_won=[0, 10, 0, 0]).to_act == (0,)
    assert problems(house(), *ENDING, tricks_won=[0, 11, 0, 0]) == [
        "Seat 0 leads, so it won the trick before, but every trick so far went to another seat."
    ]


@pytest.mark.parametrize("trick", [{"4C", "KC"}, CardSet("KC 4C")])
def test_a_trick_must_be_given_in_order(trick):
    with pytest.raises(TypeError, match="trick must be cards in order"):
        position(house(), "9H", "5D", *ENDING[2:], trick=trick)


def test_boundaries_of_a_position():
    assert problems(house(), *ENDING, leader=4) == ["leader must be a seat from 0 to 3, not 4."]
    assert problems(house(), *ENDING, tricks_won=[0]) == [
        "tricks_won must have one entry for each of the 4 seats, not 1."
    ]
    assert problems(house(), *ENDING, tricks_won=[13, 0, 0, 0])[0].startswith("taken and tricks_won need 13")
    assert problems(house(), "")[-1].endswith("not 0.")
    assert position(KITTY, *ENDING, taken=["2345C", "23456S", "", ""], tricks_won=[1, 1, 0, 0]).to_act == (0,)
    assert position(KITTY, *ENDING, taken=["23456789C", "", "", ""], tricks_won=[1, 0, 0, 0]).to_act == (0,)
    assert problems(KITTY, *ENDING, kitty="9H 234C") == ["9H is both in seat 0's hand and in the kitty."]


def test_a_position_can_begin_in_a_trick_s_second_round():
    hands = ["2D", "3S 3D", "4S 4D", "5S 5D"]
    state = hearts.new_position(presets.TURBO, hands, leader=0, trick="9S AS KS JS 2S")
    assert (state.to_act, state.trick.seats, state.trick.winning) == ((1,), (0, 1, 2, 3, 0), 1)
    with pytest.raises(InvalidPosition, match="A trick of 5 cards is over"):
        hearts.new_position(presets.TURBO, hands, leader=0, trick="8S AS KS JS 2S")


def copy_of(state, **changes):
    names = ("trick", "taken", "tricks_won", "hearts_broken", "kitty", "stock", "scores", "dealer", "exposed")
    facts = {name: getattr(state, name) for name in names} | changes
    return hearts.new_position(state.ruleset, state.hands, leader=state.trick.leader, seed=0, **facts)


def table_of(state):
    return state.hands, state.stock, state.trick, state.trick.seats, state.to_act, state.legal_actions()


DRAWING = [
    presets.DOMINO,
    presets.domino(3).with_rules(rules.Jokers(), rules.Kitty(2, exchange=True)),
    presets.domino(7),
    house(rules.DrawToFollow(4), rules.NoPointsOnFirstTrick()).without(rules.PassCycle),
]


@pytest.mark.parametrize("ruleset", DRAWING, ids=["domino", "jokers and a kitty", "seven seats", "lowest club leads"])
@share_of_examples(0.04)
@given(seed=st.integers(0, 2**32))
def test_every_state_of_a_game_with_draws_can_be_copied(ruleset, seed):
    states = list(walk(hearts.new_game(ruleset, seed=seed), random.Random(seed), 1))
    for state, after in itertools.pairwise(states):
        if state.phase is Phase.PLAYING:
            twin = copy_of(state)
            assert table_of(twin) == table_of(state)
            twin = twin.apply(after.history[-1])
            assert (table_of(twin), twin.taken, twin.scores) == (table_of(after), after.taken, after.scores)
            try:
                outcome = table_of(copy_of(state, trick=str(state.trick)))
            except InvalidPosition as error:
                outcome = str(error)
            assert outcome == table_of(state) or str(list(state.trick.seats)) in outcome.partition("played_by")[2]


def test_a_position_can_begin_in_a_first_trick_in_which_a_lower_club_was_drawn():
    ruleset = DRAWING[3]
    state = play(game(ruleset, "3C 2D 3D 4D", "2345S", "4567C", "8C 9C 2H 3H", stock="5D 2C"), "3C")
    twin = copy_of(state)
    assert (twin.hands[1], table_of(twin)) == (CardSet("2345S 5D 2C"), table_of(state))
    assert codec.loads(codec.dumps(twin), State) == twin
    assert table_of(notation.read(notation.write(twin))) == table_of(twin)
    for seat in (0, 1, None):
        assert codec.loads(codec.dumps(twin.view(seat)), View) == twin.view(seat)


def test_an_empty_hand_that_may_have_just_played_must_be_explained():
    hands, table = ("9H", "", "2D 3D", "AS"), {"trick": "5C 6C"}
    assert problems(presets.DOMINO, *hands, **table)[0].endswith("Give played_by: [0, 2] or [0, 1].")
    assert position(presets.DOMINO, *hands, **table, played_by=[0, 1]).to_act == (2,)
    assert position(presets.DOMINO, *hands, **table, played_by=[0, 2]).to_act == (3,)
    for wrong in ([0], [0, 3], [1, 2], [0, 9]):
        assert problems(presets.DOMINO, *hands, **table, played_by=wrong)[0].startswith("played_by must name")


def test_an_empty_hand_needs_no_explaining_where_only_one_seat_can_have_played():
    assert position(presets.DOMINO, "9H", "", "2D 3D", "AS", trick="5C").to_act == (2,)
    # Seat 2 has a club, so it did not play the diamond.
    assert position(presets.DOMINO, "9H", "", "2C 3D", "AS", trick="5C 6D").trick.seats == (0, 1)


@pytest.mark.parametrize(
    ("ruleset", "tricks_won", "problem"),
    [
        (presets.DOMINO, [1, 0, 0, 0], "Seat 0 cannot have taken 12 cards in 1 trick."),
        (presets.TURBO, [0, 1, 0, 0], "Seat 0 cannot have taken 12 cards in 0 tricks."),
        (presets.TURBO, [1, 10, 0, 0], "taken and tricks_won need 52 cards, but only 44 can have been captured."),
    ],
)
def test_the_tricks_won_must_hold_the_cards_whatever_the_size_of_a_trick(ruleset, tricks_won, problem):
    assert problem in problems(ruleset, *ENDING, taken=["AKQJT8765432H", "", "", ""], tricks_won=tricks_won)


EXCHANGE = house(rules.Kitty(2, exchange=True), rules.RemoveCards("2C 2S"))


def test_a_kitty_that_lies_face_down_is_still_to_be_exchanged():
    state = play(position(EXCHANGE, *ENDING, kitty="2H 3C", leader=3), "QS 9H KC 2D")
    assert (state.phase, state.view(3).picked_up) == (Phase.BURYING, CardSet("2H 3C"))
    state = state.apply(Bury(3, "AS 2H"))
    assert state.legal_actions() == (Play(3, "3C"),)
    assert codec.loads(codec.dumps(state), State) == state
    assert codec.loads(codec.dumps(state.view(3)), View) == state.view(3)


def test_a_kitty_among_the_captures_has_been_exchanged():
    state = position(
        EXCHANGE,
        *ENDING,
        leader=3,
        taken=["", "", "", "KS JS TS 9S 2H 3H"],
        hearts_broken=False,
        tricks_won=[9, 0, 0, 1],
    )
    assert play(state, "QS 9H KC 2D").phase is Phase.PLAYING


def test_a_position_follows_its_results():
    sheet = ScoreSheet(presets.GONG_ZHU).add(["", HEARTS, "QS JD TC", ""])
    state = position(presets.GONG_ZHU, *SUITS, leader=2, results=sheet.results)
    assert (state.hand_number, state.dealer, state.scores) == (2, sheet.dealer, sheet.scores)
    assert (legal(state), state.results) == (CardSet(HEARTS), sheet.results)
    assert codec.loads(codec.dumps(state), State) == state
    assert problems(presets.GONG_ZHU, *SUITS, leader=2, results=sheet.results, hand_number=1) == [
        "hand_number disagrees with the results, by which it is 2."
    ]


def test_without_results_an_opening_has_no_hand_before():
    assert legal(position(presets.GONG_ZHU, *SUITS, hand_number=2)) == CardSet("2C")
    assert problems(presets.GONG_ZHU, *SUITS, leader=2, hand_number=2)[0].endswith("give results.")


def test_a_rule_that_remembers_the_match_asks_for_it():
    ruleset = house(rules.UpAndDown(20))
    sheet = ScoreSheet(ruleset, scores=[0, 9, 9, 9]).add_points([20, 2, 2, 2]).add_points([-14, -4, -4, -4])
    assert position(ruleset, *ENDING, results=sheet.results).values["QS"] == -13
    facts = {"scores": sheet.scores, "hand_number": 3}
    assert problems(ruleset, *ENDING, **facts)[0].startswith("Under UpAndDown this hand depends on all those before")
    assert position(ruleset, *ENDING, **facts, results=()).values["QS"] == 13


def test_a_trick_that_was_short_of_a_card_shows_that_a_seat_had_dropped_out():
    hands, trick = ("9H 8H", "", "2D 3D", "AS KS"), "5C 6C"
    gone = presets.DOMINO.table.deck - " ".join([*hands, trick])
    state = position(presets.DOMINO, *hands, trick=trick, taken=[gone, "", "", ""], tricks_won=[12, 0, 0, 0])
    assert state.trick.seats == (0, 2)
    # Eleven tricks of four cards leave it open, since seat 1 may have played its last card to the eleventh.
    (problem,) = problems(presets.DOMINO, *hands, trick=trick, taken=[gone, "", "", ""], tricks_won=[11, 0, 0, 0])
    assert "Give played_by" in problem
