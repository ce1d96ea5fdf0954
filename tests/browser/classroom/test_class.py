"""A teacher, a projector and several phones, over plain HTTP on a name that is not localhost."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.classes import NAMES, Lesson, scrolled_to_end
from tests.browser.pages import LAPTOP, PHONE
from webapp.lessons.catalogue import PLANS


@pytest.mark.parametrize("plan", PLANS.values(), ids=PLANS)
def test_a_plan_runs_from_start_to_report(visit, plan):
    lesson = Lesson(visit, str(plan.title))
    projector, seen = lesson.projector, set()
    assert not projector.page.evaluate("isSecureContext")
    while (kind := lesson.next.get_attribute("data-kind")) != "reopen":
        scene = projector.find(".stage").get_attribute("data-scene")
        if projector.find(".question:not(.revealed)").is_visible():
            lesson.answer()
        elif (scene, kind) == ("board", "reveal"):
            lesson.play_duplicate()
        if (moment := (scene, projector.find(".results").is_visible())) not in seen:
            seen.add(moment)
            lesson.check_screens()
        if kind == "end":
            with projector.page.expect_popup() as opened:
                projector.page.keyboard.press("l")
            expect(opened.value).to_have_url(re.compile(re.escape(plan.steps[-1].link.path)))
            opened.value.close()
        lesson.press()

    expect(lesson.phones[0].find(".final-score")).to_contain_text("Your right answers")
    report = lesson.console
    report.page.get_by_role("link", name="See the report").click()
    expect(report.page.get_by_test_id("gain")).to_contain_text("before the lesson")
    expect(report.find("[aria-labelledby=by-student] bdi")).to_have_text(sorted(NAMES))
    assert report.accessibility_faults() == []
    with report.page.expect_download() as download:
        report.page.get_by_role("link", name="Students as CSV").click()
    assert "'=1+1," in download.value.path().read_text("utf-8-sig")

    report.page.get_by_text("Delete this room").click()
    news = report.press_one("Delete for good").page.get_by_role("status")
    expect(news.filter(has_text="deleted, with all")).to_be_visible()
    expect(lesson.phones[0].page.get_by_text("You are not in that room")).to_be_visible()


def test_the_console_runs_a_demo_and_the_roster_from_a_phone(visit):
    lesson = Lesson(visit, "Without a plan", names=("Ada", "Rude"))
    lesson.console.page.get_by_text("This room", exact=True).click()
    link = lesson.console.press_one("Run it from my phone").find(".hand-over code")
    expect(link).to_contain_text("key=")
    desk, (ada, rude) = visit(link.inner_text(), PHONE), lesson.phones

    desk.press_one("Start: Demo").page.get_by_label("Stage a hand").fill("AS 9D 6H 1C")
    expect(desk.press_one("New shoe").find(".refusal")).to_contain_text("Card 4")
    desk.page.get_by_label("Stage a hand").fill("AS 9D 6H 10C 8S 5D")
    expect(desk.press_one("New shoe").find(".terms")).to_contain_text("Staged")
    desk.page.get_by_label("Dealing pace").select_option("1")
    expect(ada.totals).to_have_text("Hard 20")
    desk.page.get_by_role("switch", name="Count").click()
    expect(lesson.projector.running_count).to_be_hidden()
    desk.press("Back")
    expect(desk.page.get_by_label("Dealing pace")).to_have_value("")
    assert (desk.overflow()[0], scrolled_to_end(desk).accessibility_faults()) == (0, [])
    assert desk.boxes("[name=next]")[0]["bottom"] <= PHONE[1]

    desk.find(".roster bdi", has_text="Rude").click()
    desk.page.get_by_role("textbox", name="Name").fill("Rudi")
    desk.press("Rename")
    expect(rude.page.get_by_test_id("own-name")).to_have_text("Rudi")
    desk.find(".roster bdi", has_text="Rudi").click()
    expect(desk.press("Remove").page.get_by_text("Their answers go too").last).to_be_visible()
    desk.press_one("Remove for good")
    expect(rude.page.get_by_text("You are not in that room")).to_be_visible()
    expect(desk.find(".roster bdi")).to_have_text(["Ada"])


def test_everyone_returns_by_themselves_after_a_crash_and_a_vote_needs_no_pointer(visit, own_server):
    lesson = Lesson(visit, "Soft and hard hands", names=("Ada",), server=own_server)
    [ada] = lesson.phones
    lesson.press()
    expect(ada.find(".prompt")).to_be_focused()
    own_server.kill()
    expect(ada.find(".link-line")).to_contain_text("Reconnecting")
    for key in "Tab", "Tab", "Enter":
        ada.page.keyboard.press(key)
    own_server.start()
    expect(lesson.projector.find(".heads")).to_have_text("1 of 1 answered")
    ada.page.reload()
    expect(ada.find(".choices [aria-pressed=true]")).to_have_text("Hard 15")


def test_a_phone_that_wakes_on_a_dead_line_catches_up(visit):
    lesson = Lesson(visit, "Soft and hard hands", names=("Ada",))
    page, lines = lesson.phones[0].page, []

    def lose_the_first_line(line):
        server = line.connect_to_server()
        server.on_message(lambda message: (lines != ["asleep"]) and line.send(message))
        lines.clear()

    page.route_web_socket(re.compile("/socket"), lose_the_first_line)
    page.clock.install()
    page.reload()
    expect(page.get_by_text("You are in")).to_be_visible()
    turn = "hidden => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});"
    turn += " document.dispatchEvent(new Event('visibilitychange')); }"
    page.evaluate(turn, True)
    lines.append("asleep")
    lesson.press()
    expect(page.get_by_text("You are in")).to_be_visible()
    page.clock.set_system_time(time.time() + 300)
    page.evaluate(turn, False)
    expect(page.get_by_role("button", name="Hard 15")).to_be_visible()


def test_the_console_says_when_phones_cannot_reach_it(visit, own_server):
    console = visit("/class", LAPTOP, server=own_server).press_one("Open a room Without a plan")
    expect(console.page.get_by_text("soft17 serve --lan")).to_be_visible()


def test_the_console_offers_help_when_nobody_has_joined_for_a_while(visit):
    console = visit("/class")
    console.page.clock.install()
    expect(console.press_one("Open a room Without a plan").find(".heads")).to_have_text("0 students")
    expect(console.page.get_by_text("Start a hotspot")).to_be_hidden()
    console.page.clock.fast_forward("01:00")
    expect(console.page.get_by_text("Start a hotspot")).to_be_visible()
