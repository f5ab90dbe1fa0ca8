"""The web table in each player's language."""

import json
import re
from pathlib import Path

from examples.web_table import messages
from examples.web_table.labels import LABELS
from hearts import catalogue, presets
from hearts.messages import LANGUAGES, Narrator

SOURCE = Path(messages.__file__).parent


def text_of(pattern):
    return "\n".join(path.read_text("utf-8") for path in SOURCE.glob(pattern))


def test_every_label_is_translated_with_its_blanks_and_is_used():
    html = re.findall(r'>\s*([^<\s][^<]*?)\s*<|aria-label="([^"]+)"', text_of("static/*.html"))
    on_page = {*re.findall(r'\bt\("([^"]+)"', text_of("static/*.js")), *map("".join, html)}
    assert on_page - set(LABELS) == set()
    server = re.sub(r' \([^"]*\)"', '"', text_of("*.py").replace("{MAX_NAME}", str(messages.MAX_NAME)))
    refusals = re.findall(r'Refused\(\s*"(\w+)",\s*f?"([^"]+)"', server)
    # The page acts on the first two without showing them, and only another program can cause the rest.
    unshown = {"stale", "bad_token", "malformed", "already_joined", "no_lobby"}
    assert {english for code, english in refusals if code not in unshown} - set(LABELS) == set()
    assert [english for english in set(LABELS) - on_page if f'"{english}"' not in server] == []
    for english, translations in LABELS.items():
        assert {"en", *translations} == set(LANGUAGES)
        for text in translations.values():
            assert sorted(re.findall(r"\{\w+\}", text)) == sorted(re.findall(r"\{\w+\}", english)), text
    assert all(f'{code}: "{name}"' in text_of("static/labels.js") for code, name in LANGUAGES.items())


def test_each_client_is_told_in_its_own_language(site):
    table, north, _ = site.deal(presets.STANDARD)
    for language in LANGUAGES:
        guest, narrator = (
            site.join(north.token, language=language),
            Narrator(table.seats.names(), you=0, language=language),
        )
        assert guest.sync()["prompt"] == narrator.prompt(table.state.view(0))
        assert [line["message"] for line in guest.frames[0]["log"]] == list(map(narrator.say, table.state.log(0)))
        assert guest.frames[0]["game"]["label"] == catalogue.presets(narrator=narrator)[0].label
    assert north.sync()["prompt"] == "Pass 3 cards to East."


def test_the_form_and_its_problems_are_in_the_language_asked_for(site):
    spanish = Narrator(language="es")
    assert site.request("/api/form?language=es")[1]["entries"][0]["label"] == "Jugadores"
    answers = [*catalogue.answers(presets.STANDARD), {"rule": "Kitty", "size": "5"}]
    (problem,) = catalogue.problems(answers, narrator=spanish)
    assert site.request("/api/check?language=es", json.dumps(answers))[1]["fields"][0]["message"] == problem.message
    assert site.request("/api/tables?language=es", json.dumps(answers)) == (422, {"problems": [problem.message]})
    assert site.request("/api/form?language=tlh")[0] == 400


def test_nobody_is_named_you_in_any_language(site):
    table = site.open()
    for seat, name in enumerate(["you", "Tú", "你"]):
        site.sit(seat, name)
    assert table.seats.names()[:3] == ["you 2", "Tú 2", "你 2"]
