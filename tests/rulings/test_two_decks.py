"""Two decks, cancellation, and the trick that nobody wins."""

import pytest

import hearts
from hearts import InvalidRules, NextHand, Pass, Phase, Play, events, presets, rules
from tests.helpers import cards, finish, game, house, legal, no_pass, play, play_out, position, problems, refusal

TWO = no_pass(rules.Decks(2))
CANCEL = TWO.with_rules(rules.Cancellation(), rules.DealersLeftLeads())


def test_there_are_one_or_two_decks():
    assert [len(house(rules.Decks(count)).table.deck) for count in (1, 2)] == [52, 104]
    for count in (0, 3):
        with pytest.raises(InvalidRules, match="count"):
            house(rules.Decks(count))


def test_two_to_eleven_may_play():
    assert [presets.for_players(count).players for count in range(2, 12)] == list(range(2, 12))
    for count in (1, 12):
        with pytest.raises(InvalidRules, match="count"):
            house(rules.Players(count))


def test_card_points_score_each_copy():
    assert finish(TWO, "QS QS' 2H", "2H'").scores == (27, 1, 0, 0)


def test_a_moon_needs_both_copies_of_every_penalty_card():
    every = TWO.table.penalty_cards
    ruleset = TWO.with_rules(rules.Moon("add"))
    assert finish(ruleset, every).scores == (0, 52, 52, 52)
    assert finish(ruleset, every - "QS'", "QS'").scores == (39, 13, 0, 0)


def test_removing_a_card_removes_both_copies():
    assert TWO.table.deck - TWO.with_rules(rules.RemoveCards("2C 2D")).table.deck == cards("2C 2D 2C' 2D'")


def test_removing_a_second_copy_leaves_the_first():
    seconds = "2C' 3C' 4C' 5C'"
    assert TWO.table.deck - TWO.with_rules(rules.RemoveCards(seconds)).table.deck == cards(seconds)


def test_an_unpassable_card_means_both_copies():
    state = game(house(rules.Decks(2), rules.Unpassable("QS")), "QS' 2C 3C")
    assert state.legal_cards(0) == state.hands[0] - "QS'"
    assert state.why_not(Pass(0, "QS' 2C 3C"))


def test_either_queen_is_forced_and_either_breaks_hearts():
    ruleset = TWO.with_rules(rules.ForceQueen(), rules.BreakHearts(queen_breaks=True))
    state = position(ruleset, "3C 4C", "QS QS' 2D", "5C 6C 7C", "8C 9C TC", trick="2C")
    assert legal(state) == cards("QS QS'")
    assert play(state, "QS'").hearts_broken


def test_a_second_deck_card_follows_suit_and_a_second_deck_heart_may_not_be_led():
    state = position(TWO, "2C 2H'", "5C' 2D", "6C 7C", "8C 9C")
    assert legal(state) == cards("2C")
    assert legal(play(state, "2C")) == cards("5C'")


@pytest.mark.parametrize(("first", "second"), [("KC", "KC'"), ("KC'", "KC")])
def test_of_two_copies_the_one_played_first_is_higher(first, second):
    state = play(position(TWO, "2C", first, second, "3C"), f"2C {first} {second} 3C")
    assert (state.tricks[-1].winner, str(state.tricks[-1].winning_card)) == (1, first)


def test_the_holder_of_the_first_decks_lowest_club_leads():
    state = game(TWO, "2C'", "", "2C")
    assert (state.to_act, legal(state)) == ((2,), cards("2C"))


def test_the_second_copy_opens_if_the_first_is_in_no_hand():
    state = game(TWO.with_rules(rules.Kitty()), "3C", "", "", "2C'", kitty="2C")
    assert (state.to_act, legal(state)) == ((3,), cards("2C'"))


def test_either_copy_of_the_opening_club_may_be_led():
    assert legal(game(TWO, "", "2C 2C' 3C")) == cards("2C 2C'")


def test_each_copy_of_a_doubler_doubles():
    ruleset = TWO.with_rules(rules.Doubler())
    assert finish(ruleset, "TC TC' QS").scores == (52, 0, 0, 0)
    assert finish(ruleset, "TC QS", "TC' 2H").scores == (26, 2, 0, 0)


def test_a_doubler_alone_counts_once():
    assert finish(TWO.with_rules(rules.Doubler(alone=-50)), "TC TC'").scores == (-50, 0, 0, 0)


def test_the_next_lead_follows_the_first_decks_queen():
    state = finish(TWO.with_rules(rules.QueenTakerLeads()), "", "QS'", "QS")
    assert state.apply(NextHand()).to_act == (2,)


# Cancellation


def test_cancellation_needs_two_decks():
    assert any("Decks" in problem for problem in problems(rules.Cancellation()))
    assert problems(rules.Cancellation(), rules.Decks(1))


def test_two_copies_cancel_and_the_highest_uncancelled_card_wins():
    state = play(position(CANCEL, "AC 2D", "AC' 3D", "3C 4D", "2C 5D"), "AC AC' 3C 2C")
    assert (state.tricks[-1].winner, state.to_act) == (2, (2,))


def test_cancelled_cards_still_score():
    assert play(position(CANCEL, "2S", "QS", "QS'", "3S"), "2S QS QS' 3S").scores == (0, 0, 0, 26)


def test_a_card_is_winning_only_until_its_copy_falls():
    state = position(CANCEL, "AC", "AC'", "3C", "2D")
    assert [play(state, text).trick.winning for text in ("AC", "AC AC'", "AC AC' 3C")] == [0, None, 2]


def test_copies_in_different_tricks_do_not_cancel():
    state = play(position(CANCEL, "AC AC'", "2C 3C", "4C 5C", "6C 7C"), "AC 2C 4C 6C AC' 3C 5C 7C")
    assert state.tricks_won == (2, 0, 0, 0)


# A trick that nobody wins


def carried(ruleset=CANCEL, **table):
    return play(position(ruleset, "5C 2D 3S", "5C' AD 4S", "QS 3D 5S", "2H 4D AS", **table), "5C 5C' QS 2H")


def test_a_discard_never_wins_so_the_trick_is_carried():
    state = carried()
    assert (state.tricks[-1].winner, state.tricks[-1].winning_card) == (None, None)
    assert state.carried == state.view(None).carried == cards("5C 5C' QS 2H")
    assert (any(state.taken), state.tricks_won) == (False, (0, 0, 0, 0))
    assert events.TrickCarried(state.tricks[-1], 14) in state.events


def test_the_same_seat_leads_after_a_carried_trick():
    assert carried().to_act == (0,)


def test_the_next_winner_captures_a_carried_trick_and_counts_it():
    state = play(carried(), "2D AD 3D 4D")
    assert (state.taken[1], state.carried) == (cards("5C 5C' QS 2H 2D AD 3D 4D"), cards(""))
    assert state.tricks_won == (0, 2, 0, 0)
    assert events.CardsCaptured(1, cards("5C 5C' QS 2H"), 14) in state.events


def test_a_kitty_goes_with_the_carried_trick_that_would_have_claimed_it():
    state = carried(CANCEL.with_rules(rules.Kitty()), kitty="AH KH 8D 9D")
    assert not any(state.view(seat).kitty for seat in range(4))
    state = play(state, "2D AD 3D 4D")
    assert state.view(1).kitty == cards("AH KH 8D 9D")
    assert play_out(state).scores == (0, 16, 0, 0)


def test_what_is_carried_after_the_last_trick_goes_to_the_latest_winner():
    hands = ["2D 6S 5C'", "AD 7S 5C", "3D 7S' QS", "4D 6S' 2H"]
    state = play(position(CANCEL, *hands), "2D AD 3D 4D  7S 7S' 6S' 6S  5C QS 2H 5C'")
    assert (state.scores, state.results[-1].tricks_won) == ((0, 14, 0, 0), (0, 3, 0, 0))


def test_with_no_winner_at_all_it_goes_to_the_last_tricks_leader():
    state = play(position(CANCEL, "QS", "2H", "5C", "5C'", leader=2), "5C 5C' QS 2H")
    assert (state.phase, state.scores) == (Phase.HAND_OVER, (0, 0, 14, 0))


def test_a_moon_completed_by_a_carried_last_trick_is_announced():
    ruleset = CANCEL.with_rules(rules.Moon("add"))
    taken = [ruleset.table.penalty_cards - "QS 2H", "", "", ""]
    state = play(position(ruleset, "5C", "5C'", "QS", "2H", taken=taken), "5C 5C' QS 2H")
    assert state.scores == (0, 52, 52, 52)
    assert events.MoonShot((0,)) in state.events


def test_a_copy_that_is_not_held_cannot_be_played():
    state = position(TWO, "AC", "AC'", "3C", "2D")
    assert refusal(state, Play(0, "AC'")).code == "card_not_held"
    assert hearts.Card.parse("AC'").face == hearts.Card.parse("AC")
