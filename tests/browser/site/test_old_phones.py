"""What stands in for the parts that iOS 16 and Chrome 109 lack, and what an older browser is told."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE, SOFT_17

WITHOUT_LATER_METHODS = """
  delete Element.prototype.checkVisibility;
  for (const name of ["showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
  for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
"""


def test_a_hand_is_played_without_the_later_methods(visit):
    table = visit("about:blank", PHONE)
    table.page.add_init_script(WITHOUT_LATER_METHODS)
    table.page.goto(SOFT_17)
    expect(table.press("Deal Hit Stand").ready().chips).to_have_text("990")


def test_only_a_browser_below_the_floor_is_told_so(visit):
    visitor = visit("/join", PHONE)
    notice = visitor.page.get_by_text("This browser is too old for Soft 17")
    expect(notice).to_be_hidden()

    def as_chrome_108_reads_it(route):
        sheet = route.fetch(url=route.request.url.replace("phone.test", "127.0.0.1"))
        route.fulfill(content_type="text/css", body=sheet.text().replace("math-style", "unknown"))

    visitor.page.route("**/base.css", as_chrome_108_reads_it)
    for path in "/join", "/", "/nowhere":
        visitor.page.goto(path)
        expect(notice).to_be_in_viewport(ratio=1)
    assert visitor.accessibility_faults() == []

    visitor.page.route("**/*.css", lambda route: route.abort())
    visitor.page.goto("/join")
    expect(notice).to_be_hidden()


def test_a_menu_closes_on_escape_on_a_tap_outside_and_for_another_menu(visit):
    visitor = visit("/learn", PHONE)
    menu, toggle = visitor.find("#pages"), visitor.button("Menu")
    expect(menu).to_be_hidden()

    visitor.press("Menu").page.keyboard.press("Tab")
    expect(toggle).to_have_attribute("aria-expanded", "true")
    expect(menu.get_by_role("link").first).to_be_focused()
    visitor.page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    expect(toggle).to_be_focused()

    visitor.press("Menu").page.mouse.click(2, PHONE[1] - 2)
    expect(toggle).to_have_attribute("aria-expanded", "false")

    visitor.press("Menu").press_one("Language EN")
    expect(visitor.find("nav:visible")).to_have_id("languages")


@pytest.mark.parametrize(("width", "height"), [PHONE, LAPTOP])
def test_without_scripts_the_links_stand_in_the_bar(browser, server, width, height):
    with browser.new_context(
        java_script_enabled=False, viewport={"width": width, "height": height}
    ) as context:
        page = context.new_page()
        page.goto(f"{server.url}/learn")
        expect(page.get_by_role("link", name="Deutsch")).to_be_in_viewport(ratio=1)
        for link in page.locator("#pages a").all():
            expect(link).to_be_in_viewport(ratio=1)
        expect(page.locator(".masthead button:visible")).to_have_count(0)
