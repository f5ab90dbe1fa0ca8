"""The web table's page, in Chromium."""

import json
import os
import re
import shutil

import pytest

# This import comes first because it skips the module when the web extra is missing.
from tests.examples.test_web_table_support import PATIENCE, leaks, serving

# isort: split
import hearts
from examples.web_table import offered
from examples.web_table.lobby import Lobby, form
from hearts import Choose, Decline, Phase, Scatter, catalogue, presets, rules

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=PATIENCE * 1000)

MARKUP = "<img src=x id=oops>"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("HEARTS_FULL_TESTS") else pytest.skip)("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def lobby(monkeypatch):
    new_game = hearts.new_game
    monkeypatch.setattr(hearts, "new_game", lambda ruleset: new_game(ruleset, seed=1, dealer=0))
    return Lobby()


@pytest.fixture
def visit(browser, lobby):
    """Opens a path in a browser of its own, whose page keeps the frames that it is sent in `received`."""
    errors, contexts = [], []

    def open_page(path, width=1280):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.received = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda text: page.received.append(json.loads(text))))
        page.goto(f"http://{address}{path}")
        return page

    with serving(lobby) as address:
        yield open_page
        for context in contexts:
            context.close()
    assert errors == []


def sit(page, seat, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Speed").select_option("Instant")
    page.locator("#chairs li").nth(seat).get_by_role("button").click()
    expect(page.get_by_role("button", name="Deal")).to_be_enabled()
    return page


def deal(visit, lobby, ruleset, *names, width=1280):
    key = lobby.open(ruleset)
    pages = [sit(visit(f"/table.html?id={key}", width), seat, name) for seat, name in enumerate(names)]
    press(pages[0], "Deal")
    for page in pages:
        expect(page.locator("#game")).to_be_visible()
    return lobby.tables[key], pages


def press(page, name):
    page.get_by_role("button", name=name).click()


def click_card(page, card):
    # The next card covers all but this one's corner.
    page.locator(f'#card-{card}[aria-disabled="false"]').click(position={"x": 10, "y": 20})


def cards_in(page, selector):
    return page.locator(selector).evaluate_all("cards => cards.map(card => card.dataset.card)")


def settled(page, table):
    """The table's state, once the bots have moved."""
    for _ in range(PATIENCE * 100):
        if set((state := table.state).to_act) <= set(table.people):
            return state
        page.wait_for_timeout(10)
    pytest.fail("A bot never moved.")


def play_out(table, pages, before_play=lambda page, view: None):
    while (state := settled(pages[0], table)).phase is Phase.PLAYING:
        seat = state.to_act[0]
        page, view = pages[seat], state.view(seat)
        card = max(view.legal_cards(), key=lambda card: card.rank)
        expect(page.locator("#prompt")).to_have_text("Your turn.")
        before_play(page, view)
        click_card(page, card)
        expect(page.locator(f"#card-{card}")).to_have_count(0)


def test_a_hint_picks_a_pass_and_then_raises_a_card(visit, lobby):
    table, (page,) = deal(visit, lobby, presets.STANDARD, "North")
    expect(page.locator("#prompt")).to_contain_text("Pick 3 cards")
    expect(page.locator("#log li").filter(has_text="is ready")).to_have_count(3)
    press(page, "Hint")
    press(page, "Pass 3/3")
    expect(page.locator("#prompt")).to_have_text("Your turn.")
    press(page, "Hint")
    expect(page.locator("#hand .hinted")).to_have_count(1)
    assert cards_in(page, "#hand .hinted")[0] in settled(page, table).view(0).legal_cards()


def test_two_browsers_play_a_hand_and_neither_is_sent_a_hidden_card(visit, lobby):
    table, pages = deal(visit, lobby, presets.STANDARD.with_rules(rules.Kitty(), rules.Moon("add")), "North", MARKUP)
    north, east = pages
    passes = [list(hand)[-3:] for hand in settled(north, table).hands[:2]]
    for page, cards in zip(pages, passes, strict=True):
        for card in cards:
            click_card(page, card)
    press(north, "Pass 3/3")
    expect(north.locator("#prompt")).to_have_text(f"Waiting for {MARKUP}…")
    expect(east.locator("#log")).to_contain_text("North is ready")
    press(east, "Pass 3/3")  # Its picks outlived the other's pass.
    expect(east.locator(f"#card-{passes[0][0]}")).to_be_visible()

    hand = cards_in(east, "#hand .card")
    east.reload()
    expect(east.locator("#hand .card")).to_have_count(12)
    assert cards_in(east, "#hand .card") == hand

    tooltips = []

    def check_table(page, view):
        dimmed = page.locator("#hand .dim").evaluate_all("cards => cards.map(card => [card.dataset.card, card.title])")
        assert dict(dimmed) == {str(card): reason.message for card, reason in view.reasons().items()}
        assert cards_in(page, "#felt .card") == list(map(str, view.trick))
        if dimmed and not tooltips:
            page.locator("#hand .dim").first.click(position={"x": 10, "y": 20}, force=True)
            expect(page.locator("#toast")).to_have_text(dimmed[0][1])
        tooltips.extend(dimmed)

    play_out(table, pages, check_table)
    assert tooltips
    for seat, page in enumerate(pages):
        expect(page.locator("#sheet")).to_be_visible()
        expect(page.locator("#sheet tfoot td")).to_have_text(list(map(str, table.state.scores)))
        expect(page.locator("#sheet thead th")).to_have_text(["North", MARKUP, "Bot 3", "Bot 4"])
        expect(page.locator("#oops")).to_have_count(0)
        assert page.received[-1]["view"]["phase"] == "hand_over"
        assert leaks(page.received, seat, table.state) == set()
    assert leaks(north.received, 1, table.state), "north's frames should count as leaks for east"

    for page in pages:
        press(page, "Continue")
        expect(page.locator("#prompt")).to_contain_text("Pick 3 cards")
    assert table.state.hand_number == 2


def test_a_finished_trick_stays_on_the_table_until_its_pause_ends(visit, lobby):
    table, (page,) = deal(visit, lobby, presets.for_players(2).with_rules(rules.Stock(1)), "North")
    expect(page.locator("#prompt")).to_have_text("Your turn.")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    click_card(page, *table.state.hands[0])
    expect(page.locator("#prompt")).to_contain_text("took the trick")
    assert cards_in(page, "#felt .card") == list(map(str, table.state.tricks[0]))


def test_choices_are_asked_and_the_match_ends(visit, lobby):
    # The queen is the only penalty card, so whoever takes it shoots the moon.
    ruleset = presets.for_players(2).without(rules.HeartPoints)
    ruleset = ruleset.with_rules(rules.Kitty(46), rules.Stock(2), rules.PassCycle(["dealers_choice"], 1))
    table, pages = deal(visit, lobby, ruleset.with_rules(rules.FixedHands(1)), "North", "South")
    press(pages[0], "Hold")
    expect(pages[0].locator("#facts")).to_contain_text("Pass: hold")
    play_out(table, pages)
    shooter = table.state.choice.seat
    press(pages[shooter], "Subtract")
    for page in pages:
        expect(page.locator("#sheet h1")).to_have_text(f"{['North', 'South'][shooter]} won the match")
    assert table.state.history[-1] == Choose(shooter, "subtract")


def test_a_scatter_a_decline_and_a_mix_at_eight_seats_on_a_phone(visit, lobby):
    ruleset = presets.for_players(8).with_rules(rules.PassCycle(["mix"], 2), rules.OptionalPassing())
    table, (page,) = deal(visit, lobby, ruleset, "W" * 20, width=360)
    expect(page.locator("#prompt")).to_contain_text("Pick 2 cards for the mix.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "Decline")
    expect(page.locator("#log")).to_contain_text("declined to pass")
    assert Decline(0) in table.state.history

    table, (page,) = deal(visit, lobby, presets.for_players(3).with_rules(rules.PassCycle(["scatter"], 4)), "North")
    cards = list(table.state.hands[0])[3::-1]
    for card, name in zip(cards, ["Bot 2", "Bot 2", "Bot 3", "Bot 3"], strict=True):
        expect(page.locator("#prompt")).to_contain_text(f"Pick a card for {name}.")
        click_card(page, card)
    press(page, "Pass 4/4")
    expect(page.locator("#facts")).to_contain_text("You received")
    assert Scatter(0, {1: cards[:2], 2: cards[2:]}) in table.state.history


def test_the_form_shows_every_problem_and_builds_house_rules(visit, lobby):
    page = visit("/")
    press(page, "Omnibus")
    shown = page.locator(".rule").evaluate_all("rules => rules.map(rule => rule.dataset.rule)")
    assert set(shown) == {entry.name for entry in catalogue.entries()} - offered.LEFT_OUT

    page.get_by_label("The number of seats").fill("5")
    press(page, "Open table")
    with pytest.raises(hearts.InvalidRules) as refused:
        presets.OMNIBUS.with_rules(rules.Players(5))
    expect(page.locator("#problems li")).to_have_count(len(refused.value.problems))
    expect(page.locator("#problems")).to_contain_text("share out evenly")

    page.get_by_label("The number of seats").fill("4")
    page.locator('[data-rule="Kitty"] .toggle').check()
    page.locator('[data-rule="Kitty"] select').select_option("last_trick")
    page.locator('[data-rule="Moon"] .toggle').uncheck()
    page.locator('[data-rule="DealersLeftLeads"] .toggle').check()
    page.locator('[data-rule="CardPoints"] .toggle').nth(2).check()
    page.locator('[name="card"]').nth(2).fill("king of spades")
    page.locator('[data-rule="CardPoints"] [name="points"]').nth(2).fill("10")
    press(page, "Open table")
    expect(page).to_have_url(re.compile("table.html"))
    house = presets.OMNIBUS.without(rules.Moon).with_rules(
        rules.Kitty(goes_to="last_trick"), rules.DealersLeftLeads(), rules.CardPoints("KS", 10)
    )
    assert [table.ruleset for table in lobby.tables.values()] == [house]
    press(page, "Rules")
    expect(page.locator("#help")).to_contain_text("The king of spades is worth 10 points.")


def test_each_preset_fills_the_form_with_its_own_rules(visit):
    page = visit("/")
    page.route("**/api/tables", lambda route: route.fulfill(json={"problems": []}))
    for name, answers in form()["presets"].items():
        page.locator("#presets button", has_text=name).dispatch_event("click")
        with page.expect_request("**/api/tables") as sent:
            page.locator("#form").dispatch_event("submit")
        assert catalogue.build(sent.value.post_data_json) == catalogue.build(answers)


def test_a_link_to_a_closed_table_says_so(visit):
    expect(visit("/table.html?id=gone").locator("#notice")).to_contain_text("This table has closed.")
