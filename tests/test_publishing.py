"""The page on PyPI and the manual's front page lead a reader to the rest."""

import pathlib
import re
import runpy
import sys
import types

import pytest

ROOT = pathlib.Path(__file__).parent.parent
REPOSITORY, MANUAL = "https://example.org/repository", "https://example.org/manual"


@pytest.fixture
def pypi_page(monkeypatch):
    def build(repository="", manual=""):
        given = {}
        monkeypatch.chdir(ROOT)
        monkeypatch.setitem(sys.modules, "setuptools", types.SimpleNamespace(setup=given.update))
        settings = {"COMPILE": "0", "COMMIT": "abc", "REPOSITORY_URL": repository, "MANUAL_URL": manual}
        for name, value in settings.items():
            monkeypatch.setenv(f"HEARTS_{name}", value)
        runpy.run_path("setup.py")
        return given["long_description"], given["project_urls"]

    return build


def addresses(text):
    return re.findall(r'(?:]\(|src=")([^)"#]+)', text)


def test_without_an_address_the_page_has_no_dead_link(pypi_page):
    text, urls = pypi_page()
    assert "pip install hearts-rules" in text
    assert ([each for each in addresses(text) if not each.startswith("https:")], urls) == ([], {})


def test_every_link_leads_to_a_file_of_the_commit(pypi_page):
    text, urls = pypi_page(REPOSITORY)
    paths = [re.sub(rf"{REPOSITORY}/(blob|raw)/abc/", "", each) for each in addresses(text) if REPOSITORY in each]
    assert {"docs/tutorial.md", "docs/_static/table.svg"} <= set(paths)
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert all(each.startswith("https:") for each in addresses(text))
    assert urls["Source"] == REPOSITORY


def test_links_lead_to_the_manual_once_it_is_hosted(pypi_page):
    text, urls = pypi_page(REPOSITORY, f"{MANUAL}/")
    assert {f"{MANUAL}/{page}.html" for page in ("play", "api/index", "guides/ui")} <= set(addresses(text))
    assert "/blob/abc/docs" not in text
    assert urls["Documentation"] == MANUAL


def test_the_front_page_links_every_guide():
    guides = {f"guides/{path.name}" for path in (ROOT / "docs" / "guides").glob("*.md")}
    linked = addresses((ROOT / "docs" / "index.md").read_text(encoding="utf-8"))
    assert {each for each in linked if each.startswith("guides/")} == guides
