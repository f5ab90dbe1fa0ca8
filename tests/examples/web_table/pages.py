"""Using the web table's page as a player does: by its buttons and cards."""

import pytest

from hearts import Phase
from tests.examples.web_table.servers import PATIENCE

expect = pytest.importorskip("playwright.sync_api").expect

CORNER = {"x": 8, "y": 20}
"""The next card covers the rest."""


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


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def click_card(page, card):
    page.locator(f'#hand [data-card="{card}"][aria-disabled="false"]').click(position=CORNER)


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
        expect(page.locator("#prompt")).to_contain_text("Your turn.")
        before_play(page, view)
        click_card(page, card)
        expect(page.locator(f'#hand [data-card="{card}"]')).to_have_count(0)


def answer(page, view):
    """Do what the page asks in `view`, with the last cards or option on offer."""
    cards, prompt = list(view.legal_cards()), page.locator("#prompt")
    if view.phase is Phase.PLAYING:
        expect(prompt).to_contain_text("Your turn.")
        expect(page.locator("#hand .card")).to_have_count(len(view.hand))
        click_card(page, cards[-1])
    elif view.phase is Phase.PASSING:
        expect(prompt).to_contain_text("Pick")
        for card in cards[-view.passing.count :]:
            click_card(page, card)
        press(page, f"Pass {view.passing.count}/{view.passing.count}")
    elif view.phase is Phase.EXPOSING:
        expect(prompt).to_contain_text("to expose")
        for card in cards:
            click_card(page, card)
        press(page, f"Expose {len(cards)}" if cards else "Ready")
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
    press(page, "Continue")
    expect(page.locator("#sheet")).to_be_hidden()
