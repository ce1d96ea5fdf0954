"""A page, as a person uses it."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE, TALL_PHONE, SIDEWAYS, WIDE_SIDEWAYS = (360, 640), (390, 844), (640, 360), (844, 390)
LAPTOP, PROJECTOR = (1366, 768), (1920, 1080)
THREE_SCREENS = (PHONE, LAPTOP, PROJECTOR)
EVERY_SCREEN = (*THREE_SCREENS, TALL_PHONE, SIDEWAYS, WIDE_SIDEWAYS)
ACTIONS = ("Deal", "Hit", "Stand", "Double", "Split", "Surrender")

EVERY_PAGE = [
    *("/", "/friends", "/hand?cards=AS+6D", "/strategy", "/history", "/class", "/join", "/about"),
    *("/challenge", "/strategy?indices=true&surrender=late"),
    *("/learn", "/learn/how-to-play", "/learn/soft-and-hard", "/learn/counting", "/learn/chances"),
    *("/drills", "/drills?drill=strategy", "/lab", "/lab?experiment=compare", "/lab?experiment=ramp"),
    *("/lessons/soft-and-hard", "/lessons/soft-and-hard/try", "/lessons/soft-and-hard/worksheet"),
]
SOFT_17 = "/play?stack=AS+9D+6H+10C+8S+2D"
FOUR_HANDS = "/play?stack=8S+2D+8H+4C+8D+8C+2C+2S+AS+3D+2H+3H+9S+10S+QD+AH+2S+3S+AD+4D+KS"
PLAY_FOUR_HANDS = "Deal Split Split Split Hit Hit Hit Hit Stand Double Hit Stand"

# The pause that swallows a double tap would be most of the time that a whole lesson takes here.
NO_PAUSES = "() => { const later = setTimeout; window.setTimeout = (act) => later(act); }"

_TEXT_SIZES = """() => [...document.querySelectorAll("body *")]
  .filter((node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim()))
  .filter((node) => node.checkVisibility() && !node.closest(".visually-hidden"))
  .map((node) => parseFloat(getComputedStyle(node).fontSize))"""

_SPILT_WORDS = """() => {
  const [walker, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
  const spilt = [];
  while (walker.nextNode()) {
    const [text, parent] = [walker.currentNode, walker.currentNode.parentElement];
    const holder = parent.closest("button, .button, .badge, .felt, .board, .panel, td, th");
    const isCut = parent.clientWidth <= 1 && getComputedStyle(parent).display !== "inline";
    const isHidden = !parent.checkVisibility() || parent.closest(".visually-hidden, .seat-name");
    if (!holder || isCut || isHidden) continue;
    range.selectNodeContents(text);
    const [words, box] = [range.getBoundingClientRect(), holder.getBoundingClientRect()];
    const beyond = Math.max(box.left - words.left, words.right - box.right);
    if (words.width && beyond > 0.5) spilt.push(text.data.trim());
  }
  return spilt;
}"""

# Axe's whole report would take longer to send than to make.
_ACCESSIBILITY_FAULTS = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => [id, target]));
}"""


def slip_past_the_form(select, value):
    """Chooses with no `input` event, so the form mends no clash and the server has to refuse it."""
    change = "select.dispatchEvent(new Event('change', {bubbles: true}))"
    select.evaluate(f"(select, value) => {{ select.value = JSON.stringify(value); {change} }}", value)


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

    def double_click(self, control, between):
        """The second half comes once `between` returns, by when no pause of the page's would catch it."""
        control.click()
        between()
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)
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

    def go_to(self, name):
        """Follows a link of the bar, by way of the menu that holds it."""
        link = self.find(f"#pages a:has(span:text-is('{name}'))")
        if link.is_hidden():
            section = f"#pages div:has(> * > a span:text-is('{name}')) > button"
            self.find(f".menu-toggle:visible, {section}:visible").click()
        link.click()
        return self

    def boxes(self, selector):
        script = (
            "nodes => nodes.filter(n => n.checkVisibility()).map(n => n.getBoundingClientRect().toJSON())"
        )
        return self.find(selector).evaluate_all(script)

    def smallest_text(self):
        return min(self.page.evaluate(_TEXT_SIZES))

    def spilt_words(self):
        """Those that reach past a side of their button, badge, cell or felt."""
        return self.page.evaluate(_SPILT_WORDS)

    def overflow(self):
        """How far the page scrolls sideways and down."""
        root = "document.documentElement"
        return self.page.evaluate(f"[{root}.scrollWidth - innerWidth, {root}.scrollHeight - innerHeight]")

    def accessibility_faults(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        return [tuple(fault) for fault in self.page.evaluate(_ACCESSIBILITY_FAULTS)]
