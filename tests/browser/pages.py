"""A page, as a person uses it."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE, TALL_PHONE, SIDEWAYS, WIDE_SIDEWAYS = (360, 640), (390, 844), (640, 360), (844, 390)
LAPTOP, PROJECTOR = (1366, 768), (1920, 1080)
THREE_SCREENS = (PHONE, LAPTOP, PROJECTOR)
EVERY_SCREEN = (*THREE_SCREENS, TALL_PHONE, SIDEWAYS, WIDE_SIDEWAYS)
ACTIONS = ("Deal", "Hit", "Stand", "Double", "Split", "Surrender")

SOFT_17 = "/play?stack=AS+9D+6H+10C+8S+2D"
FOUR_HANDS = "/play?stack=8S+2D+8H+4C+8D+8C+2C+2S+AS+3D+2H+3H+9S+10S+QD+AH+2S+3S+AD+4D+KS"
PLAY_FOUR_HANDS = "Deal Split Split Split Hit Hit Hit Hit Stand Double Hit Stand"

_TEXT_SIZES = """() => [...document.querySelectorAll("body *")]
  .filter((node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim()))
  .filter((node) => node.checkVisibility() && !node.closest(".visually-hidden"))
  .map((node) => parseFloat(getComputedStyle(node).fontSize))"""


def overlap(one, other):
    width = min(one["right"], other["right"]) - max(one["left"], other["left"])
    height = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(width, height) > 1


class Visitor:
    def __init__(self, page):
        self.page = page
        self.find = page.locator
        self.totals = page.get_by_test_id("hand-total")
        self.running_count = page.get_by_test_id("running-count")
        self.true_count = page.get_by_test_id("true-count")
        self.chips = page.locator(".balance b")
        self.notice = page.locator(".notice")
        self.bet = page.get_by_role("textbox", name="Bet")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, names):
        for name in names.split():
            self.button(name).click()
        return self

    def press_one(self, name):
        self.button(name).click()
        return self

    def ready(self):
        """Waits until the table takes a move."""
        expect(self.find("[data-action][aria-disabled=false]").first).to_be_attached()
        return self

    def keys(self, keys):
        for key in keys.split():
            self.ready().page.keyboard.press(key)
        return self

    def tab(self, name):
        if self.find(".panel").is_hidden():
            self.press("More")
        self.page.get_by_role("tab", name=name).click()
        return self

    def boxes(self, selector):
        script = (
            "nodes => nodes.filter(n => n.checkVisibility()).map(n => n.getBoundingClientRect().toJSON())"
        )
        return self.find(selector).evaluate_all(script)

    def smallest_text(self):
        return min(self.page.evaluate(_TEXT_SIZES))

    def overflow(self):
        """How far the page scrolls sideways and down."""
        root = "document.documentElement"
        return self.page.evaluate(f"[{root}.scrollWidth - innerWidth, {root}.scrollHeight - innerHeight]")

    def accessibility_faults(self):
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
        results = Axe().run(self.page, options={"runOnly": tags, "resultTypes": ["violations"]})
        faults = results.response["violations"]
        return [(fault["id"], node["target"]) for fault in faults for node in fault["nodes"]]
