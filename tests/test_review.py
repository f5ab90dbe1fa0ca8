"""A review grades a seat's own decisions from what it knew, and does not cry wolf."""

import contextlib
import itertools
import random

import pytest

import hearts
from hearts import Choose, HeartsError, NextHand, Pass, Play, bots, notation, presets, rules, search
from hearts.analysis import Verdict, review
from tests.helpers import PENALTY_CARDS, finish, house, no_pass, play, position

#: Four cards each, so that a whole hand is quick to review.
SHORT = presets.STANDARD.with_rules(rules.RemoveCards([card for card in presets.STANDARD.table.deck if card.rank < 11]))


def played(state, seed=1):
    rng = random.Random(seed)
    while state.to_act:
        state = state.apply(bots.beginner(state.view(state.to_act[0]), rng))
    return state


def quick(state, seat=0, **options):
    return review(state, seat, random.Random(1), playouts=10, **options)


def twin_of(state, index):
    """The same hand up to seat 0's action at `index`, but for two cards that it has not seen by then. It plays on."""
    start, before = state.timeline()[0], state.timeline()[index]
    passed = [card for action in state.history[:index] if isinstance(action, Pass) for card in action.cards]
    unseen = [card for card in search.odds(before.view(0)) if card not in passed]
    for pair in itertools.combinations(unseen, 2):
        hands = [hand ^ pair if len(hand & pair) == 1 else hand for hand in start.hands]
        with contextlib.suppress(hearts.IllegalAction):
            twin = hearts.new_game(state.ruleset, dealer=start.dealer, deals=[hearts.Deal(hands)])
            for action in state.history[: index + 1]:
                twin = twin.apply(action)
            if tuple(hands) != start.hands and twin.timeline()[index].view(0) == before.view(0):
                return played(twin, seed=99)
    raise AssertionError("no twin")


def under_the_queen(card, ruleset=presets.STANDARD):
    return play(position(ruleset, "2D", "3D", "4D", "KS 3S", trick="5S QS 7S"), card)


def test_a_certain_loss_is_measured_exactly():
    (verdict,) = quick(under_the_queen("KS"), 3)
    assert verdict == Verdict(0, Play(3, "KS"), Play(3, "3S"), pytest.approx(13 + 13 / 3), 0, "blunder")
    assert quick(under_the_queen("3S"), 3) == (Verdict(0, Play(3, "3S"), Play(3, "3S"), 0, 0, "best"),)


@pytest.mark.parametrize(
    ("queen", "hearts_each", "grade"),
    [(1, 20, "good"), (13, 20, "inaccuracy"), (30, 20, "mistake"), (13, 1, "blunder"), (130, 10, "blunder")],
)
def test_grades_scale_with_the_points_in_the_hand(queen, hearts_each, grade):
    ruleset = house(rules.CardPoints("QS", queen), rules.CardPoints("AH", 13 * hearts_each - 12), rules.PlayTo(5000))
    assert quick(under_the_queen("KS", ruleset), 3)[0].grade == grade


def test_an_equivalent_card_is_as_good_as_the_best():
    state = play(position(house(), "2D 5D", "3D 6D", "4D 7D", "KS 3S 4S", trick="5S QS 7S"), "4S")
    assert quick(state, 3)[0].grade == "best"


def test_there_is_a_verdict_for_each_real_decision_and_the_pass_is_one():
    state = played(hearts.new_game(SHORT, seed=1))
    steps = enumerate(zip(state.timeline(), state.history, strict=False))
    chosen = [(index, action) for index, (before, action) in steps if len(before.legal_actions(0)) > 1]
    verdicts = quick(state)
    assert [(each.index, each.action) for each in verdicts] == [each for each in chosen if each[1].seat == 0]
    assert isinstance(verdicts[0].action, Pass)
    assert all(state.timeline()[each.index].why_not(each.best) is None for each in verdicts)


def test_a_loss_within_its_noise_is_never_a_mistake():
    verdicts = [each for seed in range(6) for each in quick(played(hearts.new_game(SHORT, seed=seed)))]
    noisy = [each for each in verdicts if 0 < each.loss <= 2 * each.error]
    assert {each.grade for each in noisy} == {"good"}
    assert all((each.grade == "best") == (each.best == each.action) == (each.loss == 0) for each in verdicts)


@pytest.mark.parametrize("seed", range(3))
def test_twin_hands_get_the_same_verdicts_while_the_seat_cannot_tell_them_apart(seed):
    state = played(hearts.new_game(SHORT.with_rules(rules.PassCycle(["left"], 1)), seed=seed), seed)
    verdicts = quick(state)
    for number, verdict in enumerate(verdicts[:2], 1):
        twin = twin_of(state, verdict.index)
        assert twin.timeline()[verdict.index].view(0) == state.timeline()[verdict.index].view(0)
        assert twin.timeline()[verdict.index].hands != state.timeline()[verdict.index].hands
        assert quick(twin)[:number] == verdicts[:number]


def test_a_hand_read_from_notation_gets_the_same_review():
    state = played(hearts.new_game(SHORT, seed=3))
    assert quick(notation.read(notation.write(state))) == quick(state) != ()


def test_it_reviews_the_latest_hand_or_the_one_named():
    first = played(hearts.new_game(SHORT, seed=4))
    second = played(first.apply(NextHand()))
    assert quick(second, hand=1) == quick(first)
    assert quick(second) == quick(second, hand=2)
    assert min(each.index for each in quick(second)) > len(first.history)
    assert quick(first.apply(NextHand())) == ()


def test_a_scoring_choice_that_loses_the_match_is_a_blunder():
    state = finish(house(), PENALTY_CARDS, scores=(90, 80, 10, 10)).apply(Choose(0, "add"))
    (verdict,) = quick(state)
    assert (verdict.best, verdict.grade, verdict.error) == (Choose(0, "subtract"), "blunder", 0)


def test_a_burial_is_reviewed():
    state = played(hearts.new_game(SHORT.with_rules(rules.Kitty(4, "first_trick", exchange=True)), seed=1))
    burial = next(action for action in state.history if isinstance(action, hearts.Bury))
    assert burial in [each.action for each in quick(state, burial.seat)]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"state": hearts.new_game(seed=1).view(0)}, TypeError, "state must be a State, not View"),
        ({"seat": 4}, HeartsError, "seat must be 0 to 3, not 4"),
        ({"seat": None}, TypeError, "seat must be an integer"),
        ({"rng": 1}, TypeError, "rng must be a Random"),
        ({"hand": 2}, HeartsError, "Hand 2 cannot be reviewed: this state's history has only hand 1"),
        ({"playouts": 0}, HeartsError, "playouts must be at least 1"),
    ],
)
def test_bad_input_is_named(options, error, words):
    with pytest.raises(error, match=words):
        review(**{"state": hearts.new_game(no_pass(), seed=1), "seat": 0, "rng": random.Random(1)} | options)
