"""Claiming the rest, and a hand that ends by itself."""

import attrs
import pytest

from hearts import Claim, Phase, Play, events, presets, rules
from hearts.protocols import ScoringRule
from tests.helpers import PENALTY_CARDS, cards, game, no_pass, play, position, problems, refusal

CLAIMS = no_pass(rules.Claims())
EARLY = no_pass(rules.EndEarly())
OTHERS = ["2C 3D", "3C 2H", "QS 4D"]


def claim_refused(state, seat=0):
    return refusal(state, Claim(seat)).code


def test_the_seat_on_lead_may_claim_and_the_claim_is_listed_after_the_plays():
    state = position(CLAIMS, "AC 5D", *OTHERS)
    assert list(state.legal_actions()) == [Play(0, "AC"), Play(0, "5D"), Claim(0)]
    assert list(state.view(0).legal_actions()) == list(state.legal_actions())


def test_after_a_claim_each_seat_takes_its_first_legal_card_inside_the_same_apply():
    start = position(CLAIMS, "AC 5D", *OTHERS)
    state, by_hand = start.apply(Claim(0)), play(start, "AC 2C 3C 4D 5D 3D 2H QS")
    assert (state.tricks, state.results, state.scores) == (by_hand.tricks, by_hand.results, (14, 0, 0, 0))
    assert (state.history, state.undo()) == ((Claim(0),), start)
    assert state.events[0] == events.RestPlayedOut(0)
    assert sum(isinstance(event, events.CardPlayed) for event in state.events) == 8


def test_a_claim_can_end_in_a_moon_choice():
    taken = [cards(PENALTY_CARDS) - "QS 2H", "", "", ""]
    assert position(CLAIMS, "AC 5D", *OTHERS, taken=taken).apply(Claim(0)).choice.code == "moon"


def test_there_are_no_claims_without_the_module():
    assert claim_refused(position(no_pass(), "AC 5D", *OTHERS)) == "cannot_claim"


def test_only_the_seat_on_lead_may_claim():
    state = position(CLAIMS, "2C 3D", "AC 5D", "3C 2H", "QS 4D")
    assert refusal(state, Claim(1))
    assert claim_refused(play(state, "2C"), 1) == "cannot_claim"


def test_a_claim_needs_two_or_more_cards():
    assert claim_refused(position(CLAIMS, "AC", "2C", "3C", "4C")) == "cannot_claim"


def test_a_claim_needs_the_stock_to_be_empty():
    ruleset = presets.for_players(2).with_rules(rules.Claims())
    assert claim_refused(position(ruleset, "AC KC", "2C 3C", stock="4C 5C")) == "cannot_claim"
    assert Claim(0) in position(ruleset, "AC KC", "2C 3C").legal_actions()


def test_each_card_must_be_higher_than_every_unseen_card_of_its_suit():
    assert claim_refused(position(CLAIMS, "AC 2D", *OTHERS)) == "claim_not_proved"
    assert claim_refused(position(CLAIMS, "AC QC", "KC 2D", "3D 4D", "5D 6D")) == "claim_not_proved"


def test_a_low_card_is_good_once_the_higher_ones_have_been_played():
    state = position(CLAIMS, "AC QC 2C", "KC 2D 2S", "3C 4D 3S", "5D 6D 4S")
    assert claim_refused(state) == "claim_not_proved"
    assert Claim(0) in play(state, "AC KC 3C 5D").legal_actions()


def test_a_higher_card_in_the_kitty_spoils_a_claim_unless_the_claimant_has_seen_it():
    ruleset = CLAIMS.with_rules(rules.Kitty())
    hands, kitty = ["AS KC QC", "2H 2C 2D", "2S 3C 3D", "3S 4C 4D"], "AC 5D 6D 7D"
    state = position(ruleset, *hands, kitty=kitty)
    assert claim_refused(state) == "claim_not_proved"
    assert Claim(0) in play(state, "AS 2H 2S 3S").legal_actions()

    hands = ["2S AD KC QC", "AS 3D 2C 3C", "2H 4D 4C 5C", "3S 2D 6C 7C"]
    state = play(position(ruleset, *hands, kitty=kitty), "2S AS 2H 3S 3D 4D 2D AD")
    assert claim_refused(state) == "claim_not_proved"


def test_a_higher_card_that_is_exposed_in_another_hand_spoils_a_claim():
    state = position(CLAIMS.with_rules(rules.Exposing()), "AC JS", *OTHERS, exposed=["", "", "", "QS"])
    assert claim_refused(state) == "claim_not_proved"


def test_an_unseen_copy_is_not_lower():
    ruleset = CLAIMS.with_rules(rules.Decks(2))
    assert claim_refused(position(ruleset, "AC 5D", "AC' 3D", *OTHERS[1:])) == "claim_not_proved"


def test_a_seat_that_holds_a_joker_cannot_claim_but_an_unseen_joker_does_not_matter():
    ruleset = CLAIMS.with_rules(rules.Jokers(4))
    assert refusal(position(ruleset, "AC X1", *OTHERS), Claim(0))
    assert Claim(0) in position(ruleset, "AC 5D", "X1 X2", *OTHERS[1:]).legal_actions()


def test_both_copies_spoil_a_claim_only_under_cancellation_with_double_nines():
    def may_claim(*modules):
        return Claim(0) in position(CLAIMS.with_rules(rules.Decks(2), *modules), "AC AC'", *OTHERS).legal_actions()

    assert may_claim(rules.Cancellation())
    assert may_claim(rules.DoubleNines())
    assert not may_claim(rules.Cancellation(), rules.DoubleNines())


def test_claims_are_refused_with_drawing_to_follow():
    assert any("Claims" in problem for problem in problems(rules.Claims(), base=presets.DOMINO))


# Ending early


def nearly_over(ruleset, *hands, still_out="QS", **table):
    return position(ruleset, *hands, taken=["", "", cards(PENALTY_CARDS) - still_out, ""], **table)


HANDS = ["AS 2C 2D", "QS 3C 3D", "2S 4C 4D", "3S TC 5D"]


def test_the_hand_ends_after_the_trick_that_captures_the_last_card_that_matters():
    before = play(nearly_over(EARLY, *HANDS), "AS QS 2S")
    assert before.phase is Phase.PLAYING
    state = play(before, "3S")
    assert (state.phase, state.scores, len(state.tricks)) == (Phase.HAND_OVER, (13, 0, 13, 0), 3)
    assert (len(state.history), state.undo()) == (4, before)
    assert events.RestPlayedOut(None) in state.events
    assert state.tricks == play(nearly_over(no_pass(), *HANDS), "AS QS 2S 3S 2C 3C 4C TC 5D 2D 3D 4D").tricks


@pytest.mark.parametrize("module", [rules.CardPoints("TC", -10), rules.Doubler()], ids=repr)
def test_a_bonus_card_and_a_doubler_matter(module):
    state = play(nearly_over(EARLY.with_rules(module), *HANDS), "AS QS 2S 3S")
    assert state.phase is Phase.PLAYING
    assert play(state, "2C 3C 4C TC").phase is Phase.HAND_OVER


@pytest.mark.parametrize(
    ("modules", "phase"),
    [([], Phase.HAND_OVER), ([rules.AllHearts()], Phase.PLAYING), ([rules.Doubler("QS", -50)], Phase.PLAYING)],
)
def test_a_worthless_heart_matters_only_to_a_rule_that_looks_for_it(modules, phase):
    ruleset = EARLY.with_rules(rules.HeartPoints("gong_zhu"), rules.PlayTo(1000), *modules)
    state = nearly_over(ruleset, "AS 2C", "QS 2H", "2S 4C", "3S 5C", still_out="QS 2H")
    assert play(state, "AS QS 2S 3S").phase is phase


def test_after_an_auction_the_suit_named_matters():
    ruleset = presets.AUCTION.with_rules(rules.EndEarly())
    state = position(ruleset, "AS 2C 2D", "2H 3C 3H", "4H 4C 5H", "6H 5C 7H", answers=["1", *["pass"] * 3, "diamonds"])
    assert play(state, "AS 2H 4H 6H").phase is Phase.PLAYING
    assert play(state, "2D 2H 4H 6H").phase is Phase.HAND_OVER


def test_a_carried_trick_has_not_been_captured():
    ruleset = EARLY.with_rules(rules.Decks(2), rules.Cancellation())
    state = play(position(ruleset, "QS 2C 2D", "QS' 3C 3D", "4D 4C 5D", "6D 5C 7D"), "QS QS' 4D 6D")
    assert state.phase is Phase.PLAYING
    assert play(state, "2C 3C 4C 5C").scores == (0, 0, 0, 26)


def test_a_card_in_the_kitty_is_in_no_trick_so_the_hand_goes_on():
    state = nearly_over(EARLY.with_rules(rules.Kitty(4, "last_trick")), *HANDS, still_out="QS 2H", kitty="2H 678D")
    assert play(state, "AS QS 2S 3S").phase is Phase.PLAYING


def test_a_whole_hand_can_end_after_its_first_trick():
    ruleset = EARLY.without(rules.HeartPoints, rules.Moon)
    state = play(game(ruleset, "2C", "AKQJT98765432S", "3C", "AC"), "2C QS 3C AC")
    assert (state.scores, len(state.tricks)) == ((0, 0, 0, 13), 13)


@attrs.frozen
class Silent(ScoringRule):
    """A scoring rule that does not say what it depends on."""

    def score(self, tally):
        return ()

    def describe(self, table):
        return "Something else scores."


@pytest.mark.parametrize("module", [rules.Sun(), rules.NoTrickBonus(), Silent()], ids=repr)
def test_ending_early_is_refused_beside(module):
    assert any("EndEarly" in problem and type(module).__name__ in problem for problem in problems(module, base=EARLY))
