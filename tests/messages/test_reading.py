"""What `Narrator.read` makes of typed text."""

import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import Choose, ParseError, Play, Scatter, presets, testing
from hearts.messages import LANGUAGES, Narrator
from tests import fuzz
from tests.helpers import ANY_RULESET, position, share_of_examples
from tests.messages.tables import HAND, NAMES, OTHERS, asked, state_at
from tests.messages.test_narrator import Catalog

NARRATORS = {language: Narrator(NAMES, you=0, language=language) for language in LANGUAGES}


def typed(language):
    text = Path(__file__).with_name("typed.txt").read_text(encoding="utf-8")
    section = text.partition(f"[{language}]\n")[2].partition("\n\n")[0]
    return [line.split(" | ") for line in section.splitlines()]


def error_of(read, *arguments):
    with pytest.raises(ParseError) as raised:
        read(*arguments)
    return raised.value


def outcome(narrator, text, view):
    try:
        return str(narrator.read(text, view)).removeprefix("seat 0 ")
    except ParseError as error:
        return f"! {error.code} {error.params.get('candidates', '')}".strip()


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_people_type(language):
    rows = typed(language)
    assert len(rows) > 35
    read = [[table, text, outcome(NARRATORS[language], text, state_at(table).view(0))] for table, text, _ in rows]
    assert [(got, row[2]) for got, row in zip(read, rows, strict=True) if got != row] == []


def test_every_error_is_said_in_chinese_and_in_english_as_its_own_message():
    errors = []
    for table, text, _ in typed("en"):
        try:
            NARRATORS["en"].read(text, state_at(table).view(0))
        except ParseError as error:
            errors.append(error)
    for text in ["QX", "jacks", "\U0001f0ac", "A.K.Q.", "QS QS", "", " " * 5000]:
        errors.append(error_of(hearts.Card.parse, text))
    assert len({error.code for error in errors}) == 15
    for error in errors:
        assert NARRATORS["en"].say(error) == str(error)
        assert not re.search("[a-z{}]", re.sub("“.*?”", "", NARRATORS["zh_CN"].say(error))), error


def test_an_ambiguous_card_is_refused_with_the_candidates_in_the_players_language():
    error = error_of(NARRATORS["es"].read, "la reina", state_at("play").view(0))
    assert (error.code, error.params) == ("ambiguous_card", {"text": "reina", "candidates": "QH QS"})
    assert str(error) == "'reina' could be the queen of hearts or the queen of spades. Say which."
    assert NARRATORS["es"].say(error) == "«reina» podría ser la reina de corazones o la reina de picas. Di cuál."


def test_an_unknown_word_is_quoted_whole():
    errors = [error_of(NARRATORS["zh_CN"].read, text, state_at("play").view(0)) for text in ("随便出Q", "Don't qs")]
    assert [error.params["text"] for error in errors] == ["随便", "Don't"]


@pytest.mark.parametrize("error", [ParseError("Line 3: no."), ParseError("Mine.", code="not_a_card")])
def test_an_error_that_the_library_did_not_word_keeps_its_message(error):
    assert NARRATORS["es"].say(error) == str(error)


def test_two_players_of_one_name_are_told_apart_by_seat():
    narrator = Narrator(["Ana", "Bo", "Bo", "Cy"])
    partner, scatter = state_at("partner").view(0), state_at("scatter").view(0)
    assert outcome(narrator, "Bo", partner) == '! ambiguous_option ["seat 1", "seat 2"]'
    assert outcome(narrator, "qs to bo, ah to Cy, kd to bo", scatter) == "! ambiguous_seat 1 2"
    assert narrator.read("seat 2", partner) == Choose(0, "seat 2")
    error = error_of(narrator.read, "qs to bo", scatter)
    assert narrator.say(error) == "'bo' could be Seat 1 or Seat 2. Say which."


def test_options_that_differ_only_in_case_or_sign_are_read_exactly_or_not_at_all():
    view = asked("Go", "GO", "1", "-1", "+1", "QS", "").view(0)
    for option in view.choice.options:
        assert Narrator().read(option, view) == Choose(0, option)
    assert json.loads(error_of(Narrator().read, "go", view).params["candidates"]) == ["Go", "GO"]
    assert [Narrator().read(text, view).option for text in ("pick -1", "the queen of spades", "qs")] == [
        "-1",
        "QS",
        "QS",
    ]


def test_a_seat_that_was_not_asked_is_told_so_by_why_not():
    view = state_at("moon").view(1)
    actions = [Narrator().read(text, view) for text in ("add", "qs")]
    assert [view.why_not(action).code for action in actions] == ["not_your_turn", "wrong_phase"]


def test_a_users_own_translation_is_read_with_no_list_of_synonyms():
    french = {"You play {card}.": "Tu joues {card}.", "{rank} of {suit}": "{rank} de {suit}", "option|add": "ajouter"}
    french |= {"queen|the {card}": "la {card}", "rank|queen": "dame", "ace|the {card}": "l'{card}", "rank|ace": "as"}
    french |= {"suit|spades": "pique", "suit|hearts": "cœur", "typed|four": "quatre"}
    narrator, view = Narrator(language=Catalog(french)), state_at("play").view(0)
    texts = ["Tu joues la dame de pique.", "l\u2019as de cœur", "dame pique", "quatre", "dame de coeur", "l'as"]
    assert [outcome(narrator, text, view) for text in texts] == [
        *["plays QS", "plays AH", "plays QS", "plays 4H", "plays QH"],
        "! ambiguous_card AH AS",
    ]
    assert narrator.read("Ajouter", state_at("moon").view(0)) == Choose(0, "add")


def test_a_translation_that_gives_two_suits_one_name_is_never_guessed_at():
    narrator = Narrator(
        language=Catalog({"{rank} of {suit}": "{suit} {rank}", "suit|spades": "rot", "suit|hearts": "rot"})
    )
    assert outcome(narrator, "rot queen", state_at("play").view(0)) == "! ambiguous_card QH QS"


def writings(narrator, action):
    """All that the narrator writes for `action`, each of which should read back."""
    yield narrator.say(action)
    if isinstance(action, Play):
        yield from (narrator.say(action.card), str(action.card))
    elif isinstance(action, Choose):
        yield narrator.option(action.option)
    elif hasattr(action, "cards") and not isinstance(action, Scatter):
        yield narrator.say(action.cards)


#: Names that are also cards, verbs and directions, or that hold one another.
AWKWARD = ["Jack", "Inés", "AS", "Bo", "Bo Peep", "Pass", "O'Neil", "left", "李四", "Q 2", "a"]


@share_of_examples(0.3)
@given(
    ANY_RULESET.flatmap(lambda ruleset: testing.states(ruleset, hands=1)),
    st.sampled_from(list(LANGUAGES)),
    st.randoms(),
)
def test_what_the_narrator_writes_for_a_legal_action_reads_back(state, language, rng):
    seat = rng.choice(state.to_act or [0])
    names = rng.choice([None, rng.sample(AWKWARD, state.ruleset.players)])
    narrator, view = Narrator(names, you=rng.choice([None, seat]), language=language), state.view(seat)
    assert narrator.prompt(view)
    actions = view.legal_actions()
    for action in [actions[0], actions[-1], *(rng.choice(actions) for _ in range(6))] if actions else ():
        for text in writings(narrator, action):
            assert narrator.read(text, view) == action, text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("table", ["call", "direction", "partner", "bid", "suit", "moon", "decks", "split", "bury"])
def test_every_option_and_rare_action_reads_back(table, language):
    view = state_at(table).view(0)
    for action in list(view.legal_actions())[:25]:
        assert {NARRATORS[language].read(text, view) for text in writings(NARRATORS[language], action)} == {action}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("table", ["partner", "scatter"])
def test_any_name_reads_back_as_an_option_or_a_recipient(table, language):
    view = state_at(table).view(0)
    for first in range(len(AWKWARD)):
        narrator = Narrator((AWKWARD * 2)[first : first + 4], you=0 if first % 2 else None, language=language)
        for action in view.legal_actions()[:3]:
            assert {narrator.read(text, view) for text in writings(narrator, action)} == {action}


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_unknown_word_is_never_skipped(language):
    rng = random.Random(1)
    for table, text, _ in typed(language):
        words = text.split(" ")
        words.insert(rng.randint(0, len(words)), rng.choice(["never", "nunca", "别", "?"]))
        assert outcome(NARRATORS[language], " ".join(words), state_at(table).view(0)).startswith("!"), words


def test_nothing_that_is_read_depends_on_the_other_hands():
    twins = [position(presets.STANDARD, HAND, *others).view(0) for others in (OTHERS, OTHERS[::-1])]
    for _, text, _ in typed("en"):
        said = set()
        for view in twins:
            try:
                said.add(NARRATORS["en"].read(text, view))
            except ParseError as error:
                said.add((str(error), *error.params.items()))
        assert len(said) == 1


@pytest.mark.parametrize("table", ["play", "moon"])
def test_the_limit_on_card_text_holds(table):
    view, text = state_at(table).view(0), {"play": "qs", "moon": "add"}[table]
    assert Narrator().read(text.ljust(4096), view) in view.legal_actions()
    assert outcome(Narrator(), text.ljust(4097), view) == "! too_long"


@pytest.mark.parametrize(
    ("text", "view", "error", "message"),
    [
        (b"QS", state_at("play").view(0), TypeError, "text must be"),
        ("QS", state_at("play"), TypeError, "view must be a View"),
        ("QS", state_at("play").view(None), hearts.HeartsError, "spectator"),
    ],
)
def test_bad_arguments_are_named(text, view, error, message):
    with pytest.raises(error, match=message):
        Narrator().read(text, view)


@given(st.binary(max_size=12))
def test_any_words_give_an_action_or_a_parse_error(recipe):
    assert {fuzz.read_typed_words(recipe), fuzz.read_typed_text(recipe)} <= {"works", "refused"}
