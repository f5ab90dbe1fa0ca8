"""Events, and their sentences."""

import random
import typing

import pytest

import hearts
from examples import own_rules
from hearts import Card, CardSet, Choose, Decline, NextHand, Pass, RuleEvent, events, presets, rules, search
from tests.helpers import PENALTY_CARDS, SUITS, finish, game, house, pass_lowest, play, position

NAMES = ["Ann", "Bo", "Cy", "Di"]


def told(happenings):
    return [event.describe(NAMES) for event in happenings]


def test_the_deal_shows_each_seat_its_own_hand():
    state = game(house(), *SUITS, dealer=2)
    hands = tuple(map(CardSet, SUITS))
    assert state.events == (events.HandDealt(1, 2, hands),)
    assert state.events_for(1) == (events.HandDealt(1, 2, (None, hands[1], None, None)),)
    assert told(state.events_for(None)) == ["Cy dealt hand 1."]
    assert [str(event) for event in finish(house()).apply(NextHand()).events] == ["Seat 0 dealt hand 2."]


def test_a_pass_and_a_decline_look_alike_to_others():
    start = game(house(rules.OptionalPassing()), *SUITS)
    passed, declined = start.apply(Pass(0, "234C")), start.apply(Decline(0))
    assert told(passed.events_for(0)) == ["Ann passed the 2 of clubs, the 3 of clubs and the 4 of clubs."]
    assert told(declined.events) == ["Ann declined to pass."]
    assert passed.events_for(1) == declined.events_for(1) == (events.SeatPassed(0, None),)
    assert told(passed.events_for(1)) == ["Ann is ready for the exchange."]


def test_the_exchange_shows_cards_to_their_sender_and_recipient():
    state = pass_lowest(game(house(rules.OptionalPassing()), *SUITS).apply(Decline(1)))
    transfers = (
        events.Transfer(0, 2, 3, CardSet("234C")),
        events.Transfer(2, 3, 3, CardSet("234H")),
        events.Transfer(3, 0, 3, None),
    )
    assert state.events_for(2) == (events.SeatPassed(3, None), events.CardsExchanged(transfers, (1,)))
    assert told(state.events)[1] == "The cards were exchanged, and Bo declined."


def test_a_mix_comes_from_the_pile():
    state = pass_lowest(game(house(rules.PassCycle(["mix"]), rules.OptionalPassing())).apply(Decline(0)))
    received = state.view(1).received
    assert state.events_for(1)[1].transfers == tuple(
        events.Transfer(None, seat, 3, received if seat == 1 else None) for seat in (1, 2, 3)
    )


def test_everyone_may_decline():
    state = game(house(rules.OptionalPassing()))
    for seat in range(4):
        state = state.apply(Decline(seat))
    assert told(state.events_for(None))[1] == "Everyone declined to pass."


def test_a_trick_that_breaks_hearts_and_claims_the_kitty():
    start = position(
        house(rules.Kitty(), rules.Stock(3)), "AD 2S", "2D 3S", "3D 4S", "2H 3H", kitty="QS 234C", stock="5678C"
    )
    assert told(play(start, "AD").events) == ["Ann played the ace of diamonds."]
    state = play(start, "AD 2D 3D 2H")
    assert state.events_for(1) == (
        events.CardPlayed(3, Card.parse("2H")),
        events.HeartsBroken(3, Card.parse("2H")),
        events.TrickWon(0, state.tricks[0], 1),
        events.KittyTaken(0, None),
        *[events.CardDrawn(seat, Card.parse("6C") if seat == 1 else None) for seat in range(4)],
    )
    assert told(state.events_for(0))[1:6] == [
        "Di broke hearts.",
        "Ann took the trick and 1 point.",
        "Ann took the kitty: the 2 of clubs, the 3 of clubs, the 4 of clubs and the queen of spades.",
        "Ann drew the 5 of clubs.",
        "Bo drew a card.",
    ]
    assert told(play(state, "2S 3S 4S 3H").events) == ["Di played the 3 of hearts.", "Cy took the trick and 1 point."]


def test_a_moon_is_announced_before_its_choice():
    state = finish(house(rules.ResetOnExact()), PENALTY_CARDS, scores=[0, 74, 80, 0])
    assert told(state.events_for(None))[1:] == ["Ann took the trick.", "Ann shot the moon!"]
    after = state.apply(Choose(0, "add"))
    assert after.events[0] == events.ChoiceMade(0, "moon", "add")
    assert after.events[-1] == events.MatchOver((0,), (0, 50, 106, 26))
    assert told(after.events) == [
        'Ann chose "add".',
        "Hand 1 scored 0 for Ann, 26 for Bo, 26 for Cy and 26 for Di.",
        "Bo landed on 100, which became 50.",
        "Ann won the match.",
    ]


def test_partners_shoot_together_and_a_near_miss_is_no_moon():
    hearts_only = CardSet(PENALTY_CARDS) - "QS"
    assert events.MoonShot((0, 2)) in finish(presets.PARTNERSHIP, hearts_only, "", "QS").events
    assert not any(isinstance(event, events.MoonShot) for event in finish(house(), hearts_only, "", "QS").events)


def test_an_outside_rule_has_its_own_event():
    state = play(position(own_rules.HOUSE, "TC 2D", "AC 3D", "2C 4D", "3C 5D"), "TC AC 2C 3C")
    assert told(state.events_for(2))[-1] == "Bo took the 10 of clubs, and will score double."
    assert state.events[-1].params == {"seat": 1}
    assert RuleEvent("last_call").message == "Last call."


def test_a_sample_in_the_middle_of_a_hand_has_no_events():
    view = pass_lowest(game(house())).view(0)
    assert next(search.samples(view, random.Random(0))).events == ()


def test_names_must_cover_the_seats():
    event = events.MoonShot((2,))
    with pytest.raises(hearts.HeartsError, match="names must have a name for every seat"):
        event.describe(NAMES[:2])
    with pytest.raises(TypeError, match="names must be a list or tuple, not str"):
        event.describe("abcd")


def test_the_union_holds_every_event():
    assert {kind.__name__ for kind in typing.get_args(hearts.Event)} == set(events.__all__) - {"Transfer"}


def test_a_seat_may_be_called_you():
    names = ["You", "Bo"]
    assert events.SeatPassed(0, None).describe(names) == "You are ready for the exchange."
    assert events.SeatPassed(1, None).describe(names) == "Bo is ready for the exchange."
    said = [RuleEvent("x", {"seat": seat}, "{seat} has led, so {seat} is out.").describe(names) for seat in (0, 1)]
    assert said == ["You have led, so You are out.", "Bo has led, so Bo is out."]


def test_every_param_of_a_rule_event_is_filled_in_once():
    event = RuleEvent("hit", {"seat": 0, "victim": "{points}", "points": 3}, "{seat} hit {victim} for {points} {x} {.")
    assert event.describe(["{victim}"]) == "{victim} hit {points} for 3 {x} {."
