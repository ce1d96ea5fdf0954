"""The narrowest phones, upright and sideways, in the languages with the longest words."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.pages import EVERY_PAGE, LAPTOP, PHONE, PROJECTOR, SIDEWAYS, overlap
from tests.browser.table.test_practice import choose

SMALL_SCREENS = ((320, 568), PHONE, (568, 320), SIDEWAYS)
LONG_WORDED = ("de", "it")
# Two bots split, to seven hands between them.
BOTS_SPLIT = (
    "/play?seed=1&stack=10S+8S+2S+10D+5C+KS+9D+7H+10H+8H+2H+3H+6D+6C+QS+10C+8D+8C+2C+3S+KD+4D+2D+QD"
    "+5S+3C+JC+6H+9C+2C+3D+4S+KC+4C+5D+9H+5H+3H+7D"
)

# WCAG excuses a link within a sentence. A field's label is a target for it too.
_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((node) => node.checkVisibility({visibilityProperty: true}) && !node.closest(".visually-hidden"))
  .filter((node) => getComputedStyle(node).display !== "inline"
    || ![...node.parentNode.childNodes].some((text) => text.nodeType === 3 && /\\p{L}/u.test(text.data)))
  .map((node) => [node, (node.closest("label") ?? node).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 23.9)
  .map(([node, box]) => `${node.textContent.trim() || node.name}: ${box.width | 0} x ${box.height | 0}`)"""

# Words that cross a side of the nearest box around them, unless that scrolls or cuts them short.
_CROSSING_WORDS = """() => {
  const [walker, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
  const crossing = [];
  while (walker.nextNode()) {
    let holder = walker.currentNode.parentElement;
    const isHidden = !holder.checkVisibility({visibilityProperty: true});
    if (isHidden || holder.closest(".visually-hidden, svg")) continue;
    while (/^(inline|contents)$/.test(getComputedStyle(holder).display)) holder = holder.parentElement;
    const style = getComputedStyle(holder);
    if (holder.clientWidth <= 1 || style.textOverflow === "ellipsis" || style.overflowX === "auto") continue;
    range.selectNodeContents(walker.currentNode);
    const [words, box] = [range.getBoundingClientRect(), holder.getBoundingClientRect()];
    const beyond = Math.max(box.left - words.left, words.right - box.right);
    if (words.width && beyond > 1) crossing.push(walker.currentNode.data.trim());
  }
  return crossing;
}"""


def faults_of(visitor, name):
    faults = []
    for width, height in SMALL_SCREENS:
        visitor.page.set_viewport_size({"width": width, "height": height})
        # Charts are drawn again in the frame after their box has changed.
        visitor.page.evaluate("new Promise((end) => requestAnimationFrame(() => requestAnimationFrame(end)))")
        bar = visitor.boxes(".masthead > :is(a, button), .stepper button, .room-bar > *")
        found = {
            "small": visitor.page.evaluate(_SMALL_TARGETS),
            "spilt": visitor.spilt_words() + visitor.page.evaluate(_CROSSING_WORDS),
            "bar": any(overlap(*pair) for pair in combinations(bar, 2)),
            "scrolls": visitor.overflow()[0] > 0,
        }
        faults += [(name, width, kind, what) for kind, what in found.items() if what]
    return faults


@pytest.mark.parametrize("code", LONG_WORDED)
def test_every_page_fits_and_has_targets_of_24_pixels(visit, code):
    visitor, faults = visit(f"/join?lang={code}"), []
    for path in *EVERY_PAGE, "/drills?drill=true-count":
        visitor.page.goto(path, wait_until="networkidle")
        faults += faults_of(visitor, path)
    assert faults == []


@pytest.mark.parametrize("code", LONG_WORDED)
def test_so_does_a_table_in_play(visit, code):
    table = visit(f"/play?stack=10S+AD+6H+9C&surrender=late&lang={code}", PHONE).keys("b").ready()
    faults = faults_of(table, "insurance")
    expect(table.keys("n s").ready().find(".coach-line .why")).to_be_visible()
    table.find(".panel-toggle").click()
    for tab in table.page.get_by_role("tab").all():
        tab.click()
        faults += faults_of(table, tab.inner_text())
    assert faults == []


def test_so_does_a_teachers_console(visit):
    console = visit("/class?lang=de", PHONE)
    console.find("main button").first.click()
    expect(console.find(".classroom")).to_have_attribute("data-link", "online")
    assert faults_of(console, "console") == []


def test_bots_split_cards_all_show_their_rank(visit):
    table = choose(visit(BOTS_SPLIT).ready(), bots="6")
    expect(table.find(".other")).to_have_count(6)
    expect(table.press("Deal Stand").ready().find(".other .card")).to_have_count(35)
    for width, height in PHONE, SIDEWAYS, (820, 1180), LAPTOP, PROJECTOR:
        table.page.set_viewport_size({"width": width, "height": height})
        cards, [felt] = table.boxes(".other .card"), table.boxes(".felt")
        # The corner with the rank takes the first three tenths of a card.
        assert min(card["width"] / card["height"] for card in cards) >= 0.3 * 5 / 7, width
        assert not [pair for pair in combinations(cards, 2) if overlap(*pair)], width
        assert max(face["right"] for face in table.boxes(".other .card-body")) <= felt["right"], width
