"""Files that were edited by hand, cut off or damaged."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from examples import own_rules
from hearts import Action, HeartsError, InvalidRules, ParseError, Play, Ruleset, State, View, codec, presets, rules
from tests import fuzz
from tests.helpers import game, house, pass_lowest, play_out, share_of_examples

CLEAN = codec.dumps(presets.OMNIBUS.with_rules(rules.Unpassable("QS TH")))
STATE = play_out(pass_lowest(game(house(rules.PassCycle(["mix"])))))


def changed(value, path, new):
    data = place = codec.to_data(value)
    *parents, last = path
    for key in parents:
        place = place[key]
    if new is ...:
        del place[last]
    else:
        place[last] = new
    return data


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n") + "\r\n",
        *[CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")],
        json.dumps(json.loads(CLEAN), sort_keys=True, indent="\t"),
        json.dumps({"rules": json.loads(CLEAN)["rules"][::-1]}),
        CLEAN.replace(', "exceed": false, "ties": "share"', "").replace(', "count": 3', ""),
        CLEAN.replace('"JD"', '"jack of diamonds"').replace('"QS"', '"Q♠\ufe0f"').replace('"TH"', '"10h"'),
        CLEAN.replace('["TH", "QS"]', '"qs, 10♥"').replace("100", "100.0"),
        CLEAN.replace("PlayTo", "playto").replace("BreakHearts", " BREAK HEARTS ").replace('"left"', '"Left "'),
    ],
    ids=lambda text: "",
)
def test_a_hand_edited_file_reads_like_a_clean_one(text):
    assert text != CLEAN
    assert codec.loads(text, Ruleset) == codec.loads(CLEAN, Ruleset)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("BreakHearts", "BreakHeart", r"^rules\[\d\]: There is no rule 'BreakHeart'. Did you mean 'BreakHearts'\?"),
        ("PlayTo", "playtoo", "Did you mean 'PlayTo'"),
        ('"Moon"', '"os.system"', "There is no rule 'os.system'"),
        ("spare_queen", "spare_quen", r"BreakHearts has no option 'spare_quen'. Did you mean 'spare_queen'\?"),
        ('"across"', '"accross"', r"steps\[2\]: 'accross' is not a choice here. Did you mean 'across'\?"),
        ('"rules"', '"rule"', "There is no field 'rule'. Did you mean 'rules'"),
        ('"JD"', '"JX"', r"^rules\[\d\].card: 'JX' is not a card"),
        ('"TH"', '"QS"', "cards: 'QS' is named twice"),
        ("100", '"100"', "target: Expected a whole number, but found the text '100'"),
        ("100", "true", "target: Expected a whole number, but found true"),
        ("100", "99.5", "target: Expected a whole number, but found a fraction"),
        ("100", "1e999", "target: The number is too large"),
        ("100", "9" * 5000, "is too large"),
        ("100", "NaN", "NaN is not valid JSON"),
        ('"exceed": false', '"exceed": 0', "exceed: Expected true or false, but found a number"),
        ('"exceed": false', '"target": 50', "'target' is given twice"),
        (', "points": 13', "", "The option 'points' is missing"),
        ('"format": 1', '"format": 2', "^format: Version 2 is newer than this release reads"),
        ('"format": 1', '"format": 0', "no version 0"),
        ('"ruleset"', '"state"', "^kind: Expected 'ruleset', but this document is 'state'"),
        ('"share"}', '"share",}', r"line \d+, column \d+.*(no comma after the last|trailing comma)"),
        ('"share"}', '"share"} // ours', "JSON has no comments"),
        ('"share"', "\u201cshare\u201d", "straight double quotes"),
        ("  ", "\u00a0 ", r"line 2, column 1.* no-break space \(U\+00A0\)"),
        ('"count": 4', '"count":\u202f4', "narrow no-break space"),
        ("]\n}", "]\n}\u200b", "zero width space"),
        ("{\n", "```json\n{\n", "Markdown fence"),
        ("]\n}", "]\n}\n```", "Markdown fence"),
        ("{\n", "\ufeff{".encode().decode("cp1252"), "byte-order mark that was read in the wrong encoding"),
    ],
)
def test_a_mistake_in_a_rules_file_is_explained(old, new, message):
    with pytest.raises(ParseError, match=message):
        codec.loads(CLEAN.replace(old, new), Ruleset)


@pytest.mark.parametrize("kind", [np.int8, np.int64, np.uint64])
def test_parsed_data_may_hold_numpy_integers(kind):
    assert codec.from_data({"format": kind(1), "type": "play", "seat": kind(2), "card": "QS"}, Action) == Play(2, "QS")
    data = {"type": "scatter", "seat": 0, "parcels": {kind(1): "QS"}}
    assert codec.from_data(data, Action) == hearts.Scatter(0, {1: "QS"})
    cycle = house(rules.PassCycle(["left", 2]))
    assert codec.loads(codec.dumps(cycle).replace('"left", 2', '"left", "2"'), Ruleset) == cycle
    data = codec.to_data(cycle)
    next(rule for rule in data["rules"] if "steps" in rule)["steps"][1] = kind(2)
    assert codec.from_data(data, Ruleset) == cycle


@pytest.mark.parametrize(("seat", "message"), [(np.True_, "Expected a whole"), (np.int64(-(2**63)), "too large")])
def test_not_every_numpy_value_is_a_seat(seat, message):
    with pytest.raises(ParseError, match=message):
        codec.from_data({"type": "decline", "seat": seat}, Action)


def test_a_field_from_a_later_release_is_refused_rather_than_lost():
    with pytest.raises(ParseError, match=r"^trick: There is no field 'wild'.* upgrade hearts-rules"):
        codec.from_data(changed(STATE.view(0), ["trick", "wild"], []), View)


def test_rules_that_cannot_be_played_list_their_problems():
    with pytest.raises(InvalidRules) as raised:
        codec.loads(CLEAN.replace('"count": 4', '"count": 12').replace("100", "0"), Ruleset)
    assert [problem.split()[0] for problem in raised.value.problems] == ["Players.count", "PlayTo.target"]


def test_an_outside_rule_loads_only_through_extra_rules():
    text = codec.dumps(own_rules.HOUSE)
    with pytest.raises(ParseError, match="extra_rules"):
        codec.loads(text, Ruleset)
    with pytest.raises(TypeError, match="each of extra_rules must be a rule class"):
        codec.loads(text, Ruleset, extra_rules=[own_rules.BreakSpades()])


def test_a_file_cut_off_anywhere_is_refused():
    text = codec.dumps(STATE)
    for length in range(0, len(text), 7):
        with pytest.raises(ParseError, match=r"empty|line \d+, column \d+"):
            codec.loads(text[:length], State)


@pytest.mark.parametrize(
    ("path", "new", "message"),
    [
        (["format"], ..., "^The field 'format' is missing"),
        (["seed"], "7", "^seed: it must be 64 hexadecimal digits"),
        (["actions", 5, "seat"], 9, r"^actions\[5\]: the rules refuse it: \"There is no seat 9"),
        (["actions", 5], ..., r"^actions\[5\]: the rules refuse it: \"It is not your turn"),
        (["actions", 5, "type"], "plai", r"^actions\[5\]: There is no type 'plai'. Did you mean 'play'"),
        (["root", "dealer"], 4, "^root: dealer must be a seat"),
        (["root", "actions"], [{"type": "next_hand"}], "^root.actions: they must all belong"),
        (["root", "actions"], [{"type": "decline", "seat": 0}], r"^root.actions\[0\]: the rules refuse it"),
        (["deals"], [], "^deals: the actions need 1, but there are 0"),
        (["deals", 0, "hands", 0, 0], ..., r"deals\[0\]: Seat 0 has 12 cards"),
        (["deals", 0, "mixed"], None, r"^deals\[0\].mixed: it does not share out"),
        (["deals", 0, "stock"], ["2C", "2C"], r"^deals\[0\].stock: '2C' is named twice"),
    ],
)
def test_a_damaged_save_says_where_and_why(path, new, message):
    with pytest.raises(HeartsError, match=message):
        codec.from_data(changed(STATE, path, new), State)


SAMPLE = codec.loads((fuzz.FIXTURES / "state-sample.json").read_text(), State)
POSITION = codec.loads((fuzz.FIXTURES / "state-position.json").read_text(), State)


@pytest.mark.parametrize(
    ("path", "new", "problem"),
    [
        (["totals", 0], 999, "its hand number, dealer or totals do not lead on to the next hand's."),
        (["hand_number"], 9, "its hand number, dealer or totals do not lead on to the next hand's."),
        (["hand_number"], 0, "its hand number or trick counts are out of range."),
        (["tricks_won", 0], -1, "its hand number or trick counts are out of range."),
        (["tricks_won", 0], 13, "its hand number or trick counts are out of range."),
        (["items"], [], "its items do not add up to its points."),
        (["items", 0, "seats"], [4], "seats must be a seat from 0 to 3, not 4."),
        (["resets"], [], "resets must have one entry for each of the 4 seats, not 0."),
        (["taken"], [["QS"]] * 4, "a card is taken twice, or is not in the deck."),
    ],
)
def test_a_score_sheet_must_add_up(path, new, problem):
    with pytest.raises(hearts.InvalidPosition) as raised:
        codec.from_data(changed(SAMPLE, ["root", "results", 1, *path], new), State)
    assert raised.value.problems == (f"root: results[1]: {problem}",)


@pytest.mark.parametrize(("name", "new"), [("tricks_left", 9), ("stock_size", 4), ("out_of_play", [])])
def test_a_position_must_match_its_cards(name, new):
    with pytest.raises(hearts.InvalidPosition) as raised:
        codec.from_data(changed(POSITION, ["root", "position", name], new), State)
    assert raised.value.problems == (
        "deals[0]: The position's tricks_left, stock_size or out_of_play does not match its cards.",
    )


@pytest.mark.parametrize(
    ("path", "new", "message"),
    [
        (["hearts_broken"], False, "^hearts_broken: it does not follow"),
        (["seat"], 4, "^seat must be a seat"),
        (["hand"], ["QS"], "^hand: it does not follow"),
        (["received"], [], "^No game"),
        (["tricks", 0, "seats"], [0], "do not pair up"),
        (["passing"], None, "^passing"),
    ],
)
def test_a_view_must_be_one_that_a_game_shows(path, new, message):
    with pytest.raises(HeartsError, match=message):
        codec.from_data(changed(STATE.view(0), path, new), View)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" " * (2**24 + 1), "16 MiB"),
        ('"' + "♥" * 2**23 + '"', "16 MiB"),
        ("[" * 33 + "]" * 33, "deeper than the limit of 32"),
        ('["\\\\", ' + '{"a":' * 100_000, "deeper than the limit of 32"),
        ("[" * 32 + "]" * 32, "Expected an object, but found a list"),
        ('"\\"' + "[" * 99 + '"', "Expected an object, but found the text"),
        (b'{"rules": "\xe9"}', "Byte 11 is not valid utf-8"),
    ],
    ids=lambda text: "",
)
def test_limits_on_input(text, message):
    with pytest.raises(ParseError, match=message):
        codec.loads(text, Ruleset)


def test_what_could_not_be_loaded_is_not_written():
    with pytest.raises(HeartsError, match="over 16 MiB"):
        codec.dumps(hearts.Choose(0, "x" * 2**24))


def test_data_that_refers_to_itself_is_refused():
    loop = {"rule": "PassCycle", "steps": []}
    loop["steps"].append(loop)
    with pytest.raises(ParseError, match="found an object"):
        codec.from_data({"rules": [loop]}, Ruleset)


def test_the_wrong_kind_of_argument_is_named():
    with pytest.raises(TypeError, match=r"^kind must be"):
        codec.loads("{}", dict)
    with pytest.raises(TypeError, match=r"^value must be"):
        codec.dumps("QS")
    with pytest.raises(TypeError, match=r"^text must be"):
        codec.loads({}, Action)
    with pytest.raises(ParseError, match="Expected a Play, but found a NextHand"):
        codec.loads('{"type": "next_hand"}', Play)


@share_of_examples(10)
@given(st.binary(min_size=4, max_size=13))
def test_a_damaged_document_gives_an_error_or_a_value_that_works(recipe):
    assert fuzz.damage_a_document(recipe) in ("refused", "works")


@given(st.binary())
def test_any_bytes_give_an_error_or_a_value_that_works(data):
    assert fuzz.read_raw(data) in ("refused", "works")
