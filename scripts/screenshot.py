"""Retakes docs/table.png. Start `soft17` first, then run `python scripts/screenshot.py [URL]`."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "table.png"


def main(url: str = "http://127.0.0.1:8017") -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
        page.goto(f"{url.rstrip('/')}/play?stack=KS+QD+JH+8C+AS+9D+7H+10C")
        page.get_by_role("radio", name="Before I act").check()
        for action in "Deal", "Stand", "Deal":
            page.get_by_role("button", name=action).click()
        page.get_by_text("Soft makes the difference").wait_for()
        page.locator("[data-action=hit][aria-disabled=false]").wait_for()
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURE, animations="disabled")


if __name__ == "__main__":
    main(*sys.argv[1:])
