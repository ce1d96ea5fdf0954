import pytest
from playwright.sync_api import expect

from tests.browser.pages import THREE_SCREENS

SIXTEEN = "/play?decks=1&stack=10S+9D+6H+7C+2S"

RECORD_EACH_COUNT = """line => {
    window.counts = [];
    new MutationObserver(() => counts.push(line.textContent)).observe(line, {childList: true});
}"""


@pytest.mark.parametrize("size", THREE_SCREENS, ids=str)
def test_it_gives_the_fraction_that_can_be_counted_by_hand(visit, size):
    table = visit(SIXTEEN, size).press("Deal").ready().tab("Shoe")
    expect(table.page.get_by_test_id("bust-chance")).to_have_text("29 of 49")
    expect(table.find("#shoe [data-draw=bust] .rank-count")).to_have_text(["3", "4", "4", "3", "15"])
    expect(table.find("#shoe .tens")).to_contain_text("15 of 49 30.6% Insurance needs over a third")
    expect(table.find(".peek-note")).to_be_hidden()
    assert (table.accessibility_faults(), table.spilt_words()) == ([], [])
    expect(table.keys("h").page.get_by_test_id("bust-chance")).to_have_text("37 of 48")


def test_it_changes_as_each_card_lands(visit):
    table = visit(SIXTEEN, moving=True).ready().tab("Shoe")
    table.find(".unseen-count").evaluate(RECORD_EACH_COUNT)
    expect(table.press("Deal").page.get_by_test_id("bust-chance")).to_have_text("29 of 49")
    assert table.page.evaluate("counts") == [f"Unseen cards: {left} of 52" for left in (51, 50, 49)]


def test_nothing_busts_a_soft_hand_and_some_ranks_lower_it(visit):
    table = visit("/play?decks=1&stack=AS+9D+6H+7C").press("Deal").tab("Shoe")
    expect(table.page.get_by_test_id("bust-chance")).to_have_text("0 of 49")
    expect(table.find("[data-draw=worse] .rank-name")).to_have_text(["5", "6", "7", "8", "9"])
    expect(table.find(".worsens b")).to_have_text("18 of 49")


def test_it_says_when_insurance_gains_and_what_the_peek_leaves_out(visit):
    table = (
        visit("/play?decks=1&stack=2S+9D+3H+8C+4S+5S+9H+AD+7H+6C")
        .press("Deal Hit Hit Stand Deal")
        .tab("Shoe")
    )
    expect(table.find("#shoe .tens")).to_contain_text("16 of 43 37.2% Over a third: insurance gains")
    expect(table.press_one("No insurance").find(".peek-note")).to_contain_text("the hole card is no ten")


def test_it_is_empty_while_the_count_is_hidden(visit):
    table = visit(SIXTEEN).press("Deal").ready().tab("Shoe")
    expect(table.page.get_by_test_id("bust-chance")).to_be_visible()
    expect(table.keys("c").find("#shoe .withheld")).to_contain_text("The count is hidden")
    expect(table.find("#shoe .cards-left")).to_be_empty()
    expect(table.ready().keys("c").page.get_by_test_id("bust-chance")).to_have_text("29 of 49")
