"""Chips, spots and sitting out, and which buttons take room."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.pages import EVERY_SCREEN, PHONE, SOFT_17, overlap
from tests.browser.table.test_friends import enter
from tests.browser.table.test_practice import choose
from tests.browser.table.test_repeats import stop_the_clock

PUSHES = "/play?stack=10S+10D+9H+9C+10H+9D+9S+10C"
# 19 wins and 17 pushes.
TWO_SPOTS = "/play?stack=10S+9S+7D+9H+8H+10C"


def tap(table, *chips):
    for chip in chips:
        table.press_one(f"Add {chip}")
    return table


def test_the_first_chip_of_a_round_starts_a_new_stack(visit):
    table = visit(PUSHES, PHONE).ready()
    expect(tap(table, 25, 5).bet).to_have_value("30")
    expect(table.press("Deal Stand").ready().bet).to_have_value("30")
    table.page.reload()
    expect(table.ready().bet).to_have_value("30")
    expect(tap(table, 5, 5).bet).to_have_value("10")


def test_undo_takes_back_each_chip_and_then_the_suggested_bet(visit):
    table = tap(visit(PUSHES, PHONE).ready(), 25, 100)
    for left in "25", "10", "":
        expect(table.press("Undo").bet).to_have_value(left)
    expect(table.press("Deal").notice).to_contain_text("Add a chip")
    expect(table.keys("3 0 z").bet).to_have_value("25")


def test_chips_stop_at_the_limit_and_say_why_they_are_off(visit):
    table = tap(visit(f"{PUSHES}&max_bet=15000").ready(), 100, 100)
    expect(table.bet).to_have_value("150")
    expect(table.notice).to_have_text("The most that you can bet is 150.")
    expect(table.press("Deal").button("Hit")).to_be_enabled()
    table.button("Add 5").click(force=True)
    expect(table.notice).to_have_text("Finish this round first.")


def test_a_double_tap_on_an_offer_does_not_land_on_a_chip(visit):
    table = visit("/play?stack=10S+AD+6H+KC", PHONE).press("Deal").ready()
    stop_the_clock(table.page)
    expect(table.press_one("Insure for 5").notice).to_have_text("Insurance +10")
    table.button("Add 25").click(force=True)
    expect(table.bet).to_have_value("10")


@pytest.mark.parametrize(
    ("rules", "plays"),
    [
        ("", ["Hit", "Stand", "Double", "Split"]),
        ("max_hands=1&surrender=late", ["Hit", "Stand", "Double", "Surrender"]),
    ],
)
def test_a_play_that_the_house_never_offers_takes_no_room(visit, rules, plays):
    table = visit(f"{SOFT_17}&{rules}", PHONE).ready()
    expect(table.find(".plays span:visible")).to_have_text(plays)
    [row], buttons = table.boxes(".plays"), table.boxes(".plays > *")
    assert (buttons[0]["left"], buttons[-1]["right"]) == pytest.approx((row["left"], row["right"]), abs=1)


def test_the_count_follows_the_felt_and_every_control_fits(visit):
    table = visit(f"{SOFT_17}&surrender=late&lang=de").ready()
    table.find("#tab-practice").click()
    table.find("[name=bots]").select_option("1")
    expect(table.find("[data-action=sit_out]")).to_be_visible()
    for width, height in (375, 553), (820, 1180), (1024, 768), *EVERY_SCREEN:
        table.page.set_viewport_size({"width": width, "height": height})
        expect(table.find(".felt ~ .count")).to_be_in_viewport()
        controls = table.boxes(".controls :is(button, input)")
        assert all(min(box["width"], box["height"]) >= 44 for box in controls), width
        assert not [pair for pair in combinations(controls + table.boxes(".sum"), 2) if overlap(*pair)], width
        assert table.overflow() == [0, 0], width
        assert not set(table.spilt_words()) & set(table.find(".controls span").all_text_contents()), width


def test_the_bet_goes_on_every_spot_and_the_choice_stays_with_its_table(visit):
    table = choose(visit(TWO_SPOTS).ready(), spots="2")
    table.page.reload()
    expect(tap(table.ready(), 25).press("Deal").totals).to_have_text(["Hard 19", "Hard 17"])
    expect(table.chips).to_have_text("950")
    expect(table.press("Stand Stand").chips).to_have_text("1,025")
    table.page.goto(SOFT_17)
    expect(table.press("Deal").totals).to_have_text(["Soft 17"])


def test_a_tapped_circle_is_changed_alone_and_the_bets_are_remembered(visit):
    table = choose(visit(TWO_SPOTS).ready(), spots="2")
    circle, stakes = table.find(".choose-spot").last, table.find(".hands .stake b")
    circle.click()
    expect(circle).to_have_attribute("aria-pressed", "true")
    expect(table.notice).to_have_text("Chips go on spot 2 alone.")
    tap(table, 25, 5)
    expect(stakes).to_have_text(["10", "30"])
    expect(table.press("Deal").chips).to_have_text("960")
    expect(table.press("Stand Stand").chips).to_have_text("1,010")
    table.page.reload()
    expect(table.ready().find(".hands .stake b")).to_have_text(["10", "30"])
    table.bet.fill("15")
    expect(stakes).to_have_text(["15", "15"])


def test_a_spot_that_is_left_empty_is_not_dealt(visit):
    table = choose(visit(SOFT_17).ready(), spots="2")
    table.find(".choose-spot").first.click()
    expect(table.press("Clear Deal").totals).to_have_text(["Soft 17"])
    expect(table.chips).to_have_text("990")


def test_bots_and_chips_limit_the_spots_and_the_reason_is_given(visit):
    table = choose(visit("/").ready(), spots="3", bots="5")
    expect(table.find(".spots-note")).to_have_text("Everyone shares seven spots, so you have 2 spots.")
    expect(table.press("Deal").totals).to_have_count(2)
    table = choose(visit("/play?min_bet=40000&stack=10S+9S+7D+9H+8H+10C").ready(), spots="3")
    expect(table.find(".spots-note")).to_have_text("Your chips cover only 2 spots.")
    expect(table.press("Deal").chips).to_have_text("200")


def test_one_answer_insures_every_spot(visit):
    table = choose(visit("/play?stack=10S+9S+AD+9H+8H+KC").ready(), spots="2").press("Deal")
    expect(table.notice).to_contain_text("Insure all your spots, or none?")
    expect(table.press_one("Insure for 10").notice).to_have_text("Insurance +20")


def test_a_counter_sits_out_with_one_press_a_round(visit):
    table = visit("/play?stack=10S+10D+9H+9C+10H+9D+9S+10C").ready()
    expect(table.button("Sit out")).to_be_hidden()
    expect(choose(table, bots="1").press_one("Sit out").running_count).to_have_text("−2")
    expect(table.keys("o").running_count).to_have_text("−4")
    expect(table.chips).to_have_text("1,000")


def test_friends_are_told_who_sits_out(visit):
    host = enter(visit("/friends"), "Ada", "Open the table").ready()
    guest = enter(visit(host.page.url, PHONE), "Bo", "Join").ready().press_one("Sit out")
    expect(guest.find(".turn-line")).to_contain_text("You sit this round out.")
    expect(host.find(".turn-line")).to_contain_text("Sitting out: \u2068Bo\u2069.")
