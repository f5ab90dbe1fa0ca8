"""What the engine asks a rule, and what it does with the answers."""

import random

import pytest

import hearts
from hearts import CardSet, Choice, InvalidRules, Play, ScoreItem, bots, presets, protocols, rules
from hearts.protocols import (
    EndingRule,
    Opening,
    OpeningRule,
    PassingRule,
    PlayRule,
    ResetRule,
    Restriction,
    ScoringRule,
    ShortcutRule,
    TrickRule,
)
from tests.helpers import PENALTY_CARDS, SUITS, finish, game, house, legal, no_pass, play, position, refusal
from tests.test_own_rules import rule

NO_SCORE = {"score": lambda self, tally: ()}
STRANGER = [ScoreItem([4], "c", 1, "")]


def test_each_question_is_asked_about_the_table():
    asked = []
    passing = rule(
        PassingRule,
        may_decline=lambda self, table: asked.append(table),
        bans=lambda self, table: asked.append(table) or (),
    )
    playing = rule(PlayRule, place="other", breaks_hearts=lambda self, table: asked.append(table) or "")
    assert asked == [game(house(passing, playing)).ruleset.table] * 3


def test_a_lead_is_free_only_when_every_ban_on_leads_has_ended():
    ban = Restriction("no", "No.", "AD", on=["lead"], until="KS")
    ruleset = house(rule(PlayRule, priority=100, restrictions=lambda self, table: [ban]))
    start = position(ruleset, "AC AD 2H 3D", "KS 2S 3S 4S", "3C 4C 5C 6C", "7C 8C 9C TC")
    assert legal(play(start, "AC KS 3C 7C")) == CardSet("AD 3D")
    assert legal(position(ruleset, "AD 3D", "KS 2S", "3C 4C", "7C 8C", hearts_broken=True)) == CardSet("3D")
    assert legal(position(ruleset.without(rules.BreakHearts), "AD 3D", "KS 2S", "3C 4C", "7C 8C")) == CardSet("3D")


def test_breaking_hearts_does_not_end_another_ban_on_leads():
    ban = Restriction("no", "No.", "AD", on=["lead"], until="KS")
    start = position(
        house(rule(PlayRule, priority=100, restrictions=lambda self, table: [ban])), "AC AD 3D", "234H", "345C", "678C"
    )
    assert legal(play(start, "AC 2H 3C 6C")) == CardSet("3D")


def test_a_ban_on_following_alone_holds():
    ban = Restriction("no", "No.", "AC", on=["follow"])
    start = position(house(rule(PlayRule, restrictions=lambda self, table: [ban])), "2C 2D", "AC 3C", "4C 5C", "6C 7C")
    assert legal(play(start, "2C")) == CardSet("3C")


def test_an_opening_may_be_the_only_rule_asked_each_turn():
    ban = Restriction("no", "No.", "AC")
    odd = rule(OpeningRule, opening=lambda self, hand: Opening((), 0), restrictions_now=lambda self, turn: [ban])
    assert legal(position(presets.OLD_STYLE.with_rules(odd), "AC 2D", "2C 3C", "4C 5C", "6C 7C")) == CardSet("2D")


def test_a_rule_asked_each_turn_works_beside_the_others():
    def now(self, turn):
        yield Restriction("first", "No.", "AD", first_trick_only=True)
        yield Restriction(f"seat_{turn.seat}", "No.", "KD", on=["lead", "discard"])

    odd = rule(PlayRule, restrictions_now=now)
    start = game(no_pass(odd), *SUITS)
    assert legal(start) == CardSet("2C")
    state = play(start, "2C")
    assert [(refusal(state, Play(1, card)).code, state.why_not(Play(1, card)).rule) for card in ("AD", "KD")] == [
        ("first", odd),
        ("seat_1", odd),
    ]
    later = position(house(odd), "AC AD KD", "2C 2S 3S", "3C 4S 5S", "2H 6S 7S")
    assert legal(play(later, "AC 2C 3C 2H")) == CardSet("AD")
    seats = rule(PlayRule, restrictions_now=lambda self, turn: [Restriction("no", "No.", "AD")] * (turn.seat == 0))
    assert legal(position(house(seats), "AD 2D", "2C 2S", "3C 4S", "2H 6S")) == CardSet("2D")


def test_a_tally_tells_the_hand_and_each_rule_previews_only_those_after_it():
    seen = []

    def score(self, tally):
        seen.append((tally.hand_number, tally.dealer, tally.scores, tally.winners_if([])))
        return ()

    finish(
        house(rules.Moon("auto"), rule(ScoringRule, score=score)), PENALTY_CARDS, scores=[1, 2, 3, 90], hand_number=5
    )
    assert set(seen) == {(5, 3, (1, 2, 3, 90), (0,))}


@pytest.mark.parametrize(
    ("module", "problem"),
    [
        (
            rule(ScoringRule, choice=lambda self, tally: Choice(0, "c", [], "?"), **NO_SCORE),
            "offers a choice with no options.",
        ),
        (
            rule(ScoringRule, choice=lambda self, tally: Choice(-1, "c", ["a"], "?"), **NO_SCORE),
            "names seat -1, which is not a seat.",
        ),
        (rule(ScoringRule, score=lambda self, tally: STRANGER), "names seat 4, which is not a seat."),
        (rule(ScoringRule, score=lambda self, tally: tally.winners_if(STRANGER)), "names seat 4, which is not a seat."),
        (rule(EndingRule, winners=lambda self, standing: [4]), "names seat 4, which is not a seat."),
    ],
)
def test_a_rule_that_names_no_seat_or_no_option_is_blamed(module, problem):
    with pytest.raises(InvalidRules) as raised:
        finish(house(module))
    assert str(raised.value) == f"Odd {problem}"


def play_every_stage(ruleset):
    game(ruleset)
    finish(ruleset).log(None)


@pytest.mark.parametrize(
    ("protocol", "method"),
    [
        (protocols.DealingRule, "arrange"),
        (protocols.CardValueRule, "values"),
        (protocols.PassSchedule, "plans"),
        (PassingRule, "bans"),
        (protocols.DeclaringRule, "revalue"),
        (OpeningRule, "opening"),
        (PlayRule, "restrictions"),
        (PlayRule, "announce"),
        (ScoringRule, "score"),
        (protocols.HandRule, "values_this_hand"),
        (protocols.HandRule, "suspends"),
        (protocols.WinRule, "outright_winners"),
        (EndingRule, "winners"),
    ],
)
def test_a_method_that_returns_nothing_is_named(protocol, method):
    with pytest.raises(TypeError, match=rf"^what Odd\.{method} returns must be .*, not NoneType$"):
        play_every_stage(no_pass(rule(protocol, **{method: lambda *_: None})))


@pytest.mark.parametrize("wrong", [rules.Moon, rules.Moon("add"), rules.BreakHearts(), "Moon"])
def test_only_a_scoring_module_of_the_ruleset_can_be_suspended(wrong):
    with pytest.raises(InvalidRules, match=r"^Odd suspends .* Pick them from hand\.table\.rules\.$"):
        game(house(rule(protocols.HandRule, suspends=lambda self, hand: [wrong])))


def test_a_bad_opening_or_reset_is_blamed():
    with pytest.raises(InvalidRules, match=r"^Odd names seat 4"):
        game(no_pass(rule(OpeningRule, opening=lambda self, hand: Opening((), 4))))
    with pytest.raises(TypeError, match=r"^Odd's total must be an integer"):
        finish(house(rule(ResetRule, reset=lambda self, total: total / 2)))


class Fifty:
    """An integer of another library's."""

    def __index__(self):
        return 50


@pytest.mark.parametrize(
    ("protocol", "method", "loose", "strict"),
    [
        (PlayRule, "breaks_hearts", "QS", CardSet("QS")),
        (ScoringRule, "only_if_taken", ["QS"], CardSet("QS")),
        (ScoringRule, "depends_on", "JD", CardSet("JD")),
        (ResetRule, "reset", Fifty(), 50),
        (TrickRule, "wild", "2D", CardSet("2D")),
        (TrickRule, "cannot_win", "AS AC", CardSet("AS AC")),
        (TrickRule, "goes_round_again", 1, True),
        (ShortcutRule, "may_claim", 1, True),
        (ShortcutRule, "no_claim_with", ["2D"], [CardSet("2D")]),
        (ShortcutRule, "ends_once_captured", "QS", CardSet("QS")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_answer_need_not_have_its_exact_type_in_either_build(protocol, method, loose, strict):
    def played(answer):
        methods = (NO_SCORE if protocol is ScoringRule else {}) | {method: lambda self, asked: answer}
        state, rng = hearts.new_game(no_pass(rule(protocol, **methods)), seed=1), random.Random(1)
        state = state.apply(state.legal_actions()[0])
        while state.to_act:
            state = state.apply(bots.Search(playouts=2)(state.view(state.to_act[0]), rng))
        return state.history, state.scores

    assert played(loose) == played(strict)
