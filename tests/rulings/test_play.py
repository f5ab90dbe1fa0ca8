"""Who leads, what may be played, and who takes the trick."""

import random

import pytest

from hearts import (
    Card,
    CardSet,
    Choose,
    Decline,
    NextHand,
    Pass,
    Phase,
    Play,
    Scatter,
    Suit,
    Trick,
    Violation,
    presets,
    rules,
)
from tests.helpers import (
    CLUBS,
    HEARTS,
    SUITS,
    cards,
    finish,
    game,
    house,
    legal,
    no_pass,
    pass_lowest,
    play,
    position,
    refusal,
)

FIRST_TRICK_BAN = rules.NoPointsOnFirstTrick()
NO_HEART_LEAD = "You cannot lead a heart until hearts are broken."


def second_hand(hand, *modules):
    """The first trick, with 2C led to a seat that holds `hand`."""
    return play(game(no_pass(*modules), "2C", hand), "2C")


def on_lead(hand, *modules, **table):
    """A later trick, for a leader with three cards."""
    return position(house(*modules), hand, "5C 6C 7C", "5D 6D 7D", "5S 6S 7S", **table)


def following(trick, hand, *modules, **table):
    """A later trick, for the seat that plays after `trick` and has three cards."""
    spare = ["8C 9C TC", "8D 9D TD", "8S 9S TS"]
    turn = len(trick.split())
    hands = [*(each[3:] for each in spare[:turn]), hand, *spare[turn:]]
    return position(house(*modules), *hands, trick=trick, **table)


# Following suit, and the trick


@pytest.mark.parametrize(
    ("led", "answer", "suit"),
    [("5C", "KC", "clubs"), ("5D", "KD", "diamonds"), ("5H", "KH", "hearts"), ("5S", "KS", "spades")],
)
def test_a_seat_follows_suit_if_it_can(led, answer, suit):
    others = "2D 3D" if suit == "clubs" else "2C 3C"
    state = following(led, f"{answer} {others}", hearts_broken=True)
    assert legal(state) == cards(answer)
    assert refusal(state, Play(1, others[:2])) == Violation(
        "must_follow_suit", f"You must follow {suit}.", {"suit": suit}
    )


def test_the_suit_to_follow_is_the_one_led_not_the_one_discarded():
    state = following("5C AD", "2C KD 2S")
    assert legal(state) == cards("2C")
    assert refusal(state, Play(2, "KD")).params == {"suit": "clubs"}


def test_a_void_seat_may_discard_a_heart_before_they_are_broken():
    state = following("5C", "2H AH 4D")
    assert not state.hearts_broken
    assert legal(state) == cards("2H AH 4D")


def test_a_void_seat_may_discard_anything_on_the_second_trick_under_the_first_trick_ban():
    state = game(no_pass(FIRST_TRICK_BAN), CLUBS, "AKQJT98H 765432D")
    state = play(state, "2C 2D 8D 9D 3C")
    assert legal(state) == cards("AKQJT98H 76543D")


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("5C AC KC 2C", 2), ("AC KC QC JC", 1), ("2C AD AH AS", 1), ("9D TD AS JD", 0), ("3S 2S 4S AH", 3)],
)
def test_the_highest_card_of_the_led_suit_takes_the_trick_and_leads(trick, winner):
    by_seat = [trick.split()[(seat - 1) % 4] for seat in range(4)]
    hands = [f"{card} {spare}" for card, spare in zip(by_seat, ["2H", "3H", "4H", "5H"], strict=True)]
    state = play(position(house(), *hands, leader=1), trick)
    assert state.tricks == (Trick(1, tuple(map(Card.parse, trick.split())), (1, 2, 3, 0), winner, winner),)
    assert state.taken[winner] == cards(trick)
    assert state.tricks_won == tuple(int(seat == winner) for seat in range(4))
    assert (state.to_act, state.trick) == ((winner,), Trick(winner, (), (), None, None))


def test_an_open_trick_shows_who_is_winning_but_has_no_winner():
    state = following("5C KC AD", "2C 2D 2S")
    assert state.trick == Trick(0, tuple(map(Card.parse, ["5C", "KC", "AD"])), (0, 1, 2), 1, None)
    assert state.tricks == ()


def test_there_is_no_trick_before_the_play_or_after_it():
    assert game(house()).trick == finish(house()).trick == Trick(None, (), (), None, None)


@pytest.mark.parametrize("size", [*range(1, 14), 25])
def test_a_hand_of_any_size_and_shape_lists_its_legal_plays_in_order(size):
    ruleset, rng = presets.for_players(2).without(rules.Stock), random.Random(size)
    deck = ruleset.table.deck
    for pool in [deck, deck, *(suit.cards for suit in Suit if size <= 13)]:
        hand = CardSet(rng.sample(list(pool), size))
        other = rng.sample(list(deck - hand), size)
        assert legal(position(ruleset, other, hand, leader=1)) == hand
        for led in other[:3]:
            assert legal(play(position(ruleset, other, hand), str(led))) == (hand & led.suit.cards or hand)


# The opening lead


def test_the_holder_of_the_two_of_clubs_leads_it_in_a_hold_hand():
    state = game(house(), "", "", "2C 3C 2D", hand_number=4)
    assert (state.phase, state.to_act, legal(state)) == (Phase.PLAYING, (2,), cards("2C"))
    reason = Violation(
        "must_lead_lowest_club", "You must lead the 2 of clubs.", {"card": "2C"}, rules.LowestClubLeads()
    )
    assert refusal(state, Play(2, "3C")) == refusal(state, Play(2, "2D")) == reason


def test_whoever_receives_the_two_of_clubs_leads():
    state = pass_lowest(game(house(), "2C"))
    assert (state.to_act, legal(state)) == ((1,), cards("2C"))


@pytest.mark.parametrize(
    ("modules", "face_down"),
    [
        ([rules.Kitty()], {"kitty": "2C 3C"}),
        ([rules.Stock(12)], {"stock": "2C 3C"}),
        ([rules.RemoveCards("2C 3C 2D 3D")], {}),
    ],
    ids=["kitty", "stock", "removed"],
)
def test_the_lowest_club_in_any_hand_is_led(modules, face_down):
    state = game(no_pass(*modules), "5C", "", "", "4C 6C", **face_down)
    assert (state.to_act, legal(state)) == ((3,), cards("4C"))
    assert refusal(state, Play(3, "6C")) == Violation(
        "must_lead_lowest_club", "You must lead the 4 of clubs.", {"card": "4C"}, rules.LowestClubLeads()
    )


def test_with_any_club_the_holder_of_the_two_picks_a_club():
    rule = rules.LowestClubLeads(any_club=True)
    state = game(no_pass(rule), "", "2C 9C AC AKQJT98765D")
    assert (state.to_act, legal(state)) == ((1,), cards("2C 9C AC"))
    assert refusal(state, Play(1, "AD")) == Violation(
        "must_lead_club", "You must lead a club to the first trick.", rule=rule
    )


@pytest.mark.parametrize("any_club", [False, True])
def test_the_opening_binds_only_the_first_lead(any_club):
    state = play(game(no_pass(rules.LowestClubLeads(any_club)), "2C", "3C 4C AC AKQJT98765D"), "2C")
    assert legal(state) == cards("3C 4C AC")
    assert legal(on_lead("2C 3C 2D", rules.LowestClubLeads(any_club))) == cards("2C 3C 2D")


@pytest.mark.parametrize(("dealer", "leader"), [(0, 1), (3, 0)])
def test_the_dealers_left_leads_when_no_hand_has_a_club(dealer, leader):
    state = game(no_pass(rules.Kitty(16)), kitty=CLUBS, dealer=dealer)
    assert (state.to_act, legal(state)) == ((leader,), state.hands[leader] - cards(HEARTS))


@pytest.mark.parametrize(("dealer", "leader"), [(0, 1), (2, 3), (3, 0)])
def test_the_dealers_left_leads_any_card_that_the_other_rules_allow(dealer, leader):
    state = game(no_pass(rules.DealersLeftLeads()), dealer=dealer)
    assert (state.to_act, legal(state)) == ((leader,), state.hands[leader] - cards(HEARTS))


def test_the_opening_lead_comes_before_the_first_trick_ban():
    assert legal(game(no_pass(FIRST_TRICK_BAN, rules.CardPoints("2C", 5)), "2C 3C")) == cards("2C")


def test_the_first_trick_ban_narrows_a_lead_of_any_club():
    ruleset = no_pass(FIRST_TRICK_BAN, rules.CardPoints("2C", 5), rules.LowestClubLeads(any_club=True))
    assert legal(game(ruleset, "2C 3C AKQJT987654D")) == cards("3C")


# Breaking hearts


def test_a_heart_may_not_be_led_until_one_has_been_played():
    state = on_lead("9H 4D QS")
    assert legal(state) == cards("4D QS")
    assert refusal(state, Play(0, "9H")) == Violation("hearts_not_broken", NO_HEART_LEAD, rule=rules.BreakHearts())


@pytest.mark.parametrize("heart", [f"{rank}H" for rank in "2345678TJQKA"])
def test_a_discarded_heart_of_any_rank_breaks_hearts(heart):
    state = play(position(house(), "AC 9H 4D", f"{heart} 5D 6D", "2C 7D 8D", "3C 9D TD"), "AC")
    assert not state.hearts_broken
    state = play(state, heart)
    assert state.hearts_broken
    assert legal(play(state, "2C 3C")) == cards("9H 4D")


def test_forced_heart_lead_breaks_hearts():
    state = on_lead("2H 9H AH")
    assert (legal(state), state.hearts_broken) == (cards("2H 9H AH"), False)
    assert play(state, "9H").hearts_broken


def test_a_leader_with_only_hearts_and_the_queen_must_lead_the_queen():
    state = on_lead("2H 9H QS")
    assert legal(state) == cards("QS")
    assert refusal(state, Play(0, "2H")).code == "hearts_not_broken"


@pytest.mark.parametrize(("spare_queen", "queen_waits"), [(True, False), (False, True), (True, True)])
def test_a_spared_or_waiting_queen_frees_that_hand(spare_queen, queen_waits):
    rule = rules.BreakHearts(spare_queen=spare_queen, queen_waits=queen_waits)
    assert legal(on_lead("2H 9H QS", rule)) == cards("2H 9H QS")


def test_a_spared_queen_frees_no_other_hand():
    assert legal(on_lead("2H 4D QS", rules.BreakHearts(spare_queen=True))) == cards("4D QS")


def test_a_waiting_queen_may_not_be_led_until_hearts_are_broken():
    rule = rules.BreakHearts(queen_waits=True)
    state = on_lead("2H KS QS", rule)
    assert legal(state) == cards("KS")
    assert refusal(state, Play(0, "2H")) == Violation("hearts_not_broken", NO_HEART_LEAD, rule=rule)
    assert refusal(state, Play(0, "QS")) == Violation(
        "queen_must_wait", "You cannot lead the queen of spades until hearts are broken.", rule=rule
    )
    assert legal(on_lead("2H KS QS", rule, hearts_broken=True)) == cards("2H KS QS")


@pytest.mark.parametrize(("led", "allowed"), [("5C", "2H KS QS"), ("5S", "KS QS")])
def test_a_waiting_queen_may_follow_or_be_discarded(led, allowed):
    assert legal(following(led, "2H KS QS", rules.BreakHearts(queen_waits=True))) == cards(allowed)


@pytest.mark.parametrize(("queen_breaks", "allowed"), [(False, "4D"), (True, "9H 4D")])
def test_the_queen_breaks_hearts_only_by_house_rule(queen_breaks, allowed):
    ruleset = house(rules.BreakHearts(queen_breaks=queen_breaks))
    state = play(position(ruleset, "AC 9H 4D", "QS 5D 6D", "2C 7D 8D", "3C 9D TD"), "AC QS 2C 3C")
    assert (state.hearts_broken, legal(state)) == (queen_breaks, cards(allowed))


def test_a_worthless_heart_still_breaks_hearts():
    assert play(following("5C", "2H 3H 4D", rules.CardPoints("2H", 0)), "2H").hearts_broken


def test_without_break_hearts_they_may_be_led_at_once():
    state = game(presets.OLD_STYLE, hand_number=4)
    assert state.hearts_broken
    assert legal(state) == state.hands[1]


# No points on the first trick


def test_points_may_fall_on_the_first_trick_unless_banned():
    assert legal(second_hand("AKQJT987654H QS 4D")) == cards("AKQJT987654H QS 4D")


def test_the_only_card_without_points_must_go_on_the_first_trick():
    state = second_hand("AKQJT987654H QS 4D", FIRST_TRICK_BAN)
    assert legal(state) == cards("4D")
    reason = Violation(
        "no_points_on_first_trick", "You cannot play a penalty card to the first trick.", rule=FIRST_TRICK_BAN
    )
    assert refusal(state, Play(1, "QS")) == refusal(state, Play(1, "4H")) == reason


def test_a_hand_of_penalty_cards_may_play_any_to_the_first_trick():
    assert legal(second_hand("AKQJT9876543H QS", FIRST_TRICK_BAN)) == cards("AKQJT9876543H QS")


def test_a_hand_of_penalty_cards_must_play_a_forced_queen_to_the_first_trick():
    assert legal(second_hand("AKQJT9876543H QS", FIRST_TRICK_BAN, rules.ForceQueen())) == cards("QS")


def test_the_first_trick_ban_comes_before_a_forced_queen():
    state = second_hand("AKQJT9876543D QS", FIRST_TRICK_BAN, rules.ForceQueen())
    assert legal(state) == cards("AKQJT9876543D")
    assert refusal(state, Play(1, "QS")).code == "no_points_on_first_trick"


def test_a_bonus_card_may_go_on_the_first_trick():
    assert legal(second_hand("AKQJT987654H JD 4D", FIRST_TRICK_BAN, rules.CardPoints("JD", -10))) == cards("JD 4D")


def test_the_first_trick_ban_follows_the_tables_card_values():
    values = [rules.CardPoints("2H", 0), rules.CardPoints("KS", 10)]
    assert legal(second_hand("AKQJT987652H KS 4D", FIRST_TRICK_BAN, *values)) == cards("2H 4D")


def test_following_suit_comes_before_the_first_trick_ban():
    modules = [FIRST_TRICK_BAN, rules.CardPoints("7C", 7)]
    assert legal(second_hand("7C AKQJT9876543D", *modules)) == cards("7C")
    state = second_hand("7C 8C AKQJT98765D 2H", *modules)
    assert legal(state) == cards("8C")
    assert refusal(state, Play(1, "2H")).code == "must_follow_suit"


def test_the_first_trick_ban_covers_the_lead_and_is_the_reason_given():
    state = game(no_pass(FIRST_TRICK_BAN, rules.DealersLeftLeads()), "", "AKQJT987654H QS 4D")
    assert legal(state) == cards("4D")
    assert refusal(state, Play(1, "AH")).code == "no_points_on_first_trick"


# The forced queen


def test_a_void_seat_must_discard_a_forced_queen():
    state = following("5C", "QS 2H 4D", rules.ForceQueen())
    assert legal(state) == cards("QS")
    assert refusal(state, Play(1, "4D")) == Violation(
        "must_play_queen", "You must discard the queen of spades.", rule=rules.ForceQueen()
    )


def test_a_forced_queen_is_neither_led_nor_played_before_the_led_suit():
    rule = rules.ForceQueen(under_higher_spade=True)
    assert legal(on_lead("QS 2S 4D", rule)) == cards("QS 2S 4D")
    assert legal(following("5C AS", "QS 2C 3C", rule)) == cards("2C 3C")
    assert legal(following("5C", "KS 2H 4D", rule)) == cards("KS 2H 4D")


@pytest.mark.parametrize("trick", ["KS", "AS", "3S KS", "AS 3S 4S"])
def test_the_queen_drops_under_a_higher_spade_only_by_house_rule(trick):
    assert legal(following(trick, "QS 2S 4D", rules.ForceQueen())) == cards("QS 2S")
    rule = rules.ForceQueen(under_higher_spade=True)
    state = following(trick, "QS 2S 4D", rule)
    assert legal(state) == cards("QS")
    assert refusal(state, Play(state.to_act[0], "2S")) == Violation(
        "must_play_queen", "You must play the queen of spades under a higher spade.", rule=rule
    )


def test_a_higher_spade_in_an_earlier_trick_forces_nothing():
    ruleset = house(rules.ForceQueen(under_higher_spade=True))
    state = play(position(ruleset, "AC JS 2D", "4C QS 2S", "AS 3D 4D", "3C 5D 6D"), "AC 4C AS 3C JS")
    assert legal(state) == cards("QS 2S")


# Actions that are never legal


def test_a_card_not_held_gets_one_answer_wherever_it_is():
    ruleset = house(rules.Kitty(), rules.RemoveCards("2C 2D 2H 2S"))
    state = position(ruleset, "AC 3D", "3C 4D", "4C 5D", "5C 6D", kitty="QS KS AS JS")
    state = play(state, "AC 3C 4C 5C")
    reasons = {refusal(state, Play(0, card)) for card in ["4D", "6D", "AC", "3C", "QS", "2C", "9H"]}
    assert reasons == {Violation("card_not_held", "You do not hold that card.")}


def test_a_play_out_of_turn_gets_one_answer_whoever_holds_the_card():
    state = on_lead("2C 3C 4C")
    reasons = {refusal(state, Play(1, card)) for card in ["2C", "5C", "5D", "9H"]}
    assert reasons == {Violation("not_your_turn", "It is not your turn.", {"turn": 0})}
    assert (state.legal_cards(1), list(state.legal_actions(1))) == (cards(""), [])


@pytest.mark.parametrize("seat", [-1, 4, 8])
def test_only_a_seat_at_the_table_may_act(seat):
    reason = Violation("no_such_seat", f"There is no seat {seat}.", {"seat": seat})
    assert refusal(on_lead("2C 3C 4C"), Play(seat, "2C")) == refusal(game(house()), Pass(seat, "2C 3C 4C")) == reason


@pytest.mark.parametrize(
    ("phase", "reach", "waiting"),
    [
        ("passing", lambda: game(house()), "Cards are being passed."),
        ("playing", lambda: game(no_pass(), *SUITS), "The hand is being played."),
        ("choosing", lambda: game(house(rules.PassCycle(["dealers_choice"]))), "A choice has to be made first."),
        ("hand_over", lambda: finish(house()), "The hand is over."),
    ],
)
def test_an_action_of_another_phase_is_refused(phase, reach, waiting):
    state = reach()
    for own_phase, action, kind, deed in [
        ("passing", Pass(0, "2C 3C 4C"), "pass", "pass"),
        ("passing", Scatter(0, {1: "2C"}), "pass", "pass"),
        ("passing", Decline(0), "decline", "decline a pass"),
        ("playing", Play(0, "2C"), "play", "play a card"),
        ("choosing", Choose(0, "left"), "choose", "make a choice"),
        ("hand_over", NextHand(), "next_hand", "start the next hand"),
    ]:
        if own_phase != phase:
            reason = Violation("wrong_phase", f"You cannot {deed} now. {waiting}", {"phase": phase, "action": kind})
            assert refusal(state, action) == reason


@pytest.mark.parametrize("action", [None, "2C", (0, "2C"), Card.parse("2C"), NextHand])
def test_only_an_action_can_be_applied(action):
    state = game(no_pass(), *SUITS)
    for ask in (state.apply, state.why_not, state.view(0).why_not):
        with pytest.raises(
            TypeError, match="action must be a Play, Pass, Scatter, Decline, Expose, Choose, Bury, Claim or NextHand"
        ):
            ask(action)
