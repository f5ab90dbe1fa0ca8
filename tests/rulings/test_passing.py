"""What is passed, and where it goes."""

import itertools

import pytest

from hearts import (
    Choice,
    Choose,
    Decline,
    InvalidRules,
    NextHand,
    ParseError,
    Pass,
    PassRequest,
    Phase,
    Scatter,
    State,
    Violation,
    codec,
    presets,
    rules,
)
from tests.helpers import HEARTS, SUITS, cards, game, house, no_pass, pass_lowest, play_out, problems, refusal

OPTIONAL = rules.OptionalPassing()
LOW = ["432C", "432D", "432H", "432S"]


def one_suit_each(step="left", *modules, count=3, **start):
    """Seat 0 holds the clubs, 1 the diamonds, 2 the hearts and 3 the spades."""
    return game(house(rules.PassCycle([step], count), *modules), *SUITS, **start)


def received(state):
    return [state.view(seat).received for seat in range(state.ruleset.players)]


def senders(state):
    """For each seat, who sent it cards."""
    views = map(state.view, range(state.ruleset.players))
    return [[sender for sender, parcel in enumerate(view.received_from) if parcel] for view in views]


def with_declines(state, *seats):
    for seat in seats:
        state = state.apply(Decline(seat))
    return pass_lowest(state) if state.phase is Phase.PASSING else state


# The cycle


def test_seat_0_passes_left_right_across_to_nobody_and_left_again():
    state, requests = game(house(rules.Moon("add"), rules.PlayTo(1000))), []
    for _ in range(5):
        requests.append(state.view(0).passing)
        state = play_out(pass_lowest(state) if state.phase is Phase.PASSING else state).apply(NextHand())
    assert requests == [
        PassRequest("left", "pass", 3, (1,), False),
        PassRequest("right", "pass", 3, (3,), False),
        PassRequest("across", "pass", 3, (2,), False),
        PassRequest("hold", "hold", 0, (), False),
        PassRequest("left", "pass", 3, (1,), False),
    ]


@pytest.mark.parametrize(
    ("step", "name", "recipient"),
    [
        ("left", "left", 1),
        ("right", "right", 3),
        ("across", "across", 2),
        (1, "1 to the left", 1),
        (2, "2 to the left", 2),
        (-1, "1 to the right", 3),
        (7, "7 to the left", 3),
        (-7, "7 to the right", 1),
    ],
)
def test_cards_go_to_the_seat_that_the_step_names(step, name, recipient):
    start = one_suit_each(step)
    assert start.view(0).passing == PassRequest(name, "pass", 3, (recipient,), False)
    state = pass_lowest(start)
    for sender in range(4):
        seat = (sender + recipient) % 4
        assert state.hands[seat] == cards(SUITS[seat]) - cards(LOW[seat]) | cards(LOW[sender])


@pytest.mark.parametrize(("players", "across"), [(2, 1), (4, 2), (6, 3), (8, 4)])
def test_across_is_half_way_round_an_even_table(players, across):
    state = game(presets.for_players(players).with_rules(rules.PassCycle(["across"])))
    assert senders(pass_lowest(state))[across] == [0]


@pytest.mark.parametrize("ruleset", [no_pass(), no_pass(OPTIONAL), house(rules.PassCycle(["hold"]), OPTIONAL)])
def test_with_nothing_to_pass_the_play_begins_at_once(ruleset):
    state = game(ruleset, *SUITS)
    assert (state.phase, state.hands) == (Phase.PLAYING, tuple(map(cards, SUITS)))
    assert state.view(0).passing == PassRequest("hold", "hold", 0, (), False)


@pytest.mark.parametrize(("count", "ways"), [(1, 13), (2, 78), (4, 715), (13, 1)])
def test_a_table_may_pass_another_number_of_cards(count, ways):
    state = one_suit_each(count=count)
    assert len(state.legal_actions(0)) == ways
    assert received(pass_lowest(state))[1] == set(list(cards(SUITS[0]))[:count])


# One seat's pass


def test_cards_leave_at_once_and_arrive_only_when_everyone_has_passed():
    state = pass_lowest(one_suit_each(), 2, 0, 3)
    assert (state.phase, state.to_act) == (Phase.PASSING, (1,))
    assert list(map(len, state.hands)) == [10, 13, 10, 10]
    assert not any(received(state))
    state = pass_lowest(state)
    assert (state.phase, list(map(len, state.hands))) == (Phase.PLAYING, [13, 13, 13, 13])


def test_the_same_card_cannot_be_named_three_times():
    with pytest.raises(ParseError, match="QS"):
        Pass(0, ["QS", "QS", "QS"])


@pytest.mark.parametrize("passed", ["", "2C 3C", "2C 3C 4C 5C"])
def test_a_pass_has_exactly_three_cards(passed):
    reason = Violation("wrong_pass_count", "You must pass 3 cards.", {"count": 3})
    assert refusal(one_suit_each(), Pass(0, passed)) == reason


def test_a_pass_of_one_card_is_asked_for_in_the_singular():
    reason = Violation("wrong_pass_count", "You must pass 1 card.", {"count": 1})
    assert refusal(one_suit_each(count=1), Pass(0, "2C 3C")) == reason


@pytest.mark.parametrize("second", [Pass(0, "2C 3C 4C"), Pass(0, "5C 6C 7C"), Decline(0)])
@pytest.mark.parametrize("first", [Pass(0, "2C 3C 4C"), Decline(0)])
def test_a_seat_answers_the_pass_once(first, second):
    state = one_suit_each("left", OPTIONAL).apply(first)
    assert refusal(state, second) == Violation("already_passed", "You have already settled your pass for this hand.")
    assert state.legal_cards(0) == cards("")


def test_a_seat_passes_only_its_own_cards_and_not_those_on_their_way_to_it():
    state = pass_lowest(one_suit_each(), 3)
    for card in ["2D", "2S", "AS"]:
        violation = refusal(state, Pass(0, f"2C 3C {card}"))
        assert (violation.code, violation.params) == ("card_not_held", {"reason": "pass", "cards": card})


def test_the_order_of_the_three_cards_does_not_matter():
    assert len({Pass(0, order) for order in itertools.permutations(["QS", "2D", "AH"])}) == 1


@pytest.mark.parametrize("step", ["left", "mix"])
def test_the_four_passes_may_come_in_any_order(step):
    start = one_suit_each(step)
    first, *others = [pass_lowest(start, *order) for order in itertools.permutations(range(4))]
    assert others == [first] * 23
    assert {hash(state) for state in others} == {hash(first)}


def test_another_pass_is_another_state():
    start = one_suit_each()
    assert start != start.apply(Pass(0, "2C 3C 4C")) != start.apply(Pass(0, "2C 3C 5C"))


@pytest.mark.parametrize("step", ["left", "mix"])
def test_a_save_in_the_middle_of_a_pass_changes_nothing(step):
    state = pass_lowest(one_suit_each(step), 2)
    loaded = codec.loads(codec.dumps(state), State)
    assert pass_lowest(loaded) == pass_lowest(state)
    assert pass_lowest(loaded).hands == pass_lowest(state).hands


def test_passes_are_listed_by_seat_and_then_by_card_with_a_decline_last():
    listed = one_suit_each("left", OPTIONAL).legal_actions()
    expected = [
        action
        for seat, suit in enumerate(SUITS)
        for action in [*(Pass(seat, three) for three in itertools.combinations(cards(suit), 3)), Decline(seat)]
    ]
    assert list(listed) == expected
    assert listed == tuple(expected) != listed[:-1]
    assert [listed.index(action) for action in expected] == list(range(4 * 287))
    assert (listed[-1], listed[-len(listed)], listed[285:288]) == (Decline(3), expected[0], tuple(expected[285:288]))
    assert (listed.count(Decline(2)), listed.count(NextHand()), repr(listed)) == (1, 0, "<1148 ways to pass>")


def test_the_list_of_passes_has_the_bounds_of_a_tuple():
    listed = one_suit_each().legal_actions(0)
    for index in (286, -287):
        with pytest.raises(IndexError, match=r"^action index out of range$"):
            listed[index]
    assert listed.index(listed[5], 5, 6) == 5
    for arguments in [(listed[5], 6), (listed[5], 0, 5), (Decline(0),)]:
        with pytest.raises(ValueError, match=r"^the action is not among the legal actions$"):
            listed.index(*arguments)
    assert listed != one_suit_each().legal_actions(1)
    assert listed != tuple(reversed(listed))


def test_a_whole_hand_can_be_passed():
    state = one_suit_each(count=13)
    assert Pass(0, SUITS[0]) in state.legal_actions(0)
    assert state.legal_actions(0) == state.legal_actions(0)


# Unpassable cards


def test_an_unpassable_card_is_neither_listed_nor_accepted():
    rule = rules.Unpassable("QS KS AS")
    state = game(house(rule), "QS 2D 3D AKQJT98765C")
    assert refusal(state, Pass(0, "QS 2D 3D")) == Violation(
        "unpassable", "You cannot pass the queen of spades.", {"card": "QS"}, rule
    )
    assert state.legal_cards(0) == cards("2D 3D AKQJT98765C")
    assert len(state.legal_actions(0)) == 220


def test_the_refusal_names_the_unpassable_card_that_was_picked():
    state = one_suit_each("left", rules.Unpassable("QS KS AS"))
    assert refusal(state, Pass(3, "2S 3S KS")).message == "You cannot pass the king of spades."
    assert {str(card): reason.params["card"] for card, reason in state.view(3).reasons().items()} == {
        card: card for card in ["QS", "KS", "AS"]
    }


def test_the_ban_holds_for_a_seat_with_just_enough_other_cards():
    state = game(house(rules.Unpassable(HEARTS)), "AKQJT98765H 2C 3C 4C")
    assert list(state.legal_actions(0)) == [Pass(0, "2C 3C 4C")]


def test_the_ban_lifts_for_a_seat_with_too_few_other_cards():
    state = game(house(rules.Unpassable(HEARTS)), "AKQJT987654H 2C 3C")
    assert state.legal_cards(0) == state.hands[0]
    assert state.why_not(Pass(0, "AH KH QH")) is None


def test_the_ban_counts_every_card_of_a_scatter():
    state = game(house(rules.Unpassable(HEARTS), rules.PassCycle(["scatter"])), "AKQJT987654H 2C 3C")
    assert state.legal_cards(0) == state.hands[0]


# Optional passing


def test_a_pass_cannot_be_declined_without_the_house_rule():
    assert refusal(one_suit_each(), Decline(0)) == Violation("must_pass", "You cannot decline the pass.")


def test_cards_travel_on_unseen_past_a_seat_that_declined():
    start = one_suit_each("left", OPTIONAL)
    assert start.view(1).passing == PassRequest("left", "pass", 3, (2,), True)
    state = with_declines(start, 1)
    assert received(state) == list(map(cards, ["432S", "", "432C", "432H"]))
    assert state.hands[1] == cards(SUITS[1])
    assert state.view(None).declined == (1,)
    assert [transfer.cards for transfer in state.events_for(1)[-1].transfers] == [None, None, None]


@pytest.mark.parametrize(
    ("step", "declined", "expected"),
    [
        ("across", [2], [[0], [3], [], [1]]),
        ("right", [3], [[1], [2], [0], []]),
        ("left", [1, 2], [[3], [], [], [0]]),
        ("left", [0, 1, 2], [[], [], [], [3]]),
    ],
)
def test_cards_travel_by_the_same_step_again_even_back_to_their_sender(step, declined, expected):
    state = with_declines(one_suit_each(step, OPTIONAL), *declined)
    assert senders(state) == expected
    assert received(state) == [cards(LOW[sent_by[0]] if sent_by else "") for sent_by in expected]


@pytest.mark.parametrize("step", ["left", "scatter", "mix"])
def test_everyone_may_decline(step):
    state = with_declines(one_suit_each(step, OPTIONAL), 0, 1, 2, 3)
    assert (state.phase, state.hands) == (Phase.PLAYING, tuple(map(cards, SUITS)))


# Scatter


def scatter_by_rank(state):
    """Each seat sends its 2 to the left, its 3 across and its 4 to the right."""
    for seat in state.to_act:
        state = state.apply(Scatter(seat, {(seat + n) % 4: f"{n + 1}{'CDHS'[seat]}" for n in (1, 2, 3)}))
    return state


def test_in_a_scatter_the_passer_picks_which_card_goes_to_whom():
    start = one_suit_each("scatter")
    assert start.view(2).passing == PassRequest("scatter", "scatter", 3, (3, 0, 1), False)
    assert received(scatter_by_rank(start)) == list(map(cards, ["2S 3H 4D", "2C 3S 4H", "2D 3C 4S", "2H 3D 4C"]))


@pytest.mark.parametrize(
    ("players", "count", "each"), [(2, 3, 3), (3, 3, 1), (3, 4, 2), (4, 1, 1), (4, 8, 2), (6, 3, 1)]
)
def test_a_scatter_gives_each_opponent_an_equal_share_and_at_least_one_card(players, count, each):
    state = game(presets.for_players(players).with_rules(rules.PassCycle(["scatter"], count)))
    parcels = state.legal_actions(0)[0].parcels
    assert {seat: len(parcel) for seat, parcel in parcels.items()} == dict.fromkeys(range(1, players), each)


def test_every_scatter_is_listed_once():
    state = game(house(rules.Stock(4), rules.PassCycle(["scatter"])), "", "", "5432D")
    expected = [Scatter(2, {3: a, 0: b, 1: c}) for a, b, c in itertools.permutations(cards("5432D"), 3)]
    assert list(state.legal_actions(2)) == expected
    assert [state.legal_actions(2).index(action) for action in expected] == list(range(24))


SCATTER_WANTED = "You must pass 1 card to each of Seat 0, Seat 2 and Seat 3."
SCATTER_PARAMS = {"count": 1, "recipients": "0 2 3"}


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Pass(1, "2D 3D 4D"), Violation("must_scatter", SCATTER_WANTED, SCATTER_PARAMS)),
        (Scatter(1, {0: "2D", 2: "3D"}), Violation("wrong_recipients", SCATTER_WANTED, SCATTER_PARAMS)),
        (Scatter(1, {0: "2D", 1: "3D", 2: "4D"}), Violation("wrong_recipients", SCATTER_WANTED, SCATTER_PARAMS)),
        (Scatter(1, {0: "2D 3D", 2: "4D", 3: ""}), Violation("wrong_pass_count", SCATTER_WANTED, SCATTER_PARAMS)),
        (Scatter(1, {0: "2D", 2: "2D", 3: "3D"}), Violation("card_repeated", "You cannot pass the same card twice.")),
        (
            Scatter(1, {0: "2D", 2: "3D", 3: "QS"}),
            Violation("card_not_held", "You do not hold the queen of spades.", {"reason": "pass", "cards": "QS"}),
        ),
    ],
)
def test_a_faulty_scatter_is_refused(action, reason):
    assert refusal(one_suit_each("scatter"), action) == reason


def test_a_scatter_for_two_names_the_one_opponent():
    state = game(presets.for_players(2).with_rules(rules.PassCycle(["scatter"])))
    assert refusal(state, Pass(0, "2C")) == Violation(
        "must_scatter", "You must pass 3 cards to Seat 1.", {"count": 3, "recipients": "1"}
    )


@pytest.mark.parametrize("step", ["left", "mix"])
def test_only_a_scatter_lets_the_passer_pick_recipients(step):
    reason = Violation("cannot_scatter", "You do not choose where your cards go in this pass.")
    assert refusal(one_suit_each(step), Scatter(0, {1: "2C 3C 4C"})) == reason


def test_each_scattered_card_travels_on_by_its_own_step():
    state = scatter_by_rank(one_suit_each("scatter", OPTIONAL).apply(Decline(1)))
    assert received(state) == list(map(cards, ["2S 3H 4H", "", "2C 3C 4S", "2H 3S 4C"]))


# Mix


def test_a_mix_deals_the_pile_back_and_may_return_a_seats_own_cards():
    assert one_suit_each("mix").view(0).passing == PassRequest("mix", "mix", 3, (), False)
    draws = [received(pass_lowest(one_suit_each("mix", seed=seed))) for seed in range(20)]
    pile = sorted(cards(" ".join(LOW)))
    for drawn in draws:
        assert list(map(len, drawn)) == [3, 3, 3, 3]
        assert sorted(card for three in drawn for card in three) == pile
    assert sorted({card for drawn in draws for card in drawn[0]}) == pile


def test_each_hands_mix_is_shuffled_afresh():
    first, second = (received(pass_lowest(one_suit_each("mix", hand_number=number))) for number in (1, 2))
    assert first != second


def test_only_the_seats_that_passed_draw_from_a_mix():
    state = with_declines(one_suit_each("mix", OPTIONAL), 0, 2)
    assert (state.hands[0], state.hands[2]) == (cards(SUITS[0]), cards(SUITS[2]))
    assert list(map(len, received(state))) == [0, 3, 0, 3]
    assert received(state)[1] | received(state)[3] == cards("432D 432S")


# Dealer's choice


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, "left right hold"), (3, "left right hold"), (4, "left right across hold"), (6, "left right across hold")],
)
def test_the_dealer_chooses_among_the_passes_that_fit_the_table(players, options):
    state = game(presets.for_players(players).with_rules(rules.PassCycle(["dealers_choice"])), dealer=1)
    assert (state.phase, state.to_act, state.legal_cards(1)) == (Phase.CHOOSING, (1,), cards(""))
    assert state.choice == Choice(1, "pass", options.split(), "You are the dealer. Choose this hand's pass.")
    assert list(state.legal_actions()) == [Choose(1, option) for option in options.split()]
    assert state.view(1).passing is None


@pytest.mark.parametrize(("option", "recipient"), [("left", 1), ("right", 3), ("across", 2)])
def test_everyone_passes_as_the_dealer_chose(option, recipient):
    state = one_suit_each("dealers_choice", dealer=2).apply(Choose(2, option))
    assert (state.phase, state.to_act, state.choice) == (Phase.PASSING, (0, 1, 2, 3), None)
    assert received(pass_lowest(state))[recipient] == cards("432C")


def test_the_dealer_may_choose_to_hold():
    state = one_suit_each("dealers_choice", dealer=2).apply(Choose(2, "hold"))
    assert (state.phase, state.to_act, state.choice) == (Phase.PLAYING, (0,), None)


def test_another_choice_of_pass_is_another_state():
    state = one_suit_each("dealers_choice")
    assert state != state.apply(Choose(0, "left")) != state.apply(Choose(0, "right"))


def test_only_the_dealer_chooses_and_only_from_the_list():
    state = one_suit_each("dealers_choice", dealer=2)
    assert refusal(state, Choose(1, "left")) == Violation("not_your_turn", "It is not your turn.", {"turn": 2})
    assert refusal(state, Choose(2, "mix")) == Violation(
        "no_such_option",
        "You must choose 'left', 'right', 'across' or 'hold'.",
        {"options": '["left", "right", "across", "hold"]'},
    )


# Cycles that cannot be played


@pytest.mark.parametrize("players", [3, 5, 7])
def test_across_is_refused_at_an_odd_table(players):
    assert problems(rules.PassCycle(["left", "across"]), base=presets.for_players(players)) == [
        f"Nobody sits across at a table of {players}. Take 'across' out of PassCycle, "
        f"or start from presets.for_players({players})."
    ]


@pytest.mark.parametrize("step", [0, 4, -8])
def test_a_step_back_to_the_passer_is_refused(step):
    assert problems(rules.PassCycle([step])) == [
        f"PassCycle's step {step} leads back to the passer at a table of 4. For no pass, use 'hold'."
    ]


@pytest.mark.parametrize(
    ("players", "cycle", "passed", "held", "advice"),
    [
        (4, rules.PassCycle(["left", "hold"], 14), 14, 13, "Lower its count."),
        (8, rules.PassCycle(["scatter", "left"], 6), 7, 6, "Take 'scatter' out of its steps."),
    ],
)
def test_a_pass_larger_than_a_hand_is_refused(players, cycle, passed, held, advice):
    assert problems(cycle, base=presets.for_players(players)) == [
        f"PassCycle has each seat pass {passed} cards, but a hand has only {held}. {advice}"
    ]


def test_a_cycle_needs_a_step():
    with pytest.raises(InvalidRules) as raised:
        rules.PassCycle([])
    assert raised.value.problems == ("PassCycle needs at least one step. For no passing, leave PassCycle out.",)
