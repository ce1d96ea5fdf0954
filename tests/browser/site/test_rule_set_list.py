"""The one list of rule sets, in every form that has it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE

LISTED = [
    ("Default", "0.40%", "6 decks · Blackjack pays 3 to 2 · Dealer stands on all 17s"),
    ("Las Vegas Strip", "0.26%", "Split aces again · Late surrender"),
    ("Two-deck game", "0.38%", "2 decks · Dealer hits soft 17"),
    ("Atlantic City", "0.35%", "8 decks · Late surrender"),
    ("European game", "0.55%", "No hole card · Double on 9–11 · Split aces again"),
    ("6:5 tourist table", "1.98%", "Blackjack pays 6 to 5 · Dealer hits soft 17"),
]
# Each page, and what to press to see its list on a phone.
FORMS = {
    "/play?": ("[aria-controls=panel]", "#tab-rules"),
    "/strategy?": (".rule-choices summary",),
    "/drills?drill=strategy&": (".open-options",),
    "/lab?experiment=compare&": ("[data-side=a] summary",),
    "/friends?": (),
    "/class?": (".unplanned summary",),
}


def open_list(visitor, form):
    for control in FORMS[form]:
        visitor.find(control).click()
    return visitor.find(".rule-sets").first


def choose(visitor, name):
    visitor.page.get_by_role("radio", name=name).first.check()


def apply(visitor, form, address):
    if form == "/play?":
        visitor.press_one("Apply and shuffle")
        expect(visitor.find(".rules-form .form-message")).to_contain_text("These rules now apply")
    else:
        if form.startswith("/lab"):
            visitor.find("form .primary").click()
        expect(visitor.page).to_have_url(re.compile(address))


def expect_set(sets, name):
    expect(sets.locator(".rule-set-name")).to_have_text(name)
    expect(sets.locator(":checked + b")).to_have_text([] if name == "Custom" else [name])


@pytest.mark.parametrize("form", FORMS)
def test_a_set_is_chosen_and_outlasts_a_reload(visit, form):
    visitor = visit(form, PHONE)
    sets = open_list(visitor, form)
    expect(sets.locator("label")).to_have_text([f"{name} {edge} {line}" for name, edge, line in LISTED])
    expect_set(sets, "Default")
    choose(visitor, "European game")
    expect_set(sets, "European game")

    if form not in ("/friends?", "/class?"):
        decks, surrender = (visitor.find(f"select[name={name}]").first for name in ("decks", "surrender"))
        expect(visitor.find("[name=hole_card]").first).to_have_value('"none"')
        choose(visitor, "Default")
        decks.select_option("8")
        expect_set(sets, "Custom")
        surrender.select_option(label="Late")
        expect_set(sets, "Atlantic City")
    choose(visitor, "Two-deck game")
    assert visitor.accessibility_faults() == []

    apply(visitor, form, "decks=2|rules=two-decks")
    visitor.page.reload()
    expect_set(sets, "Two-deck game")


@pytest.mark.parametrize("form", FORMS)
def test_a_link_shows_its_set_and_german_fits_a_phone(visit, form):
    query = "a.blackjack_pays=6:5&a.hit_soft_17=true" if form.startswith("/lab") else "rules=tourist"
    visitor = visit(f"{form}{query}&lang=de", PHONE)
    sets = open_list(visitor, form)
    expect(sets.locator("[value=tourist]")).to_be_checked()
    expect(sets).to_be_visible()
    too_wide = "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth).map(n => n.textContent)"
    assert sets.locator("legend, label").evaluate_all(too_wide) == []
    assert visitor.overflow()[0] <= 0


def test_the_table_and_the_strategy_page_show_the_listed_edges(visit):
    table, strategy = visit("/play?min_bet=500").ready(), visit("/strategy")
    for name, edge, _ in reversed(LISTED):
        choose(table.tab("Rules"), name)
        table.press_one("Apply and shuffle")
        expect(table.page.get_by_test_id("edge")).to_have_text(f"−{edge}")
        expect(table.find("[name=min_bet]")).to_have_value("5")
        choose(strategy, name)
        expect(strategy.page.get_by_test_id("house-edge")).to_have_text(edge)
    assert max(chart["bottom"] for chart in strategy.boxes(".chart")) <= LAPTOP[1]


def test_friends_play_the_chosen_set_within_the_limits_of_the_link(visit):
    host = visit("/friends?decks=3&min_bet=500")
    expect_set(host.find(".rule-sets"), "Custom")
    choose(host, "Atlantic City")
    host.page.get_by_role("textbox", name="Name").fill("Ada")
    host.press_one("Open the table").ready().tab("Rules")
    expect_set(host.find(".rule-sets"), "Atlantic City")
    expect(host.find("[name=min_bet]")).to_have_value("5")


def test_a_room_without_a_plan_deals_the_chosen_set(visit):
    teacher = visit("/class")
    open_list(teacher, "/class?")
    choose(teacher, "6:5 tourist table")
    teacher.find(".unplanned button").click()
    teacher.find("[data-activity*=class-plays]").first.click()
    expect(teacher.find(".felt").first).to_contain_text("Blackjack pays 6 to 5")


def test_each_set_up_in_the_lab_has_its_own_set(visit):
    lab = visit("/lab?experiment=compare")
    lab.find("[data-side=b] summary").click()
    choose(lab, "Atlantic City")
    expect_set(lab.find("[data-side=a] .rule-sets"), "Default")
    expect_set(lab.find("[data-side=b] .rule-sets"), "Atlantic City")
    expect(lab.find("[data-side=b] .terms")).to_contain_text("8 decks · Late surrender")


@pytest.mark.parametrize("form", [form for form in FORMS if form not in ("/friends?", "/class?")])
def test_surrender_and_the_hole_card_never_clash(visit, form):
    visitor = visit(form, PHONE)
    expect_set(open_list(visitor, form), "Default")
    surrender, hole_card = (visitor.find(f"select[name={name}]").first for name in ("surrender", "hole_card"))
    said = visitor.find(".rule-note:not(:empty)")
    for field, value, kind, card, note in (
        (surrender, "early", "early", "none", ["The hole card was changed"]),
        (surrender, "early-ten", "early-ten", "none", []),
        (hole_card, "peek", "none", "peek", ["Surrender was switched off"]),
        (surrender, "late", "late", "peek", []),
        (hole_card, "none", "none", "none", ["Surrender was switched off"]),
        (surrender, "late", "late", "peek", ["The hole card was changed"]),
        (surrender, "early-ten", "early-ten", "none", ["The hole card was changed"]),
    ):
        field.select_option(f'"{value}"')
        expect(surrender).to_have_value(f'"{kind}"')
        expect(hole_card).to_have_value(f'"{card}"')
        expect(said).to_have_text([re.compile(each) for each in note])
    assert visitor.accessibility_faults() == []

    apply(visitor, form, "surrender=early-ten")
