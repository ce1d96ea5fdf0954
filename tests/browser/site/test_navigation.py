"""One bar reaches every page, in every language, on every screen."""

from itertools import combinations
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pages import EVERY_SCREEN, LAPTOP, PHONE, SOFT_17, overlap
from webapp import paths
from webapp.text.catalogues import offers

SECTIONS = {
    "Play": {"Table": "/", "Challenge": "/challenge", "Friends": "/friends", "History": "/history"},
    "Learn": {"Lessons": "/learn", "Drills": "/drills", "Strategy": "/strategy"},
    "Tools": {"Calculator": "/hand", "Lab": "/lab"},
}
PAGES = {**SECTIONS["Play"], **SECTIONS["Learn"], **SECTIONS["Tools"], "Teach": "/class", "Join": "/join"}
NARROWEST_ROW = (960, 480)
ENTRIES = "#pages :is(a, button):visible > span"
_CLIPPED = """() => [...document.querySelectorAll(".masthead, .masthead > *, .masthead a")]
  .filter((node) => node.checkVisibility() && node.scrollWidth > node.clientWidth + 1)
  .map((node) => node.textContent.trim())"""


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_each_page_is_two_taps_from_the_table(visit, size):
    visitor = visit("about:blank", size)
    for name, path in PAGES.items():
        visitor.page.goto("/")
        with visitor.ready().page.expect_navigation() as arrival:
            visitor.go_to(name)
        assert (arrival.value.status, urlsplit(visitor.page.url).path) == (200, path)
        marked = [section for section, pages in SECTIONS.items() if name in pages] + [name]
        expect(visitor.find("#pages [aria-current] > span")).to_have_text(marked)


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        (SOFT_17, ["Play", "Table"]),
        ("/learn/counting", ["Learn", "Lessons"]),
        ("/lessons/soft-and-hard", ["Teach"]),
        ("/about", []),
    ],
)
def test_a_page_marks_the_entry_that_it_belongs_to(visit, path, marked):
    expect(visit(path).find("#pages [aria-current] > span")).to_have_text(marked)


def test_the_bar_has_five_entries_and_one_section_is_open_at_a_time(visit):
    visitor = visit("/about")
    expect(visitor.find(ENTRIES)).to_have_text(["Play", "Learn", "Tools", "Teach", "Join"])
    for section, pages in SECTIONS.items():
        visitor.press(section)
        expect(visitor.find("#pages [aria-expanded=true]")).to_have_text(section)
        expect(visitor.find("#pages [role=group] a:visible > span")).to_have_text(list(pages))
    assert visitor.accessibility_faults() == []


def test_a_section_is_worked_by_keys_which_play_nothing(visit):
    table = visit(SOFT_17).ready()
    keyboard, learn = table.page.keyboard, table.button("Learn")
    learn.press("Enter")
    for key, name in zip(
        ["ArrowUp", "ArrowDown", "Tab", "ArrowDown", "ArrowUp"],
        ["Strategy", "Lessons", "Drills", "Strategy", "Drills"],
        strict=True,
    ):
        keyboard.press(key)
        expect(table.find("#pages :focus > span")).to_have_text(name)
    keyboard.press("Escape")
    expect(learn).to_be_focused()
    expect(learn).to_have_attribute("aria-expanded", "false")

    for key in "Space", "ArrowUp", "Tab":
        keyboard.press(key)
    expect(table.button("Tools")).to_be_focused()
    expect(learn).to_have_attribute("aria-expanded", "false")
    expect(table.ready().button("Deal")).to_have_attribute("aria-disabled", "false")


@pytest.mark.parametrize("code", offers(paths.TRANSLATIONS))
@pytest.mark.parametrize("path", ["/", "/learn/counting"])
def test_the_bar_and_its_menus_fit_every_screen(visit, path, code):
    visitor = visit(f"{path}?lang={code}")
    expect(visitor.find(".room[data-link=online], .lesson[aria-busy=false]")).to_be_attached()
    for width, height in *EVERY_SCREEN, (375, 553), (820, 1180), (1024, 768), NARROWEST_ROW:
        visitor.page.set_viewport_size({"width": width, "height": height})
        assert visitor.page.evaluate(_CLIPPED) == []
        assert not any(
            overlap(*pair) for pair in combinations(visitor.boxes(f"{ENTRIES}, .language-toggle"), 2)
        )
        links = visitor.boxes("#pages .in-class a")
        for toggle in visitor.find(":is(.menu-toggle, #pages button):visible").all():
            toggle.click()
            dropped = visitor.boxes("#pages.open a, #pages .open a")
            links += dropped
            assert min(box["height"] for box in dropped) >= 44
            assert visitor.page.evaluate(_CLIPPED) == []
            visitor.page.keyboard.press("Escape")
        assert len(links) == len(PAGES)
        assert all(0 <= box["left"] < box["right"] <= width and box["bottom"] <= height for box in links)


def test_the_switch_keeps_the_page_and_is_remembered(visit, bracketed):
    visitor = visit("/strategy", PHONE, server=bracketed).press("Menu")
    assert visitor.accessibility_faults() == []
    visitor.page.goto("/strategy?decks=2&lang=en")
    visitor.button("Language EN").click()
    assert visitor.accessibility_faults() == []
    visitor.page.get_by_role("link", name="Esperanto").click()

    expect(visitor.find("html")).to_have_attribute("lang", "eo")
    assert visitor.page.url.endswith("/strategy?decks=2")
    visitor.page.goto("/")
    visitor.keys("h")
    expect(visitor.notice).to_contain_text("⟦")
