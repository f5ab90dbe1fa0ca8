"""The manual's page to play in.

The tests in a browser need HEARTS_MANUAL: a manual built with `-D pyodide_url=pyodide/`, with Pyodide in that folder.
`.ci/run play` makes one.
"""

import functools
import http.server
import json
import os
import pathlib
import random
import runpy
import shutil
import threading

import pytest

import hearts
from hearts import catalogue, codec, presets, rules

GAME = runpy.run_path(str(pathlib.Path(__file__).parent.parent / "docs" / "_play" / "game.py"))
PATIENCE_MS = 180_000


def state_after(program):
    names = {}
    exec(program, names)
    return names["state"]


@pytest.mark.parametrize(
    ("preset", "ruleset"),
    [
        *((name, presets.ALL[name]) for name in ("turbo", "auction", "domino", "florida")),
        ("standard", presets.STANDARD.with_rules(rules.Kitty(exchange=True), rules.PassCycle(["scatter"]))),
        ("omnibus", presets.for_players(3).without(rules.Moon).with_rules(rules.Unpassable("QS AS"))),
    ],
    ids=["exposing", "bidding", "drawing", "a called pass", "rules added", "rules taken away"],
)
def test_a_hand_can_be_clicked_through_and_the_program_replays_it(preset, ruleset):
    page, rng = GAME["Page"](), random.Random(1)

    def ask(*request):
        return json.loads(page.answer(json.dumps(request)))

    screen = ask("deal", preset, catalogue.answers(ruleset), "beginner", 1)
    while not screen["score_items"]:
        buttons = [each["name"] for each in screen["buttons"] if "reason" not in each]
        cards = [each["card"] for each in screen["hand"] if "reason" not in each and not each["picked"]]
        if screen["bot_to_act"]:
            while page.game.state.to_act and 0 not in page.game.state.to_act:
                page.game.move_bot()
            screen = page.game.screen()
        else:
            screen = ask("button", rng.choice(buttons)) if buttons else ask("card", rng.choice(cards))
    replayed = state_after(screen["program"])
    assert (replayed, replayed.ruleset, len(replayed.results)) == (page.game.state, ruleset, 1)


@pytest.mark.parametrize(
    ("ruleset", "piles", "partners"),
    [
        (presets.STANDARD, "", []),
        (presets.STANDARD.with_rules(rules.Kitty(8)), "Kitty: 8 face down", []),
        (presets.ALL["domino"], "Stock: 28 face down", []),
        (presets.PARTNERSHIP, "", ["Bot 2"]),
    ],
)
def test_the_table_shows_the_piles_and_partners_that_the_rules_bring(ruleset, piles, partners):
    screen = GAME["Page"]().deal("standard", catalogue.answers(ruleset), "beginner", 1)
    assert screen["piles"] == piles
    assert [seat["name"] for seat in screen["seats"] if "your partner" in seat["facts"]] == partners


class Files(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        name = self.path.rpartition("/")[2]
        if name in self.server.missing:
            self.send_error(404)
        else:
            super().do_GET()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    manual = os.environ.get("HEARTS_MANUAL") or pytest.skip("HEARTS_MANUAL is not set")
    assert 'data-pyodide="pyodide/"' in pathlib.Path(manual, "play.html").read_text(encoding="utf-8")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=manual)) as server:
        server.asked, server.missing = [], set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def page(server):
    from playwright.sync_api import sync_playwright

    address = f"http://127.0.0.1:{server.server_port}/"
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        page.set_default_timeout(PATIENCE_MS)
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.context.on("request", lambda request: requests.append(request.url))
        # The page draws its seed from this.
        page.add_init_script("Math.random = () => 0.5")
        page.goto(f"{address}play.html")
        yield page
        browser.close()
    assert errors == []
    assert [url for url in requests if not url.startswith((address, "data:"))] == []


def start(page, label="Load Python and play"):
    page.get_by_role("button", name=label).press("Enter")
    page.locator("#play-hand button").first.wait_for()


def in_worker(page, source):
    return page.workers[-1].evaluate("source => pyodide.runPython(source)", source)


def press_on_next_legal_card(page):
    """With the arrow and Enter alone, from wherever the page has left the focus."""
    wanted = page.locator("#play-hand [aria-disabled=false]:not([aria-pressed=true])").first
    key = wanted.get_attribute("data-key")
    for _ in range(15):
        if page.evaluate("document.activeElement.dataset.key") == key:
            break
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    page.locator(f'#play-hand [data-key="{key}"]:not([aria-pressed=true])').wait_for(state="detached")


def test_a_hand_by_keyboard_under_house_rules(page, server):
    assert not [path for path in server.asked if "pyodide" in path or path.endswith(".whl")]
    start(page)
    assert page.get_by_label("Opponents").input_value() == "regular"
    assert in_worker(page, "hearts.__version__") == hearts.__version__

    page.get_by_text("House rules", exact=True).last.click()
    page.locator("#play-module-Kitty").check()
    size = page.locator(".module", has=page.locator("#play-module-Kitty")).get_by_role("textbox")
    size.fill("5")
    page.set_viewport_size({"width": 360, "height": 640})
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.get_by_role("button", name="Deal", exact=True).click()
    page.get_by_text("47 cards do not share out evenly").wait_for()
    page.wait_for_function("document.getElementById('play-problems').getBoundingClientRect().bottom <= innerHeight + 1")
    size.fill("8")
    size.press("Enter")
    page.locator("#play-program", has_text="rules.Kitty(size=8)").wait_for()
    assert page.inner_text("#play-piles") == "Kitty: 8 face down"

    for _ in range(3):
        press_on_next_legal_card(page)
    page.locator("#play-buttons [aria-disabled=false]").press("Enter")
    page.locator("#play-program", has_text="hearts.Pass(0").wait_for()
    explained = 0
    for _ in range(11):
        page.locator("#play-hand [aria-disabled=false]").first.wait_for()
        for dimmed in page.locator("#play-hand [aria-disabled=true]").all()[:1]:
            dimmed.press("Enter")
            play = f"hearts.Play(0, {dimmed.get_attribute('data-key')!r})"
            assert in_worker(page, f"page.game.state.why_not({play}).code") in page.inner_text("#play-reason")
            explained += 1
        press_on_next_legal_card(page)
    # The hand ends with "Next hand", or with the choice of how to score a moon.
    page.locator("#play-buttons button").first.wait_for()
    assert explained

    page.get_by_role("button", name="Copy").click()
    page.get_by_role("button", name="Copied").wait_for()
    copied = state_after(page.evaluate("navigator.clipboard.readText()"))
    assert len(copied.tricks) == 11
    assert copied == codec.loads(in_worker(page, "hearts.codec.dumps(page.game.state)"), hearts.State)


def test_a_failed_download_is_explained_and_can_be_tried_again(page, server):
    for name in ("pyodide.mjs", "pyodide.asm.wasm", "dependencies.zip"):
        server.missing = {name}
        page.locator("#play-start").click()
        page.locator("#play-status", has_text="Python could not be loaded").filter(has_text=name).wait_for()
    server.missing = set()
    start(page, "Try again")
    assert page.locator("#play-hand button").count() == 13


def test_a_match_of_20_000_actions_is_freed_on_a_workers_small_stack(page):
    start(page)
    source = """
import gc
state = hearts.new_game(presets.STANDARD.with_rules(hearts.rules.PlayTo(10_000)), seed=1)
for _ in range(20_000):
    state = state.apply(state.legal_actions()[0])
def count_states():
    return sum(type(each) is hearts.State for each in gc.get_objects())
before = count_states()
del state
before - count_states()
"""
    assert in_worker(page, source) == 20_001
