"""Looking back over a match, and telling a stale move."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import HeartsError, Phase
from hearts.testing._strategies import SEEDS, walk
from tests.helpers import ANY_RULESET, share_of_examples

PATH = list(walk(hearts.new_game(seed=1), random.Random(1), 2))


def test_the_timeline_runs_from_the_root():
    assert PATH[-1].timeline() == tuple(PATH)
    assert PATH[0].timeline() == (PATH[0],)


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("since", [0, 1, 57, len(PATH) - 1, len(PATH), 10**9])
def test_the_log_is_each_state_s_events_from_an_index_on(seat, since):
    assert PATH[-1].log(seat, since=since) == tuple(event for state in PATH[since:] for event in state.events_for(seat))


def test_the_log_names_a_bad_argument():
    with pytest.raises(HeartsError, match="since must be 0 or more"):
        PATH[-1].log(0, since=-1)
    with pytest.raises(HeartsError, match="seat must be 0 to 3"):
        PATH[-1].log(4, since=10**9)


@share_of_examples(0.5)
@given(data=st.data(), seed=SEEDS)
def test_no_seat_acts_twice_under_one_decision_and_none_comes_back(data, seed):
    ruleset = data.draw(ANY_RULESET)
    *_, end = walk(hearts.new_game(ruleset, seed=seed), random.Random(seed), 2)
    states, acted, labels = end.timeline(), set(), []
    for state, action in zip(states, end.history, strict=False):
        label = state.view(None).decision
        assert label == state.view(0).decision
        assert (label, getattr(action, "seat", None)) not in acted
        acted.add((label, getattr(action, "seat", None)))
        if label not in labels[-1:]:
            assert label not in labels
            labels.append(label)


def test_one_seat_s_pass_does_not_make_the_others_stale():
    assert len({state.view(0).decision for state in PATH[:57] if state.phase is Phase.PASSING}) == 1


def test_a_state_has_the_last_trick_and_the_points_that_a_view_has():
    for state in PATH:
        assert (state.last_trick, state.points_taken) == (state.view(0).last_trick, state.view(0).points_taken)
