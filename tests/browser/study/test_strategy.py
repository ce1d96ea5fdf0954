import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Visitor, slip_past_the_form


def cell(visitor, name):
    return visitor.page.get_by_role("button", name=re.compile(f"^{name}:"))


def test_changing_a_rule_marks_the_cells_and_shows_the_new_edge(visit):
    visitor = visit("/strategy")
    expect(visitor.page.get_by_test_id("house-edge")).to_have_text("0.40%")
    expect(visitor.find(".payouts")).to_contain_text("0.40% at 3:2, 1.76% at 6:5")
    expect(cell(visitor, "Soft 18 against 4")).to_have_text("Ds")

    visitor.page.get_by_label("Dealer hits soft 17").check()

    expect(visitor.find(".change")).to_contain_text("from 0.40% to 0.62%")
    changed = visitor.find(".changed").evaluate_all("all => all.map(cell => cell.dataset.key)")
    assert changed == ["hard 11 A", "soft 18 2", "soft 19 6"]
    visitor.page.reload()
    expect(cell(visitor, "Hard 11 against A")).to_have_text("Dh")


@pytest.mark.parametrize(
    ("name", "total", "upcard"),
    [
        ("Hard 5 against 2", "Hard 5", "2"),
        ("Hard 19 against 10", "Hard 19", "10"),
        ("Soft 20 against 9", "Soft 20", "9"),
        ("A,A against A", "Soft 12", "Ace"),
    ],
)
def test_a_cell_opens_its_values_and_stages_its_hand(visit, name, total, upcard):
    visitor = visit("/strategy?decks=1", PHONE)
    cell(visitor, name).click()
    expect(visitor.find(".cell-detail h2")).to_have_text(name)
    expect(visitor.find(".cell-detail .best")).to_be_in_viewport()
    visitor.page.get_by_role("link", name="Play this hand").click()

    table = Visitor(visitor.page).press("Deal").ready()

    expect(table.totals).to_have_text(total)
    expect(table.find(".dealer .card").first).to_have_accessible_name(f"{upcard} of diamonds")
    expect(table.find(".terms")).to_contain_text("1 deck")
    expect(table.button("Deal")).to_be_disabled()


def test_a_double_click_acts_once(visit):
    visitor = visit("/strategy", PHONE)
    visitor.page.evaluate("() => { window.prints = 0; window.print = () => window.prints++; }")
    visitor.find(".chart td button").first.click()
    visitor.find(".close").dblclick()
    expect(visitor.find(".chart [aria-pressed=true]")).to_have_count(0)
    visitor.button("Print").dblclick()
    assert visitor.page.evaluate("window.prints") == 1


def test_arrow_keys_move_through_a_chart(visit):
    visitor = visit("/strategy")
    cell(visitor, "Hard 5 against 2").focus()
    for key in "ArrowDown", "ArrowRight", "Enter":
        visitor.page.keyboard.press(key)
    expect(visitor.find(".cell-detail h2")).to_have_text("Hard 6 against 3")


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_on_one_page(visit, paper, landscape):
    visitor = visit("/strategy?surrender=late&hit_soft_17=true")
    cell(visitor, "Hard 16 against 10").click()
    assert len(re.findall(rb"/Type\s*/Page\b", visitor.page.pdf(format=paper, landscape=landscape))) == 1


def test_new_rules_never_stand_above_the_chart_of_the_old_ones(visit):
    visitor, held = visit("/strategy"), []
    edge = visitor.page.get_by_test_id("house-edge")
    results = edge, visitor.find(".chart td button").first, visitor.find(".payouts")
    expect(edge).to_contain_text("%")
    visitor.page.route("**/api/v1/chart*", lambda route: held.append(route))
    with visitor.page.expect_request("**/api/v1/chart*"):
        visitor.page.get_by_label("Blackjack pays").select_option("6:5")
    for result in results:
        expect(result).to_be_hidden()

    held[0].continue_()
    expect(edge).to_have_text("1.76%")
    for result in results:
        expect(result).to_be_visible()


def test_a_failure_can_be_tried_again(visit):
    visitor = visit("/strategy")
    expect(visitor.find(".chart button")).to_have_count(330)
    visitor.page.context.set_offline(True)
    visitor.page.get_by_label("Blackjack pays").select_option("6:5")
    expect(visitor.page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(visitor.page.get_by_test_id("house-edge")).to_be_hidden()
    expect(visitor.find(".chart").first).to_be_hidden()
    visitor.page.context.set_offline(False)
    visitor.button("Try again").click()
    expect(visitor.page.get_by_test_id("house-edge")).to_have_text("1.76%")
    expect(visitor.find(".chart").first).to_be_visible()


def test_rules_that_clash_are_explained_with_no_offer_to_try_again(visit):
    visitor = visit("/strategy?surrender=late")
    slip_past_the_form(visitor.page.get_by_role("combobox", name="Hole card"), "none")
    expect(visitor.page.get_by_role("alert")).to_contain_text("needs a hole card")
    expect(visitor.button("Try again")).to_be_hidden()
