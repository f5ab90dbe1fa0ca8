"""Hands recorded by other programs replay with their recorded scores. The records are kept outside the project."""

import json
from pathlib import Path

import pytest

import hearts
from hearts import Choose, Deal, Expose, IllegalAction, NextHand, Pass, Phase, Play, presets, rules
from tests.helpers import cards, house, play

GAMES = Path(__file__).resolve().parents[2] / "shared" / "games"
RULES = {
    "table": house(),
    "openspiel": house(rules.NoPointsOnFirstTrick(), rules.BreakHearts(queen_breaks=True), rules.Moon("add")),
    "course": house(rules.NoPointsOnFirstTrick(), rules.Moon("add")),
}

pytestmark = pytest.mark.skipif(not GAMES.is_dir(), reason="the recorded hands are not beside this checkout")


def records(source):
    return [json.loads(line) for line in (GAMES / f"{source}.jsonl").read_text(encoding="utf-8").splitlines()]


def replay(record, ruleset):
    state = hearts.new_game(
        ruleset,
        seed=0,
        deals=[Deal(record["deal"])],
        scores=record["scores_before"],
        hand_number=["left", "right", "across", "hold"].index(record["step"]) + 1,
    )
    for seat, passed in enumerate(record["passes"] or ()):
        state = state.apply(Pass(seat, passed))
    state = play(state, record["plays"])
    if state.phase is Phase.CHOOSING and record["moon_choice"]:
        state = state.apply(Choose(state.choice.seat, record["moon_choice"]))
    return state


def refused(source, ruleset):
    """The code of the refusal, for each hand that `ruleset` does not allow."""
    codes = {}
    for record in records(source):
        try:
            replay(record, ruleset)
        except IllegalAction as error:
            codes[record["id"]] = error.violation.code
    return codes


def is_moon(state):
    return state.phase is Phase.CHOOSING or any(item.code == "moon" for item in state.results[-1].items)


@pytest.mark.parametrize(
    ("source", "hands", "scored", "moons"), [("table", 94, 84, 8), ("openspiel", 25, 0, 0), ("course", 1561, 1561, 85)]
)
def test_recorded_hands_replay_with_their_scores(source, hands, scored, moons):
    ends = [(record, replay(record, RULES[source])) for record in records(source)]
    assert len(ends) == hands
    assert all(len(state.tricks) == 13 for _, state in ends)
    assert sum(is_moon(state) for _, state in ends) == moons

    with_scores = [(record, state) for record, state in ends if record["scores_after"] is not None]
    assert len(with_scores) == scored
    assert [record["id"] for record, state in with_scores if list(state.scores) != record["scores_after"]] == []


def test_two_table_hands_break_the_first_trick_ban():
    assert refused("table", house(rules.NoPointsOnFirstTrick())) == {
        "1600655128918/11": "no_points_on_first_trick",
        "1601865298274/5": "no_points_on_first_trick",
    }


def test_nine_openspiel_hands_need_the_queen_to_break_hearts():
    codes = refused("openspiel", RULES["openspiel"].with_rules(rules.BreakHearts()))
    assert [code for name, code in codes.items() if name.startswith("train/")] == ["hearts_not_broken"] * 9


def replay_hand(state, hand):
    for kind, seat, named, *legal in hand["actions"]:
        if kind == "play":
            assert (state.to_act, state.legal_cards(seat)) == ((seat,), cards(*legal))
        state = state.apply({"pass": Pass, "expose": Expose, "play": Play}[kind](seat, named))
    return state


@pytest.mark.parametrize(("source", "hands"), [("turbo", 200), ("gong_zhu", 193)])
def test_other_engines_agree_on_every_legal_set_score_and_ending(source, hands):
    replayed = 0
    for match in records(source):
        deals = [Deal(hand["deal"], mixed=hand["mixed"]) for hand in match["hands"]]
        state = hearts.new_game(presets.ALL[source], seed=0, deals=deals)
        for number, hand in enumerate(match["hands"]):
            state = replay_hand(state.apply(NextHand()) if number else state, hand)
            assert list(state.results[number].points) == hand["points"]
            replayed += 1
        assert state.phase is (Phase.GAME_OVER if match["over"] else Phase.HAND_OVER)
    assert replayed == hands
