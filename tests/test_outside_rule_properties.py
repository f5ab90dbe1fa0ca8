"""What the engine owes a rule from outside, under any mix of other rules."""

import itertools
import random

from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import CardSet, Claim, InvalidPosition, Phase, observe, rules
from hearts.testing import rulesets
from hearts.testing._strategies import SEEDS, new_games, walk
from tests import outside_rules
from tests.helpers import house, no_pass, position, share_of_examples
from tests.test_observe import facts_of


def short_hands(players):
    """Three tricks a hand, with all the penalty cards in play."""
    return no_pass(rules.Players(players), rules.Kitty(52 - 3 * players))


@share_of_examples(1 / 3)
@given(data=st.data(), players=st.integers(3, 6), size=st.integers(2, 4), seed=SEEDS)
def test_the_lowest_side_wins_whatever_the_sizes_of_the_sides(data, players, size, seed):
    ruleset = short_hands(players).with_rules(outside_rules.UnevenSides(size), rules.FixedHands(1))
    *_, end = walk(data.draw(new_games(ruleset, 1)), random.Random(seed), 1)
    # Pooled partners each show their side's total.
    assert end.winners == tuple(seat for seat, total in enumerate(end.scores) if total == min(end.scores))


def test_a_claim_is_refused_exactly_when_a_barred_set_is_held():
    sets = [CardSet(cards) for size in (1, 2) for cards in itertools.combinations(["AC", "KC", "QC", "AD"], size)]
    for first, second in itertools.combinations_with_replacement(sets, 2):
        state = position(house(outside_rules.GuardedClaims(first, second)), "AC KC", "2C QC", "2D AD", "2S 3S")
        barred = first <= state.hands[0] or second <= state.hands[0]
        assert (Claim(0) in state.legal_actions()) == (state.why_not(Claim(0)) is None) == (not barred), (first, second)


@share_of_examples(1 / 5)
@given(
    data=st.data(),
    module=st.sampled_from([outside_rules.DealerLeadsFirstHand(), outside_rules.Interest(), rules.QueenTakerLeads()]),
    seed=SEEDS,
)
def test_without_the_results_observe_gives_the_right_view_or_asks_for_them(data, module, seed):
    ruleset = data.draw(rulesets()).without(rules.Stock).with_rules(module, rules.FixedHands(3))
    rng = random.Random(seed)
    path = [state for state in walk(hearts.new_game(ruleset, seed=seed), rng, 2) if state.hand_number == 2]
    for state in (next(state for state in path if state.phase is Phase.PLAYING), rng.choice(path), path[-1]):
        real = state.view(rng.randrange(ruleset.players))
        facts = facts_of(state, real.seat)
        if state.phase is Phase.PLAYING:
            del facts["phase"], facts["to_act"]
        assert observe(ruleset, real.seat, **facts) == real
        try:
            view = observe(ruleset, real.seat, **facts | {"results": None, "leader": None})
        except InvalidPosition as error:
            complaint = str(error)
        else:
            assert (view.to_act, view.trick, view.tricks) == (real.to_act, real.trick, real.tricks)
            assert view.scores == real.scores
            continue
        assert "results" in complaint or "leader" in complaint


@share_of_examples(1 / 3)
@given(data=st.data(), players=st.integers(2, 6), seed=SEEDS)
def test_rules_that_steer_the_match_are_obeyed(data, players, seed):
    modules = (outside_rules.WorstHandDeals(), outside_rules.TwoCleanHandsWin(), outside_rules.EvenHandsCountDouble())
    ruleset = short_hands(players).with_rules(*modules, outside_rules.Interest(), rules.FixedHands(12))
    path = list(walk(data.draw(new_games(ruleset, 4)), random.Random(seed), 4))
    for state in path:
        assert state.view(None).values["QS"] == (13 if state.hand_number % 2 else 26)
    results = path[-1].results
    for number, result in enumerate(results):
        interest = {item.seats[0]: item.points for item in result.items if item.code == "interest"}
        owed = [sum(earlier.points[seat] > 0 for earlier in results[:number]) for seat in range(players)]
        assert interest == {seat: hands for seat, hands in enumerate(owed) if hands and result.hand_number % 2}
        assert result.hand_number % 2 or (sum(result.points), result.shooters) == (52, ())
    for before, after in itertools.pairwise(results):
        worst = [seat for seat in range(players) if before.points[seat] == max(before.points)]
        assert after.dealer == (worst[0] if len(worst) == 1 else (before.dealer + 1) % players)
        clean = tuple(seat for seat in range(players) if before.points[seat] == after.points[seat] == 0)
        assert clean == (path[-1].winners if after is results[-1] else ())
