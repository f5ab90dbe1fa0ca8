"""People coming and going at the web table, and a server that does, in Chromium."""

import contextlib
import re

import pytest

import hearts
from examples.web_table import seats
from hearts import notation, presets, rules
from hearts.messages import Narrator
from tests.examples.web_table.clients import SHORT, play_hand
from tests.examples.web_table.leaks import leaks
from tests.examples.web_table.pages import (
    CORNER,
    YOUR_TURN,
    answer,
    cards_in,
    close_sheet,
    deal,
    expect,
    finish_hand,
    go_to,
    lay_out,
    moved_on,
    press,
    resume,
    sit,
    wait_until,
)
from tests.examples.web_table.relay import Relay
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
    north.locator("#record").get_by_role("button", name="Close").click()

    winners = [f'[data-seat="{seat}"] .seat' for seat in table.state.winners]
    expect(east.locator(".seat.winner")).to_have_count(len(winners))
    expect(east.locator(winners[0])).to_contain_text("winner")
    expect(east.locator("#prompt")).to_contain_text("won the match")
    north.locator("#sheet").get_by_role("button", name="Play again").click()
    expect(north.locator("#chairs li").nth(1)).to_contain_text("away")
    press(east, "Join the next match")
    expect(east.locator("#chairs li").nth(1)).to_contain_text("You")
    spectator.get_by_role("link", name="Watch the next match").click()
    press(east, "Deal")
    expect(north.locator("#prompt")).to_contain_text("Pass 1 card to East.")
    expect(spectator.locator("#prompt")).to_have_text("You are watching. Waiting for North and East to pass.")


def test_a_bot_takes_over_from_a_closed_tab_and_the_link_gives_the_seat_back(visit, lobby):
    table, (north, east) = deal(visit, lobby, presets.STANDARD, "North", "East")
    home = visit("/", beside=east)
    east.close()
    expect(north.locator('[data-seat="1"] .seat')).to_contain_text("away")
    answer(north, table.state.view(0))
    press(north, "Let a bot play for East")
    expect(north.locator('[data-seat="1"] .seat')).to_contain_text("bot plays")
    expect(north.locator("#prompt")).to_contain_text(YOUR_TURN)

    east = visit(path_of(north), beside=home)
    expect(east.locator("#log")).to_contain_text("A bot in your seat passed")
    expect(north.locator("#log")).to_contain_text("A bot in East's seat is ready")
    expect(north.locator('[data-seat="1"] .seat')).not_to_contain_text("bot plays")
    assert set(cards_in(east, "#hand .card")) == set(map(str, table.state.hands[1]))
    finish_hand(table, [north, east])
    expect(east.locator("#sheet")).to_be_visible()


def test_before_the_deal_tabs_take_seats_and_leave_them(visit, lobby):
    path = f"/table.html?id={lobby.open(SHORT)}"
    north = visit(path, permissions=["clipboard-read", "clipboard-write"])
    expect(north.get_by_role("button", name="Deal")).to_be_disabled()
    north.get_by_label("Your name").press("Enter")
    expect(north.locator("#room .news")).to_contain_text("Give a name")
    north.get_by_label("Your name").fill("Ann")
    north.get_by_label("Your name").press("Enter")
    press(north, "Copy")
    expect(north.locator("#copy-link")).to_have_text("Copied")
    assert north.evaluate("navigator.clipboard.readText()") == north.url

    second = visit(path, beside=north)
    expect(second.get_by_label("Your name")).to_have_value("Ann")
    second.get_by_role("button", name="Sit here").first.click()
    expect(north.locator("#chairs li").nth(1).locator(".name")).to_have_text("Ann 2")
    second.get_by_role("link", name="Hearts").click()
    press(north, "Let a bot play")
    expect(north.locator("#chairs li").nth(1)).to_contain_text("bot plays")

    sit(visit(path), 1, "Bo")
    second.go_back()
    expect(second.get_by_label("Your name")).to_be_visible()
    north.get_by_label("Bots take").select_option("beginner")
    press(north, "Deal")
    expect(second.locator("#prompt")).to_have_text("You are watching. Waiting for Ann and Bo to pass.")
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
        expect(page.locator('#hand :is(.raised, [aria-pressed="true"])').first).to_be_visible()
        if page.locator("#pass").count():
            press(page, "Pass 3/3")
        else:
            page.locator("#hand .raised").click(position=CORNER)

    with running("--port", 0, "--database", tmp_path / "tables.db") as server:
        page = visit("/", at=server.address)
        press(page, "Open table")
        expect(page).to_have_url(re.compile("table.html"))
        press(sit(page, 0, "North"), "Deal")
        hinted_move()
        expect(page.locator("#prompt")).to_contain_text(YOUR_TURN)
        log, hand = log_of(page), cards_in(page, "#hand .card")
    expect(page.locator("#prompt")).to_contain_text("The connection is lost.")
    expect(page.locator('#hand [aria-disabled="false"]')).to_have_count(0)
    port = server.address.split(":")[1]
    with running("--port", port, "--database", tmp_path / "tables.db"):
        expect(page.locator("#prompt")).to_contain_text(YOUR_TURN)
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


def test_a_bot_takes_over_from_someone_who_leaves_the_tab_open_or_presses_leave(visit, lobby):
    hands = ["2C 3D 4D", "AC KD QD", "3C 5D 6D", "4C 7D 8D"]
    table, (north, east) = resume(visit, lobby, hearts.new_position(presets.STANDARD, hands, leader=1), "North", "East")
    expect(north.locator("#prompt")).to_have_text("Waiting for East to play.")
    table.seats.asked_at[1] -= seats.IDLE_SECONDS
    expect(east.locator("#news")).to_have_text("The others are waiting for you.")
    press(north, "Let a bot play for East")
    expect(east.locator("#log")).to_contain_text("A bot in your seat played")
    expect(east.locator("#prompt")).to_contain_text("A bot is playing for you.")
    press(east, "Take my seat back")
    expect(east.locator("#prompt")).to_have_text("Waiting for North to play.")
    expect(east.locator("#news")).to_be_empty()

    north.on("dialog", lambda question: question.accept())
    press(north, "Leave")
    expect(east.locator("#prompt")).to_contain_text(YOUR_TURN)
    expect(east.locator('[data-seat="0"] .seat')).to_contain_text("bot plays")
    assert "You played" not in east.locator("#log").inner_text()


def test_partners_change_seats_and_names_in_a_room_that_names_the_game(visit, site):
    table = site.open(presets.PARTNERSHIP)
    for seat, name in enumerate(["East", "South", "West"], 1):
        site.sit(seat, name)
    page = sit(visit(f"/table.html?id={site.key}"), 0, "Nroth")
    expect(page.get_by_role("heading", level=1)).to_have_text("Partnership")
    expect(page.locator("#vacancy")).to_have_text("The table is full.")
    page.get_by_label("Your name").fill("North")
    press(page, "Rename")
    expect(page.locator("#chairs .name").first).to_have_text("North")
    page.locator("#chairs li").nth(1).get_by_role("button", name="Swap").click()
    expect(page.locator("#chairs li").nth(1)).to_have_text("NorthSide 2You")
    assert table.seats.names() == ["East", "North", "South", "West"]
    press(page, "Leave")
    expect(page.locator("#vacancy")).to_have_text("Take a seat.")
    site.sit(1, "Late")
    expect(page.locator("#vacancy")).to_have_text("The table is full. You can stay and watch.")


def test_a_silent_network_is_noticed_and_the_open_sheet_says_so(visit, lobby, address):
    state = hearts.new_position(presets.STANDARD, ["2C", "3C", "4C", "5H"], leader=0)
    with contextlib.closing(Relay(address)) as relay:
        table, key = lay_out(lobby, state, "North")
        page = visit("/icon.svg", at=relay.address)
        page.clock.install(time=0)
        go_to(page, key, "North")
        answer(page, state.view(0))
        sheet = page.locator("#sheet")
        expect(sheet).to_be_visible()

        relay.fall_silent()
        page.wait_for_timeout(200)  # For an answer that was on its way.
        page.clock.run_for(8100)
        assert "The connection is lost." in sheet.inner_text()
        expect(sheet.locator("button:enabled:visible")).to_have_text(["Close"])
        page.clock.run_for(1500)  # It tries again, and that attempt hears nothing either.
        relay.recover()
        page.clock.run_for(7000)
        expect(sheet.locator(".lost")).to_be_hidden()
        press(page, "Continue")
        expect(page.locator("#prompt")).to_contain_text("Pass 3 cards")
        assert table.state.hand_number == 2


def test_each_player_picks_a_language(visit, lobby):
    page = visit("/", locale="es-MX")
    expect(page.locator('[data-rule="Players"]')).to_contain_text("Jugadores")
    expect(page.get_by_role("button", name="Abrir mesa")).to_be_enabled()
    table, key = lay_out(lobby, hearts.new_game(presets.STANDARD), "North")
    go_to(page, key, "North")
    for language, hint in [("es", "Pista"), ("zh_CN", "提示")]:
        if language != "es":
            page.get_by_label("Idioma").select_option("简体中文")
        narrator = Narrator(table.seats.names(), you=0, language=language)
        expect(page.get_by_role("button", name=hint)).to_be_visible()
        expect(page.locator("#prompt p")).to_have_text(narrator.prompt(table.state.view(0)))
        expect(page.locator("#log li")).to_have_text([narrator.say(event) for event in table.state.log(0)][::-1])
    words = re.findall("[a-z]{3,}", page.locator("#game").inner_text(), re.IGNORECASE)
    assert set(words) == {"North", "Bot"}


def test_a_refusal_is_translated_and_keeps_its_cause(visit, lobby):
    page = visit(f"/table.html?id={lobby.open(presets.STANDARD)}", locale="es")
    lobby.store._db.execute("CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, 'disk full'); END")
    page.get_by_label("Tu nombre").fill("Norte")
    page.keyboard.press("Enter")
    expect(page.locator("#room .news")).to_have_text(
        "El servidor no puede guardar la mesa. Inténtalo de nuevo. (disk full)"
    )
