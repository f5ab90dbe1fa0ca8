"""Results of points alone, and results under rules that pick the dealer or remember the match."""

import random
import re

import attrs
import pytest

import hearts
from hearts import ParseError, ScoreSheet, notation, presets, rules, search
from tests import helpers
from tests.notation.games import STORED, assert_round_trip, changed, meaning, played

ENDING = "Leader: P0\nP0: 7C\nP1: 8C\nP2: 9C\nP3: TC\n"


def test_a_result_may_have_only_its_score_and_totals():
    text = "Result 1\nScore: 15 1 9 1\nTotals: 15 1 9 1\n"
    state = notation.read(changed("standard", "Hand 2", f"{text}Hand 2"))
    assert state.results[0] == ScoreSheet(state.ruleset, dealer=1).add_points([15, 1, 9, 1]).results[0]
    assert state.scores == (15, 18, 18, 1)


@pytest.mark.parametrize("left_out", [r"Dealer: P[01]\n", r"Totals: 49.*\n", r"Dealer: P[12]\n|Before.*\n"])
def test_what_follows_from_the_other_results_may_be_left_out(left_out):
    assert re.search(left_out, STORED["points"])
    assert meaning(re.sub(left_out, "", STORED["points"])) == meaning(STORED["points"])


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("", (13, 13, 0, 0)),
        ("Before: 1 2 3 4", (14, 15, 3, 4)),
        ("Totals: 14 15 3 4", (14, 15, 3, 4)),
        ("Before: 37 0 0 0", (0, 13, 0, 0)),
        ("Resets: -50 0 0 0\nTotals: 0 13 0 0", (0, 13, 0, 0)),
    ],
)
def test_the_first_result_starts_from_any_totals(lines, totals):
    text = f"Rules: + ResetOnExact(50, 0)\nResult 4\nScore: 13 13 0 0\n{lines}\nHand 5\n{ENDING}"
    assert notation.read(text).scores == totals


@pytest.mark.parametrize(
    ("ruleset", "points", "facts"),
    [
        (presets.STANDARD, [26, 26, 0, 26], {}),
        (presets.PARTNERSHIP, [20, 6, 20, 6], {}),
        (presets.LIKHA, [13, 13, 10, 0], {"taken": ["", "QS", "", ""]}),
        (presets.GONG_ZHU, [100, 100, 0, 0], {"taken": ["QS", "", "", ""]}),
        (helpers.house(rules.Moon("add", value=1), rules.Doubler()), [0, 1, 1, 1], {"shooters": [0]}),
    ],
)
def test_a_result_of_points_alone_is_written_without_items_and_reads_back(ruleset, points, facts):
    results = ScoreSheet(ruleset, scores=[5] * 4).add_points(points, **facts).results
    assert "Item" not in assert_round_trip(hearts.new_game(ruleset, results=results))


def test_a_result_that_the_points_would_not_give_back_keeps_its_items():
    (result,) = ScoreSheet(presets.STANDARD).add_points([13, 13, 0, 0]).results
    relabelled = attrs.evolve(result, items=tuple(attrs.evolve(item, label="Mine") for item in result.items))
    assert "Item: P0, 13, hand_points, Mine" in assert_round_trip(hearts.new_game(results=[relabelled]))


@pytest.mark.parametrize("name", ["likha", "hartenjagen"])
def test_the_score_sheet_of_a_sample_follows_the_rules_of_the_match(name):
    rng = random.Random(1)
    state = played(hearts.new_game(presets.ALL[name], seed=1, scores=[45, 30, 30, 30]), rng, 120)
    assert "Result 2" in assert_round_trip(next(search.samples(state.view(0), rng)))


def test_a_position_on_the_way_down_has_its_values_negated():
    text = f"Rules: hartenjagen\nResult 1\nBefore: 50 20 20 20\nScore: -15 0 0 0\nHand 2\n{ENDING}"
    assert notation.read(text).values["QS"] == -5


@pytest.mark.parametrize(
    ("top", "error"),
    [
        ("Result 1\nTotals: 13 13 0 0", "1: This result needs a Score line."),
        ("Result 1\nScore: 13 12 0 0", "1: These rules cannot give the points"),
        ("Result 1\nScore: 13 13 0 0\nTricks: 4 9 0 0", "1: A result with Tricks needs its Item lines."),
        ("Result 1\nBefore: 0 0 0 0\nScore: 13 13 0 0\nTotals: 14 13 0 0", "4: Totals should be 13 13 0 0"),
        ("Result 1\nScore: 13 13 0 0\nShooters: P0", "1: shooters does not fit"),
        ("Result 1\nScore: 13 13 0 0\nTotals: 100 13 0 0", "4: The result before ended the match."),
        ("Rules: gong_zhu\nResult 1\nScore: 100 100 0 0", "4: Under these rules the next hand depends on who took QS"),
        ("Rules: likha\nResult 1\nScore: 13 13 10 0", "2: Under these rules who wins or deals next depends on"),
    ],
)
def test_an_impossible_or_incomplete_result_is_refused(top, error):
    with pytest.raises(ParseError, match=f"^Line {re.escape(error)}"):
        notation.read(f"{top}\nHand 2\n{ENDING}")
