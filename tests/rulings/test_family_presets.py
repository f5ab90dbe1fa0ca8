"""What each preset of the wider family is made of, and the defaults of its modules."""

import attrs
import pytest

import hearts
from hearts import Card, InvalidRules, Ruleset, presets, rules
from tests.helpers import cards, house, no_pass

CHANGED = {
    "turbo": house(
        rules.PassCycle(["left", "right", "across", "keeper"]),
        rules.Exposing(),
        rules.DoubleNines(),
        rules.NoPointsOnFirstTrick(strict=True),
        rules.CardPoints("JD", -10),
        rules.Doubler(),
        rules.Moon("subtract"),
        rules.FixedHands(4),
    ),
    "gong_zhu": no_pass(
        rules.Anticlockwise(),
        rules.QueenTakerLeads(),
        rules.Exposing(secret=True, held_back="unless_singleton"),
        rules.HeartPoints("gong_zhu"),
        rules.CardPoints("QS", 100),
        rules.CardPoints("JD", -100),
        rules.AllHearts(),
        rules.Doubler(alone=-50),
        rules.PlayTo(1000, ties="play_on"),
    ).without(rules.BreakHearts),
    "joker": house(rules.Jokers(2), rules.RemoveCards("2C 2D")),
    "auction": no_pass().without(rules.BreakHearts, rules.CardPoints).with_rules(rules.Auction()),
    "domino": presets.domino(4),
    "cancellation": presets.cancellation(8),
}


@pytest.mark.parametrize("name", CHANGED)
def test_a_preset_has_exactly_its_changes_and_joins_all(name):
    assert getattr(presets, name.upper()) == presets.ALL[name] == CHANGED[name]


@pytest.mark.parametrize("players", range(2, 8))
def test_domino_is_for_two_to_seven(players):
    assert presets.domino(players) == Ruleset(
        rules.Players(players), rules.DrawToFollow(6), rules.DealersLeftLeads(), rules.HeartPoints(), rules.PlayTo(31)
    )


@pytest.mark.parametrize(("players", "kitty"), [(6, 2), (7, 6), (8, 0), (9, 5), (10, 4), (11, 5)])
def test_cancellation_is_for_six_to_eleven_and_what_is_left_over_is_a_kitty(players, kitty):
    changes = [rules.Players(players), rules.Decks(2), rules.Cancellation(), rules.DealersLeftLeads()]
    assert presets.cancellation(players) == no_pass(*changes, *([rules.Kitty(kitty, "first_trick")] if kitty else []))
    assert len(hearts.new_game(presets.cancellation(players), seed=0).kitty) == kitty


@pytest.mark.parametrize("players", [9, 10, 11])
def test_nine_to_eleven_play_cancellation(players):
    assert presets.for_players(players) == presets.cancellation(players)


@pytest.mark.parametrize(
    ("preset", "players"),
    [(presets.domino, 1), (presets.domino, 8), (presets.cancellation, 5), (presets.cancellation, 12)],
)
def test_there_is_no_preset_for_other_tables(preset, players):
    with pytest.raises(InvalidRules, match=str(players)):
        preset(players)


@pytest.mark.parametrize(
    ("module", "options"),
    [
        (rules.Decks(), {"count": 2}),
        (rules.Jokers(), {"count": 2}),
        (rules.Anticlockwise(), {}),
        (rules.DrawToFollow(), {"hand_size": 6}),
        (rules.Cancellation(), {}),
        (rules.DoubleNines(), {}),
        (rules.Exposing(), {"cards": cards("QS JD AH TC"), "secret": False, "held_back": "always"}),
        (rules.Auction(), {"highest": 20}),
        (rules.QueenTakerLeads(), {"first": Card.parse("2C")}),
        (rules.NoPointsOnFirstTrick(), {"strict": False}),
        (rules.QueenAfterHearts(), {}),
        (rules.Doubler(), {"card": Card.parse("TC"), "alone": 0}),
        (rules.AllHearts(), {"queen_turns": "grand_slam"}),
        (rules.Moon(), {"scoring": "choice", "needs_bonus": False, "value": None}),
        (rules.PlayTo(), {"target": 100, "exceed": False, "ties": "share", "max_hands": None, "reacher_loses": False}),
        (rules.Claims(), {}),
        (rules.EndEarly(), {}),
    ],
    ids=lambda value: "" if isinstance(value, dict) else type(value).__name__,
)
def test_options_have_their_names_order_and_defaults(module, options):
    assert list(attrs.asdict(module, recurse=False).items()) == list(options.items())
    assert type(module)(**options) == type(module)(*options.values()) == module


@pytest.mark.parametrize(
    "make",
    [
        lambda: rules.CardPoints("QS'", 13),
        lambda: rules.Doubler("TC'"),
        lambda: rules.QueenTakerLeads("2C'"),
        lambda: rules.Unpassable("QS'"),
    ],
)
def test_only_remove_cards_may_name_a_second_deck_card(make):
    with pytest.raises(InvalidRules):
        house(rules.Decks(2), make())
