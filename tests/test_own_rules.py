"""Rules from outside the library, and `check_ruleset` on rules that are broken on purpose."""

import enum
import itertools
import traceback
from typing import Literal

import attrs
import numpy as np
import pytest

import hearts
from examples import own_rules
from hearts import (
    CardSet,
    Choice,
    Choose,
    InvalidRules,
    Play,
    RuleEvent,
    ScoreItem,
    codec,
    presets,
    protocols,
    rules,
    testing,
)
from hearts.protocols import (
    CardValueRule,
    DealingRule,
    EndingRule,
    Opening,
    OpeningRule,
    PassPlan,
    PassSchedule,
    PlayRule,
    Restriction,
    ScoringRule,
)
from tests import outside_rules
from tests.fuzz import FIXTURES
from tests.helpers import PENALTY_CARDS, finish, game, house, legal, lines, play, position, problems, refusal

EVERY_MODULE = codec.loads((FIXTURES / "ruleset-every-module.json").read_text(), hearts.Ruleset)


def rule(protocol, **methods):
    return attrs.frozen(type("Odd", (protocol,), methods))()


def test_the_play_restriction():
    state = position(own_rules.HOUSE, "2S 3S 4D", "5S 5D 6D", "7D 8D 9D", "6S 2C 3C")
    violation = refusal(state, Play(0, "2S"))
    assert (violation.code, violation.rule) == ("spades_not_broken", own_rules.BreakSpades())
    assert legal(position(own_rules.HOUSE, "2S 2H", "5S 5D", "7D 8D", "6S 2C")) == CardSet("2S")
    assert legal(position(own_rules.HOUSE, "2S 2D", "5S 5D", "7D 8D", "6S 2C", taken=["AS", "", "", ""])) == CardSet(
        "2S 2D"
    )


def test_the_passing_schedule():
    state = game(own_rules.HOUSE, scores=[30, 10, 40, 20])
    assert [state.view(seat).passing.recipients for seat in range(4)] == [(3,), (2,), (0,), (1,)]


def test_the_scoring_rule():
    state = finish(own_rules.HOUSE, "2H", "QS TC")
    assert lines(state)[-1] == ((1,), "doubled", 13, "Doubled by the 10 of clubs")
    assert state.scores == (1, 26, 0, 0)


def test_a_rule_asked_each_turn_sees_the_public_table():
    turns = []
    spy = rule(PlayRule, restrictions_now=lambda self, turn: turns.append(turn) or ())
    ruleset = house(spy, rules.Kitty())
    start = position(ruleset, "AD 2S", "2D 3S", "3D 4S", "2H 3H", kitty="QS 234C", scores=[1, 2, 3, 4], hand_number=5)
    state = play(start, "AD 2D 3D 2H 2S")
    turn = turns[-1]
    assert (turn.table, turn.hand_number, turn.dealer, turn.scores) == (ruleset.table, 5, 3, (1, 2, 3, 4))
    assert (turn.seat, turn.trick, turn.tricks, turn.hearts_broken) == (1, state.trick, state.tricks, True)
    assert turn.taken == state.view(None).taken


def test_several_choices_are_asked_in_priority_order_and_a_line_covers_pooled_partners():
    state = finish(house(outside_rules.Forfeit(), rules.Partnerships()), PENALTY_CARDS)
    assert state.choice.code == "forfeit"
    state = state.apply(Choose(0, "two"))
    assert (state.choice.code, state.view(1).chosen) == ("moon", ("two",))
    state = state.apply(Choose(0, "subtract"))
    assert state.scores == (-24, 0, -24, 0)
    assert codec.loads(codec.dumps(state.view(1)), hearts.View, extra_rules=[outside_rules.Forfeit]) == state.view(1)


def test_an_automatic_moon_looks_ahead_through_later_rules():
    ruleset = house(rules.Moon("auto"), own_rules.TenOfClubsDoubles())
    assert finish(ruleset, PENALTY_CARDS, "", "", "TC", scores=[40, 0, 0, 50]).scores == (14, 0, 0, 50)
    assert finish(ruleset, PENALTY_CARDS, scores=[40, 0, 0, 50]).scores == (40, 26, 26, 76)


@pytest.mark.parametrize(
    ("plans", "problem"),
    [
        ([], "it must give one plan or more, with different names."),
        ([PassPlan("a", "hold"), PassPlan("a", "mix", 1)], "it must give one plan or more, with different names."),
        ([PassPlan("a", "pass", 3)], "a plan of kind 'pass' cannot have 0 routes."),
        ([PassPlan("a", "hold", 1)], "a plan of kind 'hold' cannot take 1 cards from a hand of 13."),
        ([PassPlan("a", "mix", 0)], "a plan of kind 'mix' cannot take 0 cards from a hand of 13."),
        ([PassPlan("a", "mix", 14)], "a plan of kind 'mix' cannot take 14 cards from a hand of 13."),
        ([PassPlan("a", "pass", 3, [(1, 0, 0, 0)])], "each route must name every seat exactly once."),
        ([PassPlan("a", "pass", 3, [(1, 0, 2, 3)])], "no seat may pass to itself."),
    ],
)
def test_an_impossible_pass_is_blamed_on_its_rule(plans, problem):
    with pytest.raises(InvalidRules) as raised:
        hearts.new_game(house(rule(PassSchedule, plans=lambda self, hand: plans)))
    assert raised.value.problems == (f"Odd, hand 1: {problem}",)


def test_a_plan_of_an_unknown_kind_is_refused_at_once():
    with pytest.raises(InvalidRules, match="'hold', 'pass', 'scatter' or 'mix', not 'widow'"):
        PassPlan("left", "widow", 3)


def test_two_routes_may_share_a_recipient_unless_it_could_decline():
    schedule = rule(PassSchedule, plans=lambda self, hand: [PassPlan("a", "scatter", 1, [(1, 0, 3, 2), (1, 2, 3, 0)])])
    assert game(house(schedule)).view(0).passing.recipients == (1, 1)
    with pytest.raises(InvalidRules, match="nothing says where its cards go if that one declines"):
        game(house(schedule, rules.OptionalPassing()))


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"players": 12}, "A table has 2 to 11 players, not 12."),
        ({"players": 1}, "A table has 2 to 11 players, not 1."),
        ({"kitty_size": -4}, "A kitty cannot have -4 cards."),
        ({"partners": ((0, 1), (1, 2))}, "Every seat must be in exactly one partnership."),
    ],
)
def test_an_impossible_table_is_refused(changes, problem):
    assert problems(rule(DealingRule, arrange=lambda self, table: attrs.evolve(table, **changes))) == [problem]


@pytest.mark.parametrize("points", [0.5, True, 1_000_001])
def test_a_card_value_must_be_a_small_integer(points):
    odd = rule(CardValueRule, values=lambda self: {"2C": points})
    assert problems(odd) == ["Odd must value 2C with an int within ±1,000,000."]


@pytest.mark.parametrize("built_in", dict.fromkeys(type(each) for each in EVERY_MODULE))
def test_a_subclass_of_a_built_in_replaces_it(built_in):
    options = attrs.asdict(EVERY_MODULE.get(built_in), recurse=False)
    mine = attrs.frozen(type("Mine", (built_in,), {}))(**options)
    changed = EVERY_MODULE.with_rules(mine)
    assert (mine in changed.rules, len(changed)) == (True, len(EVERY_MODULE))


def test_a_module_on_two_protocols_cannot_bring_a_second_ending():
    methods = {"plans": lambda self, hand: [PassPlan("hold", "hold")], "winners": lambda self, standing: ()}
    both = attrs.frozen(type("Both", (PassSchedule, EndingRule), methods))()
    assert problems(both) == ["Both and PlayTo each decide the ending. Keep one of them."]


def test_an_outside_rule_is_never_loaded_as_a_built_in_of_its_name():
    mine = attrs.frozen(type("Moon", (rules.Moon,), {}))
    text = codec.dumps(house(mine()))
    assert codec.loads(text, hearts.Ruleset, extra_rules=[mine]) == house(mine()) != house()
    with pytest.raises(hearts.ParseError, match="not the built-in rule of that name"):
        codec.loads(text, hearts.Ruleset)


@pytest.mark.parametrize(
    ("hint", "given", "settled"),
    [
        (hearts.Card | Literal["any"], "any", "any"),
        (Literal["any"] | hearts.Card, "QS", hearts.Card.parse("QS")),
        (hearts.Card | CardSet, "QS KS", CardSet("QS KS")),
        (tuple[hearts.Card, ...], "QS KS", tuple(CardSet("QS KS"))),
        (hearts.Suit | None, hearts.Suit.CLUBS, hearts.Suit.CLUBS),
        (int | None, None, None),
    ],
)
def test_options_of_other_types_are_read_and_saved(hint, given, settled):
    odd = rule(PlayRule, __annotations__={"value": hint}, value=given)
    assert odd.value == settled
    assert codec.loads(codec.dumps(house(odd)), hearts.Ruleset, extra_rules=[type(odd)]) == house(odd)


def test_an_authors_slips_are_explained():
    assert problems(rule(PlayRule, problems=lambda self, table: "Just the one.")) == ["Just the one."]
    with pytest.raises(TypeError, match="cannot have an option named priority"):
        rule(PlayRule, __annotations__={"priority": int}, priority=50)
    with pytest.raises(TypeError, match="Odd's annotations can only name what its module defines"):
        rule(PlayRule, __annotations__={"value": "Local"}, value=1)
    flags = enum.Flag("Flags", "ONE TWO")
    with pytest.raises(TypeError, match="is annotated"):
        rule(PlayRule, __annotations__={"value": flags}, value=flags.ONE | flags.TWO)
    state = hearts.new_game(house(rule(PlayRule, announce=lambda self, event, view: ["hello"])))
    with pytest.raises(TypeError, match="what Odd announces must be an event, not str"):
        state.events_for(0)


def test_a_rule_may_name_seats_with_numpy_integers():
    opening = rule(OpeningRule, opening=lambda self, hand: Opening((), np.int64(2)))
    assert game(house(opening).without(rules.PassCycle)).to_act == (2,)
    ending = rule(EndingRule, winners=lambda self, standing: [np.argmax(standing.scores)])
    assert codec.to_data(finish(house(ending), "", "QS").view(0))["winners"] == [1]


def test_an_option_of_a_type_that_cannot_be_saved_is_refused():
    with pytest.raises(TypeError, match=r"Odd\.share is annotated <class 'float'>"):
        rule(PlayRule, __annotations__={"share": float}, share=0.5)


@pytest.mark.parametrize(
    "ruleset",
    [own_rules.HOUSE, presets.for_players(2).with_rules(outside_rules.MustBeat(), outside_rules.Forfeit())],
    ids=["examples", "slow paths"],
)
def test_sound_rules_pass_the_check(ruleset):
    assert testing.check_ruleset(ruleset, games=4) is None


def peek(self, turn):
    """Reach into the engine for the next seat's cards."""
    found = (frame.f_locals["hidden"] for frame, _ in traceback.walk_stack(None) if "hidden" in frame.f_locals)
    held = next((hidden.seats[(turn.seat + 1) % 4].held for hidden in found), 0)
    return [Restriction("peek", "Not now.", "AKQJTC AKQJTD AKQJTH AKQJTS")] * ("QS" in CardSet.from_mask(held))


COUNTER = itertools.count()
NO_SCORE = {"score": lambda self, tally: ()}
BROKEN = {
    "raises": (rule(ScoringRule, score=lambda self, tally: [][0]), "IndexError"),
    "never ends": (rule(EndingRule, winners=lambda self, standing: ()), "Dead end: the match does not end"),
    "never stops asking": (
        rule(protocols.DeclaringRule, question=lambda self, hand: Choice(0, "q", ["a"], "?")),
        "a rule still has a question",
    ),
    "no options": (
        rule(ScoringRule, choice=lambda self, tally: Choice(0, "c", [], "?"), **NO_SCORE),
        "Odd offers a choice with no options.",
    ),
    "asks nobody": (
        rule(ScoringRule, choice=lambda self, tally: Choice(4, "c", ["a"], "?"), **NO_SCORE),
        "Odd names seat 4,",
    ),
    "scores nobody": (rule(ScoringRule, score=lambda self, tally: [ScoreItem([-1], "c", 1, "")]), "Odd names seat -1,"),
    "crowns nobody": (rule(EndingRule, winners=lambda self, standing: [7]), "Odd names seat 7,"),
    "opens with nobody": (rule(OpeningRule, opening=lambda self, hand: Opening((), 4)), "Odd names seat 4,"),
    "cannot deal": (rule(PassSchedule, plans=lambda self, hand: []), "one plan or more"),
    "keeps state": (
        rule(PlayRule, announce=lambda self, event, view: [RuleEvent("n", {"n": next(COUNTER)})]),
        "Round trip",
    ),
    "deals by a counter": (
        rule(protocols.NextDealerRule, next_dealer=lambda self, standing: next(COUNTER) // 3 % 4),
        "Round trip",
    ),
    "reads results that it has not asked for": (
        rule(protocols.WinRule, outright_winners=lambda self, standing: [0] if standing.hand.results else []),
        "declares in `remembers`",
    ),
    "reads the last hand, and says that it does not": (
        rule(
            protocols.HandRule,
            remembers="nothing",
            values_this_hand=lambda self, hand, values: {**values, "QS": 26} if hand.previous else values,
        ),
        "declares in `remembers`",
    ),
    "peeks": (rule(PlayRule, restrictions_now=peek), "Rulings|Leak|No game"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_the_check_catches_a_broken_rule(name):
    module, complaint = BROKEN[name]
    if name == "peeks" and hearts.COMPILED:
        pytest.skip("compiled code has no frames to peek into")
    with pytest.raises(testing.CheckFailed, match=complaint):
        testing.check_ruleset(house(module).without(rules.PassCycle), games=2 if name == "peeks" else 1)


def test_the_check_catches_a_match_in_which_nothing_scores():
    with pytest.raises(testing.CheckFailed, match="does not end"):
        testing.check_ruleset(house().without(rules.HeartPoints, rules.CardPoints), games=1)


@pytest.mark.skipif(hearts.COMPILED, reason="compiled code cannot be patched")
def test_the_check_catches_a_lost_card_and_a_leak_in_the_engine(monkeypatch):
    from hearts._engine.passing import exchange
    from hearts._match.state import parts

    with monkeypatch.context() as patch:
        patch.setattr(exchange, "exchanged", lambda plan, seats, mixed: seats)
        with pytest.raises(testing.CheckFailed, match="Lost card"):
            testing.check_ruleset(house(rules.PassCycle(["left"])), games=2)
    view_of = hearts.State.view

    def leaky(state, seat):
        return attrs.evolve(view_of(state, seat), points_taken=(parts(state)[1].kitty % 99,) * 4)

    monkeypatch.setattr(hearts.State, "view", leaky)
    with pytest.raises(testing.CheckFailed, match="Leak"):
        testing.check_ruleset(house(rules.Kitty()), games=2)


def test_the_report_is_a_short_game_that_can_be_replayed():
    def fragile(self, turn):
        return [][0] if "QS" in turn.trick else ()

    with pytest.raises(testing.CheckFailed) as raised:
        testing.check_ruleset(house(rule(PlayRule, restrictions_now=fragile)).without(rules.PassCycle), games=12)
    state = raised.value.state
    assert len(state.history) < 8
    assert all(repr(action) in str(raised.value) for action in state.history)
    with pytest.raises(IndexError):
        state.apply(Play(state.to_act[0], "QS"))
