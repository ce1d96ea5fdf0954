"""A teacher, a projector and several phones, over plain HTTP on a name that is not localhost."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE, PROJECTOR, Visitor
from tests.support.servers import eventually
from webapp.classroom.plans import PLANS

NAMES = ("Zoë", "<b>Al</b>", "=1+1")


class Lesson:
    def __init__(self, visit, title, names=NAMES, **options):
        self.console = visit("/class", **options).press_one(f"Open a room {title}")
        self.code = self.console.page.get_by_test_id("room-code").inner_text()
        with self.console.page.expect_popup() as opened:
            self.console.page.get_by_role("link", name="Open the projector view").click()
        self.projector = Visitor(opened.value)
        self.projector.page.set_viewport_size({"width": PROJECTOR[0], "height": PROJECTOR[1]})
        self.phones = [self.join(visit("/join", PHONE, **options), name) for name in names]
        self.next = self.projector.find("[name=next]")
        expect(self.projector.find(".arrivals li")).to_have_text(list(reversed(names)))

    def join(self, phone, name):
        phone.page.get_by_label("Code").fill(self.code.lower())
        phone.page.get_by_label("Name").fill(name)
        expect(phone.press("Join").page.get_by_test_id("own-name")).to_have_text(name)
        return phone

    def press(self):
        """On the projector's keyboard, as a teacher with one screen does."""
        cue = self.next.get_attribute("data-cue")
        self.projector.page.keyboard.press("Space")
        expect(self.next).not_to_have_attribute("data-cue", cue)
        expect(self.next).to_have_attribute("aria-disabled", "false")

    def answer(self):
        """Each phone in its own way, so that some are right and some are wrong."""
        for place, phone in enumerate(self.phones):
            expect(phone.find(".question:not(.revealed) .receipt")).to_be_empty()
            if count := phone.find(".choices button").count():
                phone.find(".choices button").nth(place % count).click()
            else:
                phone.press(f"{place} Minus Send")
            expect(phone.find(".receipt")).to_contain_text("Sent")
        expect(self.projector.find(".heads")).to_have_text("3 of 3 answered")

    def play_duplicate(self):
        for phone in self.phones:
            moves = phone.find(
                ":is([data-action=bet], [data-action=stand], [data-action=decline])[aria-disabled=false]"
            )
            finished = phone.page.get_by_text("That was your last round")
            while eventually(lambda: moves.count() or finished.count()) and not finished.count():  # noqa: B023
                moves.click()
        expect(self.projector.find(".heads")).to_have_text("3 of 3 finished")

    def check_screens(self):
        projector = self.projector
        assert projector.smallest_text() >= 28
        assert min((card["height"] for card in projector.boxes(".card")), default=180) >= 180
        assert (
            max(box["bottom"] for box in projector.boxes(".stage *:not(.visually-hidden *, .recounting *)"))
            <= projector.boxes(".drive")[0]["top"]
        )
        assert projector.overflow() == self.console.overflow() == [0, 0]
        assert self.phones[0].overflow()[0] == 0
        for screen in projector, self.console, self.phones[0]:
            assert screen.accessibility_faults() == []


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
    expect(report.press_one("Delete for good").page.get_by_role("status")).to_contain_text(
        "deleted, with all"
    )
    expect(lesson.phones[0].page.get_by_text("You are not in that room")).to_be_visible()


def test_the_console_runs_a_demo_and_the_roster_from_a_phone(visit):
    lesson = Lesson(visit, "Your own lesson", names=("Ada", "Rude"))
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
    assert (desk.overflow()[0], desk.accessibility_faults()) == (0, [])
    assert desk.boxes("[name=next]")[0]["bottom"] <= PHONE[1]

    desk.find(".roster bdi", has_text="Rude").click()
    desk.page.get_by_role("textbox", name="Name").fill("Rudi")
    desk.press("Rename")
    expect(rude.page.get_by_test_id("own-name")).to_have_text("Rudi")
    desk.find(".roster bdi", has_text="Rudi").click()
    desk.press("Remove")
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
    page.clock.fast_forward("05:00")
    expect(page.get_by_text("You are in")).to_be_visible()
    page.evaluate(turn, False)
    expect(page.get_by_role("button", name="Hard 15")).to_be_visible()


def test_the_console_says_when_phones_cannot_reach_it(visit, own_server):
    console = visit("/class", LAPTOP, server=own_server).press_one("Open a room Your own lesson")
    expect(console.page.get_by_text("soft17 serve --lan")).to_be_visible()


def test_the_console_offers_help_when_nobody_has_joined_for_a_while(visit):
    console = visit("/class")
    console.page.clock.install()
    expect(console.press_one("Open a room Your own lesson").find(".heads")).to_have_text("0 students")
    expect(console.page.get_by_text("Start a hotspot")).to_be_hidden()
    console.page.clock.fast_forward("01:00")
    expect(console.page.get_by_text("Start a hotspot")).to_be_visible()
