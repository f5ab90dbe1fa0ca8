"""The examples in docstrings and in the README run, and so do the two that need no extra."""

import doctest
import importlib.util
import pathlib
import pkgutil
import re

import pytest

import hearts
from examples import own_rules, quickstart

MODULES = ["hearts", *(module.name for module in pkgutil.walk_packages(hearts.__path__, "hearts."))]
if importlib.util.find_spec("pydantic_core") is None:
    MODULES.remove("hearts.codec._pydantic")  # Only pydantic loads it.


def test_docstring_examples():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 50


def test_the_readme():
    readme = (pathlib.Path(__file__).parent.parent / "README.md").read_text(encoding="utf-8")
    block = "\n".join(re.findall(r"^```py\w*\n(.*?)^```", readme, re.DOTALL | re.MULTILINE))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "README", None, 0))
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("example", [quickstart, own_rules])
def test_an_example_plays_to_the_end(example, capsys):
    example.main()
    assert capsys.readouterr().out.endswith(" won the match.\n")
