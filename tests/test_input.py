"""Input as people give it, and input that is far too large."""

import pickle
from typing import Annotated, Literal, NewType, TypeVar

import attrs
import pytest
from hypothesis import given
from typing_extensions import TypeAliasType

import hearts
from hearts import HeartsError, InvalidRules, RuleEvent, Ruleset, catalogue, codec, presets, rules, svg, testing
from hearts.protocols import Rule
from tests.helpers import game, house, share_of_examples

HUGE = "x" * 100_000
STANDARD = catalogue.answers(presets.STANDARD.without(rules.PassCycle))


def test_an_error_lists_the_first_problems_and_counts_the_rest():
    with pytest.raises(InvalidRules) as raised:
        house(rules.PassCycle([4 * n for n in range(2000)]))
    lines = str(raised.value).splitlines()
    assert (lines[0], len(lines), lines[-1]) == ("2,000 problems:", 12, "- And 1,990 more.")
    assert len(pickle.loads(pickle.dumps(raised.value)).problems) == 2000


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: house(rules.PassCycle([4 * n for n in range(2000)])),
        lambda: Ruleset(rules.PassCycle([1] * 9000), rules.PassCycle([2] * 9000)),
        lambda: rules.Moon(HUGE),
        lambda: rules.Unpassable(HUGE[:4000]),
        lambda: catalogue.build([{"rule": "Kitty", "size": str(size)} for size in range(100, 2000)]),
        lambda: catalogue.build([{"rule": HUGE}, {"rule": "Kitty", HUGE: 1}, {"rule": "PassCycle", "steps": HUGE}]),
        lambda: codec.from_data(Ruleset, HUGE),
        lambda: RuleEvent("x", {HUGE: 1.5}),
        lambda: game(house(rules.PassCycle(["dealers_choice"])), dealer=0).apply(hearts.Choose(0, HUGE)),
        lambda: game(house(rules.PassCycle(["scatter"]))).apply(hearts.Scatter(0, dict.fromkeys(range(9000), "QS"))),
    ],
)
def test_an_error_stays_short(attempt):
    with pytest.raises((HeartsError, TypeError)) as raised:
        attempt()
    assert max(len(str(raised.value)), len(repr(raised.value))) < 5000


def test_a_huge_name_makes_no_huge_picture():
    view = game(house()).view(0)
    assert len(svg.table(view, names=[HUGE] * 4)) < len(svg.table(view)) + 2000


def test_a_rule_event_cannot_multiply_its_size():
    assert len(RuleEvent("x", {"a": HUGE}, "{a}" * 1000).message) < 3 * len(HUGE)


def test_a_word_for_a_rank_bans_no_cards():
    with pytest.raises(hearts.ParseError, match="'jacks' is not a card, but a rank or a suit"):
        rules.Unpassable("jacks")


@pytest.mark.parametrize(
    "steps", [["Dealer's choice", "2", " LEFT ", "-1"], ["dealer\u2019s-choice", "+2", "left", -1]], ids=str
)
def test_pass_steps_may_be_typed_by_a_person(steps):
    cycle = rules.PassCycle(["dealers_choice", 2, "left", -1])
    assert rules.PassCycle(steps) == cycle
    for answer in (steps, ", ".join(map(str, steps)), " ".join(map(str, steps))):
        assert catalogue.build([*STANDARD, {"rule": " passcycle", "steps": answer, "count": "3"}]) == house(cycle)


def with_option(hint):
    return attrs.make_class("Mode", {"option": attrs.field(type=hint)}, bases=(Rule,), frozen=True)


def test_a_choice_may_come_from_either_of_two_literals():
    kind = with_option(Literal["slow"] | Literal["fast"])
    assert codec.to_data(house(kind("Fast")))["rules"].count({"rule": "Mode", "option": "fast", "outside": True}) == 1


def test_free_text_is_never_taken_for_a_choice():
    kind = with_option(Literal["left"] | int | str)
    for text in ("Left", "2"):
        ruleset = house(kind(text))
        assert codec.loads(codec.dumps(ruleset), Ruleset, extra_rules=[kind]).get(kind).option == text


T = TypeVar("T")
Speed = TypeAliasType("Speed", Literal["slow", "fast"])
Several = TypeAliasType("Several", tuple[T, ...], type_params=(T,))


@pytest.mark.parametrize(
    ("hint", "good", "bad"),
    [
        (Speed, "fast", "brisk"),
        (TypeAliasType("Pace", Speed | None), "fast", "brisk"),
        (tuple[Speed | int, ...], ("fast", 2), ["brisk"]),
        (Several[Speed], ("fast",), ["brisk"]),
        (Annotated[Speed, "a note"], "fast", "brisk"),
        (tuple[Speed | NewType("Seat", int), ...], (2,), [10**9]),
    ],
)
def test_an_option_may_be_annotated_through_an_alias(hint, good, bad):
    kind = with_option(hint)
    ruleset = house(kind(good))
    assert codec.loads(codec.dumps(ruleset), Ruleset, extra_rules=[kind]).get(kind).option == good
    (entry,) = (entry for entry in catalogue.entries(extra_rules=[kind]) if entry.name == "Mode")
    assert entry.options[0].choices == ("slow", "fast")
    with pytest.raises(InvalidRules):
        kind(bad)


@share_of_examples(0.05)
@given(testing.rulesets(extended=True))
def test_a_ruleset_can_be_checked_inside_a_property(ruleset):
    # Some drawn matches never end, as totals can fall, and the check rightly reports those.
    assert testing.check_ruleset(ruleset.with_rules(rules.FixedHands(1)), games=1) is None


@pytest.mark.parametrize("games", [0, -1])
def test_a_check_needs_a_game(games):
    with pytest.raises(HeartsError, match="games must be at least 1"):
        testing.check_ruleset(presets.STANDARD, games=games)


def test_actions_and_tricks_print_as_a_person_would_say_them():
    actions = [hearts.Play(0, "QS"), hearts.Pass(1, "QS 2C"), hearts.Scatter(2, {0: "QS", 1: "2C"}), hearts.Decline(3)]
    assert [str(action) for action in (*actions, hearts.Choose(0, "add"), hearts.NextHand())] == [
        "seat 0 plays QS",
        "seat 1 passes 2C QS",
        "seat 2 passes QS to seat 0 and 2C to seat 1",
        "seat 3 declines to pass",
        "seat 0 chooses 'add'",
        "next hand",
    ]
    trick = hearts.new_position(house(), ["9H", "4D", "2D 3D", "AS QS"], leader=0, trick="KC 5C").trick
    assert (str(trick), trick[:1]) == ("KC 5C", (hearts.Card.parse("KC"),))
