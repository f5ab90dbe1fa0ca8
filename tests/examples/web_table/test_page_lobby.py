"""The web table's house-rules form, in Chromium."""

import mimetypes
import re

import pytest

from examples.web_table.forms import form
from hearts import InvalidRules, catalogue, presets, rules
from tests.examples.web_table.pages import expect, press


def game(page, name):
    page.locator(f'#presets [value="{name}"]').click()


def rule(page, name):
    return page.locator(f'[data-rule="{name}"]')


def opened(page, lobby):
    press(page, "Open table")
    expect(page).to_have_url(re.compile("table.html"))
    return list(lobby.tables.values())[-1].ruleset


def test_house_rules_are_built_and_kept(visit, lobby):
    page = visit("/")
    game(page, "omnibus")
    shown = page.locator(".rule").evaluate_all("rules => rules.map(rule => rule.dataset.rule)")
    assert set(shown) == {entry.name for entry in catalogue.entries()}
    rule(page, "Kitty").locator(".toggle").check()
    rule(page, "Kitty").locator("select").select_option("last_trick")
    rule(page, "Moon").locator(".toggle").uncheck()
    rule(page, "DealersLeftLeads").locator(".toggle").check()
    rule(page, "CardPoints").nth(2).locator(".toggle").check()
    rule(page, "CardPoints").nth(2).locator('[name="card"]').fill("king of spades")
    rule(page, "CardPoints").nth(2).locator('[name="points"]').fill("10")
    steps = rule(page, "PassCycle").locator("li")
    steps.nth(1).get_by_role("button", name="Remove").click()
    press(page, "Add one")
    steps.last.locator("select").select_option("Scatter")
    expect(steps.last).to_contain_text("Pass to every other player")
    steps.first.locator("select").select_option("3 to the right")
    house = presets.OMNIBUS.without(rules.Moon).with_rules(
        rules.Kitty(goes_to="last_trick"),
        rules.DealersLeftLeads(),
        rules.CardPoints("KS", 10),
        rules.PassCycle([-3, "across", "hold", "scatter"]),
    )
    assert opened(page, lobby) == house
    press(page, "Rules")
    expect(page.locator("#help")).to_contain_text("The king of spades is worth 10 points.")
    page.go_back()
    expect(rule(page, "Kitty").locator(".toggle")).to_be_checked()
    page.reload()
    assert opened(page, lobby) == house


def test_each_game_fills_the_form_with_its_own_rules_at_every_size(visit):
    page = visit("/")
    page.route("**/api/tables?*", lambda route: route.fulfill(json={"problems": []}))
    for each in form()["games"]:
        game(page, each["name"])
        expect(page.locator('#presets [aria-pressed="true"]')).to_contain_text(each["help"])
        for count, answers in each["sizes"].items():
            if len(each["sizes"]) > 1:
                page.get_by_label("The number of seats").fill(str(count))
            label = "Cancellation" if each["name"] == "standard" and count > 8 else each["label"]
            expect(page.locator("#summary")).to_have_text(f"{label} for {count}")
            expect(page.locator('#presets [aria-pressed="true"] b')).to_have_text(label)
            with page.expect_request("**/api/tables?*") as sent:
                page.locator("#form").dispatch_event("submit")
            assert catalogue.build(sent.value.post_data_json) == catalogue.build(answers)


def test_fitting_a_game_to_more_players_keeps_the_edits_and_a_double_click_opens_one_table(visit, lobby):
    page = visit("/")
    rule(page, "Claims").locator(".toggle").check()
    rule(page, "Moon").locator(".toggle").uncheck()
    expect(rule(page, "Players")).to_contain_text("Seats")
    page.locator('[name="target"]').fill("50")
    page.get_by_label("The number of seats").fill("5")
    expect(page.locator("#summary")).to_have_text("House rules for 5")
    expect(page.locator('#presets [aria-pressed="true"]')).to_have_count(0)
    assert opened(page, lobby) == presets.for_players(5).without(rules.Moon).with_rules(
        rules.Claims(), rules.PlayTo(50)
    )
    expect(page.locator("#game-name")).to_have_text("House rules")

    page.go_back()
    game(page, "omnibus")
    page.get_by_label("The number of seats").select_text()
    page.keyboard.type("10")
    page.keyboard.press("ArrowUp")
    page.get_by_role("button", name="Open table").dblclick()
    expect(page).to_have_url(re.compile("table.html"))
    _, table = lobby.tables.values()
    assert table.ruleset == presets.for_players(11).with_rules(rules.CardPoints("JD", -10))


def test_a_problem_stands_beside_its_field_until_it_is_mended(visit, lobby):
    page = visit("/", size=(360, 640))
    rule(page, "Kitty").locator(".toggle").check()
    rule(page, "Kitty").locator('[name="size"]').fill("5")
    expect(rule(page, "Kitty").locator('[data-option="size"] .fault')).to_contain_text("do not share out evenly")
    page.evaluate("scrollTo(0, 0)")
    press(page, "Open table")
    expect(page.locator(".problem").first).to_be_in_viewport()
    assert lobby.tables == {}
    with pytest.raises(InvalidRules) as refused:
        presets.STANDARD.with_rules(rules.Kitty(5))
    expect(page.locator("#problems li")).to_have_count(len(refused.value.problems))
    rule(page, "Kitty").locator('[name="size"]').fill("4")
    expect(page.locator(".fault")).to_have_count(0)


@pytest.mark.parametrize(
    ("start", "off", "on", "kind"),
    [
        ("black_maria", None, "Sun", "fault"),
        ("black_maria", None, "Kitty", "fault"),
        ("standard", "PassCycle", "OptionalPassing", "warning"),
        ("standard", None, "Stock", "warning"),
    ],
)
def test_a_rule_that_cannot_work_says_so_in_the_forms_words(visit, start, off, on, kind):
    page = visit("/")
    game(page, start)
    if off:
        rule(page, off).locator(".toggle").uncheck()
    rule(page, on).locator(".toggle").check()
    expect(rule(page, on).locator(f".{kind}")).to_be_visible()
    assert not re.search(r"\w\(|_|presets", page.locator("#problems").inner_text())
    page.locator("#problems button").first.click()
    expect(rule(page, on).locator(":focus")).to_have_count(1)
    rule(page, on).locator(".toggle").uncheck()
    expect(page.locator(".problem")).to_have_count(0)


@pytest.fixture
def wrong_media_types():
    """As where the Windows registry has been changed. It has to come before the server starts."""
    for extension in (".html", ".js", ".css"):
        mimetypes.add_type("text/plain", extension)
    yield
    mimetypes.init()


def test_the_page_loads_whatever_the_system_calls_its_files(wrong_media_types, visit):
    expect(visit("/").locator("#presets button").first).to_have_css("display", "grid")


def test_a_form_that_the_browser_kept_badly_is_dropped(visit, lobby):
    page = visit("/")
    page.evaluate("""localStorage.setItem("form", '{"answers": 3}')""")
    page.reload()
    assert opened(page, lobby) == presets.STANDARD


def test_the_lobby_says_when_the_server_is_gone(visit):
    page = visit("/")
    expect(rule(page, "Players")).to_be_visible()
    page.route("**/api/*", lambda route: route.abort())
    press(page, "Open table")
    expect(page.locator("#problems")).to_have_text("The server does not answer.")


@pytest.mark.parametrize("query", ["?id=gone", "?id=", ""])
def test_a_link_to_no_table_says_so(visit, query):
    expect(visit(f"/table.html{query}").locator("#notice")).to_contain_text("This table has closed.")
