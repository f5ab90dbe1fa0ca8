"""`position_key` keeps its promise, and merges what the rules let it."""

import pytest
from hypothesis import settings

import hearts
from hearts import Phase, presets, rules
from hearts.protocols import ScoringRule
from hearts.search import position_key
from tests import outside_rules
from tests.helpers import PENALTY_CARDS, house, play, play_out, position
from tests.solver.small_games import AceOfClubsWins, LateTricksCost, LowHeartsCost, small_game


def merges_in(state, futures):
    """Walk every line. Equal keys must have the same actions, leading to equal keys, and in the end the same points."""
    after = {action: state.apply(action) for action in state.legal_actions()} if state.to_act else {}
    future = {action: position_key(each) for action, each in after.items()} or state.results[-1].points
    merged = bool(after) and position_key(state) in futures
    assert futures.setdefault(position_key(state), future) == future
    return merged + sum(merges_in(each, futures) for each in after.values())


def test_equal_keys_have_the_same_moves_and_scores_from_there_on():
    seeds = range(1000, 1000 + max(10, settings.default.max_examples // 6))
    assert sum(merges_in(small_game(seed, cards=10 + seed % 3), {}) for seed in seeds) > 10 * len(seeds)


def test_only_two_built_in_scoring_rules_leave_unsaid_what_they_read():
    # The key and the solver take these to read only the tricks won. Another must be added to `small_games` too.
    kinds = [getattr(rules, name) for name in rules.__all__]
    silent = {kind for kind in kinds if issubclass(kind, ScoringRule) and kind.depends_on is ScoringRule.depends_on}
    assert silent == {rules.Sun, rules.NoTrickBonus}


HANDS = ("AC AD 2H", "2C 2D 3H", "3C 3D 4H", "4C 4D 5H")


def transposed(ruleset):
    start = position(ruleset, *HANDS)
    return [position_key(play(start, cards)) for cards in ("AC 2C 3C 4C AD 2D 3D 4D", "AD 2D 3D 4D AC 2C 3C 4C")]


@pytest.mark.parametrize(
    "module",
    [rules.Sun(), rules.NoTrickBonus(), rules.Partnerships(), rules.DoubleNines(), LowHeartsCost(), AceOfClubsWins()],
    ids=lambda module: type(module).__name__,
)
def test_transposed_tricks_get_one_key(module):
    assert len(set(transposed(house(module)))) == 1


@pytest.mark.parametrize("module", [LateTricksCost(), outside_rules.MustBeat()], ids=["scoring", "each turn"])
def test_a_rule_that_may_read_the_tricks_keeps_them_apart(module):
    assert len(set(transposed(house(module)))) == 2


def test_the_partner_who_is_to_choose_is_in_the_key():
    hands = "AC 2D 2S 6S", "2C 3D AS KS", "3C AD 3S 7S", "4C 4D 4S 8S"
    start = position(presets.PARTNERSHIP, *hands, taken=[PENALTY_CARDS, "", "", ""])
    one = play(start, "AC 2C 3C 4C 2D 3D AD 4D 3S 4S 2S AS")
    other = play(start, "2D 3D AD 4D 3C 4C AC 2C 2S AS 3S 4S")
    assert (play_out(one).choice.seat, play_out(other).choice.seat) == (2, 0)
    assert position_key(one) != position_key(other)


def test_the_tricks_won_are_in_the_key_when_a_rule_counts_them():
    ruleset = presets.for_players(2).without(rules.Stock).with_rules(rules.NoTrickBonus())
    assert merges_in(position(ruleset, "3C 9C 3D", "6C 5D 2H"), {}) > 0


def test_every_phase_has_a_key():
    state, keys = hearts.new_game(presets.TURBO, seed=1), []
    while state.phase is not Phase.HAND_OVER:
        state = state.apply(state.legal_actions()[0])
        keys.append(position_key(state))
    assert len(set(keys)) == len(keys)


def test_a_view_has_no_key():
    with pytest.raises(TypeError, match="state must be a State, not View"):
        position_key(hearts.new_game(seed=1).view(0))
