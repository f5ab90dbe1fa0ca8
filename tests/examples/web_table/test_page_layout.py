"""The web table fits the screen, in Chromium."""

import itertools

import pytest

import hearts
from hearts import presets, rules
from tests.examples.web_table.clients import SHORT
from tests.examples.web_table.pages import CORNER, YOUR_TURN, cards_in, deal, expect, moved_on, press, resume

SIZES = [(1280, 800), (900, 700), (360, 640), (320, 568), (844, 390), (568, 320)]


def boxes(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(node => node.getBoundingClientRect().toJSON())")


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize("players", range(2, 12))
def test_the_cards_and_names_are_in_view_and_nothing_covers_them(visit, lobby, monkeypatch, players):
    # Everyone else has played to the trick.
    state = hearts.new_game(presets.for_players(players).without(rules.PassCycle).with_rules(rules.DealersLeftLeads()))
    while state.to_act != (0,):
        state = state.apply(state.legal_actions(*state.to_act)[0])
    monkeypatch.setattr(hearts, "new_game", lambda ruleset: state)
    _, (page,) = deal(visit, lobby, state.ruleset, "W" * 20)
    expect(page.locator("#prompt")).to_contain_text(YOUR_TURN)
    for width, height in SIZES:
        resize(page, width, height)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        for box in boxes(page, ".seat, .played .card, #hand .card, #prompt > *, header > :visible"):
            assert min(box["left"], box["top"], width - box["right"], height - box["bottom"]) >= 0, (width, height)
        placed = boxes(page, ".seat, .played .card, #prompt, #hand")
        assert len(placed) == 2 * players + 1
        assert not any(overlap(a, b) for a, b in itertools.combinations(placed, 2)), (width, height)
        assert page.locator(".seat").first.evaluate("node => parseFloat(getComputedStyle(node).fontSize)") >= 8


@pytest.mark.parametrize("ruleset", [SHORT, presets.for_players(11)], ids=["4 seats", "11 seats"])
def test_the_winner_and_the_totals_stay_in_view_after_many_hands(visit, lobby, monkeypatch, ruleset):
    state = hearts.new_game(ruleset.with_rules(rules.FixedHands(25)), seed=1)
    while not state.is_over:
        state = state.apply(state.legal_actions(state.to_act[0])[0] if state.to_act else hearts.NextHand())
    monkeypatch.setattr(hearts, "new_game", lambda ruleset: state)
    _, (page,) = deal(visit, lobby, state.ruleset, "W" * 20, size=(375, 600))
    for size in [(375, 600), (844, 390)]:
        resize(page, *size)
        for selector in ["#sheet h1", "#sheet .winner", "#sheet .totals", "#continue"]:
            expect(page.locator(selector).first).to_be_in_viewport(ratio=0.99)


def test_the_number_that_tells_two_names_apart_is_never_cut(visit, lobby):
    _, (page, _) = deal(visit, lobby, presets.STANDARD, "Alexandra", "Alexandra")
    name = '[data-seat="1"] .seat .name'
    assert page.locator(f"{name} bdi").evaluate("node => node.scrollWidth <= node.clientWidth")
    press(page, "Scores")
    for size in SIZES:
        resize(page, *size)
        for tag in (name, '#sheet .name[title="Alexandra 2"]'):
            (whole,), (number,) = boxes(page, tag), boxes(page, f"{tag} span")
            assert whole["left"] < number["left"] < number["right"] <= whole["right"] + 1


def test_on_a_phone_a_slip_is_taken_back_and_a_hint_covers_nothing(visit, lobby):
    hands = ["AKQJT98765432C", "AKQJT98765432D", "AKQJT98765432H", "AKQJT98765432S"]
    state = hearts.new_position(presets.OLD_STYLE, hands, leader=0)
    table, (page,) = resume(visit, lobby, state, "North", size=(320, 568), has_touch=True)
    press(page, "Hint")
    expect(page.locator("#news")).to_contain_text("The expert plays")
    (news,) = boxes(page, "#news")
    assert not any(overlap(news, box) for box in boxes(page, "header, #felt, #prompt, #hand"))
    slip, meant = [card for card in ("7C", "8C", "9C") if card not in cards_in(page, "#hand .raised")][:2]
    for card in (slip, meant):
        page.locator(f"#card-{card}").tap(position=CORNER)
        assert cards_in(page, "#hand .raised") == [card]
    page.locator(f"#card-{meant}").tap(position=CORNER)
    moved_on(page, table, 0)
    assert table.state.history[0] == hearts.Play(0, meant)
