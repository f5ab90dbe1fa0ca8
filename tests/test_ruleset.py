"""Rulesets as values, their descriptions and the catalogue."""

import json
import re

import attrs
import numpy as np
import pytest
from hypothesis import given

from examples import own_rules
from hearts import InvalidRules, Ruleset, catalogue, presets, rules, testing
from hearts.messages import Narrator
from hearts.protocols import CardValueRule, DeclaringRule, PlayRule
from tests.helpers import house, no_pass, problems
from tests.test_own_rules import rule

OWN = [own_rules.BreakSpades, own_rules.PassUpTheTable, own_rules.TenOfClubsDoubles]


def test_a_module_replaces_whatever_held_its_place():
    ruleset = house(
        rules.DealersLeftLeads(), rules.FixedHands(2), rules.CardPoints("QS", 5), rules.CardPoints("JD", -1)
    )
    assert (ruleset.get(rules.LowestClubLeads), ruleset.get(rules.PlayTo)) == (None, None)
    assert [rule.points for rule in ruleset if isinstance(rule, rules.CardPoints)] == [-1, 5]
    assert ruleset.without(rules.CardPoints).table.points("QS JD") == 0


def test_two_different_modules_for_one_place_are_refused_but_a_repeat_is_not():
    assert house(rules.Kitty(), rules.Kitty()) == house(rules.Kitty())
    assert problems(rules.FixedHands(1), rules.PlayTo(5), rules.Players(5))[0] == (
        "FixedHands(count=1) and PlayTo(target=5, exceed=False, ties='share', max_hands=None, reacher_loses=False) "
        "want the same place. "
        "Keep one of them."
    )


def test_players_opening_and_ending_cannot_be_empty():
    with pytest.raises(InvalidRules) as raised:
        Ruleset()
    assert [problem.split()[-1] for problem in raised.value.problems] == ["opening.", "ending.", "players."]


def test_options_are_brought_to_one_form():
    assert rules.PassCycle(["left", np.int64(2)], np.int8(3)) == rules.PassCycle(("left", 2))
    assert type(rules.Players(np.int64(4)).count) is int
    assert hash(house(rules.PassCycle(["left"]))) == hash(house(rules.PassCycle(("left",))))


def test_every_bad_option_of_a_module_is_listed():
    with pytest.raises(InvalidRules) as raised:
        rules.Kitty(0, "first_trik")
    assert raised.value.problems == (
        "Kitty.size must be 1 to 50, not 0.",
        "Kitty.goes_to cannot be 'first_trik'. Did you mean 'first_trick'?",
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rules.Players("4"), "Players.count must be an integer, not str"),
        (lambda: rules.Players(True), "Players.count must be an integer, not bool"),
        (lambda: rules.BreakHearts(1), "BreakHearts.queen_breaks must be a bool, not int"),
        (lambda: rules.PassCycle("left"), "PassCycle.steps must be a list or tuple, not str"),
        (lambda: rules.PassCycle({"left", "right"}), "PassCycle.steps must be a list or tuple, not set"),
        (lambda: rules.PassCycle([1.5]), "PassCycle.steps must be text"),
        (lambda: house(rules.Kitty), r"write Kitty\(\), not Kitty"),
        (lambda: house("Kitty"), "each of modules must be a rule module, not str"),
        (lambda: house().without(rules.Moon()), "each of module_types must be a rule class"),
        (lambda: house(type("Bare", (PlayRule,), {})()), "Bare must be decorated with @attrs.frozen"),
        (lambda: house(attrs.define(type("Loose", (PlayRule,), {}))()), "Loose must be decorated with @attrs.frozen"),
    ],
)
def test_a_value_of_the_wrong_type_is_named(make, message):
    with pytest.raises(TypeError, match=message):
        make()


@given(testing.rulesets(family=True, extended=True))
def test_any_ruleset_describes_itself_and_survives_a_form(ruleset):
    headings = [paragraph.split("\n")[0] for paragraph in ruleset.describe().split("\n\n")]
    declaring = ["Before the play"] if ruleset.get(DeclaringRule) else []
    assert headings == ["The deal", "Passing", *declaring, "The play", "Scoring", "The end"]
    answers = catalogue.answers(ruleset)
    typed = [
        {name: ", ".join(map(str, value)) if isinstance(value, list) else str(value) for name, value in answer.items()}
        for answer in answers
    ]
    assert catalogue.build(answers) == catalogue.build(typed) == ruleset
    for warning in catalogue.problems(answers, narrator=Narrator(language="zh_CN")):
        assert warning.is_warning
        assert not re.search("[a-z]", warning.message)


def test_the_catalogue_lists_every_module_with_help_for_every_option():
    entries = catalogue.entries()
    assert sorted(entry.name for entry in entries) == sorted(rules.__all__)
    assert all(entry.label and entry.summary.endswith(".") for entry in entries)
    assert all(option.help for entry in entries for option in entry.options)
    assert json.loads(json.dumps([attrs.asdict(entry) for entry in entries]))[0]["name"] == "Players"


def test_the_catalogue_says_what_replaces_what():
    entries = {entry.name: entry for entry in catalogue.entries(extra_rules=OWN)}
    assert {name: entry.replaces for name, entry in entries.items() if entry.replaces} == {
        "PassCycle": ("PassUpTheTable",),
        "PassUpTheTable": ("PassCycle",),
        "DealersLeftLeads": ("Auction", "LowestClubLeads", "QueenTakerLeads"),
        "LowestClubLeads": ("Auction", "DealersLeftLeads", "QueenTakerLeads"),
        "QueenTakerLeads": ("Auction", "DealersLeftLeads", "LowestClubLeads"),
        "Auction": ("DealersLeftLeads", "LowestClubLeads", "QueenTakerLeads"),
        "Stock": ("DrawToFollow",),
        "DrawToFollow": ("Stock",),
        "Moon": ("AllHearts",),
        "AllHearts": ("Moon",),
        "FixedHands": ("PlayTo", "UpAndDown"),
        "PlayTo": ("FixedHands", "UpAndDown"),
        "UpAndDown": ("FixedHands", "PlayTo"),
    }
    required = {name for name, entry in entries.items() if entry.required}
    assert required == {"Players", "FixedHands", "PlayTo", "UpAndDown", "Auction", *entries["Auction"].replaces}
    assert [name for name, entry in entries.items() if entry.one_per] == ["CardPoints"]
    assert (entries["TenOfClubsDoubles"].label, entries["BreakSpades"].section) == ("Ten of clubs doubles", "The play")


def test_the_catalogue_gives_types_choices_and_defaults():
    found = {
        f"{entry.name}.{option.name}": (option.type, option.required, option.default, option.choices, option.minimum)
        for entry in catalogue.entries()
        for option in entry.options
    }
    assert found["Players.count"] == ("integer", True, None, (), 2)
    assert found["PlayTo.ties"] == ("choice", False, "share", ("share", "play_on"), None)
    assert found["PlayTo.exceed"] == ("boolean", False, False, (), None)
    assert [found[name][0] for name in ("CardPoints.card", "Unpassable.cards", "PassCycle.steps")] == [
        "card",
        "cards",
        "list",
    ]


def test_a_form_may_leave_fields_blank_and_name_outside_rules():
    answers = [*catalogue.answers(own_rules.HOUSE), {"rule": "Kitty", "size": "", "goes_to": " Last_Trick "}]
    assert catalogue.build(answers, extra_rules=OWN) == own_rules.HOUSE.with_rules(rules.Kitty(4, "last_trick"))


def test_every_bad_answer_is_listed_under_its_label():
    answers = [{"rule": "FixedHands", "count": ""}, {"rule": "Kitty", "size": "four"}, {"rule": "Players", "count": 12}]
    with pytest.raises(InvalidRules) as raised:
        catalogue.build([*answers, 5])
    assert raised.value.problems == (
        "Fixed number of hands: The option 'count' is missing.",
        "Kitty: size: Expected a whole number, but found the text 'four'.",
        "Players.count must be 2 to 11, not 12.",
        'Expected a rule, such as {"rule": "Kitty"}, but found a number.',
    )


def test_an_outside_rule_is_described_by_its_docstring():
    assert "Whoever takes the 10 of clubs scores double for the hand." in own_rules.HOUSE.describe()
    assert "No cards are passed." in presets.for_players(2).describe()


def test_boundaries_of_a_ruleset():
    assert house(rule(CardValueRule, values=lambda self: {"2C": -1_000_000})).table.points("2C") == -1_000_000
    four_cards = rules.RemoveCards(house().table.deck - "2345C")
    assert problems(four_cards, rules.Stock(2), base=no_pass()) == [
        "4 cards cannot give 4 players 2 each. Set the hand size to between 1 and 1."
    ]
    assert problems(four_cards) == ["PassCycle has each seat pass 3 cards, but a hand has only 1. Lower its count."]
    assert len(problems(rules.RemoveCards(house().table.deck))) == 1
