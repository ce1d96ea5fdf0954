"""The browser that the tests drive. Run as a module, it exits 0 if that browser starts."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

USUAL_PLACES = (
    # It opens a page in half the time that the whole browser takes.
    "/usr/lib/chromium/chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)

FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    # Browsers trust localhost with features that a phone on plain HTTP does not get.
    "--host-resolver-rules=MAP phone.test 127.0.0.1",
)


def launch(playwright: Playwright) -> Browser:
    """Start the browser named by SOFT17_CHROMIUM, else the system's, else Playwright's own."""
    return playwright.chromium.launch(executable_path=system_chromium(), args=FLAGS)


def system_chromium() -> str | None:
    if chosen := os.environ.get("SOFT17_CHROMIUM"):
        return shutil.which(chosen) or chosen
    found = (shutil.which(os.path.expandvars(place)) for place in USUAL_PLACES)
    return next((path for path in found if path and not is_snap_stub(path)), None)


def is_snap_stub(path: str) -> bool:
    """Ubuntu's chromium-browser is a script that only asks for the snap, unless that is installed."""
    if Path(path).name != "chromium-browser" or Path("/snap/bin/chromium").exists():
        return False
    with Path(path).open("rb") as program:
        return b"/snap/bin/chromium" in program.read(1024)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        launch(playwright).close()
