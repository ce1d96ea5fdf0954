"""Whether the table animates smoothly on a slow phone: `python benchmarks/animation.py`.

It plays the same round at full speed and with Chromium's CPU throttled four times, in turns. Other work on
the machine lowers both rates, and the throttled one more.
"""

import re
import statistics
import subprocess
import sys
import tempfile

from playwright.sync_api import Browser, sync_playwright

from tests.browser.chromium import launch

SLOWDOWN = 4
TURNS = 2
FEWEST_FRAMES_ALLOWED = 0.9
"""As a share of the frames a second at full speed."""
FOUR_HANDS = "/play?stack=8S+2D+8H+4C+8D+8C+2C+2S+AS+3D+2H+3H+9S+10S+QD+AH+2S+3S+AD+4D+KS"
KEYS = "bppphhhhsdhs"
# Only frames in which something moves count: an idle page keeps any rate.
_RECORD = """() => {
  window.gaps = [];
  const watch = (last, moving) => requestAnimationFrame((now) => {
    if (moving) gaps.push(now - last);
    watch(now, document.getAnimations().some((each) => each.playState === "running"));
  });
  watch(0, false);
}"""
_READY = "[data-action][aria-disabled=false]"


def play(browser: Browser, url: str, slowdown: int) -> list[float]:
    """The gaps between frames, in milliseconds."""
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        page.goto(url + FOUR_HANDS)
        page.wait_for_selector(_READY)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.evaluate(_RECORD)
        for key in KEYS:
            page.keyboard.press(key)
            page.wait_for_selector(_READY)
        page.wait_for_selector("[data-action=bet][aria-disabled=false]")
        gaps: list[float] = page.evaluate("gaps")
        return gaps


def measure(url: str) -> float:
    gaps: dict[int, list[float]] = {1: [], SLOWDOWN: []}
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for slowdown in [*gaps] * TURNS:
            gaps[slowdown] += play(browser, url, slowdown)
    for slowdown, each in gaps.items():
        rate, slow = 1000 / statistics.fmean(each), statistics.quantiles(each, n=20)[-1]
        print(f"Throttled {slowdown} times: {rate:.1f} frames a second, and 95% within {slow:.0f} ms")
    return statistics.fmean(gaps[1]) / statistics.fmean(gaps[SLOWDOWN])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "webapp",
            "--no-browser",
            "--port",
            "0",
            "--db",
            f"{folder}/soft17.db",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                kept = measure(re.findall(r"http://[\d.:]+", server.stdout.readline())[0])
            finally:
                server.terminate()
    print(f"It keeps {kept:.2f} of its frames. The least allowed is {FEWEST_FRAMES_ALLOWED}.")
    sys.exit(kept < FEWEST_FRAMES_ALLOWED)


if __name__ == "__main__":
    main()
