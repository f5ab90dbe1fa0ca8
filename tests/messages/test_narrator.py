"""What a narrator says, to whom, and in which language."""

import copy
import gettext
import pickle
import random
import re
import shutil
import subprocess
import typing
from pathlib import Path

import attrs
import pytest

import hearts
from hearts import (
    Bury,
    Card,
    CardSet,
    Choice,
    Choose,
    Claim,
    Decline,
    Expose,
    NextHand,
    Pass,
    Play,
    RuleEvent,
    Scatter,
    ScoreItem,
    Suit,
    Violation,
    codec,
    events,
    presets,
    rules,
)
from hearts.messages import LANGUAGES, Narrator
from hearts.protocols import PassBan, PassingRule, PlayRule, Restriction, Text
from tests.helpers import SUITS, game, house, pass_lowest, position

NAMES = ["North", "East", "South", "West"]
QUEEN = Card.parse("QS")


def in_each(value, names=NAMES, you=None):
    return [Narrator(names, you=you, language=language).say(value) for language in LANGUAGES]


class Catalog(gettext.NullTranslations):
    """Translations from a mapping, in which a context is written "context|message"."""

    def __init__(self, messages):
        super().__init__()
        self.messages = messages

    def gettext(self, message):
        return self.messages.get(message, message)

    def pgettext(self, context, message):
        return self.messages.get(f"{context}|{message}", message)


def test_the_reader_is_spoken_to_in_the_second_person():
    played = events.CardPlayed(3, QUEEN)
    assert in_each(played) == ["West played the queen of spades.", "West jugó la reina de picas.", "West打出了黑桃Q。"]
    assert in_each(played, you=3) == [
        "You played the queen of spades.",
        "Jugaste la reina de picas.",
        "你打出了黑桃Q。",
    ]


@pytest.mark.parametrize(
    ("winners", "you", "english", "spanish"),
    [
        ((0,), 1, "North won the match.", "North ganó la partida."),
        ((0, 2), 1, "North and South won the match.", "North y South ganaron la partida."),
        ((0,), 0, "You won the match.", "Ganaste la partida."),
        ((0, 2), 2, "You won the match with North.", "Ganaste la partida con North."),
    ],
)
def test_the_verb_agrees_with_the_winners(winners, you, english, spanish):
    assert in_each(events.MatchOver(winners, (0, 0, 0, 0)), you=you)[:2] == [english, spanish]


def test_a_refusal_says_whose_turn_it_is():
    state = position(house(), "2C", "3C", "4C", "5C", leader=3)
    violation = state.why_not(Play(0, "2C"))
    assert in_each(violation, you=0) == ["It is West's turn.", "Es el turno de West.", "轮到West了。"]
    assert in_each(violation, names=None)[:2] == [violation.message, "No es tu turno."]


def test_a_refusal_names_the_recipients_and_the_options():
    scatter = game(house(rules.PassCycle(["scatter"])), *SUITS).why_not(Pass(0, "234C"))
    assert Narrator(NAMES).say(scatter) == "You must pass 1 card to each of East, South and West."
    choosing = game(house(rules.PassCycle(["dealers_choice"])), *SUITS, dealer=0)
    assert in_each(choosing.why_not(Choose(0, "up")))[1] == (
        "Debes elegir «izquierda», «derecha», «enfrente» o «sin pase»."
    )


def test_the_exchange_tells_the_reader_where_the_cards_went():
    exchange = pass_lowest(game(house(rules.PassCycle(["left"], 1)), *SUITS)).events[-1]
    assert Narrator(NAMES, you=3).say(exchange) == (
        "The cards were exchanged. You passed the 2 of spades to North. You received the 2 of hearts from South."
    )
    assert Narrator(NAMES).say(exchange) == "The cards were exchanged."


def test_cards_agree_with_their_articles():
    said = Narrator(you=0, language="es").say(Pass(0, "2C QS AS QS' X3"))
    assert (
        said
        == "Pasas el 2 de tréboles, la reina de picas, el as de picas, la segunda reina de picas y el tercer comodín."
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_has_a_name_of_its_own(language):
    assert len({Narrator(language=language).say(Card.from_index(index)) for index in range(108)}) == 108


def test_a_choice_is_put_only_to_its_seat():
    choice = game(house(rules.PassCycle(["dealers_choice"])), dealer=0).choice
    assert Narrator(NAMES, you=0).say(choice) == Narrator().say(choice) == choice.prompt
    assert Narrator(NAMES, you=1).say(choice) == "Waiting for North to choose."


def test_options_and_passes_have_words_for_buttons():
    words = ["add", "spades", "2 to the left", "7", "unknown", ""]
    assert list(map(Narrator(language="es").option, words)) == ["sumar", "picas", "2 a la izquierda", *words[3:]]
    assert list(map(Narrator().option, words)) == words


def test_a_score_line_keeps_its_card_and_number():
    item = ScoreItem([0], "doubler", 3, "Multiplied by 4 by the 10 of clubs")
    assert in_each(item) == [item.label, "El 10 de tréboles multiplica por 4", "因梅花10乘以4"]


@pytest.mark.parametrize("name", ["{card}", "{name}", "{0}", "%s %(x)d", "{", "hearts", "left", "Passing", r"\1", ""])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_name_is_plain_text(name, language):
    trick = hearts.Trick(0, (QUEEN,), (0,), 0, 0)
    values = [
        events.TrickWon(0, trick, 2),
        events.MoonShot((0, 1)),
        Scatter(1, {0: "QS"}),
        RuleEvent("x", {"seat": 0}, "{seat}!"),
    ]
    for value in values:
        usual = Narrator(["@", "East"], language=language).say(value)
        assert Narrator([name, "East"], language=language).say(value) == usual.replace("@", name)


def met_in_play(ruleset, seed):
    """Everything that one random hand gives a narrator to say."""
    rng, state = random.Random(seed), hearts.new_game(ruleset, seed=seed)
    yield from (ruleset, *state.events, CardSet(), state.trick)
    while not state.results:
        seat = rng.choice(state.to_act)
        action, view = rng.choice(state.legal_actions(seat)), state.view(seat)
        some, other = rng.sample(list(view.hand), min(len(view.hand), rng.randint(1, 3))), (seat + 1) % ruleset.players
        tries = [Pass(seat, some), Scatter(seat, {other: some}), Decline(seat), Expose(seat, some), Claim(seat)]
        tries += [Bury(seat, some), Choose(seat, "?"), NextHand(), Play(other, "2C"), Play(seat, "2C")]
        yield from filter(None, [action, state.choice, *view.reasons().values(), *map(state.why_not, tries)])
        yield from (each for each in tries if not isinstance(each, Choose))
        state = state.apply(action)
        yield from (*state.events, *state.events_for(None), *state.tricks[:1])
    yield from state.results[-1].items


TABLES = {
    **presets.ALL,
    "two": presets.for_players(2).with_rules(rules.Claims(), rules.Unpassable("QS"), rules.PassCycle(["scatter", -1])),
    "exchange": presets.STANDARD.with_rules(rules.Kitty(4, exchange=True), rules.Exposing(), rules.Claims()),
    "busy": presets.STANDARD.with_rules(
        rules.PassCycle(["dealers_choice", "mix", 2]),
        rules.OptionalPassing(),
        rules.Kitty(),
        rules.ForceQueen(True),
        rules.QueenAfterHearts(),
        rules.BreakHearts(True, True, True),
        rules.Moon("auto", True),
        rules.Sun(),
        rules.NoTrickBonus(),
        rules.ResetOnExact(),
        rules.PlayTo(1, True, max_hands=3),
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_all_that_a_hand_gives_is_said_with_no_english_and_the_same_once_stored(name):
    ruleset = TABLES[name]
    names = [f"#{seat}" for seat in range(ruleset.players)]
    narrators = [Narrator(names, you=you, language="zh_CN") for you in (None, 0, 1)]
    for value in dict.fromkeys(met_in_play(ruleset, 1)):
        for narrator in narrators:
            assert not re.search(r"[a-z{}]|[^\S\n]", narrator.say(value)), value
        if isinstance(value, Violation | hearts.Event):
            assert Narrator().say(value) == str(value)
        if isinstance(value, Violation | hearts.Event | hearts.Ruleset):
            kind = hearts.Event if isinstance(value, hearts.Event) else type(value)
            assert narrators[1].say(codec.loads(codec.dumps(value), kind)) == narrators[1].say(value)
    assert Narrator().say(ruleset) == ruleset.describe()


def test_every_kind_of_event_is_translated():
    trick = hearts.Trick(0, (QUEEN,), (0,), None, None)
    rare = [events.MoonShot((0, 1)), events.ScoreReset(0, 100, 50), events.TrickCarried(trick, 13)]
    rare += [events.RestPlayedOut(None), events.RestPlayedOut(0)]
    rare += [events.CardsBuried(0, None)]
    met = {type(value) for ruleset in TABLES.values() for value in met_in_play(ruleset, 1)}
    assert set(typing.get_args(hearts.Event)) <= met | set(map(type, rare))
    for you in (None, 0):
        assert not re.search("[a-z{}]", "".join(map(Narrator(you=you, language="zh_CN").say, rare)))


def test_every_refusal_that_the_first_release_stored_is_translated():
    lines = Path(__file__).with_name("violations_0.1.0.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) > 20
    for line in lines:
        assert not re.search("[a-z{}]", Narrator(NAMES, language="zh_CN").say(codec.loads(line, Violation))), line
    assert in_each(Violation("not_your_seat", "A spectator cannot act."))[1] == "Un espectador no puede actuar."


@pytest.mark.parametrize(
    "violation",
    [
        Violation("mine", "Not {that}."),
        Violation("mine", ""),
        Violation("must_follow_suit", "Follow.", {"suit": "stars"}),
        Violation("cannot_expose", "No.", {"card": "ZZ"}),
        Violation("wrong_pass_count", "No.", {"count": "many"}),
        Violation("match_over", "Not on Sundays.", rule=rules.Sun()),
    ],
)
def test_a_refusal_that_is_not_the_librarys_keeps_its_english(violation):
    assert set(in_each(violation)) == {violation.message}


@attrs.frozen
class NoLead(PlayRule):
    """One card may not be led."""

    card: Card

    def restrictions(self, table):
        yield Restriction("no_lead", f"Keep the {self.card.name} back.", self.card, on=["lead"])

    def describe(self, table):
        return Text("Nobody leads {card}.", card=self.card)

    @classmethod
    def translations(cls, language):
        spanish = {
            "Keep {card} back.": "Guarda {card}.",
            "Nobody leads {card}.": "Nadie sale con {card}.",
            "Fined {number}": "Multa de {number}",
            "{seat} has paid {fine}.": "{seat} pagó {fine}.",
            "you|{seat} has paid {fine}.": "Pagaste {fine}.",
        }
        return Catalog(spanish) if language == "es" else None


@attrs.frozen
class NoLeadEither(NoLead):
    """Nor may another."""


def test_an_outside_rule_brings_its_translations_and_otherwise_speaks_english():
    ruleset = house(NoLead(QUEEN))
    violation = position(ruleset, "QS 2C", "3C 4C", "5C 6C", "7C 8C").why_not(Play(0, "QS"))
    assert in_each(violation) == [violation.message, "Guarda la reina de picas.", violation.message]
    _, spanish, chinese = in_each(ruleset)
    assert "Nadie sale con la reina de picas." in spanish
    assert "Nobody leads the queen of spades." in chinese


#: An outside rule's refusal: its template and values, its Spanish template, and its params and Spanish sentence.
REFUSALS = [
    ("Not {card}.", {"card": QUEEN}, "{card:capital} no.", {"card": "QS"}, "La reina de picas no."),
    (
        "{card:capital} waits for {other} or trick {trick}, for 2 points.",
        {"card": QUEEN, "other": Card.parse("2C"), "trick": 2},
        "Baza {trick}: {other} antes que {card}.",
        {"card": "QS", "other": "2C", "trick": 2},
        "Baza 2: el 2 de tréboles antes que la reina de picas.",
    ),
    (
        "Lead {suit}, not {cards:or}, in tricks {first} to {last}.",
        {"suit": Suit.SPADES, "cards": CardSet("QS AS"), "first": 3, "last": 3},
        "De {first} a {last}: {suit}, no {cards:or}.",
        {"suit": "spades", "cards": "QS AS", "first": 3, "last": 3},
        "De 3 a 3: picas, no la reina de picas o el as de picas.",
    ),
    (
        "{who} bans {cards:or} and {suits} to the {side} at {points}.",
        {"who": "Al {x}", "cards": [QUEEN], "suits": [Suit.CLUBS, Suit.HEARTS], "side": Text("left"), "points": -5},
        "{who}: {cards:or}, {suits}, {side}, {points}.",
        {"who": "Al {x}", "cards": "QS", "suits": "clubs hearts", "side": "left", "points": -5},
        "Al {x}: la reina de picas, tréboles y corazones, a la izquierda, -5.",
    ),
]


@attrs.frozen
class Wordy(PlayRule, PassingRule):
    """The queen is neither led nor passed."""

    which: int

    def _message(self):
        return Text(REFUSALS[self.which][0], **REFUSALS[self.which][1])

    def restrictions(self, table):
        yield Restriction("wordy", self._message(), QUEEN, on=["lead"], params={"own": True})

    def bans(self, table):
        yield PassBan("wordy", self._message(), QUEEN)

    @classmethod
    def translations(cls, language):
        return Catalog({each[0]: each[2] for each in REFUSALS}) if language == "es" else None


@pytest.mark.parametrize("which", range(len(REFUSALS)))
def test_an_outside_refusal_carries_its_blanks_as_params_and_is_said_from_them(which):
    ruleset, (*_, params, spanish) = house(Wordy(which)), REFUSALS[which]
    led = position(ruleset, "QS 2C", "3C 4C", "5C 6C", "7C 8C").why_not(Play(0, "QS"))
    passed = game(ruleset, *SUITS).why_not(Pass(3, "QS 2S 3S"))
    assert (dict(led.params), dict(passed.params)) == ({**params, "own": True}, {**params, "card": "QS"})
    for violation in (led, passed, codec.loads(codec.dumps(led), Violation, extra_rules=[Wordy])):
        assert in_each(violation) == [violation.message, spanish, violation.message]


def test_a_refusal_with_endless_readings_keeps_its_english():
    violation = Violation("wordy", "1 " * 400, {f"n{number}": 1 for number in range(30)}, Wordy(0))
    assert set(in_each(violation)) == {violation.message}


def test_values_that_name_no_rule_are_translated_through_extra_rules():
    paid = RuleEvent("paid", {"seat": 1, "fine": 5}, "{seat} has paid {fine}.")
    values = [ScoreItem([0], "fine", -5, "Fined -5"), paid]

    def said(**settings):
        return list(map(Narrator(NAMES, language="es", **settings).say, values))

    assert said(extra_rules=[NoLead]) == ["Multa de -5", "East pagó 5."]
    assert said(extra_rules=[NoLead], you=1)[1] == "Pagaste 5."
    assert said(you=1) == ["Fined -5", "You have paid 5."]


def test_your_own_translations_fall_back_a_whole_sentence_at_a_time():
    french = {"{name} played {card}.": "{name} a joué {card}.", "queen|the {card}": "la {card}", "rank|queen": "dame"}
    french |= {"{rank} of {suit}": "{rank} de {suit}", "suit|spades": "pique"}
    narrator = Narrator(NAMES, language=Catalog(french))
    assert narrator.say(events.CardPlayed(0, QUEEN)) == "North a joué la dame de pique."
    assert narrator.say(events.CardDrawn(0, QUEEN)) == "North drew the queen of spades."


def test_a_language_without_card_names_has_the_english_ones():
    narrator = Narrator(NAMES, language=Catalog({"{name} played {card}.": "{name} a joué {card}."}))
    assert narrator.say(events.CardPlayed(0, QUEEN)) == "North a joué the queen of spades."
    assert narrator.say(QUEEN) == "queen of spades"


class Broken(gettext.NullTranslations):
    """Gives every message with a fault at its end."""

    def __init__(self, fault):
        super().__init__()
        self.fault = fault

    def gettext(self, message):
        return f"¿{message}{self.fault}"

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(many)


@pytest.mark.parametrize("fault", ["{nom}", "{name", "card}", "{}", "{0}", "{{name}}", "{card.rank}", "{card:up}"])
def test_a_translation_with_a_broken_blank_gives_way_to_english(fault):
    values = [*dict.fromkeys(met_in_play(TABLES["busy"], 1)), QUEEN, RuleEvent("x", {"seat": 0}, "{seat} has paid.")]
    for you in (None, 0):
        broken, english = Narrator(NAMES, you=you, language=Broken(fault)), Narrator(NAMES, you=you)
        assert list(map(broken.say, values)) == list(map(english.say, values))


def test_a_translation_may_use_any_value_that_there_is_and_keep_the_braces_of_its_english():
    catalog = Catalog({"{seat} paid {x}.": "{seat}: {fine} {x}", "{name} played {card}.": "{card:capital}: {name}"})
    narrator = Narrator(NAMES, language=catalog)
    assert narrator.say(RuleEvent("paid", {"seat": 0, "fine": 5}, "{seat} paid {x}.")) == "North: 5 {x}"
    assert narrator.say(events.CardPlayed(0, QUEEN)) == "The queen of spades: North"


@pytest.mark.parametrize(
    ("name", "word"), [("Inés", "e"), ("Hilda", "e"), ("Íñigo", "e"), ("Hierro", "y"), ("Yago", "y"), ("Óscar", "y")]
)
def test_spanish_and_changes_before_an_i(name, word):
    narrator = Narrator(["Ana y Iris", name], language="es")
    assert narrator.say(events.MoonShot((0, 1))) == f"¡Ana y Iris {word} {name} alcanzaron la luna!"


@pytest.mark.parametrize(
    ("option", "word"), [("oro", "u"), ("Hora", "u"), ("8", "u"), ("11", "u"), ("110", "o"), ("18", "o"), ("ir", "o")]
)
def test_spanish_or_changes_before_an_o(option, word):
    violation = Violation("no_such_option", "", {"options": f'["7", "{option}"]'})
    assert Narrator(language="es").say(violation) == f"Debes elegir «7» {word} «{option}»."


def test_the_spanish_score_lines_say_what_the_moon_did():
    sheet = hearts.ScoreSheet(house(rules.Moon("add"))).add([presets.STANDARD.table.deck, "", "", ""])
    assert list(dict.fromkeys(map(Narrator(language="es").say, sheet.results[0].items)))[1:] == [
        "Cartas anuladas por alcanzar la luna",
        "Suma porque un rival alcanzó la luna",
    ]


def test_a_sentence_left_in_english_keeps_its_space_in_chinese():
    assert (
        "红桃。Nobody leads the queen of spades. Nobody leads the ace of spades.\n"
        in in_each(house(NoLead(QUEEN), NoLeadEither(Card.parse("AS"))))[2]
    )


def test_a_plural_that_was_compiled_as_its_english_counts_as_untranslated():
    catalog = Catalog({"{items} and {last}": "{items} et {last}"})
    catalog.ngettext = lambda one, many, count: many.encode().decode()
    assert Narrator(NAMES, language=catalog).say(events.MoonShot((0, 2))) == "North and South shot the moon!"


@pytest.mark.parametrize(
    ("tag", "word"), [("en-GB", "hearts"), ("ES_mx", "corazones"), ("zh-Hans-CN", "红桃"), ("zh_CN.UTF-8", "红桃")]
)
def test_a_regional_tag_finds_its_language(tag, word):
    assert Narrator(language=tag).say(Suit.HEARTS) == word


@pytest.mark.parametrize(
    ("word", "tags"),
    [
        ("hearts", ["C", "C.UTF-8", "POSIX", "English_United_States", "English_United Kingdom.1252", "eng"]),
        ("corazones", ["Spanish_Mexico.1252", "es_ES@euro", "es@euro", "es-419", "Español"]),
        ("红桃", ["zh", "zh-MY", "zh_SG", "zh-Hans-HK", "zh-CHS", "Chinese (Simplified)_China.936", "Chinese_China"]),
    ],
)
def test_a_locale_name_finds_its_language(word, tags):
    assert {Narrator(language=tag).say(Suit.HEARTS) for tag in tags} == {word}


@pytest.mark.parametrize("tag", ["zh-HK", "zh-Hant-MY", "Chinese (Traditional)_Taiwan", "Chinese_Hong Kong", "ca", ""])
def test_a_language_that_does_not_ship_is_refused(tag):
    with pytest.raises(hearts.HeartsError, match="language must be"):
        Narrator(language=tag)


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs GNU gettext")
def test_gnu_gettext_accepts_every_catalog(tmp_path):
    paths = list(Path(hearts.messages.__path__[0]).rglob("hearts.po*"))
    assert len(paths) == len(LANGUAGES)
    for path in paths:
        subprocess.run(["msgfmt", "--check-format", "-o", tmp_path / "hearts.mo", path], check=True)


def test_a_card_that_starts_a_translated_sentence_gets_its_capital():
    catalog = Catalog({"{name} played {card}.": "{card}: {name}", "{name} passed {cards}.": "{cards}: {name}"})
    narrator = Narrator(["al"], language=catalog)
    assert narrator.say(events.CardPlayed(0, QUEEN)) == "The queen of spades: al"
    assert narrator.say(events.SeatPassed(0, CardSet("2C 3C"))) == "The 2 of clubs and the 3 of clubs: al"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Narrator(language="zh_TW"), hearts.HeartsError, "must be 'en', 'es' or 'zh_CN', not 'zh_TW'"),
        (lambda: Narrator(language=None), TypeError, "language must be"),
        (lambda: Narrator("North"), TypeError, "names must be a list"),
        (lambda: Narrator([None]), TypeError, "each of names"),
        (lambda: Narrator(NAMES, you=4), hearts.HeartsError, "0 to 3, not 4"),
        (lambda: Narrator(extra_rules=[rules.Sun()]), TypeError, "a rule class"),
        (lambda: Narrator().say("QS"), TypeError, "not str"),
        (lambda: Narrator(["North"]).say(Play(1, "QS")), hearts.HeartsError, "a name for every seat"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_text_survives_copying_but_stored_values_keep_plain_english():
    text = Text("Not {cards:or}.", cards=CardSet("QS"))
    assert copy.deepcopy(text) == pickle.loads(pickle.dumps(text)) == "Not the queen of spades."
    kept = [Violation("x", text).message, ScoreItem([0], "x", 1, text).label, Choice(0, "x", ["y"], text).prompt]
    assert set(map(type, kept)) == {str}
