"""A double click or a double Enter acts once, however slow the machine."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, SOFT_17

TWO_LOW_ROUNDS = "/play?stack=5S+6D+6H+5C+6S+5S+6D+6H+5C+6S"


def stop_the_clock(page):
    """Whatever is pressed next comes in the same instant."""
    now = page.evaluate("Date.now()") / 1000
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    # A page takes a jump of the date for a sleep, and would open a new socket in the middle of a press.
    page.clock.set_system_time(now)


def test_enter_after_applying_rules_deals(visit):
    table = visit("/").ready().tab("Rules").press_one("Apply and shuffle")
    expect(table.page.get_by_text("These rules now apply")).to_be_visible()
    table.ready().page.keyboard.press("Enter")
    expect(table.totals).to_have_count(1)


def test_a_double_tap_hits_once_and_a_quick_second_key_hits_again(visit):
    table = visit("/play?stack=2S+9D+3H+10C+2D+2C+2H+3S").press("Deal").ready()
    stop_the_clock(table.page)
    table.press("Hit")
    expect(table.totals).to_have_text("Hard 7")
    # Some phones report each tap of the two as a first one.
    table.button("Hit").click(force=True)
    table.page.clock.run_for(400)
    for total in "Hard 9", "Hard 11":
        table.page.keyboard.press("h")
        expect(table.totals).to_have_text(total)
        table.page.clock.run_for(250)
    table.page.reload()
    expect(table.totals).to_have_text("Hard 11")


def test_a_double_click_does_not_show_the_count_again(visit):
    table = visit(SOFT_17).ready()
    table.double_click(table.find(".hide-count"), lambda: expect(table.running_count).to_have_text("?"))
    expect(table.press("Deal").totals).to_have_text("Soft 17")
    expect(table.running_count).to_have_text("?")


def test_a_count_check_keeps_what_is_typed_and_a_double_enter_keeps_its_marking(visit):
    table = visit(TWO_LOW_ROUNDS, PHONE).keys("c b s b s")
    table.press("3").page.reload()
    expect(table.page.get_by_role("textbox", name="Running count")).to_have_value("3")
    stop_the_clock(table.page)
    table.page.keyboard.press("Enter")
    expect(table.button("Play on")).to_be_focused()
    table.page.keyboard.press("Enter")
    expect(table.notice).to_contain_text("You said +3.")


def test_a_double_enter_keeps_a_lessons_feedback(visit):
    learner = visit("/learn/counting")
    expect(learner.find(".lesson")).to_have_attribute("aria-busy", "false")
    learner.find(".step-list").click()
    learner.find('#contents [data-step="divide"]').click()
    learner.press("3")
    expect(learner.find(".lesson")).to_have_attribute("aria-busy", "false")
    stop_the_clock(learner.page)
    learner.page.keyboard.press("Enter")
    expect(learner.find(".step-title")).to_be_focused()
    learner.page.keyboard.press("Enter")
    learner.page.clock.resume()
    expect(learner.find(".lesson")).to_have_attribute("aria-busy", "false")
    expect(learner.find(".feedback")).to_contain_text("Right: +3.")
