"""What each preset is made of, and the defaults of each module."""

import attrs
import pytest

import hearts
from hearts import InvalidRules, Ruleset, presets, rules
from tests.helpers import HEARTS, PENALTY_CARDS, cards, finish

FOUR = rules.Players(4)
CYCLE = rules.PassCycle(("left", "right", "across", "hold"), 3)
LEADS = [rules.LowestClubLeads(False), rules.BreakHearts(False, False, False)]
POINTS = [rules.HeartPoints("one"), rules.CardPoints("QS", 13)]
MOON = rules.Moon("choice", False)
TO_100 = rules.PlayTo(100, False, "share")

MODULES = {
    "standard": [FOUR, CYCLE, *LEADS, *POINTS, MOON, TO_100],
    "microsoft": [FOUR, CYCLE, *LEADS, rules.NoPointsOnFirstTrick(), *POINTS, rules.Moon("add"), TO_100],
    "old_style": [FOUR, CYCLE, rules.DealersLeftLeads(), *POINTS, MOON, TO_100],
    "omnibus": [FOUR, CYCLE, *LEADS, *POINTS, rules.CardPoints("JD", -10), MOON, TO_100],
    "spot": [FOUR, CYCLE, *LEADS, rules.HeartPoints("rank"), rules.CardPoints("QS", 25), MOON, rules.PlayTo(500)],
    "black_maria": [
        rules.Players(3),
        rules.RemoveCards("2C"),
        rules.PassCycle(["right"]),
        rules.DealersLeftLeads(),
        *POINTS,
        rules.CardPoints("KS", 10),
        rules.CardPoints("AS", 7),
        TO_100,
    ],
    "partnership": [FOUR, rules.Partnerships(True), CYCLE, *LEADS, *POINTS, MOON, TO_100],
    "likha": [
        FOUR,
        rules.PassCycle(["right"]),
        rules.Anticlockwise(),
        rules.DealersLeftLeads(),
        *POINTS,
        rules.CardPoints("TD", 10),
        rules.ForceDiscard("QS TD"),
        rules.QueenTakerDeals(),
        rules.Partnerships(False),
        rules.PlayTo(101, reacher_loses=True),
    ],
    "hartenjagen": [
        FOUR,
        rules.RemoveCards([f"{rank}{suit}" for rank in range(2, 7) for suit in "CDHS"]),
        CYCLE,
        rules.LowestClubLeads(),
        rules.HeartPoints(),
        rules.CardPoints("QS", 5),
        rules.CardPoints("JC", 2),
        rules.Moon("add"),
        rules.UpAndDown(50),
    ],
    "florida": [
        FOUR,
        rules.PassCycle(["dealers_call"]),
        *LEADS,
        rules.NoPointsOnFirstTrick(),
        rules.HeartPoints(),
        *map(rules.CardPoints, ["QS", "QC", "QD", "QH", "JD"], [26, 13, 13, 13, -10]),
        rules.Moon("add"),
        rules.MoonWins(),
        rules.PlayTo(300),
    ],
}


def test_all_names_every_preset():
    names = [*MODULES, "turbo", "gong_zhu", "joker", "auction", "domino", "cancellation"]
    assert dict(presets.ALL) == {name: getattr(presets, name.upper()) for name in names}


@pytest.mark.parametrize("name", MODULES)
def test_a_preset_has_exactly_its_modules(name):
    assert set(presets.ALL[name]) == set(MODULES[name])


def test_a_new_game_is_standard_unless_told_otherwise():
    assert hearts.new_game().ruleset == presets.STANDARD


def test_two_players_draw_from_a_stock_and_do_not_pass():
    assert presets.for_players(2) == Ruleset(
        rules.Players(2), rules.Stock(13), rules.DealersLeftLeads(), *POINTS, MOON, TO_100
    )


def test_four_players_play_the_standard_game():
    assert presets.for_players(4) == presets.STANDARD


@pytest.mark.parametrize(
    ("players", "removed", "steps", "hand_size"),
    [
        (3, "2D", ["left", "right", "hold"], 17),
        (5, "2C 2D", ["left", "right", 2, -2, "hold"], 10),
        (6, "2C 3C 2D 2S", ["left", "right", 2, -2, "across", "hold"], 8),
        (7, "2C 2D 2S", ["left", "right", "hold"], 7),
        (8, "2C 3C 2D 2S", ["left", "right", "across", "hold"], 6),
    ],
)
def test_other_tables_remove_low_cards_and_change_the_cycle(players, removed, steps, hand_size):
    ruleset = presets.for_players(players)
    changes = [rules.Players(players), rules.RemoveCards(removed), rules.PassCycle(steps)]
    assert ruleset == Ruleset(*changes, *LEADS, *POINTS, MOON, TO_100)
    assert list(map(len, hearts.new_game(ruleset, seed=1).hands)) == [hand_size] * players


@pytest.mark.parametrize("players", [1, 12])
def test_there_is_no_preset_for_other_tables(players):
    with pytest.raises(InvalidRules, match=str(players)):
        presets.for_players(players)


def test_black_maria_has_43_points_and_no_moon():
    assert finish(presets.BLACK_MARIA, f"{PENALTY_CARDS} KS AS").scores == (43, 0, 0)


def test_spot_hearts_has_129_points():
    assert finish(presets.SPOT, cards(HEARTS), "QS").scores == (104, 25, 0, 0)


@pytest.mark.parametrize(
    ("module", "options"),
    [
        (rules.Players(4), {"count": 4}),
        (rules.RemoveCards("2C"), {"cards": cards("2C")}),
        (rules.Kitty(), {"size": 4, "goes_to": "first_penalty", "exchange": False, "in_mix": False}),
        (rules.Stock(), {"hand_size": 13}),
        (rules.PassCycle(["left"]), {"steps": ("left",), "count": 3}),
        (rules.Unpassable("QS"), {"cards": cards("QS")}),
        (rules.LowestClubLeads(), {"any_club": False}),
        (rules.BreakHearts(), {"queen_breaks": False, "spare_queen": False, "queen_waits": False}),
        (rules.ForceQueen(), {"under_higher_spade": False}),
        (rules.HeartPoints(), {"scale": "one"}),
        (rules.CardPoints("QS", 13), {"card": hearts.Card.parse("QS"), "points": 13}),
        (rules.Moon(), {"scoring": "choice", "needs_bonus": False, "value": None}),
        (rules.NoTrickBonus(), {"points": -5}),
        (rules.ResetOnExact(), {"score": 100, "to": 50}),
        (rules.Partnerships(), {"pooled": True}),
        (rules.PlayTo(), {"target": 100, "exceed": False, "ties": "share", "max_hands": None, "reacher_loses": False}),
        (rules.FixedHands(4), {"count": 4}),
        (rules.ForceDiscard("QS"), {"cards": cards("QS")}),
        (rules.UpAndDown(), {"turn": 50}),
    ],
    ids=lambda value: "" if isinstance(value, dict) else type(value).__name__,
)
def test_options_have_their_names_order_and_defaults(module, options):
    assert list(attrs.asdict(module, recurse=False).items()) == list(options.items())
    assert type(module)(**options) == type(module)(*options.values()) == module
