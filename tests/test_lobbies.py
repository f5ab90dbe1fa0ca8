"""What a lobby is told about its form."""

import gettext
import io
import json
import random
import re

import attrs
import pytest
from babel.messages import Catalog, mofile

from hearts import InvalidRules, catalogue, presets
from hearts.messages import Narrator
from hearts.protocols import Fault, PlayRule, Text


def form(base=presets.STANDARD, *, without=(), **changes):
    kept = [answer for answer in catalogue.answers(base) if answer["rule"] not in (*without, *changes)]
    old = {answer["rule"]: answer for answer in catalogue.answers(base)}
    return kept + [{**old.get(name, {}), "rule": name, **options} for name, options in changes.items()]


def shown(answers, **settings):
    return [(each.rule, each.option, each.message) for each in catalogue.problems(answers, **settings)]


@pytest.mark.parametrize("ruleset", [*presets.ALL.values(), *map(presets.for_players, range(2, 12))])
def test_a_preset_has_no_problem_and_no_warning(ruleset):
    assert catalogue.problems(catalogue.answers(ruleset)) == ()


def test_five_seats_on_standard_is_mended_by_following_the_advice():
    assert shown(form(Players={"count": "5"})) == [
        (
            "Players",
            "count",
            '52 cards do not share out evenly among 5 players. Take 2 cards out of the deck with "Remove cards", or '
            'add "Kitty" with a size of 2.',
        ),
        ("PassCycle", "steps", 'Nobody sits across at a table of 5. Take "Across" out of "Passing".'),
    ]
    for mend in ({"RemoveCards": {"cards": "2C 2D"}}, {"Kitty": {"size": 2}}):
        assert shown(form(Players={"count": 5}, PassCycle={"steps": "left"}, **mend)) == []


def test_the_sun_on_black_maria_asks_for_the_moon_by_its_label():
    ((rule, option, message),) = shown(form(presets.BLACK_MARIA, Sun={}))
    assert (rule, option) == ("Sun", None)
    assert message.endswith('Add "Shooting the moon", or leave "Shooting the sun" out.')


def test_a_second_value_for_a_card_is_shown_at_its_row():
    answers = [*form(), {"rule": "CardPoints", "card": "queen of spades", "points": "5"}]
    assert shown(answers) == [("CardPoints", "card", '"Card points" has two rows for QS. Keep one.')]
    assert catalogue.problems(answers)[0].index == len(answers) - 1


@pytest.mark.parametrize(
    ("answers", "rule", "option", "ending"),
    [
        (form(presets.for_players(3), Kitty={}), "Kitty", "size", 'Give "Kitty" a size of 3 or 6, or leave it out.'),
        (form(RemoveCards={"cards": "2C"}), "RemoveCards", "cards", "3 more cards out of the deck, or put 1 back."),
        (form(Stock={"hand_size": 14}), "Stock", "hand_size", "between 1 and 13."),
        (form(PassCycle={"count": 14}), "PassCycle", "count", "Lower its count."),
        (form(PassCycle={"steps": ""}), "PassCycle", "steps", 'leave "Passing" out.'),
        (form(PassCycle={"steps": "4"}), "PassCycle", "steps", 'Use "Hold".'),
        (
            form(PassCycle={"steps": "-4"}),
            "PassCycle",
            "steps",
            '"4 to the right" leads back to the passer at a table of 4. Use "Hold".',
        ),
        (form(Kitty={"goes_to": "last_trick", "exchange": "on"}), "Kitty", "exchange", "or turn the exchange off."),
        (
            form(Players={"count": 2}, Decks={}, Kitty={"size": 40, "exchange": "on"}),
            "Kitty",
            "size",
            "Make it smaller.",
        ),
        (form(presets.LIKHA, MoonWins={}), "MoonWins", None, 'Add "Shooting the moon", or leave "Moon wins" out.'),
        (form(presets.HARTENJAGEN, Players={"count": 6}), "Players", "count", 'with "Remove cards", or put 4 back.'),
        (form(PassCycle={"steps": "up"}), "PassCycle", "steps", '"Keeper", "Dealer\'s call" or a number.'),
        (form(Players={"count": "many"}), "Players", "count", '"Seats" must be a whole number from 2 to 11.'),
        (form(Players={"count": 12}), "Players", "count", '"Seats" must be a whole number from 2 to 11.'),
        (form(Players={"count": ""}), "Players", "count", 'Fill in "Seats".'),
        (form(Moon={"scoring": "both"}), "Moon", "scoring", '"Choice", "Add", "Subtract" or "Auto".'),
        (form(CardPoints={"card": "Q"}), "CardPoints", "card", '"Card" must be one card, such as QS.'),
        (form(CardPoints={"card": "X1"}), "CardPoints", "card", "X1 cannot have a value."),
        (form(Unpassable={"cards": "QS'"}), "Unpassable", "cards", "which means both copies."),
        (form(Moon={"colour": 1}), "Moon", None, "has no option 'colour'."),
        (form(FixedHands={"count": 2}), "FixedHands", None, "cannot both be used. Keep one of them."),
        (form(without=["PlayTo"]), "PlayTo", None, '"Play to a score", "Fixed number of hands" or "Up and down".'),
        ([*form(), {"rule": "Trumps"}], None, None, "There is no rule 'Trumps'."),
        ([*form(), 7], None, None, "Each answer must name a rule."),
        ({"rule": "Moon"}, None, None, "must be a list."),
    ],
)
def test_a_fault_is_shown_beside_its_field(answers, rule, option, ending):
    (problem,) = catalogue.problems(answers)
    assert (problem.rule, problem.option, problem.is_warning) == (rule, option, False)
    assert str(problem).endswith(ending)


@pytest.mark.parametrize(
    ("base", "change", "rule", "option", "mend"),
    [
        ("standard", {"without": ["LowestClubLeads"]}, "LowestClubLeads", None, {"DealersLeftLeads": {}}),
        ("auction", {"without": ["Auction"]}, "Auction", None, {"LowestClubLeads": {}}),
        ("turbo", {"without": ["FixedHands"]}, "FixedHands", None, {"PlayTo": {}}),
        ("auction", {"BreakHearts": {}}, "BreakHearts", None, {}),
        ("auction", {"QueenTakerLeads": {}}, "QueenTakerLeads", None, {}),
        ("turbo", {"PlayTo": {}}, "PlayTo", None, {}),
        ("standard", {"FixedHands": {"count": 3}}, "FixedHands", None, {}),
        ("standard", {"Jokers": {}}, "Jokers", "count", {"Kitty": {"size": 2}}),
        ("joker", {"Jokers": {"count": 3}}, "Jokers", "count", {"Kitty": {"size": 1}}),
        ("joker", {"Decks": {}}, "Decks", "count", {}),
        ("black_maria", {"Players": {"count": 4}}, "Players", "count", {"RemoveCards": {"cards": "2C 2D 3C 3D"}}),
        ("black_maria", {"without": ["RemoveCards"]}, "RemoveCards", None, {"Kitty": {"size": 1}}),
        ("black_maria", {"Sun": {}}, "Sun", None, {"Moon": {}}),
        ("black_maria", {"Kitty": {}}, "Kitty", "size", {"Kitty": {"size": 3}}),
        ("standard", {"without": ["PassCycle"], "OptionalPassing": {}}, "OptionalPassing", None, {}),
        ("standard", {"Stock": {}}, "Stock", "hand_size", {"Stock": {"hand_size": 12}}),
    ],
)
def test_a_problem_is_shown_at_what_was_changed_in_any_order_and_goes_once_mended(base, change, rule, option, mend):
    answers = form(presets.ALL[base], **change)
    for ordered in (answers, answers[::-1]):
        (problem,) = catalogue.problems(ordered)
        assert (problem.rule, problem.option) == (rule, option)
        assert problem.index == next((at for at, each in enumerate(ordered) if each["rule"] == rule), None)
    mended = form(presets.ALL[base], **change | mend) if mend else [each for each in answers if each["rule"] != rule]
    assert shown(mended) == []


@pytest.mark.parametrize(
    "change",
    [
        {"Players": {"count": 3}},
        {"Players": {"count": 6}},
        {"Jokers": {}},
        {"Kitty": {"size": 3}},
        {"Stock": {"hand_size": 14}},
    ],
    ids=str,
)
def test_cards_that_do_not_share_out_are_not_taken_for_a_stock(change):
    found = catalogue.problems(form(presets.TURBO, **change))
    assert found
    assert not any("with a stock" in problem.message for problem in found)


NO_HEARTS = ["HeartPoints", "Moon"]
ONE_TRICK = {"without": ["PassCycle"], "Kitty": {"size": 48}}


@pytest.mark.parametrize(
    ("answers", "rule", "words"),
    [
        (form(without=["PassCycle"], OptionalPassing={}), "OptionalPassing", "no effect, as nobody passes"),
        (form(without=["PassCycle"], Unpassable={"cards": "QS"}), "Unpassable", "no effect, as nobody passes"),
        (form(Stock={"hand_size": 13}), "Stock", "no effect, as 4 hands of 13 leave no card to draw"),
        (form(presets.for_players(3), CardPoints={"card": "2D"}), "CardPoints", "2 of diamonds is not in the deck"),
        (form(CardPoints={"card": "2H", "points": 1}), "CardPoints", "worth 1 without it"),
        (form(Moon={"needs_bonus": "on"}), "Moon", "no effect"),
        (form(presets.for_players(2), Anticlockwise={}), "Anticlockwise", "no effect"),
        (form(Decks={"count": 1}), "Decks", "no effect"),
        (form(ResetOnExact={"to": 100}), "ResetOnExact", "no effect"),
        (form(without=[*NO_HEARTS, "CardPoints"]), "PlayTo", "cannot end, as nothing adds"),
        (form(CardPoints={"points": -14}), "PlayTo", "may never end"),
        (form(without=["HeartPoints"], Moon={"scoring": "subtract"}), "PlayTo", "cannot end, as whoever takes"),
        (form(without=NO_HEARTS, CardPoints={"points": 10}, ResetOnExact={}), "PlayTo", "lands on 100"),
        (
            form(without=["HeartPoints"], Moon={"scoring": "add"}, ResetOnExact={"score": 52, "to": 0}),
            "PlayTo",
            "lands on 52",
        ),
        (form(without=["HeartPoints"], Moon={"value": 20}, ResetOnExact={"to": 40}), "PlayTo", "lands on 100"),
        (form(**ONE_TRICK, Moon={"scoring": "subtract"}), "PlayTo", "whoever wins the only trick shoots"),
        (form(**ONE_TRICK, ResetOnExact={"score": 52, "to": 26}), "PlayTo", "lands on 52"),
        (form(presets.HARTENJAGEN, CardPoints={"card": "QS", "points": -9}), "UpAndDown", "may never end"),
        (form(without=["PassCycle"], Kitty={"size": 48, "exchange": "on"}), "Kitty", "only one trick"),
        (form(Kitty={"in_mix": "on"}), "Kitty", "no pass is a mix"),
        (form(PlayTo={"reacher_loses": "on"}), "PlayTo", "unless partners score separately"),
        (form(presets.PARTNERSHIP, PlayTo={"reacher_loses": "on"}), "PlayTo", "unless partners score separately"),
        (form(presets.HARTENJAGEN, ForceDiscard={"cards": "2C"}), "ForceDiscard", "no card of the deck"),
        (form(ForceQueen={}, ForceDiscard={"cards": "QS"}), "ForceDiscard", '"Forced queen" does the same'),
        (form(presets.DOMINO, RemoveCards={"cards": "QS"}, QueenTakerDeals={}), "QueenTakerDeals", "not in the deck"),
    ],
)
def test_a_warning_leaves_the_rules_playable(answers, rule, words):
    (problem,) = catalogue.problems(answers)
    assert (problem.rule, problem.is_warning) == (rule, True)
    assert words in problem.message
    assert catalogue.build(answers)


@pytest.mark.parametrize(
    "answers",
    [
        form(without=[*NO_HEARTS, "CardPoints"], PlayTo={"max_hands": 5}),
        form(without=[*NO_HEARTS, "CardPoints"], NoTrickBonus={"points": 5}),
        form(without=NO_HEARTS, ResetOnExact={}),
        form(ResetOnExact={}),
        form(without=["HeartPoints"], ResetOnExact={"score": 52, "to": 0}, Exposing={}),
        form(without=["HeartPoints"], ResetOnExact={"score": 52, "to": 0}, Sun={}),
        form(**ONE_TRICK, Moon={"scoring": "subtract"}, MoonWins={}),
        form(**ONE_TRICK, ResetOnExact={}),
    ],
)
def test_a_match_that_can_end_gets_no_warning(answers):
    assert shown(answers) == []


@pytest.mark.parametrize("step", ["mix", "keeper", "dealers_call"])
def test_a_kitty_in_any_kind_of_mix_gets_no_warning(step):
    assert shown(form(PassCycle={"steps": step}, Kitty={"in_mix": "on"})) == []


def random_forms(count):
    rng, entries = random.Random(0), catalogue.entries()
    values = ["", "1", "2", "3", "5", "-4", "99", "on", "QS", "2C 2D", "X1", "QS'", "left, 3", "junk", None, 1.5, []]
    for _ in range(count):
        answers = [each for each in catalogue.answers(rng.choice([*presets.ALL.values()])) if rng.random() < 0.95]
        for entry in rng.sample(entries, rng.randint(1, 2)):
            answers = [each for each in answers if each["rule"] != entry.name or rng.random() < 0.1]
            options = {each.name: rng.choice([*values, *each.choices]) for each in entry.options if rng.random() < 0.5}
            answers.append({"rule": entry.name, **options})
        yield answers


def test_random_forms_build_exactly_when_they_have_no_fault_and_never_speak_python():
    built = 0
    for answers in random_forms(600):
        found = catalogue.problems(answers)
        try:
            built += bool(catalogue.build(answers))
        except InvalidRules:
            assert found
            assert not any(each.is_warning for each in found)
        else:
            assert all(each.is_warning for each in found)
        for each in found:
            assert not re.search(r"presets|\w\(|_|[a-z][A-Z]", each.message), each
            assert each.rule is not None
            assert each.index is None or answers[each.index]["rule"] == each.rule
    assert 100 < built < 500


@attrs.frozen
class BigTable(PlayRule):
    """It needs a crowd."""

    least: int = 5

    def problems(self, table):
        if table.players < self.least:
            yield Fault("BigTable needs more seats.", option="least")
            yield "Add Kitty() too."

    def warnings(self, table):
        return "BigTable is idle."


def test_an_outside_rule_is_put_in_the_forms_words_too():
    assert shown(form(BigTable={}), extra_rules=[BigTable]) == [
        ("BigTable", "least", '"Big table" needs more seats.'),
        ("BigTable", None, 'Add "Kitty" too.'),
    ]
    assert shown(form(BigTable={"least": 2}), extra_rules=[BigTable]) == [("BigTable", None, '"Big table" is idle.')]


def test_every_option_has_help_that_says_more_than_its_label():
    options = {(entry.name, option.name): option for entry in catalogue.entries() for option in entry.options}
    for option in options.values():
        assert re.fullmatch(r"[A-Z][^_()]+\.", option.help)
        assert len(set(option.help.lower()[:-1].split()) - {"the", *option.label.lower().split()}) > 1, option.help
    assert "that many seats to the left, and a negative one to the right" in options["PassCycle", "steps"].help


def test_every_preset_and_choice_has_a_title_and_a_line_of_help():
    options = [option for entry in catalogue.entries() for option in entry.options]
    assert [caption.name for caption in catalogue.presets()] == list(presets.ALL)
    assert all(tuple(caption.name for caption in option.captions) == option.choices for option in options)
    for caption in [*catalogue.presets(), *(caption for option in options for caption in option.captions)]:
        assert caption.label[0].isupper()
        assert caption.help.endswith(".")
    scale = next(option for option in options if option.name == "scale")
    assert json.loads(json.dumps(attrs.asdict(scale)))["captions"][0] == {
        "name": "one",
        "label": "One",
        "help": "Each heart is worth 1 point.",
    }


CHINESE, SPANISH = Narrator(language="zh_CN"), Narrator(language="es")


def texts_in(entries):
    """Every title and sentence of these entries."""
    for entry in entries:
        yield from (entry.label, entry.summary, entry.section, *entry.rulings)
        for option in entry.options:
            for each in (option, *option.captions):
                yield from (each.label, each.help)


def test_every_title_and_sentence_is_translated_and_plain():
    captions = [text for each in catalogue.presets(narrator=CHINESE) for text in (each.label, each.help)]
    for text in [*texts_in(catalogue.entries(narrator=CHINESE)), *captions]:
        assert (type(text), text.isascii()) == (str, False), text


def test_what_a_form_sends_back_is_the_same_in_every_language():
    def names(**settings):
        return [
            (entry.name, entry.replaces, option.name, option.default, [each.name for each in option.captions])
            for entry in catalogue.entries(**settings)
            for option in entry.options
        ]

    assert names(narrator=SPANISH) == names()
    assert [caption.name for caption in catalogue.presets(narrator=SPANISH)] == list(presets.ALL)


def test_a_problem_speaks_in_the_translated_labels():
    answers = form(Players={"count": 5})
    assert [message for _, _, message in shown(answers, narrator=SPANISH)] == [
        "52 cartas no se reparten por igual entre 5 jugadores. Quita 2 cartas de la baraja con «Quitar cartas», o "
        "añade «Pozo» con un tamaño de 2.",
        "En una mesa de 5 nadie se sienta enfrente. Quita «Enfrente» de «Pase».",
    ]
    assert shown(answers, narrator=CHINESE)[1][2] == "5人桌没有对家。请从“传牌”中去掉“对家”。"


def test_random_forms_have_the_same_problems_in_chinese_with_no_english_left():
    for answers in random_forms(200):
        english, chinese = catalogue.problems(answers), catalogue.problems(answers, narrator=CHINESE)
        assert [attrs.evolve(each, message="") for each in chinese] == [
            attrs.evolve(each, message="") for each in english
        ]
        assert not any(re.search("[a-z]", each.message) for each in chinese), chinese


def translations(language, *messages):
    catalog, file = Catalog(locale=language), io.BytesIO()
    for english, translated, *context in messages:
        catalog.add(english, translated, context=next(iter(context), None))
    mofile.write_mo(file, catalog)
    return gettext.GNUTranslations(io.BytesIO(file.getvalue()))


def test_a_users_own_translations_are_used_and_the_rest_stays_in_english():
    french = Narrator(
        language=translations("fr", ("Seats", "Places", "label"), ("Fill in {field}.", "Remplissez {field}."))
    )
    assert shown(form(Players={"count": ""}), narrator=french)[0][2] == 'Remplissez "Places".'
    assert shown(form(Players={"count": 1}), narrator=french)[0][2] == '"Places" must be a whole number from 2 to 11.'


@attrs.frozen
class Crowd(PlayRule):
    """It needs a crowd."""

    def problems(self, table):
        yield Text("Crowd needs more than {seats} seats.", seats=table.players)

    @classmethod
    def translations(cls, language):
        problem = ("Crowd needs more than {seats} seats.", "Crowd necesita más de {seats} asientos.")
        return translations(language, ("Crowd", "Gentío"), ("It needs a crowd.", "Necesita un gentío."), problem)


def test_an_outside_rule_brings_its_own_translations():
    entry = next(each for each in catalogue.entries(extra_rules=[Crowd], narrator=SPANISH) if each.name == "Crowd")
    assert (entry.label, entry.summary) == ("Gentío", "Necesita un gentío.")
    assert shown(form(Crowd={}), extra_rules=[Crowd], narrator=SPANISH) == [
        ("Crowd", None, "«Gentío» necesita más de 4 asientos.")
    ]


def test_a_narrator_must_be_one():
    with pytest.raises(TypeError, match="narrator must be a Narrator, not str"):
        catalogue.entries(narrator="es")


def test_an_error_keeps_its_problems_as_plain_text():
    with pytest.raises(InvalidRules) as raised:
        catalogue.build(form(presets.TURBO, Players={"count": 3}, Decks={}))
    assert {type(problem) for problem in raised.value.problems} == {str}
