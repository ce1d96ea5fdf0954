"""What the strip, the buttons and the panel show while a round goes on, and that it stays in sight."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, PROJECTOR
from tests.browser.table.test_betting import PUSHES, TWO_SPOTS, tap
from tests.browser.table.test_friends import enter
from tests.browser.table.test_practice import choose

# At each change of the page: the cards on the felt, whether the button has the off look, and the turn line.
_WATCH = """(button) => {
  window.seen = [];
  new MutationObserver(() => seen.push([
    document.querySelectorAll(".felt .fan .card").length,
    getComputedStyle(button).cursor === "help",
    document.querySelector(".turn-line").textContent.trim(),
  ])).observe(document.querySelector(".room"), { subtree: true, childList: true, attributes: true });
}"""


def watch(table, name):
    """Presses the button, and gives what was seen until the table took a move again."""
    table.ready().button(name).evaluate(_WATCH)
    table.press_one(name).page.wait_for_function("() => new Set(seen.map(([cards]) => cards)).size > 1")
    return table.ready().page.evaluate("seen")


def test_the_plays_go_off_once_the_last_card_has_landed_and_not_on_an_ordinary_hit(visit):
    table = visit("/play?stack=10S+6D+2H+5C+4S+5H+2D+2C+4D", moving=True).press("Deal")
    assert not any(off for _, off, _ in watch(table, "Hit"))
    seen = watch(table, "Hit")
    assert {off for cards, off, _ in seen if cards == 5} == {False}
    assert {off for cards, off, _ in seen if cards > 6} == {True}


def test_deal_is_off_while_a_round_is_sat_out_and_the_hint_does_not_return(visit):
    table = choose(visit("/", moving=True).ready(), bots="1")
    expect(table.find(".first-hint")).to_contain_text("Tap chips")
    table.ready().button("Deal").evaluate(_WATCH)
    expect(table.press_one("Sit out").find(".ending, .other .result[data-net]").last).to_be_visible()
    assert {off for cards, off, _ in table.ready().page.evaluate("seen") if 0 < cards < 4} == {True}
    expect(table.find(".first-hint")).to_have_count(0)


def test_nobody_is_awaited_during_the_deal(visit):
    host = enter(visit("/friends", moving=True), "Ada", "Open the table").ready()
    enter(visit(host.page.url), "Bo", "Join").ready().press("Deal")
    expect(host.find(".turn-line")).to_contain_text("Bet to be dealt in.")
    host.ready().button("Deal").evaluate(_WATCH)
    expect(host.press("Deal").find(".dealer .card").nth(1)).to_be_attached()
    assert {line for cards, _, line in host.page.evaluate("seen") if 0 < cards < 6} == {""}


def test_the_strip_holds_two_lines_and_the_coach_outranks_an_aside(visit):
    table = visit("/play?stack=10S+AD+6H+7C", PHONE).press("Deal").ready().press_one("Insure for 5")
    expect(table.find(".coach-line")).to_contain_text("Declining insurance was better")
    expect(table.find(".notice.visually-hidden")).to_have_text("Insurance −5")
    expect(table.button("Why?")).to_be_visible()
    line = table.find(".messages").evaluate("strip => parseFloat(getComputedStyle(strip).lineHeight)")
    assert table.boxes(".messages")[0]["height"] < 2.5 * line
    table.ready().button("Split").click(force=True)
    expect(table.find(".notice:not(.visually-hidden)")).to_have_attribute("data-tone", "problem")


def test_unequal_bets_show_their_total_and_the_tip_ends_with_the_first_deal(visit):
    table = choose(visit(TWO_SPOTS).ready(), spots="2")
    expect(table.notice).to_contain_text("Your bet goes on every spot.")
    table.find(".choose-spot").last.click()
    expect(tap(table, 25).find(".in-all")).to_be_hidden()
    expect(table.press("Deal Stand Stand").chips).to_have_text("1,010")
    table.page.reload()
    expect(table.ready().bet).to_have_attribute("placeholder", "35")
    expect(table.find(".in-all")).to_be_visible()
    expect(table.notice).to_be_empty()
    table.bet.focus()
    expect(table.find(".in-all")).to_be_hidden()


def test_after_a_rebuy_the_bet_starts_again(visit):
    table = visit("/play?stack=10S+10D+7H+9C+10H+9D+9S+10C&max_bet=100000").ready()
    table.bet.fill("1000")
    table.press("Deal Stand").press_one("Rebuy 1,000 chips")
    expect(table.chips).to_have_text("1,000")
    expect(table.ready().bet).to_have_value("10")
    expect(tap(table, 25).press("Deal Stand").ready().bet).to_have_value("25")


@pytest.mark.parametrize("code", ["en", "de", "it"])
def test_a_phone_keeps_two_rows_of_buttons(visit, code):
    table = visit(f"{TWO_SPOTS}&surrender=late&lang={code}").ready()
    table.find("#tab-practice").click()
    table.find("[name=bots]").select_option("1")
    table.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    for action in "sit_out", "surrender":
        expect(table.find(f"[data-action={action}]")).to_be_visible()
        buttons = table.boxes("[data-action]")
        assert all(box["width"] >= 44 for box in buttons)
        assert table.boxes(".controls")[0]["height"] < 3 * 44
        table.ready().find("[data-action=bet]").click(force=True)


def test_apply_is_in_sight_as_soon_as_the_rules_are(visit):
    table = visit(PUSHES, PHONE).ready().tab("Rules")
    expect(table.button("Apply and shuffle")).to_be_in_viewport(ratio=1)


def test_a_long_explanation_leaves_the_coachs_switch_whole(visit):
    table = visit("/play?stack=8S+6D+8H+10C+3D+2C", PROJECTOR).press("Deal Split")
    expect(table.find(".explanation h2")).to_contain_text("You had 8,8")
    expect(table.find(".coach-foot .segments")).to_be_in_viewport(ratio=1)
