"""One bar reaches every page, in every language, on every screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import EVERY_SCREEN, PHONE
from webapp import paths
from webapp.text.catalogues import offers

PAGES = ["/", "/friends", "/learn", "/drills", "/strategy", "/hand", "/lab", "/history", "/class", "/join"]
NARROWEST_ROW = (1024, 768)
_CLIPPED = """() => [...document.querySelectorAll(".masthead, .masthead > *, .masthead a")]
  .filter((node) => node.checkVisibility() && node.scrollWidth > node.clientWidth + 1)
  .map((node) => node.textContent.trim())"""


@pytest.mark.parametrize("path", PAGES)
def test_each_page_is_two_taps_from_the_table(visit, path):
    visitor = visit("/", PHONE).press("Menu")
    with visitor.page.expect_navigation() as arrival:
        visitor.find(f"#pages :is([href='{path}'], [href^='{path}?'])").click()
    assert arrival.value.status == 200
    expect(visitor.find("#pages [aria-current]")).to_have_attribute("href", re.compile(rf"^{path}(\?|$)"))


@pytest.mark.parametrize("code", offers(paths.TRANSLATIONS))
@pytest.mark.parametrize("path", ["/", "/learn/counting"])
def test_the_bar_and_its_menu_fit_every_screen(visit, path, code):
    visitor = visit(f"{path}?lang={code}")
    expect(visitor.find(".room[data-link=online], .lesson[aria-busy=false]")).to_be_attached()
    for width, height in *EVERY_SCREEN, NARROWEST_ROW:
        visitor.page.set_viewport_size({"width": width, "height": height})
        if visitor.find(".menu-toggle").is_visible():
            visitor.find(".menu-toggle").click()
        links = visitor.boxes("#pages a")
        assert len(links) == len(PAGES)
        assert all(0 <= box["left"] < box["right"] <= width and box["bottom"] <= height for box in links)
        assert visitor.page.evaluate(_CLIPPED) == []
        visitor.page.keyboard.press("Escape")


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
