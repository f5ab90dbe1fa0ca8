"""The manual's table from a player's words to a line of code: every line runs, and every rule has one."""

import ast
import inspect
import pathlib
import re

import pytest

from hearts import Ruleset, catalogue, presets, rules

PAGE = (pathlib.Path(__file__).parent.parent / "docs/guides/which-rule.md").read_text(encoding="utf-8")
LINES = re.findall(r"^\| .+ \| `(.+)` \|$", PAGE, re.MULTILINE)
NAMES = {name: getattr(module, name) for module in (presets, rules) for name in module.__all__}
NODES = [node for line in LINES for node in ast.walk(ast.parse(line))]


def test_every_row_has_a_line():
    assert len(LINES) == len(re.findall(r"^\|", PAGE, re.MULTILINE)) - 2 * PAGE.count("\n## ")


@pytest.mark.parametrize("line", LINES)
def test_a_line_makes_a_ruleset_in_which_its_change_has_an_effect(line):
    ruleset = eval(line, dict(NAMES))
    assert isinstance(ruleset, Ruleset)
    assert [warning for rule in ruleset for warning in rule.warnings(ruleset.table)] == []
    start, _, change = line.partition(".")
    assert not change or ruleset != eval(start, dict(NAMES))


def test_every_module_and_preset_is_there():
    assert {node.id for node in NODES if isinstance(node, ast.Name)} == set(NAMES) - {"ALL"}


@pytest.mark.parametrize("entry", catalogue.entries(), ids=lambda entry: entry.name)
def test_every_option_and_choice_is_there(entry):
    given = []
    for node in NODES:
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == entry.name:
            keywords = {keyword.arg: ast.literal_eval(keyword.value) for keyword in node.keywords}
            call = inspect.signature(NAMES[entry.name]).bind(*map(ast.literal_eval, node.args), **keywords)
            given.append(call.arguments)
    for option in entry.options:
        values = [arguments[option.name] for arguments in given if option.name in arguments]
        words = {word for value in values for word in (value if isinstance(value, list) else [value])}
        assert values, option.name
        assert words >= set(option.choices), option.name
