"""Retakes the README's pictures. Start `soft17` first, then run `python scripts/screenshot.py [URL]`."""

import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.browser.chromium import launch

DOCS = Path(__file__).resolve().parent.parent / "docs"


def deal_a_soft_18(page: Page) -> None:
    page.goto("/play?stack=KS+10H+9C+10D+JC+QD+JH+9S+10S+8D+KD+8C+AS+QH+5C+8S+KC+9D+7H+4D+6H+JD+3S+10C")
    page.get_by_role("tab", name="Practice").click()
    page.get_by_role("combobox", name="Bots").select_option("4")
    page.get_by_role("tab", name="Coach").click()
    page.get_by_role("radio", name="Before I act").check()
    for action in "Deal", "Stand", "Add 25", "Deal":
        page.get_by_role("button", name=action, exact=True).click()
    page.get_by_text("Soft makes the difference").wait_for()
    page.locator("[data-action=hit][aria-disabled=false]").wait_for()
    page.mouse.move(0, 0)


def main(url: str = "http://127.0.0.1:8017") -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        page = browser.new_page(
            base_url=url, viewport={"width": 1366, "height": 768}, reduced_motion="reduce"
        )
        deal_a_soft_18(page)
        page.screenshot(path=DOCS / "table.png", animations="disabled")
        page.set_viewport_size({"width": 390, "height": 768})
        page.reload(wait_until="networkidle")
        page.screenshot(path=DOCS / "phone.png", animations="disabled")


if __name__ == "__main__":
    main(*sys.argv[1:])
