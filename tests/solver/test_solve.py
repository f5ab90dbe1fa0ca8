"""The solver against brute force on `apply`, and its errors."""

import gc
import itertools
import pickle
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import hearts
from hearts import Bury, CardSet, HeartsError, Play, analysis, presets, rules
from hearts._match.state import parts
from hearts._simulation.equivalence import distinguishing_masks
from hearts._simulation.kernel import accepts
from hearts._solver import engine_search, outlook, transpositions
from hearts._solver.search_board import SearchBoard
from tests import outside_rules
from tests.helpers import ANY_RULESET, PENALTY_CARDS, game, house, play, play_out, position, share_of_examples
from tests.solver.small_games import IN_PLAY, AceOfClubsWins, Tree, cost, largest_ending, side_to_act, small_game

EXAMPLES = settings.default.max_examples
#: How many positions the brute force may visit for one example.
POSITIONS = 200 + EXAMPLES


def assert_agrees_with(tree):
    solution, side = analysis.solve(tree.state), side_to_act(tree.state)
    assert solution.costs == {move: float(after.minimax(side)) for move, after in tree.after.items()}
    assert list(solution.costs.values()) == sorted(solution.costs.values())
    assert solution.line[0] == next(iter(solution.costs))
    for action in solution.line:
        tree = tree.after[action]
    assert solution.points == tree.points
    assert float(tree.minimax(side)) == min(solution.costs.values())
    return solution


def assert_is_exact(state):
    return assert_agrees_with(Tree(state))


def test_it_agrees_with_brute_force_on_small_decks():
    for seed in range(EXAMPLES // 2):
        assert_agrees_with(largest_ending(small_game(seed), random.Random(seed), POSITIONS))


@share_of_examples(0.1)
@given(ANY_RULESET, st.integers(0, 2**32))
def test_it_agrees_with_brute_force_on_the_endings_of_any_game(ruleset, seed):
    state, rng = hearts.new_game(ruleset, seed=seed), random.Random(seed)
    while state.phase not in IN_PLAY:
        state = state.apply(rng.choice(state.legal_actions(state.to_act[0])))
    tree = largest_ending(state, rng, POSITIONS)
    assume(tree.after)  # A hand that ends early may have no ending that is small enough.
    assert_agrees_with(tree)


def test_the_kernel_agrees_with_the_engine_on_hands_too_long_for_brute_force(monkeypatch):
    states = (small_game(seed, cards=16) for seed in itertools.count())
    ordinary = list(itertools.islice((each for each in states if accepts(parts(each)[0])), EXAMPLES // 20))
    in_the_kernel = [analysis.solve(state).costs for state in ordinary]
    monkeypatch.setattr(engine_search, "accepts", lambda record: False)
    assert [analysis.solve(state).costs for state in ordinary] == in_the_kernel


ALL_BUT_THREE = [CardSet(PENALTY_CARDS) - "AH 3H 2H", "", "", ""]


def test_an_outside_rule_is_asked_while_no_card_is_winning():
    ruleset = presets.JOKER.with_rules(outside_rules.MustBeat())
    state = hearts.new_position(ruleset, ["3D", "9S 4D", "QS 3S", "2S 5D"], leader=0, trick="X1")
    # A joker wins nothing. Once the 9 has set the suit, seat 2 must beat it with the queen.
    assert state.apply(Play(1, "9S")).legal_cards(2) == CardSet("QS")
    assert analysis.solve(state).costs[Play(1, "9S")] == pytest.approx(-13 / 3)


def test_a_moon_is_found_and_a_slip_is_costed():
    state = position(house(), "AH AC 2D", "2H 3C 4C", "3H 5C 6C", "7C 8C 9D", taken=ALL_BUT_THREE)
    solution = assert_is_exact(state)
    assert (solution.costs[Play(0, "AH")], solution.points) == (-26, (0, 26, 26, 26))
    assert solution.costs[Play(0, "2D")] > 0


def test_the_cost_is_what_the_side_can_guarantee_against_the_whole_table():
    # Seat 1 keeps the queen for seat 0, and seat 2 takes the lead to give it the chance.
    state = position(presets.STANDARD, "2C AD", "3C QS", "AC 2D", "4C 3D")
    assert assert_is_exact(state).costs == {Play(0, "2C"): 13, Play(0, "AD"): 13}


def test_partners_help_each_other():
    state = position(presets.PARTNERSHIP, "2C 2D", "AC 4S", "QS 5S", "3C 6S")
    assert assert_is_exact(state).costs == {Play(0, "2C"): -13, Play(0, "2D"): 13}


TWO = presets.for_players(2).without(rules.Stock)


@pytest.mark.parametrize(
    ("ruleset", "hands"),
    [
        (TWO, ["2C 2H 6H", "3C 3H 5H"]),
        (TWO.with_rules(rules.ForceDiscard("2H")), ["2C 2H 6H", "3C 4D 3H"]),
        (presets.OMNIBUS, ["4C 2S", "JD 3S", "3C 5C", "4S 5S"]),
    ],
    ids=["one low card ducks one trick", "a forced discard spoils a safe suit", "a card on the table splits a run"],
)
def test_no_short_cut_of_the_search_goes_too_far(ruleset, hands):
    assert_is_exact(position(ruleset, *hands))


def test_the_same_cards_cost_otherwise_once_the_moon_has_been_stopped():
    taken = [CardSet(PENALTY_CARDS) - "QS 2H 5H 6H", ""]
    assert_is_exact(position(TWO, "3C 5C 5H QS", "2H 6H 2S 3S", taken=taken))


def test_the_kernel_remembers_a_lead_that_lifted_a_restriction():
    start = position(TWO.with_rules(rules.Exposing()), "2C 2S 3S QS", "3C 2D 3D 4D", exposed=["QS", ""])
    record, hidden = parts(start)
    board, keys = SearchBoard(record, hidden, [0], distinguishing_masks(record.setup)), set()
    for cards in ("2S 2D 2C 3C", "2C 3C 2D 2S"):
        board.load(*parts(play(start, cards)))
        keys.add(board.key(False))
    assert len(keys) == 2


def test_a_burial_is_a_move_whether_it_is_due_or_still_to_come():
    ruleset = house(rules.Kitty(4, exchange=True))
    state = position(ruleset, "AH 2C", "2H 3C", "3H 4C", "4H 5C", kitty="AC KC QS JD", hearts_broken=True)
    assert any(isinstance(action, Bury) for action in assert_is_exact(play(state, "AH")).line)
    assert all(isinstance(action, Bury) for action in assert_is_exact(play(state, "AH 2H 3H 4H")).costs)


def test_an_outside_ending_can_make_a_card_of_no_value_count():
    # The moon is subtracted unless the shooter has the ace of clubs. That shows once partners are not pooled.
    ruleset = house(rules.Moon("auto"), rules.Partnerships(pooled=False), AceOfClubsWins())
    hands = ["AH KC", "2H AC", "3H 5C", "7C 8C"], ["AH AC", "2H KC", "3H 5C", "7C 8C"]
    scored = [assert_is_exact(position(ruleset, *each, taken=ALL_BUT_THREE)).points for each in hands]
    assert scored == [(-26, 0, 0, 0), (0, 26, 26, 26)]


def test_a_full_table_is_started_afresh_and_the_answer_is_the_same(monkeypatch):
    states = [small_game(seed, cards=16) for seed in range(4)]
    expected = [analysis.solve(state).costs for state in states]
    monkeypatch.setattr(engine_search, "_MEMORY", 8000)
    assert [analysis.solve(state).costs for state in states] == expected


def test_it_needs_a_state_in_the_play():
    with pytest.raises(HeartsError, match="in the play of a hand, but its phase is 'passing'"):
        analysis.solve(hearts.new_game(seed=1))
    over = play_out(position(house(), "AH", "2H", "3H", "4C", taken=ALL_BUT_THREE))
    with pytest.raises(HeartsError, match="its phase is 'choosing'"):
        analysis.solve(over)
    with pytest.raises(HeartsError, match="its phase is 'hand_over'"):
        analysis.solve(over.apply(over.legal_actions()[0]))
    with pytest.raises(TypeError, match="state must be a State, not View"):
        analysis.solve(over.view(0))


@pytest.mark.parametrize(("budget", "error"), [(0, HeartsError), (1.5, TypeError), (True, TypeError)])
def test_a_budget_is_a_positive_integer(budget, error):
    with pytest.raises(error, match="budget must be"):
        analysis.solve(small_game(1), budget=budget)


@pytest.mark.parametrize(
    "ruleset",
    [
        presets.OLD_STYLE,
        presets.cancellation(8),
        presets.for_players(2),
        house(rules.Kitty(20, "first_trick", exchange=True)),
    ],
    ids=["kernel", "the longest hand", "stock", "millions of burials"],
)
def test_past_the_budget_it_raises_and_keeps_no_table(ruleset):
    def tables():
        return sum(isinstance(each, transpositions.Bounds | outlook.Outlook) for each in gc.get_objects(0))

    state = hearts.new_game(ruleset.without(rules.PassCycle), seed=1)
    gc.collect(0)
    gc.disable()
    try:
        with pytest.raises(HeartsError, match="not solved within the budget of 300") as raised:
            analysis.solve(state, budget=300)
        assert (tables(), raised.value.__context__) == (0, None)
    finally:
        gc.enable()


def test_a_whole_hand_is_solved_when_it_is_plain_enough():
    solution = analysis.solve(game(house().without(rules.PassCycle), *[f"AKQJT98765432{suit}" for suit in "CDHS"]))
    assert (len(solution.line), solution.points) == (52, (0, 26, 26, 26))


def test_a_solution_is_a_value():
    solution = analysis.solve(small_game(1))
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert hash(solution) == hash(analysis.solve(small_game(1)))
    assert cost(solution.points, side_to_act(small_game(1))) == pytest.approx(min(solution.costs.values()))
