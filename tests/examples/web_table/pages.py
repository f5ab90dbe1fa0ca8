"""Using the web table's page as a player does: by its buttons and cards."""

import json
import re

import pytest

from examples.web_table.seats import Person
from hearts import Phase
from tests.examples.web_table.servers import PATIENCE

expect = pytest.importorskip("playwright.sync_api").expect

CORNER = {"x": 8, "y": 20}
"""The next card covers the rest."""
YOUR_TURN = re.compile(r"(Lead a|Play a|Play another) card")


def sit(page, seat, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Speed").select_option("Instant")
    page.locator("#chairs li").nth(seat).get_by_role("button").click()
    expect(page.get_by_role("button", name="Deal")).to_be_enabled()
    return page


def deal(visit, lobby, ruleset, *names, **options):
    key = lobby.open(ruleset)
    pages = [sit(visit(f"/table.html?id={key}", **options), seat, name) for seat, name in enumerate(names)]
    press(pages[0], "Deal")
    for page in pages:
        expect(page.locator("#game")).to_be_visible()
    return lobby.tables[key], pages


def lay_out(lobby, state, *names):
    """A table that is at `state` already, with people in its first seats. Their names are their tokens."""
    key = lobby.open(state.ruleset, {seat: Person(name, name) for seat, name in enumerate(names)})
    table = lobby.tables[key]
    table.state, table.step = state, len(state.history)
    table.seats.wait_for(state.to_act)
    return table, key


def go_to(page, key, token):
    """Take an open page to a table, as someone who has a seat there and likes no pauses."""
    kept = {key: json.dumps(token)}
    page.evaluate("kept => { Object.assign(sessionStorage, kept); localStorage.pace = 0; }", kept)
    page.goto(re.sub(r"(?<=\d)/.*", f"/table.html?id={key}", page.url))
    expect(page.locator("#game")).to_be_visible()
    return page


def resume(visit, lobby, state, *names, **options):
    table, key = lay_out(lobby, state, *names)
    return table, [go_to(visit("/icon.svg", **options), key, name) for name in names]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def click_card(page, card):
    page.locator(f'#hand [data-card="{card}"][aria-disabled="false"]').click(position=CORNER)


def play_card(page, card):
    click_card(page, card)
    if page.viewport_size["width"] <= 600:
        press(page, "Play it")


def cards_in(page, selector):
    return page.locator(selector).evaluate_all("cards => cards.map(card => card.dataset.card)")


def wait_until(page, find, failure):
    """The first true value of `find()`. The page keeps running meanwhile."""
    for _ in range(PATIENCE * 100):
        if found := find():
            return found
        page.wait_for_timeout(10)
    pytest.fail(failure)


def settled(page, table):
    """The table's state, once the bots have moved."""

    def state_with_no_bot_to_act():
        state = table.state
        return None if any(map(table.seats.is_bot, state.to_act)) else state

    return wait_until(page, state_with_no_bot_to_act, "A bot never moved.")


def play_out(table, pages, before_play=lambda page, view: None):
    while (state := settled(pages[0], table)).phase is Phase.PLAYING:
        seat = state.to_act[0]
        page, view = pages[seat], state.view(seat)
        card = max(view.legal_cards(), key=lambda card: card.rank)
        expect(page.locator("#prompt")).to_contain_text(YOUR_TURN)
        before_play(page, view)
        play_card(page, card)
        expect(page.locator(f'#hand [data-card="{card}"]')).to_have_count(0)


def answer(page, view):
    """Do what the page asks in `view`, with the last cards or option on offer."""
    cards, prompt = list(view.legal_cards()), page.locator("#prompt")
    if view.phase is Phase.PLAYING:
        expect(prompt).to_contain_text(YOUR_TURN)
        expect(page.locator("#hand .card")).to_have_count(len(view.hand))
        play_card(page, cards[-1])
    elif view.phase in (Phase.PASSING, Phase.BURYING):
        verb, count = ("Bury", len(view.picked_up)) if view.picked_up else ("Pass", view.passing.count)
        expect(prompt).to_contain_text(f"{verb} 0/{count}")
        for card in cards[-count:]:
            click_card(page, card)
        press(page, f"{verb} {count}/{count}")
    elif view.phase is Phase.EXPOSING:
        expect(prompt).to_contain_text("Expose none")
        for card in cards:
            click_card(page, card)
        press(page, f"Expose {len(cards)}" if cards else "Expose none")
    else:
        expect(prompt).to_contain_text(view.choice.prompt)
        if page.locator("#options").count():
            page.get_by_label("Your answer").select_option(view.choice.options[-1])
        prompt.locator(".primary").last.click()


def moved_on(page, table, step):
    wait_until(page, lambda: table.step > step, "The move never came.")


def finish_hand(table, pages):
    """Play the hand from the pages of the first seats."""
    while (state := settled(pages[0], table)).to_act:
        page, view = pages[state.to_act[0]], state.view(state.to_act[0])
        answer(page, view)
        moved_on(page, table, len(state.history))


def close_sheet(page):
    page.locator("#continue").click()
    expect(page.locator("#sheet")).to_be_hidden()
