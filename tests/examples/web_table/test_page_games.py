"""Following each game of the family at the web table, and the review, in Chromium."""

import pytest

import hearts
from hearts import Bury, Choose, Deal, Scatter, presets, rules
from tests.examples.web_table.pages import cards_in, click_card, close_sheet, expect, go_to, lay_out, moved_on, press
from tests.helpers import play

DECK = presets.STANDARD.table.deck


@pytest.fixture(scope="module")
def shared_page(browser):
    page, errors = browser.new_page(reduced_motion="reduce"), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def join(shared_page, lobby, address):
    """Takes the page to seat 0 of a table that is at some state."""

    def join(state):
        table, key = lay_out(lobby, state, "North")
        shared_page.goto(f"http://{address}/icon.svg")
        return table, go_to(shared_page, key, "North")

    yield join
    shared_page.goto("about:blank")


def test_cancelled_pairs_are_struck_out_and_a_carried_last_trick_is_explained(join):
    hands = ["KC' 2S", "3C 2S'", "8C 4H", "KC 5H", "QC 6H", "JC 7H"]
    state = hearts.new_position(presets.cancellation(6), hands, leader=1)
    table, page = join(play(state, "3C 8C KC QC JC"))
    # The trick stays on the felt for as long as the page's timer is held.
    page.evaluate(
        "() => { const real = setTimeout; setTimeout = (then) => (window.go = () => ((setTimeout = real), then())); }"
    )
    click_card(page, "KC'")
    expect(page.locator("#news")).to_have_text("Both copies of the king of clubs are cancelled.")
    assert sorted(cards_in(page, "#felt .cancelled")) == ["KC", "KC'"]
    page.evaluate("go()")
    expect(page.locator("#facts .cancelled")).to_have_count(2)
    assert "second" not in page.locator("#log").inner_text()

    hands = ["KC'", "KC", "4H", "5H", "6H", "7D"]
    table, page = join(hearts.new_position(table.ruleset, hands, leader=0))
    click_card(page, "KC'")
    expect(page.locator("#sources")).to_contain_text("No trick is left to carry it to, so it goes to whoever led it.")
    expect(page.locator("#sources")).to_contain_text("You took 6 cards left on the table and 3 points.")


def test_every_card_of_a_draw_is_marked_and_the_sheet_shows_the_cards_left_over(join):
    hands, stock = ["2D", "2C", "3C", "4C"], ["9H", "TH", "5C"]
    ruleset = presets.DOMINO.with_rules(
        rules.DrawToFollow(1), rules.RemoveCards(DECK - hearts.CardSet(" ".join([*hands, *stock, "AH"])))
    )
    _, page = join(hearts.new_game(ruleset, deals=[Deal(hands, stock=[*stock, "AH"])]))
    expect(page.locator("#news")).to_have_text("You drew 3 cards.")
    assert set(cards_in(page, "#hand .drawn")) == set(stock)
    page.reload()
    expect(page.locator("#hand .drawn")).to_have_count(3)
    assert cards_in(page, '#facts .fact:has-text("You drew") .card') == stock
    click_card(page, "5C")
    expect(page.locator("#sources")).to_contain_text("The cards never played score too.")
    assert cards_in(page, '#sources .fact:has-text("You took 4 cards") .card') == ["9H", "TH", "AH"]


def test_turbo_says_what_exposing_does_and_why_a_trick_goes_round_again(join):
    _, page = join(hearts.new_game(presets.TURBO.with_rules(rules.PassCycle(["keeper"]))))
    expect(page.locator("#prompt")).to_contain_text("Exposing a card doubles its value.")
    expect(page.locator("#prompt")).to_contain_text("If anyone exposes a card, nobody passes in this hand.")

    _, page = join(hearts.new_position(presets.TURBO, ["9D 2S", "3D 3S", "4D 4S", "5D 5S"], leader=0))
    click_card(page, "9D")
    expect(page.locator("#news")).to_have_text("The trick goes round again, because of the 9 of diamonds.")
    expect(page.locator("#prompt")).to_contain_text("Play another card to it.")


def test_the_kitty_is_picked_up_and_buried(join):
    hands = ["AC 2D 3D", "2C 4D 5D", "3C 6D 7D", "4C 8D 9D"]
    kitty = ["QS", "2H"]
    ruleset = presets.STANDARD.without(rules.PassCycle).with_rules(
        rules.Kitty(2, "first_trick", exchange=True), rules.RemoveCards(DECK - hearts.CardSet(" ".join(hands + kitty)))
    )
    table, page = join(hearts.new_game(ruleset, deals=[Deal(hands, kitty)]))
    click_card(page, "AC")
    expect(page.locator("#prompt")).to_contain_text("Bury 2 cards")
    assert set(cards_in(page, "#hand .picked-up")) == set(kitty)
    for card in ("2D", "QS"):
        click_card(page, card)
    press(page, "Bury 2/2")
    expect(page.locator("#facts")).to_contain_text("Buried from your hand")
    assert table.state.history[-1] == Bury(0, "2D QS")


def test_the_dealer_calls_a_split_and_passes_by_it(join):
    table, page = join(hearts.new_game(presets.FLORIDA))
    page.get_by_label("Your answer").select_option(label="2 cards to the left and 1 card to the right")
    press(page, "Choose")
    expect(page.locator("#prompt")).to_contain_text("Pass 2 cards to Bot 2 and 1 card to Bot 4")
    press(page, "Hint")
    expect(page.locator("#hand small")).to_have_count(3)
    left, right = (cards_in(page, f'#hand .card:has(small:text("Bot {number}"))') for number in (2, 4))
    press(page, "Pass 3/3")
    moved_on(page, table, 4)
    assert (table.state.history[0], table.state.history[4]) == (Choose(0, "2-0-1"), Scatter(0, {1: left, 3: right}))


def test_likha_says_what_must_be_discarded_and_hartenjagen_when_it_turns(join):
    state = hearts.new_position(presets.LIKHA, ["TD 2S 3H", "2D 3D", "4D 5D 6D", "7D 8D 9D"], leader=1, trick="5C")
    _, page = join(state)
    expect(page.locator("#prompt")).to_contain_text(state.view(0).reasons()[hearts.Card.parse("2S")].message)

    hands = ["AH", "7H", "8H", "9C"]
    _, page = join(hearts.new_position(presets.HARTENJAGEN, hands, leader=0, scores=[49, 0, 0, 0], results=()))
    click_card(page, "AH")
    expect(page.locator("#ending")).to_contain_text("the match turns")
    close_sheet(page)
    for place in ("#news", "#facts"):
        expect(page.locator(place)).to_contain_text("The match is on its way down")


def test_a_review_steps_to_each_mistake_and_shows_the_better_card(join):
    hands = ["KS 3S AH 2H", "5S 3H 2C 3C", "QS KH 4C 5C", "7S QH 6C 7C"]
    state = hearts.new_position(presets.STANDARD, hands, leader=1, hearts_broken=True)
    _, page = join(play(state, "5S QS 7S KS 2H 3H KH QH 4C 6C 3S 2C 7C AH 3C 5C"))
    press(page, "Review my play")
    review = page.locator("#review")
    expect(review.locator("#verdict")).to_contain_text("You play the king of spades.The expert plays the 3 of spades.")
    assert (cards_in(page, "#review-hand .made"), cards_in(page, "#review-hand .better")) == (["KS"], ["3S"])
    assert sorted(cards_in(page, "#review-ring .card")) == ["5S", "7S", "QS"]
    expect(review.get_by_role("button", name="Previous mistake")).to_be_disabled()
    review.locator("#decisions button").last.click()
    expect(review.locator("#review-hand .card")).to_have_count(2)
    earlier = review.get_by_role("button", name="Previous mistake")
    while earlier.is_enabled():
        earlier.click()
    expect(review.locator("#review-hand .card")).to_have_count(4)
