"""The web table offers only the rules that it can play."""

import pytest

pytest.importorskip("starlette")

from examples.web_table import offered
from examples.web_table.lobby import Lobby, form
from hearts import InvalidRules, catalogue, presets, rules


def test_the_form_names_no_module_that_is_left_out():
    entries = form()["entries"]
    assert {entry.name for entry in catalogue.entries()} - {entry["name"] for entry in entries} == offered.LEFT_OUT
    assert not any(offered.LEFT_OUT & set(entry["replaces"]) for entry in entries)
    assert entries[0]["options"][0]["maximum"] == 8


@pytest.mark.parametrize(
    ("ruleset", "problem"),
    [
        (presets.TURBO, "cannot play Exposing"),
        (presets.JOKER, "cannot play Jokers"),
        (presets.OLD_STYLE.with_rules(rules.Players(10), rules.Kitty(2)), "seats at most 8"),
    ],
)
def test_such_rules_open_no_table(ruleset, problem):
    with pytest.raises(InvalidRules, match=problem):
        Lobby().open(ruleset)
