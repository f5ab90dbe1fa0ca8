"""People coming and going at the web table, and a server that does, in Chromium."""

import re

import pytest

from hearts import notation, presets, rules
from tests.examples.web_table.clients import SHORT, play_hand
from tests.examples.web_table.leaks import leaks
from tests.examples.web_table.pages import (
    CORNER,
    answer,
    cards_in,
    close_sheet,
    deal,
    expect,
    finish_hand,
    moved_on,
    press,
    sit,
    wait_until,
)
from tests.examples.web_table.servers import running


def path_of(page):
    return page.url[page.url.index("/table.html") :]


def log_of(page):
    return page.locator("#log li").all_inner_texts()


def test_two_people_and_a_spectator_finish_a_match_and_go_on_to_another(visit, lobby):
    ruleset = SHORT.with_rules(rules.PlayTo(40)).without(rules.Moon)
    table, players = deal(visit, lobby, ruleset, "North", "East", permissions=["clipboard-read", "clipboard-write"])
    spectator = visit(path_of(players[0]))
    spectator.get_by_label("Speed").select_option("Instant")
    everyone = [spectator, *players]
    for page in everyone:
        press(page, "Scores")
        close_sheet(page)
        press(page, "Rules")
        press(page, "Close")
    assert table.state.hand_number == 1

    while not table.state.is_over:
        finish_hand(table, players)
        hand, step = table.state.hand_number, table.step
        for page in everyone:
            expect(page.locator("#sheet")).to_be_visible()
        close_sheet(spectator)
        assert table.step == step
        if hand == 1:
            players[1].keyboard.press("Escape")
            press(players[1], "Next hand")
            expect(players[0].locator("#facts")).to_contain_text("Hand 2")
        for page in players[: 1 if hand == 1 else 2]:
            close_sheet(page)
        if not table.state.is_over:
            moved_on(spectator, table, step)
            assert table.state.hand_number == hand + 1
    assert table.state.hand_number > 1
    for seat, page in zip([None, 0, 1], everyone, strict=True):
        expect(page.locator("#prompt")).to_contain_text("The match is over.")
        assert leaks(page.received, seat, table.state) == set()

    north, east = players
    press(north, "Scores")
    press(north, "Hand 1")
    press(north, "Copy")
    expect(north.locator("#copy-record")).to_have_text("Copied")
    assert notation.read(north.evaluate("navigator.clipboard.readText()")).results == table.state.results[:1]
    press(north, "Close")
    close_sheet(north)

    press(north, "Play again")
    expect(north.locator("#chairs li").nth(1)).to_contain_text("away")
    press(east, "Join the next match")
    expect(east.locator("#chairs li").nth(1)).to_contain_text("You")
    spectator.get_by_role("link", name="Watch the next match").click()
    press(east, "Deal")
    expect(north.locator("#prompt")).to_contain_text("Pick a card for East.")
    expect(spectator.locator("#prompt")).to_have_text("You are watching. Waiting for North and East…")


def test_a_bot_takes_over_from_a_closed_tab_and_the_link_gives_the_seat_back(visit, lobby):
    table, (north, east) = deal(visit, lobby, presets.STANDARD, "North", "East")
    home = visit("/", beside=east)
    east.close()
    expect(north.locator('[data-seat="1"] .seat')).to_contain_text("away")
    answer(north, table.state.view(0))
    expect(north.locator("#prompt")).to_contain_text("East is away.")
    press(north, "Let a bot play")
    expect(north.locator('[data-seat="1"] .seat')).to_contain_text("bot plays")
    expect(north.locator("#prompt")).to_contain_text("Your turn.")

    east = visit(path_of(north), beside=home)
    expect(east.locator("#log")).to_contain_text("You passed")
    expect(north.locator('[data-seat="1"] .seat')).not_to_contain_text("bot plays")
    assert set(cards_in(east, "#hand .card")) == set(map(str, table.state.hands[1]))
    finish_hand(table, [north, east])
    expect(east.locator("#sheet")).to_be_visible()


def test_before_the_deal_tabs_take_seats_and_leave_them(visit, lobby):
    path = f"/table.html?id={lobby.open(SHORT)}"
    north = visit(path, permissions=["clipboard-read", "clipboard-write"])
    expect(north.get_by_role("button", name="Deal")).to_be_disabled()
    north.get_by_label("Your name").press("Enter")
    expect(north.locator("#toast")).to_contain_text("Give a name")
    north.get_by_label("Your name").fill("Ann")
    north.get_by_label("Your name").press("Enter")
    press(north, "Copy")
    expect(north.locator("#copy-link")).to_have_text("Copied")
    assert north.evaluate("navigator.clipboard.readText()") == north.url

    second = visit(path, beside=north)
    expect(second.get_by_label("Your name")).to_have_value("Ann")
    second.get_by_role("button", name="Sit here").first.click()
    expect(north.locator("#chairs li").nth(1)).to_have_text("Ann 2")
    second.get_by_role("link", name="Hearts").click()
    press(north, "Let a bot play")
    expect(north.locator("#chairs li").nth(1)).to_contain_text("a bot plays")

    sit(visit(path), 1, "Bo")
    second.go_back()
    expect(second.get_by_label("Your name")).to_be_visible()
    north.get_by_label("Bots take").select_option("beginner")
    press(north, "Deal")
    expect(second.locator("#prompt")).to_have_text("You are watching. Waiting for Ann and Bo…")
    assert [table.bot for table in lobby.tables.values()] == ["beginner"]


def test_a_reload_keeps_the_log(visit, lobby):
    table, (page,) = deal(visit, lobby, SHORT.with_rules(rules.FixedHands(1)), "North")
    finish_hand(table, [page])
    expect(page.locator("#sheet")).to_be_visible()
    before = log_of(page)
    page.reload()
    close_sheet(page)
    assert log_of(page) == before
    page.get_by_role("link", name="Open a new table").click()
    press(page, "Open table")
    expect(page.get_by_label("Your name")).to_have_value("North")
    expect(page.get_by_label("Speed")).to_have_value("0")


def test_the_match_carries_on_after_the_server_is_killed(visit, tmp_path):
    def hinted_move():
        press(page, "Hint")
        expect(page.locator('#hand :is(.hinted, [aria-pressed="true"])').first).to_be_visible()
        if page.locator("#pass").count():
            press(page, "Pass 3/3")
        else:
            page.locator("#hand .hinted").click(position=CORNER)

    with running("--port", 0, "--database", tmp_path / "tables.db") as server:
        page = visit("/", at=server.address)
        press(page, "Open table")
        expect(page).to_have_url(re.compile("table.html"))
        press(sit(page, 0, "North"), "Deal")
        hinted_move()
        expect(page.locator("#prompt")).to_contain_text("Your turn.")
        log, hand = log_of(page), cards_in(page, "#hand .card")
    expect(page.locator("#prompt")).to_contain_text("The connection is lost.")
    expect(page.locator('#hand [aria-disabled="false"]')).to_have_count(0)
    port = server.address.split(":")[1]
    with running("--port", port, "--database", tmp_path / "tables.db"):
        expect(page.locator("#prompt")).to_contain_text("Your turn.")
        assert (log_of(page), cards_in(page, "#hand .card")) == (log, hand)
        hinted_move()
        expect(page.locator("#hand .card")).to_have_count(12)
    with running("--port", port, "--database", tmp_path / "another.db"):
        expect(page.locator("#notice")).to_contain_text("This table has closed.")
        expect(page.locator("#game")).to_be_hidden()
        page.get_by_role("link", name="Open a table").click()
        expect(page.locator("#presets button").first).to_be_visible()


@pytest.fixture
def behind(visit, site):
    """A spectator's page whose clock has stood still for a whole hand."""
    table, north, east = site.deal(presets.STANDARD.with_rules(rules.Moon("add")))
    spectator = visit(f"/table.html?id={site.key}")
    spectator.get_by_label("Speed").select_option("Slow")
    expect(spectator.locator("#game")).to_be_visible()
    spectator.clock.install(time=0)
    spectator.clock.pause_at(3600)
    play_hand(table, north, east)
    wait_until(spectator, lambda: spectator.received[-1]["step"] == table.step, "The last frame never came.")
    return spectator


def test_a_slow_page_that_is_far_behind_catches_up(behind):
    behind.clock.run_for(25_000)  # At its own pace the hand would take 76 seconds.
    assert behind.locator("#sheet").is_visible()


def test_a_page_that_is_behind_does_not_hide_a_lost_connection(behind):
    behind.evaluate("""new Promise(done => {
        const { close } = WebSocket.prototype;
        WebSocket.prototype.close = function () { this.addEventListener("close", () => done()); close.call(this); };
        dispatchEvent(new Event("pagehide"));
    })""")
    behind.clock.run_for(1000)
    expect(behind.locator("#prompt")).to_contain_text("The connection is lost.")
