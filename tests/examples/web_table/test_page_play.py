"""Playing at the web table, in Chromium."""

import pytest

import hearts
from hearts import Choose, Claim, Decline, Expose, Scatter, notation, presets, rules
from hearts.messages import Narrator
from tests.examples.web_table.clients import SHORT
from tests.examples.web_table.leaks import leaks
from tests.examples.web_table.pages import (
    CORNER,
    YOUR_TURN,
    answer,
    cards_in,
    click_card,
    close_sheet,
    deal,
    expect,
    finish_hand,
    moved_on,
    play_out,
    press,
    settled,
)

MARKUP = "<img src=x id=oops>"


def test_a_hint_picks_a_pass_and_then_raises_a_card(visit, lobby):
    table, (page,) = deal(visit, lobby, presets.STANDARD, "North")
    expect(page.locator("#prompt")).to_contain_text("Pass 3 cards")
    expect(page.locator("#log li").filter(has_text="is ready")).to_have_count(3)
    press(page, "Hint")
    press(page, "Pass 3/3")
    expect(page.locator("#prompt")).to_contain_text(YOUR_TURN)
    press(page, "Hint")
    expect(page.locator("#hand .raised")).to_have_count(1)
    assert cards_in(page, "#hand .raised")[0] in settled(page, table).view(0).legal_cards()


def test_two_browsers_play_a_hand_and_neither_is_sent_a_hidden_card(visit, lobby):
    table, pages = deal(visit, lobby, presets.STANDARD.with_rules(rules.Kitty(), rules.Moon("add")), "North", MARKUP)
    north, east = pages
    passes = [list(hand)[-3:] for hand in settled(north, table).hands[:2]]
    for page, cards in zip(pages, passes, strict=True):
        for card in cards:
            click_card(page, card)
    press(north, "Pass 3/3")
    expect(north.locator("#prompt")).to_have_text(f"Waiting for {MARKUP} to pass.")
    expect(east.locator("#log")).to_contain_text("North is ready")
    press(east, "Pass 3/3")  # Its picks outlived the other's pass.
    expect(east.locator(f"#card-{passes[0][0]}")).to_be_visible()

    assert set(cards_in(east, "#hand .received")) == set(map(str, passes[0]))

    expect(east.locator("#hand .card")).to_have_count(12)
    hand = cards_in(east, "#hand .card")
    east.reload()
    expect(east.locator("#hand .card")).to_have_count(12)
    assert cards_in(east, "#hand .card") == hand

    tooltips = []

    def check_table(page, view):
        dimmed = page.locator("#hand .dim").evaluate_all("cards => cards.map(card => [card.dataset.card, card.title])")
        narrator = Narrator(table.seats.names(), you=view.seat)
        assert dict(dimmed) == {str(card): narrator.say(reason) for card, reason in view.reasons().items()}
        for seat, card in zip(view.trick.seats, view.trick, strict=True):
            assert cards_in(page, f'#felt [data-seat="{seat}"] .card') == [str(card)]
        assert len(cards_in(page, "#felt .card")) == len(view.trick)
        if dimmed and not tooltips:
            page.locator("#hand .dim").first.click(position=CORNER, force=True)
            expect(page.locator("#news")).to_have_text(dimmed[0][1])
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
        close_sheet(page)
        expect(page.locator("#prompt")).to_contain_text("Pass 3 cards")
    assert table.state.hand_number == 2


def test_a_finished_trick_stays_on_the_table_until_its_pause_ends(visit, lobby):
    table, (page,) = deal(visit, lobby, presets.for_players(2).with_rules(rules.Stock(1)), "North")
    expect(page.locator("#prompt")).to_contain_text(YOUR_TURN)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    click_card(page, *table.state.hands[0])
    expect(page.locator("#prompt")).to_contain_text("took the trick")
    assert sorted(cards_in(page, "#felt .card")) == sorted(map(str, table.state.tricks[0]))


def test_choices_are_asked_and_the_match_ends(visit, lobby):
    # The queen is the only penalty card, so whoever takes it shoots the moon.
    ruleset = presets.for_players(2).without(rules.HeartPoints)
    ruleset = ruleset.with_rules(rules.Kitty(46), rules.Stock(2), rules.PassCycle(["dealers_choice"], 1))
    table, pages = deal(visit, lobby, ruleset.with_rules(rules.FixedHands(1)), "North", "South")
    press(pages[0], "Hold")
    expect(pages[0].locator("#facts")).to_contain_text("No pass")
    play_out(table, pages)
    shooter = table.state.choice.seat
    press(pages[shooter], "Subtract")
    expect(pages[shooter].locator("#sheet h1")).to_have_text("You won the match.")
    expect(pages[1 - shooter].locator("#sheet h1")).to_have_text(f"{['North', 'South'][shooter]} won the match.")
    assert table.state.history[-1] == Choose(shooter, "subtract")


def test_a_scatter_a_decline_and_a_mix_at_eight_seats_on_a_phone(visit, lobby):
    ruleset = presets.for_players(8).with_rules(rules.PassCycle(["mix"], 2), rules.OptionalPassing())
    table, (page,) = deal(visit, lobby, ruleset, "W" * 20, size=(360, 640))
    expect(page.locator("#prompt")).to_contain_text("Put 2 cards into the mix.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "Decline")
    expect(page.locator("#log")).to_contain_text("declined to pass")
    assert Decline(0) in table.state.history

    table, (page,) = deal(visit, lobby, presets.for_players(3).with_rules(rules.PassCycle(["scatter"], 4)), "North")
    cards = list(table.state.hands[0])[3::-1]
    expect(page.locator("#prompt")).to_contain_text("Pass 2 cards to each of Bot 2 and Bot 3, in that order.")
    for card, name in zip(cards, ["Bot 2", "Bot 2", "Bot 3", "Bot 3"], strict=True):
        click_card(page, card)
        expect(page.locator(f"#card-{card} small")).to_have_text(name)
    press(page, "Pass 4/4")
    expect(page.locator("#facts")).to_contain_text("You received")
    assert Scatter(0, {1: cards[:2], 2: cards[2:]}) in table.state.history


@pytest.mark.parametrize("ruleset", [*presets.ALL.values(), presets.for_players(11)], ids=[*presets.ALL, "11 seats"])
def test_each_preset_is_played_to_its_end_and_copied_as_text(visit, lobby, ruleset):
    table, (page,) = deal(visit, lobby, ruleset.with_rules(rules.FixedHands(1)), "North")
    finish_hand(table, [page])
    expect(page.locator("#sheet h1")).to_contain_text("won the match")
    assert sorted(map(int, page.locator("#sheet .totals td").all_inner_texts())) == sorted(table.state.scores)
    assert leaks(page.received, 0, table.state) == set()
    press(page, "Last hand as text")
    expect(page.locator("#record")).to_be_visible()
    assert notation.read(page.get_by_label("The hand as text").input_value()).results == table.state.results


def test_an_exposed_card_is_marked_and_shown_to_the_others(visit, lobby):
    ruleset = presets.for_players(2).with_rules(rules.Exposing(presets.STANDARD.table.penalty_cards))
    table, (north, south) = deal(visit, lobby, ruleset, "North", "South")
    expect(north.locator("#prompt")).to_contain_text("Exposing a card doubles its value.")
    card = next(iter(table.state.legal_cards(0)))
    click_card(north, card)
    press(north, "Expose 1")
    press(south, "Expose none")
    expect(north.locator("#hand .exposed")).to_have_attribute("data-card", str(card))
    expect(south.locator('[data-seat="0"] .seat .card')).to_have_attribute("data-card", str(card))
    expect(south.locator("#facts")).to_contain_text("North exposed")
    moved_on(north, table, 1)
    assert set(table.state.history) == {Expose(0, [card]), Expose(1, [])}


def test_a_hint_fills_in_a_bid_and_the_bid_stays_once_the_suit_is_named(visit, lobby):
    table, (page,) = deal(visit, lobby, presets.AUCTION, "North")
    press(page, "Hint")
    expect(page.locator("#news")).to_contain_text("The expert chooses")
    (option,) = [frame["action"]["option"] for frame in page.received if frame["type"] == "hint"]
    press(page, "Choose")
    moved_on(page, table, 3)
    assert table.state.history[3] == Choose(0, option)
    expect(page.locator(".seat", has_text="Bid: ").first).to_be_visible()
    if (state := settled(page, table)).choice:
        answer(page, state.view(0))
    expect(page.locator("#facts")).to_contain_text("Suit: ")
    *bids, named = settled(page, table).view(0).answers
    (bid,) = [each.option for each in bids if each.seat == named.seat]
    expect(page.locator(f'[data-seat="{named.seat}"] .seat')).to_contain_text(f"Bid: {bid} Suit: {named.option}")
    expect(page.locator("#facts")).to_contain_text("won the auction for")


def test_a_claim_ends_the_hand(visit, lobby, monkeypatch):
    ruleset = presets.for_players(2).without(rules.Stock).with_rules(rules.Claims())
    position = hearts.new_position(ruleset, ["AS KS AC", "2S 3S 3C"], leader=0, hearts_broken=True)
    monkeypatch.setattr(hearts, "new_game", lambda ruleset: position)
    table, (page,) = deal(visit, lobby, ruleset, "North")
    press(page, "Claim the rest")
    expect(page.locator("#sheet")).to_be_visible()
    assert table.state.history == (Claim(0),)
    expect(page.locator("#log .trick_won")).to_have_count(3)


def test_a_fourth_pick_gets_a_message_and_picks_outlive_a_reload_and_can_be_put_back(visit, lobby):
    table, (page,) = deal(visit, lobby, presets.STANDARD, "North")
    cards = list(map(str, table.state.hands[0]))[:4]
    for card in cards:
        click_card(page, card)
    expect(page.locator("#news")).to_contain_text("Put a card back")
    page.reload()
    expect(page.get_by_role("button", name="Pass 3/3")).to_be_enabled()
    click_card(page, cards[0])
    expect(page.get_by_role("button", name="Pass 2/3")).to_be_disabled()
    click_card(page, cards[3])
    assert set(cards_in(page, '#hand [aria-pressed="true"]')) == set(cards[1:])


def test_a_double_click_plays_one_card(visit, lobby, monkeypatch):
    ruleset = presets.for_players(2).without(rules.Stock)
    position = hearts.new_position(ruleset, ["JS QS KS AS", "2S 3S 4S 5S"], leader=0)
    monkeypatch.setattr(hearts, "new_game", lambda ruleset: position)
    table, (page,) = deal(visit, lobby, ruleset, "North")
    page.locator("#card-KS").click(position=CORNER)
    expect(page.locator("#log .trick_won")).to_have_count(1)
    expect(page.locator("#prompt")).to_contain_text(YOUR_TURN)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(page, "Hint")  # It is answered after any move that the page sent.
    expect(page.locator("#hand .raised")).to_have_count(1)
    assert len(table.state.hands[0]) == 3


def test_a_hand_is_played_by_keyboard_alone(visit, lobby):
    table, (page,) = deal(visit, lobby, SHORT.with_rules(rules.Moon("add")), "North")
    focus = page.locator(":focus")

    def go_to(target):
        expect(target).to_be_visible()
        for _ in range(20):
            if target.evaluate("node => node === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail("Tab never reached it.")

    go_to(page.locator("#hand .card").first)
    page.keyboard.press("ArrowRight")
    expect(focus).to_have_attribute("data-card", cards_in(page, "#hand .card")[1])
    go_to(page.get_by_role("button", name="Pass 1/1"))
    moved_on(page, table, 3)
    while (state := settled(page, table)).to_act:
        expect(page.locator("#prompt")).to_contain_text(YOUR_TURN)
        expect(page.locator("#hand .card")).to_have_count(len(state.hands[0]))
        expect(page.locator("#hand :focus")).to_have_count(1)
        go_to(page.locator('#hand [aria-disabled="false"]').first)
        moved_on(page, table, len(state.history))
    expect(focus).to_have_text("Continue")
    page.keyboard.press("Enter")
    expect(page.locator("#facts")).to_contain_text("Hand 2")
    expect(page.locator("#hand :focus")).to_have_count(1)


def test_the_sheet_shows_each_sides_total(visit, lobby):
    ruleset = SHORT.with_rules(rules.Partnerships(pooled=False), rules.FixedHands(1)).without(rules.Moon)
    table, (page,) = deal(visit, lobby, ruleset, "North")
    finish_hand(table, [page])
    scores = table.state.scores
    expect(page.locator("#sheet thead th")).to_have_text(["Side 1", "Side 2", "North", "Bot 3", "Bot 2", "Bot 4"])
    expect(page.locator("#sheet tfoot .sides td")).to_have_text([str(sum(scores[::2])), str(sum(scores[1::2]))])
