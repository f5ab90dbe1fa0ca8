"""A user's program, for `mypy --strict`. It is checked and never run."""

import random
from collections.abc import Mapping
from fractions import Fraction

from typing_extensions import assert_never, assert_type

import hearts
from hearts import Action, Event, Phase, codec, events, rules, search


def loads_are_typed(text: str) -> None:
    assert_type(codec.loads(text, hearts.State), hearts.State)
    assert_type(codec.loads(text, Action), Action)
    assert_type(codec.from_data({}, Event), Event)
    codec.loads(text, int)  # type: ignore[type-var]


def cards_may_be_text(state: hearts.State) -> bool:
    house = state.ruleset.with_rules(rules.CardPoints("JD", -10), rules.PassCycle(["left", 2]), rules.Unpassable("QS"))
    assert_type(house.get(rules.Moon), rules.Moon | None)
    state.apply(hearts.Scatter(0, {1: "QS", 2: ["2C"]})).apply(hearts.Pass(0, state.hands[0] - "QS"))
    assert_type(search.odds(state.view(0))["QS"], tuple[Fraction, ...])
    assert_type(search.odds(state.view(0)).get("QS"), tuple[Fraction, ...] | None)
    assert_type("QS" in search.odds(state.view(0)), bool)
    assert_type(random.choice(state.legal_actions(0)), Action)
    return "QS" in state.hands[0] and "QS" in state.trick


def keys_may_be_text(values: hearts.ByCard[int], trick: hearts.Trick) -> Mapping[hearts.Card, int]:
    assert_type(values["QS"], int)
    assert_type(values.get("QS"), int | None)
    assert_type(values.get("QS", 0), int)
    assert_type(trick[0], hearts.Card)
    assert_type(trick[:2], tuple[hearts.Card, ...])
    return values if "QS" in values else {}


def the_family_is_typed(state: hearts.State, view: hearts.View) -> None:
    state.apply(hearts.Expose(view.own_seat, "QS JD")).apply(hearts.Claim(view.own_seat))
    assert_type(view.exposed[0], hearts.CardSet)
    assert_type(view.answers[0], hearts.Answer)
    assert_type(view.values["QS"], int)
    assert_type(view.hand.find("QS"), hearts.Card | None)
    assert_type(view.trick.suit, hearts.Suit | None)
    assert_type(view.trick.winning_card, hearts.Card | None)


def unions_are_exhaustive(action: Action, event: Event, phase: Phase) -> None:
    match action:
        case hearts.Play() | hearts.Pass() | hearts.Scatter() | hearts.Decline() | hearts.Choose() | hearts.NextHand():
            pass
        case hearts.Expose() | hearts.Claim() | hearts.Bury():
            pass
        case _:
            assert_never(action)
    match phase:
        case Phase.PASSING | Phase.EXPOSING | Phase.PLAYING | Phase.CHOOSING | Phase.HAND_OVER | Phase.GAME_OVER:
            pass
        case Phase.BURYING:
            pass
        case _:
            assert_never(phase)
    match event:
        case events.HandDealt() | events.SeatPassed() | events.CardsExchanged() | events.CardPlayed():
            pass
        case events.HeartsBroken() | events.TrickWon() | events.KittyTaken() | events.CardDrawn() | events.MoonShot():
            pass
        case events.ChoiceMade() | events.HandScored() | events.ScoreReset() | events.MatchOver() | hearts.RuleEvent():
            pass
        case events.CardsExposed() | events.ExposuresShown() | events.TrickCarried() | events.CardsCaptured():
            pass
        case events.RestPlayedOut() | events.CardsBuried():
            pass
        case _:
            assert_never(event)
