"""The example's trick rule: the second-highest card wins."""

import pytest

import hearts
from examples.own_rules import SecondHighestWins
from hearts import codec, presets, rules, testing

HOUSE = presets.STANDARD.with_rules(SecondHighestWins())


@pytest.mark.parametrize(
    ("extra", "cards", "winner"),
    [
        ([], "5C AC KC 2C", 2),
        ([], "AC 2C AH AS", 1),
        ([], "2C AD AH AS", 0),
        ([rules.Jokers(4)], "X1 9C X2 4C", 3),
        ([rules.Jokers(4)], "X1 X2 X3 X4", None),
        ([rules.Decks(2)], "AC AC' KC 2C", 1),
        ([rules.Decks(2), rules.Cancellation()], "AC AC' KC 2C", 3),
        ([rules.Decks(2), rules.Cancellation()], "AC AC' KC 2D", None),
    ],
)
def test_who_takes_the_trick(extra, cards, winner):
    state = hearts.new_position(HOUSE.with_rules(*extra), cards.split(), leader=0)
    for _ in range(4):
        state = state.apply(state.legal_actions()[0])
    assert state.view(None).last_trick.winner == winner
    assert codec.loads(codec.dumps(state), hearts.State, extra_rules=[SecondHighestWins]) == state


def test_claims_are_refused_since_a_high_card_proves_nothing():
    with pytest.raises(hearts.InvalidRules, match="SecondHighestWins"):
        HOUSE.with_rules(rules.Claims())


def test_it_passes_the_check():
    testing.check_ruleset(HOUSE, games=3)
