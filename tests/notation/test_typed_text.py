"""Text as people type and paste it is the same hand as the writer's, or is refused with the cause."""

import re
import unicodedata

import attrs
import pytest

import hearts
from hearts import ParseError, notation, presets
from hearts.protocols import DeclaringRule
from tests import helpers
from tests.notation.games import STORED, Ornate, changed, meaning

FOUR = ("Ann", "Bo", "Cy", "Di")
NAMES = 'Ann, Bo, "Cy, Jr.", Di'
STANDARD = meaning(STORED["standard"])


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann, Bo, Cy, and Di", FOUR),
        ("Ann, Bo, Cy and Di", FOUR),
        ("Ann, Bo, Cy & Di.", FOUR),
        ("Ann and Bo AND Cy and Di", FOUR),
        ('Ann, Bo, "Cy", and "Di".', FOUR),
        ("Ann, Bo, Cy, Salt and Pepper", (*FOUR[:3], "Salt and Pepper")),
        ("Ann, Bo, Cy, and Salt and Pepper", (*FOUR[:3], "Salt and Pepper")),
        ("Salt and Pepper, Bo, Cy and Di", ("Salt and Pepper", *FOUR[1:])),
        ('Ann, Bo, Cy, "and Di"', (*FOUR[:3], "and Di")),
        ("Ann, Bo, Cy, Andy", (*FOUR[:3], "Andy")),
        ("Ann, Bo, Cy, Di Jr.", (*FOUR[:3], "Di Jr.")),
        ("Ann, Bo, Cy, D. J.", (*FOUR[:3], "D. J.")),
        ("A -> B, Bo, Cy, Di", ("A -> B", *FOUR[1:])),
    ],
)
def test_names_may_be_listed_as_in_a_sentence(typed, names):
    text = changed("standard", NAMES, typed).removeprefix("Hearts notation 1\n")
    assert notation.names(text) == names
    assert meaning(text) == STANDARD


@pytest.mark.parametrize(
    ("name", "last"),
    [
        *[(name, "and Di") for name in STORED if name != "typed"],
        *[("standard", last) for last in ("And Di", "and 2", "and Salt and Pepper")],
    ],
)
def test_a_last_name_that_was_written_with_a_bare_and_keeps_it(name, last):
    version, rules, *rest = (line for line in STORED[name].splitlines() if not line.startswith("Names"))
    players = len({line.split(":")[0] for line in rest if re.match("P[0-9]+:", line)})
    names = (*(f"Player {seat}" for seat in range(1, players)), last)
    assert notation.names("\n".join([version, rules, f"Names: {', '.join(names)}", *rest])) == names


@pytest.mark.parametrize(
    ("old", "new", "last"),
    [
        ("P3: S", "Di: S", "Di"),
        ("P3 passes", "Di passes", "Di"),
        ("to P3", "to Di", "Di"),
        ("10. P3", "10. Di", "Di"),
        ("TD 8D", "TD 8D -> Di", "Di"),
        ("Dealer: P2", "Dealer: Cy", "Di"),
        ("Score: 0 17 9 0", "Score: Ann 0, Bo 17, Cy 9, Di 0", "Di"),
        ("and Di", "and Di.", "Di"),
        ("and Di", "& Di", "Di"),
        ("P3: S", "and Di: S", "and Di"),
        ("P3: S", '"and Di": S', "and Di"),
    ],
)
def test_the_other_lines_show_whether_and_is_part_of_the_last_name(old, new, last):
    text = changed("standard", NAMES, "Ann, Bo, Cy, and Di")
    assert old in text
    text = text.replace(old, new, 1)
    assert notation.names(text) == (*FOUR[:3], last)
    assert meaning(text) == STANDARD


@pytest.mark.parametrize("ruleset", [presets.BLACK_MARIA, presets.BLACK_MARIA.with_rules(Ornate())])
@pytest.mark.parametrize("last", ["Cy and Di", "and Di"])
def test_a_written_name_keeps_its_and(ruleset, last):
    names = ("Ann", "Bo", last)
    assert notation.names(notation.write(hearts.new_game(ruleset), names=names)) == names


def test_names_are_counted_without_the_class_of_an_outside_rule():
    text = notation.write(hearts.new_game(helpers.house(Ornate())), names=FOUR)
    assert notation.names(text.replace(", Di", " and Di")) == FOUR


@pytest.mark.parametrize(
    "heading",
    [
        *["## Hand 2", "# hand #2", "###Hand 2 ###", "## **Hand 2**", "> ## Hand 2.", "**Hand 2**"],
        *[
            "## Hand 2: the big one",
            "## Hand 2 \u2013 pass right",
            "## Hand 2 (right)",
            "# Hand 9 was worse\n## Hand 2",
        ],
        *["## Hand 02", "## Hand No. 2", "## Hand two", "## The second hand", "# 2nd Hand"],
        *["## Hand 7\nHand 2", "Hand 2\n## Hand 7", "# Hand 7 was worse\nHand 2"],
    ],
)
def test_a_markdown_heading_begins_a_hand_unless_a_real_one_does(heading):
    assert meaning(changed("standard", "Hand 2", heading)) == STANDARD


def test_a_markdown_heading_may_stand_above_the_tags_or_within_the_deal():
    assert meaning("# Hand 2\n" + changed("standard", "Hand 2\n", "")) == STANDARD
    assert meaning(changed("standard", "Hand 2\nDealer: P2", "Dealer: P2\n## Hand 2")) == STANDARD


@pytest.mark.parametrize("name", ["match", "sample"])
def test_every_hand_and_result_may_have_a_markdown_heading(name):
    assert meaning(re.sub("(?m)^(Hand|Result)", r"## \1", STORED[name])) == meaning(STORED[name])


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("standard", "5. P2", "# Hand 3\n5. P2"),
        ("standard", "Totals", "## Hand 3\nTotals"),
        ("standard", "15 18 18 1", "15 18 18 1\n## Hand 3"),
        ("standard", "15 1 9 1", "Seat 0 15, Seat 1 1, Seat 2 9, Seat 3 1"),
        ("standard", "15 1 9 1", "Seat 3: 1 Seat 0: 15 Seat 1: 1 Seat 2: 9"),
        ("standard", "15 1 9 1", "15, 1, 9 and 1."),
        ("standard", "15 1 9 1", 'Ann 15, Bo 1, "Cy, Jr." 9, and Di 1'),
        ("standard", "AC 2D 6H to P2", "AC, 2D and 6H to P2."),
        ("standard", "AC 2D 6H to P2", "AC 2D 6H \u2192 P2"),
        ("standard", "AC 2D 6H to P2", "AC 2D 6H=>P2"),
        ("standard", "AC 2D 6H to P2", "AC-2D-6H right"),
        ("standard", "AC 2D 6H to P2", "AC to P2, 2D to P2 and 6H to the right"),
        ("standard", "AC 2D 6H to P2", "to P2: AC 2D 6H"),
        ("standard", "AC 2D 6H to P2", 'to "Cy, Jr.": AC, 2D, and 6H.'),
        ("standard", "AC 2D 6H to P2", "right: AC 2D 6H"),
        ("standard", "P3 passes AC 2D 6H to P2", "Di \u2192 P2: AC 2D 6H"),
        ("standard", "2C 8C TC 7C", "2C-8C-TC-7C"),
        ("standard", "2C 8C TC 7C", "\u26632 \u2013 \u26638 \u2013 \u266310 \u2013 \u26637"),
        ("standard", "2C 8C TC 7C", "2C/8C/TC/7C"),
        ("standard", "2C 8C TC 7C", "2C \u2192 8C \u2192 TC \u2192 7C"),
        ("standard", "2C 8C TC 7C", "2C 8C TC 7C \u2192 Ann"),
        ("standard", "2C 8C TC 7C", "2C 8C TC 7C\nAnn takes the trick."),
        ("standard", "1. P2: 2C 8C TC 7C", "2C->8C->TC->7C"),
        ("standard", "1. P2: 2C 8C TC 7C", "P2 leads 2C 8C TC 7C"),
        ("standard", "1. P2: 2C 8C TC 7C", "Trick 1\nP2 led 2C\nDi played 8C.\nAnn plays TC\nBo plays the 7 of clubs"),
        ("standard", "Dealer: P2", "- **Dealer:** P2\n---"),
        ("match", "7D to P1, TS to P2, 6D to P3", "to P1: 7D; to P2: TS and to P3: 6D"),
        ("florida", "chooses 2-0-1", "calls 1 to the right and 2 left"),
        ("florida", "chooses 2-0-1", 'chose "2-0-1".'),
        ("florida", "5S to P0, AD 3S to P2", "AD left, 5S right and 3S left"),
        ("exchange", "buries 9D JD JH 4S", "buried 4S, 9D, JD and JH"),
        ("match", "7D to P1, TS to P2, 6D to P3", "7D left, TS across and 6D to the right"),
        ("match", "7D to P1, TS to P2, 6D to P3", "7D \u2192 P1, TS \u2192 P2, 6D \u2192 P3"),
    ],
)
def test_a_line_may_be_typed_another_way(name, old, new):
    assert meaning(changed(name, old, new)) == meaning(STORED[name])


@pytest.mark.parametrize("name", sorted(STORED))
def test_every_line_may_end_in_a_full_stop(name):
    assert meaning(re.sub(r"(?m)^(?!Item)([^#\n]*[^#\n.])$", r"\1.", STORED[name])) == meaning(STORED[name])


@pytest.mark.parametrize("name", ["standard", "turbo", "domino", "cancellation"])
def test_each_play_may_have_a_line_of_its_own(name):
    plays = [action for action in notation.read(STORED[name]).history if isinstance(action, hearts.Play)]
    lines = re.sub(r"plays (.)C", r"plays ♣\1", "".join(f"P{play.seat} plays {play.card}\n" for play in plays))
    assert meaning(re.sub(r"(?m)(^\d+\..*\n)+", lines, STORED[name])) == meaning(STORED[name])


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("Mary Ann", "Mary Ann"),
        ("Player 1", "player 1"),
        ("O'Neil", "O\u2019Neil"),
        ("O\u2019Neil", '"O\'Neil"'),
        ("Jos\u00e9", unicodedata.normalize("NFD", "Jos\u00e9")),
        (unicodedata.normalize("NFD", "JOS\u00c9"), "Jos\u00e9"),
        ('"Ann\u2011Marie"', "Ann-Marie"),
        ("Al Jr.", "Al Jr."),
    ],
)
def test_a_name_is_the_same_however_it_was_keyed_in(listed, typed):
    text = changed("standard", "Ann", listed).replace("0 17 9 0", "P0 0, Bo 17, P2 9, Di 0")
    assert meaning(text.replace("P0", typed)) == STANDARD


@attrs.frozen
class CallsASeat(DeclaringRule):
    """The dealer names a seat."""

    def question(self, hand):
        return None if hand.answers else hearts.Choice(hand.dealer, "partner", ["seat 1", "seat 2"], "Whom?")


@pytest.mark.parametrize("typed", ["seat 2", "P2", "Cy", "South"])
def test_a_choice_among_players_may_be_answered_with_any_word_for_the_seat(typed):
    state = hearts.new_game(helpers.house(CallsASeat()), seed=1, dealer=0, hand_number=4)
    text = notation.write(state, names=FOUR) + f"Ann chooses {typed}"
    assert notation.read(text, extra_rules=[CallsASeat]).history == (hearts.Choose(0, "seat 2"),)


def test_winners_may_be_listed_as_in_a_sentence():
    state = helpers.finish(presets.PARTNERSHIP.with_rules(hearts.rules.FixedHands(1)), "QS")
    text = notation.write(state, names=["Ann", "Mary Jo", "Cy", "Di"])
    assert meaning(text.replace("Winners: P1 P3", "Winners: Di and Mary Jo.")) == meaning(text)
    assert "Winners: P1 P3" in text


@pytest.mark.parametrize("name", ["Kitty", "Stock", "Dealer", "Winner", "Kitty Smith", "Item", "Start", "3"])
def test_a_name_that_reads_as_a_tag_must_be_quoted(name):
    text = changed("standard", "Bo", name)
    assert meaning(text) == meaning(text.replace("P1", f'"{name}"')) == STANDARD
    with pytest.raises(ParseError, match=f'^Line 9: .* put it in quotes: "{name}"'):
        notation.read(text.replace("P1:", f"{name}:"))


def test_a_player_named_kitty_may_sit_at_a_table_with_a_kitty():
    state = hearts.new_game(helpers.house(hearts.rules.Kitty()), seed=1)
    text = notation.write(state.apply(state.legal_actions(1)[0]), names=["Ann", "Kitty", "Cy", "Di"])
    assert notation.read(text).kitty == state.kitty
    with pytest.raises(ParseError, match='put it in quotes: "Kitty"'):
        notation.read(text.replace("P1 passes", "Kitty passes"))


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("Hand 2", "# Hand 2 of the night", "5: No line begins the hand below, and this comment says hand 2."),
        ("Hand 2", "## Hand 6\n## Hand 2", "6: Line 5 says hand 6, and this comment says hand 2."),
        (NAMES, "Ann, Bo, Cy and Salt and Pepper", "3: Give 4 names with commas between them, not 5."),
        ("15 1 9 1", "Anne 15, Bo 1, P2 9, Di 1", "7: 'Anne' is not a seat."),
        ("15 1 9 1", "Ann 15, Bo one, P2 9, Di 1", "7: 'one' is not a whole number."),
        ("15 1 9 1", "Ann 15, Ann 1, P2 9, Di 1", "7: Give one number for each of the 4 seats"),
        ("15 1 9 1", "Ann 15, Bo 1", "7: Give one number for each of the 4 seats"),
        ("AC 2D 6H to P2", "to P0: AC 2D 6H", "12: In hand 2 the pass is right"),
        ("AC 2D 6H to P2", "to P2 AC 2D 6H", "12: Put a colon between the recipient and the cards"),
        ("2C 8C TC 7C", "2C-8C-1C-7C", "16: '1C' is not a card."),
        ("2C 8C TC 7C", "2C 8C TC 7C -> Bo", "16: Trick 1 is won by P0, not P1."),
        ("2C 8C TC 7C", "2C 8C TC\nAnn wins the trick", "17: Trick 1 is not over. P1 is to play to trick 1."),
        ("1. P2: 2C 8C TC 7C", "Di plays 8C", "16: P3 plays 8C, which the rules refuse"),
        ("1. P2: 2C", "P2 plays 2C", "16: A seat plays one card."),
    ],
)
def test_unclear_or_wrong_text_is_refused_with_the_cause(old, new, error):
    with pytest.raises(ParseError, match=f"^Line {re.escape(error)}"):
        notation.read(changed("standard", old, new))


def test_numbers_that_could_belong_to_a_name_are_not_guessed():
    text = changed("standard", NAMES, "A, A 1, B, 2 B").replace("15 1 9 1", "A 1 2 B 3 A 1 2 B 4")
    with pytest.raises(ParseError, match="can be read in two ways"):
        notation.read(text)
