"""A real server for each test of the web table, and Chromium for those of its page."""

import contextlib
import functools
import json
import os
import random
import shutil
import types

import pytest

pytest.importorskip("starlette")
pytest.importorskip("uvicorn")
pytest.importorskip("websockets", "15")  # Its older clients stall on closing with frames unread.

import hearts
from examples.web_table import advice, bots
from examples.web_table.lobby import Lobby
from tests.examples.web_table.clients import Site
from tests.examples.web_table.servers import PATIENCE, serving


@pytest.fixture
def lobby(monkeypatch):
    """Its deals and its bots repeat themselves."""
    monkeypatch.setattr(hearts, "new_game", functools.partial(hearts.new_game, seed=1, dealer=0))
    monkeypatch.setattr(bots, "random", types.SimpleNamespace(Random=lambda seed=1: random.Random(seed)))
    monkeypatch.setattr(advice, "REVIEW_PLAYOUTS", 40)
    return Lobby()


@pytest.fixture
def address(lobby):
    with serving(lobby) as address:
        yield address


@pytest.fixture
def site(address, lobby):
    with contextlib.ExitStack() as stack:
        yield Site(address, lobby, stack)


@pytest.fixture(scope="session")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=PATIENCE * 1000)
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("HEARTS_FULL_TESTS") else pytest.skip)("chromium is not on PATH")
    return path


@pytest.fixture(scope="module")
def browser(chromium):
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, address):
    """Opens a path in a browser of its own, or in a new tab `beside` a page. A page keeps its frames in `received`."""
    errors, contexts = [], []

    def open_page(path, size=(1280, 800), beside=None, at=address, **options):
        if beside is None:
            viewport = dict(zip(["width", "height"], size, strict=True))
            contexts.append(browser.new_context(viewport=viewport, reduced_motion="reduce", **options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.received = []
        page.on("pageerror", lambda error: errors.append(error))

        def keep(text):
            if (frame := json.loads(text))["type"] != "pong":
                page.received.append(frame)

        page.on("websocket", lambda ws: ws.on("framereceived", keep))
        page.goto(f"http://{at}{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
