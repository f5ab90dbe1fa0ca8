"""Stored text keeps its meaning, typed text is understood, and a fault is named with its line."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts import Choose, ParseError, Ruleset, codec, notation, presets, rules
from hearts.notation._rules_tag import _bases
from hearts.notation._spelling import in_quotes
from tests import fuzz
from tests.notation.games import FOLDER, OUTSIDE, STORED, changed, meaning

#: Each file's hand number, phase, length of history and totals. A file may be added, but never changed.
MEANINGS = {
    "standard": (2, "hand_over", 56, (15, 18, 18, 1)),
    "typed": (2, "hand_over", 56, (15, 18, 18, 1)),
    "match": (3, "game_over", 159, (23, 28, 22, 5)),
    "turbo": (4, "game_over", 64, (-9, 38, 0, 0)),
    "auction": (1, "hand_over", 57, (5, 0, 7, 21)),
    "domino": (1, "hand_over", 36, (3, 5, 5)),
    "cancellation": (1, "hand_over", 102, (10, 0, 6, 16, 14, 6)),
    "sample": (2, "playing", 5, (140, 240, 80, 0)),
    "position": (1, "choosing", 1, (10, 20, 30, 40)),
    "outside": (1, "passing", 2, (0, 0, 0, 0)),
    "exchange": (1, "hand_over", 53, (12, 0, 0, 14)),
    "florida": (1, "hand_over", 57, (-6, 0, 47, 26)),
    "points": (3, "passing", 0, (49, 49, 40, 66)),
    "likha": (2, "playing", 69, (13, 0, 23, 0)),
}


@pytest.mark.parametrize("name", sorted(STORED))
def test_version_1_still_reads_and_is_still_written(name):
    state = notation.read(STORED[name], extra_rules=OUTSIDE)
    assert (state.hand_number, state.phase.value, len(state.history), state.scores) == MEANINGS[name]
    if name != "typed":
        assert notation.write(state, names=notation.names(STORED[name])) == STORED[name]


def test_every_preset_that_text_can_name_keeps_its_rules():
    stored = {
        name: data for path in FOLDER.glob("presets*.json") for name, data in json.loads(path.read_text()).items()
    }
    pinned = {name: codec.from_data({"rules": modules}, Ruleset).rules for name, modules in stored.items()}
    assert _bases() == pinned | {"none": ()}


def test_a_hand_typed_freely_is_the_same_hand():
    assert meaning(STORED["typed"]) == meaning(STORED["standard"])


SAVED = {
    "lower case": str.lower,
    "upper case": str.upper,
    "windows": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r").rstrip(),
    "blank lines and comments": lambda text: "#1 of 2\n" + text.replace("\n", ' # a "note\n\n \t\n'),
    "quoted in a post": lambda text: "[code]\n" + re.sub("(?m)^", "> ", f"```text\n{text}```") + "\n[/code]",
    "spaces": lambda text: text.replace(" ", " \xa0\t"),
    "word processor": lambda text: text.replace("'", "\u2019").replace("-", "\u2013"),
    "symbols": lambda text: re.sub(r"\b([2-9TJQKA])H\b", r"\1♥️", text).replace("T♥", "10♥").replace(" S:", " ♠"),
    "seats": lambda text: re.sub(r"\bP(\d)(?=:| [a-z])", r"Seat \1", text),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", ["standard", "match", "turbo", "auction", "domino", "cancellation", "position"])
def test_how_it_was_saved_makes_no_difference(name, way):
    assert meaning(SAVED[way](STORED[name])) == meaning(STORED[name])


def test_a_name_stands_for_its_seat_but_never_takes_a_seats_number():
    expected = meaning(STORED["standard"])
    assert meaning(changed("standard", "Ann", "Mary Ann").replace("P0", "mary ann")) == expected
    assert meaning(changed("standard", "Ann, Bo", "P1, P0")) == expected
    turned = changed("standard", 'Ann, Bo, "Cy, Jr.", Di', "South, West, North, East")
    assert meaning(turned.replace("P0", "S").replace("P2", "North")) == expected


ODD_NAMES = [
    ("Cy, Jr.", 'Al "Ace" \\', "a: b # c", "x" * 60),
    ("P1", "P0", "Seat 3", "North"),
    ("3", "2", "1.", "-5"),
    ("QS", "2C 3C", "S:AK", "nothing"),
    ("Dealer", "Hand 2", "left", "Bo passes"),
    ("up to Di", "Bo and Di; Cy", "", " "),
    ("ann", "Ann", "ANN", "\u201c李\u201d\n"),
]


@pytest.mark.parametrize("names", ODD_NAMES)
@pytest.mark.parametrize("name", ["standard", "match", "turbo", "auction", "position", "sample"])
def test_a_name_in_quotes_stands_wherever_a_seat_does(name, names):
    top, rest = notation.write(notation.read(STORED[name]), names=names).split("\n\n", 1)
    rest = re.sub(
        r"(?m)^(Score|Totals): (.*)",
        lambda row: f"{row[1]}: " + ", ".join(f"P{seat} {row[2].split()[seat]}" for seat in (2, 0, 3, 1)),
        rest,
    )
    named = re.sub(r"\bP(\d)\b", lambda seat: in_quotes(names[int(seat[1])]), rest)
    assert meaning(f"{top}\n{named}") == meaning(STORED[name])


def test_a_bare_name_may_look_like_a_card():
    assert meaning(changed("standard", "Ann", "QS").replace("P0", "QS")) == meaning(STORED["standard"])


@pytest.mark.parametrize(
    ("word", "error"), [('"P0"', "'P0' is not in Names."), ('"Bo"', "'Bo' could be P0 or P1."), ("bo", "'bo' could be")]
)
def test_a_name_must_be_one_players(word, error):
    with pytest.raises(ParseError, match=f"^Line 8: {error}"):
        notation.read(changed("standard", "Ann", "Bo").replace("P0: S", f"{word}: S"))


def test_the_compass_is_not_guessed_when_a_name_contradicts_it():
    with pytest.raises(ParseError, match="Line 6: 'S' is not a seat"):
        notation.read(changed("standard", "Ann", "South").replace("Dealer: P2", "Dealer: S"))


def test_names_may_have_curly_quotes_apostrophes_and_numbers():
    assert notation.names("Names: \u201cA, B\u201d, O'Neil, Bo#12, 李 # four") == ("A, B", "O'Neil", "Bo#12", "李")


def test_an_auction_may_be_typed_as_it_is_spoken():
    spoken = changed("auction", "chooses 2\n", "bids 2\n").replace("chooses pass", "passes")
    assert notation.read(spoken).history[1:3] == (Choose(3, "20"), Choose(0, "pass"))


def test_a_scatter_may_be_typed_as_it_is_spoken():
    spoken = changed("match", "7D to P1, TS to P2, 6D to P3", "the ten of spades to P2; 7D to P1 and 6D to P3")
    assert meaning(spoken) == meaning(STORED["match"])


@pytest.mark.parametrize(
    ("tag", "ruleset"),
    [
        ("+Kitty(size = 4)-moon", presets.STANDARD.with_rules(rules.Kitty()).without(rules.Moon)),
        ("Old Style + pass cycle([Left, -1])", presets.OLD_STYLE.with_rules(rules.PassCycle(["left", -1]))),
        ("omnibus - CardPoints(jd)", presets.STANDARD),
        ("standard + CardPoints(jack of diamonds, -10)", presets.OMNIBUS),
    ],
)
def test_the_rules_may_be_typed_freely(tag, ruleset):
    assert notation.read(f"Rules: {tag}\nLeader: P0\nP0: 2C\nP1: 3C\nP2: 4C\nP3: 5C").ruleset == ruleset


@pytest.mark.parametrize(
    ("name", "old", "new", "error"),
    [
        ("standard", "notation 1", "notation 2", "1: This release reads version 1, not 2. Upgrade"),
        ("standard", "Rules:", "Event: Club night\nRules:", "2: 'Event' is not a tag"),
        ("standard", "standard", "standrad", "2: There is no preset 'standrad'. Did you mean 'standard'?"),
        ("standard", "PlayTo(50)", "Kity", "2: There is no rule 'Kity'. Did you mean 'Kitty'?"),
        ("standard", "(50)", "(targt=50)", "2: PlayTo has no option 'targt'. Did you mean 'target'?"),
        ("standard", "(50)", "(50, target=60)", "2: PlayTo's target is given twice."),
        ("standard", "(50)", "(fifty)", "2: PlayTo.target: Expected a whole number"),
        ("standard", "(50)", "(50", "2: Expected ',' or ')', but found the end of the line."),
        ("standard", "PlayTo(50)", "Players(3)", "2: "),
        ("standard", "+ PlayTo(50)", "- Kitty", "2: The preset has no 'Kitty' to take away."),
        ("standard", ", Di", "", "3: Give 4 names with commas between them, not 3."),
        ("standard", '"Cy, Jr."', r'"Cy\n"', "3: '\"Cy\\\\n\"' is badly quoted."),
        ("standard", "Dealer: P2", "Dealer: P4", "6: 'P4' is not a seat. This table has P0 to P3."),
        ("standard", "Dealer:", "Daeler:", "6: 'Daeler' is not a tag, or a seat at this table. Did you mean 'Dealer'?"),
        ("standard", "Dealer: P2", "What a hand!", "6: 'What a hand!' is not a tag, a hand, a move or a trick."),
        ("standard", "Dealer: P2", "Dealer: P2\nDealer: P1", "7: Dealer was given already, on line 6."),
        ("standard", "Dealer: P2", "Rules: spot", "6: Rules goes at the top"),
        ("standard", "Dealer: P2", "Broken: yes", "6: This line describes a position"),
        ("standard", "15 1 9 1", "15 1 9", "7: Give one number for each of the 4 seats"),
        ("standard", "S:KT952", "S:KT95", "9: Under these rules P1's hand has 13 cards, but it has 12."),
        ("standard", "S:KT952", "S:KQ952", "9: QS is both in P0's hand and in P1's hand."),
        ("standard", "P1: S:KT952", "#", "5: Under these rules P1's hand has 13 cards, but there is no line for it."),
        ("standard", "6H to P2", "6H to P0", "12: In hand 2 the pass is right, so P3's goes to P2."),
        ("standard", "6H to P2", "6H left", "12: In hand 2 the pass is right"),
        ("standard", "AC 2D 6H", "AC 2D 2H", "12: P3 passes AC 2D 2H, which the rules refuse"),
        ("standard", "P1 passes", "# P1 passes", "16: No card can be played now. P1 must pass first."),
        ("standard", "1. P2", "P0 gets 2C\n1. P2", "16: P0 gets KD 9H 9S, not '2C'."),
        ("standard", "2C 8C", "2C 8S", '16: P3 plays 8S, which the rules refuse: "You must follow clubs."'),
        ("standard", "2C 8C", "2C 1C", "16: '1C' is not a card."),
        ("standard", "TC 7C", "TC 7C QS", "16: Trick 1 is over before QS."),
        ("standard", "TC 7C", "TC", "16: Trick 1 has only 3 cards, with none for P1, but line 17 begins another"),
        ("standard", "1. P2: 2C 8C TC 7C\n2. P0:", "2C 8C TC\n\n", "16: Trick 1 has only 3 cards, with none for P1"),
        ("standard", "2C 8C TC", "2C TC", "16: Trick 1 has only 3 cards, and P3's seems to be missing: TC is P0's."),
        ("standard", "2C 8C TC", "8C TC", "16: Trick 1 has only 3 cards, and P2's seems to be missing: 8C is P3's."),
        ("standard", "2C 8C TC", "2C TC 8C", "16: P3 plays TC, which the rules refuse"),
        ("standard", "C:KT43", "C:KT44", "8: 4C is on this line twice. The deck has only one."),
        ("standard", "1. P2: 2C 8C", "2C 2C", "16: 2C is on this line twice."),
        ("standard", "AC 2D 6H", "AC 2D AC", "12: AC is on this line twice."),
        ("standard", "standard + ", "", "2: 'PlayTo' is a rule, and Rules starts with a preset. Put one first, as in"),
        ("standard", "standard + ", "outside ", "2: 'outside PlayTo' is a rule, and Rules starts with a preset."),
        ("standard", "standard + ", "old style ", "2: Put '+' or '-' between 'old_style' and 'PlayTo'."),
        (
            "standard",
            "standard",
            "for_players(12)",
            "2: There is no preset 'for_players(12)'. for_players() takes from 2 to 11",
        ),
        ("standard", "PlayTo(50)", "omnibus", "2: 'omnibus' is a preset."),
        ("standard", "PlayTo(50)", "", "2: A rule's name must follow '+'."),
        ("standard", "PlayTo", "Trumps", "2: There is no rule 'Trumps'. If it is from outside the library, give its"),
        ("standard", "PlayTo", "outside Trumps", "2: 'Trumps' is a rule from outside the library. Give its class"),
        ("standard", "Hand 2", "Hand 0", "5: Hands count from 1 up, so there is no hand 0."),
        ("standard", "Hand 2", "Hand " + "9" * 16, "5: Hands count from 1 to 1,000,000,000,000,000"),
        ("standard", "Hand 2", "Hand -1", "5: Hand needs a number from 1 up"),
        ("standard", "Hand 2", "hand two", "5: Hand needs a number from 1 up"),
        ("standard", "1. P2", "0. P2", "16: Tricks count from 1 up"),
        ("sample", "Result 1", "Result 0", "4: Results count from 1 up"),
        ("standard", "2. P0", "2. P1", "17: P0 is to play to trick 2, but this line has P1 in trick 2."),
        ("standard", "2. P0", "P0", "17: P0's cards were given already, on line 8. A trick starts with its number"),
        ("standard", "13. P2", "# 13. P2", "29: The hand has no score yet. P2 is to play to trick 13."),
        ("standard", "0 17 9 0", "0 16 10 0", "29: Score should be 0 17 9 0, not 0 16 10 0."),
        ("standard", "15 18 18 1", "15 18 18 2", "30: Totals should be 15 18 18 1"),
        ("standard", "Totals: 15 18 18 1", "Winner: P3", "30: The match is not over"),
        ("match", "P1 gets 5H", "P1 gets 2H", "16: The mix is"),
        ("match", "Hand 2", "Hand 3", "34: The next hand is 2, not 3."),
        ("match", "Dealer: P0", "Dealer: P1", "35: The deal moves to P0, not P1."),
        ("match", "Dealer: P0", "Before: 0 0 0 0", "35: Before should be 19 4 3 0"),
        ("match", "Dealer: P0", "Start", "35: Only the first hand can have a Start line."),
        ("match", "6D to P3", "6D to P2", "42: In hand 2 the pass is scatter"),
        ("match", "Winners: P3", "Winners: P0", "86: Winners should be P3"),
        ("match", "Winners: P3", "Hand 4", "86: Another hand cannot begin. The match is over."),
        ("position", "claims", "claims\nScore: 0 0 0 0", "17: The hand has no score yet. P0 has yet to choose add or"),
        (
            "exchange",
            "P3 buries",
            "# P3 buries",
            "22: No card can be played now. P3 took the kitty",
        ),
        ("exchange", "9D JD JH 4S", "9D JD JH", "21: P3 buries 9D JD JH, which the rules refuse"),
        ("exchange", "gets KH", "gets 2H", "15: The mix is 4C 8C 6D 7D KD 5H JH KH AH 2S 5S 6S 8S 9S TS KS. Give each"),
        ("florida", "2-0-1", "2 left, 2 right", "10: P1 chooses"),
        (
            "florida",
            "to P0, AD 3S to P2",
            "to P0, AD 3S to P3",
            "11: In hand 1 the pass is 2-0-1, so P1's goes to",
        ),
        ("florida", "5S to P0, AD 3S", "5S AD to P0, 3S", "11: P1 passes"),
        ("likha", "Dealer: P2", "Dealer: P0", "30: The deal moves to P2, not P0."),
        ("position", "claims", "claims\nStart", "16: Before Start, give the plays"),
        ("position", "Broken: yes", "Broken: no", "4: hearts_broken is False"),
        ("sample", "Totals: 140", "Totals: 141", "18: The number, dealer or totals here do not follow"),
        ("sample", "Score: 140", "Score: 141", "15: Score should be 140"),
        ("sample", "gong_zhu", "gong_zhu + FixedHands(1)", "18: The result before ended the match."),
    ],
)
def test_a_fault_is_named_with_its_line(name, old, new, error):
    with pytest.raises(ParseError, match=f"^Line {re.escape(error)}"):
        notation.read(changed(name, old, new))


def test_a_trick_may_go_on_over_two_lines():
    assert meaning(changed("standard", "8C TC", "8C\nTC")) == meaning(STORED["standard"])


def test_a_repeated_card_points_to_the_second_deck_where_there_is_one():
    with pytest.raises(ParseError, match=r"Line 2: QS is on this line twice. .* the second's QS'"):
        notation.read("Rules: cancellation\nP0: QS QS")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "bad"), [("utf-8", b"\xeb"), ("utf-8-sig", b"\xeb"), ("utf-16", "\U0001f0a1".encode("utf-16")[2:4])]
)
def test_bytes_that_cannot_be_decoded_are_given_a_line(encoding, bad, end):
    start = f"# 李{end}{end}Names: Zo".encode(encoding)
    with pytest.raises(ParseError, match=f"^Line 3: Byte {len(start)} is not valid"):
        notation.read(start + bad + b"aaaa")


def test_a_mix_is_never_left_to_chance():
    with pytest.raises(ParseError, match=r"Line 15: The mix is .* 'P0 gets"):
        notation.read(re.sub(r"P\d gets.*", "", STORED["match"]))


@pytest.mark.parametrize("text", ["", "# nothing", "Rules: spot"])
def test_text_with_no_hand_is_refused(text):
    with pytest.raises(ParseError, match="Line 1: No hand follows"):
        notation.read(text)


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        *[("", piece) for piece in ("a", "a ", '"', '\\"', "#1 x", "> x", "P0: 2C\n")],
        *[(start, piece) for start in ('"', '1. "', 'Taken "') for piece in ("\\", '\\"', '" "')],
        *[("Names: ", piece) for piece in (",", '"\\', "a,", "a and ")],
        *[("", piece) for piece in ("->", "2C-", "a -> ", "# Hand 2\n")],
        *[("# Hand ", piece) for piece in ("0", "a")],
        (STORED["standard"] + "Hand 3\n", "Kitty: 2C\n"),
        (STORED["standard"].replace("Totals: 15 18 18 1\n", "Totals: "), "P0 1 "),
        *[("Rules: ", piece) for piece in ("(", "+ Sun", "a ")],
        *[("Rules: + PassCycle(", piece) for piece in ("[", "1 ", "1,", "9")],
        *[(STORED["standard"][:230], piece) for piece in (" to P1", "\nP0 gets 2C")],
        (STORED["standard"] + "Score: ", "9"),
    ],
    ids=lambda text: text[-20:],
)
def test_long_input_gets_a_short_error(start, repeated):
    with pytest.raises(ParseError, match=r"^Line \d+: .{1,400}$"):
        notation.read(start + repeated * 20_000)


def test_text_over_the_limit_or_in_another_encoding_is_refused():
    with pytest.raises(ParseError, match="over the limit of 16 MiB"):
        notation.read(STORED["standard"] + " " * 2**24)
    with pytest.raises(ParseError, match="Save the file as UTF-8"):
        notation.read(changed("standard", "Ann", "Zoë").encode("cp1252"))


@given(st.binary(max_size=13))
def test_damaged_text_is_refused_or_works(recipe):
    assert fuzz.damage_notation(recipe) in ("refused", "works")
