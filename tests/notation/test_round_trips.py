"""What is written reads back, and holds nothing that it should not."""

import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import Claim, Deal, HeartsError, NextHand, ParseError, codec, notation, presets, rules, search
from hearts.protocols import Rule
from tests import helpers
from tests.notation.games import OUTSIDE, Mood, Ornate, assert_round_trip, mixed_ruleset, played, to_the_score

SEEDS = st.integers(0, 2**32)


def rules_tag(ruleset):
    return notation.write(hearts.new_game(ruleset)).splitlines()[1].removeprefix("Rules: ")


@given(SEEDS)
def test_a_match_under_any_rules_reads_back_from_any_moment(seed):
    rng = random.Random(seed)
    ruleset = mixed_ruleset(rng)
    start = rng.choice([{}, {"scores": [-7] * ruleset.players, "hand_number": 4}])
    assert_round_trip(played(hearts.new_game(ruleset, seed=seed, **start), rng, rng.randrange(rng.choice([12, 200]))))


@helpers.share_of_examples(0.15)
@given(helpers.ANY_RULESET, SEEDS)
def test_a_match_and_its_last_hand_read_back_under_outside_rules_on_every_protocol(ruleset, seed):
    state = played(hearts.new_game(ruleset, seed=seed), random.Random(seed), 130)
    assert_round_trip(state)
    alone = notation.read(notation.write(state, hand=state.hand_number), extra_rules=OUTSIDE)
    assert (alone.hands, alone.to_act, alone.scores) == (state.hands, state.to_act, state.scores)
    assert alone.winners == state.winners


@helpers.share_of_examples(0.3)
@given(SEEDS)
def test_each_hand_reads_back_alone_with_its_dealer_and_totals(seed):
    rng = random.Random(seed)
    state = played(hearts.new_game(mixed_ruleset(rng), seed=seed), rng, 180)
    for number in range(1, state.hand_number + 1):
        alone = notation.read(notation.write(state, hand=number), extra_rules=OUTSIDE)
        assert alone.hand_number == number
        assert [each for each in alone.results if each.hand_number == number] == [*state.results[number - 1 : number]]
    assert (alone.hand_number, alone.dealer, alone.scores) == (state.hand_number, state.dealer, state.scores)
    assert (alone.hands, alone.to_act) == (state.hands, state.to_act)


@helpers.share_of_examples(0.5)
@given(SEEDS)
def test_a_sample_reads_back_with_its_score_sheet_and_its_short_history(seed):
    rng = random.Random(seed)
    state = played(hearts.new_game(mixed_ruleset(rng), seed=seed), rng, rng.randrange(130))
    sample = next(search.samples(state.view(rng.randrange(state.ruleset.players)), rng))
    assert_round_trip(played(sample, rng, rng.choice([0, 3, 60])))


@pytest.mark.parametrize("name", presets.ALL)
def test_a_whole_match_reads_back_under_each_preset(name):
    state = played(hearts.new_game(presets.ALL[name], seed=1), random.Random(1), 10_000)
    text = assert_round_trip(state)
    assert f"Rules: {name}\n" in text
    assert text.endswith(f"Winners: {' '.join(f'P{seat}' for seat in state.winners)}\n")


@pytest.mark.parametrize(
    ("ruleset", "hands", "table"),
    [
        (presets.STANDARD, ["9H", "KC 4D", "2D 3D", "AS QS"], {"trick": "5C", "scores": [1, 2, 3, 4], "dealer": 1}),
        (
            presets.STANDARD,
            ["9H 2S", "KC 4D", "2D 3D", "AS QS"],
            {"taken": ["2H", "", "", ""], "tricks_won": [2, 1, 0, 0]},
        ),
        (presets.STANDARD, ["9H 2S", "KC 4D", "2D 3D", "AS QS"], {"hearts_broken": True, "hand_number": 7}),
        (presets.TURBO, ["9H 2S", "KC 4D", "2D 3D", "AS QS"], {"exposed": ["", "", "TC", "QS"]}),
        (presets.AUCTION, ["9H", "KC", "2D", "AS"], {"answers": ["pass", "3", "pass", "pass", "spades"]}),
        (presets.DOMINO, ["9H", "", "2D 3D", "AS"], {"trick": "5C", "stock": "4D 6C 7C"}),
        (presets.JOKER, ["X1", "X2", "3D", "AS"], {}),
        (helpers.house(rules.Kitty(4, "last_trick")), ["9H", "KC", "2D", "AS"], {"kitty": "QS 2H 3H 4H"}),
    ],
)
@pytest.mark.parametrize("moves", [0, 2, 30])
def test_a_position_reads_back(ruleset, hands, table, moves):
    state = played(helpers.position(ruleset, *hands, **table), random.Random(0), moves)
    assert_round_trip(state)
    assert_round_trip(next(search.samples(state.view(2), random.Random(0))))


def test_a_match_that_carries_on_from_a_score_sheet_keeps_it():
    ruleset = helpers.house(rules.ResetOnExact(26, 1), rules.QueenTakerLeads())
    results = helpers.finish(ruleset.with_rules(rules.Moon("add")), helpers.PENALTY_CARDS).results
    text = assert_round_trip(played(hearts.new_game(ruleset, seed=1, results=results), random.Random(1), 70))
    assert "Resets: 0 -25 -25 -25\n" in text
    assert notation.read(text).results[0].shooters == (0,)


def test_a_claim_and_an_early_end_stay_one_action():
    hands = ["AC KC QC", "2H 3D 4D", "5D 6D 7D", "2S 3S 4S"]
    claimed = helpers.position(helpers.house(rules.Claims()), *hands).apply(Claim(0))
    assert assert_round_trip(claimed).endswith("P0 claims\nScore: 1 0 0 0\n")
    ended = helpers.play(helpers.position(helpers.house(rules.EndEarly()), *hands), "AC 2H 5D 2S")
    assert assert_round_trip(ended).endswith("1. P0: AC 2H 5D 2S\nScore: 1 0 0 0\n")
    for state in (claimed, ended):
        assert_round_trip(next(search.samples(state.view(0), random.Random(0))))


def test_a_moon_waits_for_its_choice_and_then_keeps_it():
    state = helpers.finish(presets.STANDARD, helpers.PENALTY_CARDS)
    assert "Score" not in assert_round_trip(state)
    text = assert_round_trip(state.apply(hearts.Choose(0, "subtract")))
    assert text.endswith("P0 chooses subtract\nScore: -26 0 0 0\n")


def test_a_standard_hand_takes_at_most_700_characters():
    names = ["Alexandra", "Bartholomew", "Christopher", "Dominique"]
    state = played(hearts.new_game(seed=3), random.Random(3), 10_000)
    assert max(len(notation.write(state, hand=each.hand_number, names=names)) for each in state.results) <= 700


def test_the_text_does_not_depend_on_the_seed_a_later_deal_or_a_mix_to_come():
    ruleset = helpers.house(rules.PassCycle(["mix"]))
    first, later = helpers.deal(ruleset), helpers.deal(ruleset, "AS")
    fixed = Deal(first.hands, mixed=["2C", "3C", "4C", "5C"])
    one = hearts.new_game(ruleset, seed=1, dealer=0, deals=[first])
    other = hearts.new_game(ruleset, seed=2, dealer=0, deals=[fixed, later])
    assert notation.write(one) == notation.write(other)


def test_the_next_deal_cannot_be_told_from_the_text():
    text = notation.write(to_the_score(hearts.new_game(seed=1), random.Random(1)))
    assert notation.read(text).apply(NextHand()).hands != notation.read(text).apply(NextHand()).hands


@attrs.frozen
class Forgetful(Rule):
    """An outside rule that reads no earlier hand, and says so."""

    remembers = "nothing"


@pytest.mark.parametrize(
    ("ruleset", "kept"),
    [
        (presets.STANDARD, []),
        (presets.LIKHA, []),
        (helpers.house(Forgetful()), []),
        (presets.GONG_ZHU, [2]),
        (helpers.house(Ornate()), [2]),
        (presets.HARTENJAGEN.with_rules(rules.UpAndDown(10)), [1, 2]),
    ],
)
def test_one_hand_brings_as_much_of_the_score_sheet_as_its_rules_remember(ruleset, kept):
    state, rng = hearts.new_game(ruleset, seed=1, scores=[4] * 4), random.Random(1)
    for _ in range(2):
        state = to_the_score(state, rng).apply(NextHand())
    alone = notation.read(notation.write(state, hand=3), extra_rules=[Ornate, Forgetful])
    assert [each.hand_number for each in alone.results] == kept
    assert (alone.values, alone.dealer) == (state.values, state.dealer)


@pytest.mark.parametrize(
    ("ruleset", "tag"),
    [
        (presets.for_players(5), "for_players(5)"),
        (presets.domino(3), "domino(3)"),
        (helpers.house(rules.Kitty(), rules.PlayTo(50)).without(rules.Moon), "standard + Kitty + PlayTo(50) - Moon"),
        (presets.STANDARD.without(rules.CardPoints), "standard - CardPoints(QS)"),
        (helpers.house(rules.CardPoints("TC", -5)), "standard + CardPoints(TC, -5)"),
        (helpers.house(rules.PassCycle(["left", -2], 2)), "standard + PassCycle(left -2, count=2)"),
        (helpers.house(rules.BreakHearts(True)), "standard + BreakHearts(queen_breaks=true)"),
        (helpers.house(rules.Unpassable("")), "standard + Unpassable([])"),
        (presets.LIKHA.with_rules(rules.ForceDiscard("QS")), "likha + ForceDiscard(QS)"),
        (helpers.house(rules.Kitty(exchange=True)), "standard + Kitty(exchange=true)"),
    ],
)
def test_the_rules_are_a_preset_and_its_changes(ruleset, tag):
    assert rules_tag(ruleset) == tag
    assert_round_trip(hearts.new_game(ruleset))


def test_a_ruleset_of_older_modules_is_written_from_an_older_preset():
    assert rules_tag(presets.HARTENJAGEN.with_rules(rules.PlayTo())).startswith("standard + ")


@pytest.mark.parametrize(
    "rule",
    [
        Ornate(),
        Ornate('a "b", #c) + \\\n', "true", Mood.NONE, "12", "QS 2C", [[1, -2], []], ["QS", ""], ["[", "none"], True),
        Ornate("none", "7", either=12, order="QS", grid=[[]], texts=[]),
        Ornate(word="two words", grid=[[1]], piles=["2C"], texts=["one"]),
    ],
)
def test_an_outside_rule_keeps_options_of_every_type(rule):
    assert_round_trip(hearts.new_game(helpers.house(rule)))


def test_an_outside_rule_loads_only_through_extra_rules_even_if_it_has_a_built_in_name():
    @attrs.frozen
    class Sun(Rule):
        """Not the built-in one."""

    for rule in (Sun(), Ornate()):
        text = notation.write(hearts.new_game(helpers.house(rule)))
        with pytest.raises(ParseError, match=r"Line 2: .* through extra_rules"):
            notation.read(text)
        assert notation.read(text, extra_rules=[type(rule)]).ruleset == helpers.house(rule)


AWKWARD = [
    "",
    " ",
    "P1",
    "Hand 2",
    "a\nScore: 1",
    '"',
    "\\",
    "#1",
    "a, b",
    "\u201cA\u201d",
    "\ud83d\ude00",
    "\u202e",
    "\ufeff",
]


SHORT_HAND = helpers.play(helpers.position(presets.STANDARD, "2C", "3C", "4C", "5C"), "2C")


@helpers.share_of_examples(0.5)
@given(st.lists(st.text() | st.sampled_from([*AWKWARD, "a  b", "a\xa0b", "\uff0c", "{0}%s"]), min_size=4, max_size=4))
def test_names_stay_text(names):
    state = SHORT_HAND
    text = notation.write(state, names=names)
    assert notation.names(text.encode()) == tuple(names)
    assert len(text.splitlines()) == len(notation.write(state).splitlines()) + 1
    assert notation.read(text).history == state.history


def test_a_text_with_no_names_has_none():
    assert notation.names(notation.write(hearts.new_game())) is None


def test_write_refuses_what_it_cannot_write():
    state = hearts.new_game(hand_number=3)
    with pytest.raises(HeartsError, match="Hand 2 is not in this state's history, which has hand 3"):
        notation.write(state, hand=2)
    with pytest.raises(HeartsError, match="each of the 4 seats, not 1"):
        notation.write(state, names=["Ann"])
    with pytest.raises(HeartsError, match="over 16 MiB"):
        notation.write(state, names=["a" * 2**22] * 4)
    for arguments in ({"names": "NESW"}, {"names": [1, 2, 3, 4]}, {"hand": "3"}):
        with pytest.raises(TypeError):
            notation.write(state, **arguments)
    with pytest.raises(TypeError, match="must be a State, not View"):
        notation.write(state.view(0))


def test_a_state_that_was_read_can_be_saved():
    state = notation.read(notation.write(played(hearts.new_game(presets.TURBO, seed=2), random.Random(2), 300)))
    assert codec.loads(codec.dumps(state), hearts.State) == state
