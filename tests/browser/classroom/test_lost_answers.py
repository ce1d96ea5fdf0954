"""An answer is sent, waiting or refused, and its student can see which. No press runs later unseen."""

import re
import time

from playwright.sync_api import expect

from tests.browser.classes import Lesson
from tests.browser.pages import PHONE, SOFT_17
from tests.support.classes import Classroom


class Line:
    """Stands between a page and the server. While it is stalled it holds what the page sends."""

    def __init__(self, page):
        self.page, self.stalled, self.held = page, False, []
        page.route_web_socket(re.compile("/socket"), self._connect)
        page.reload()

    def _connect(self, line):
        self.near, server = line, line.connect_to_server()
        line.on_message(lambda text: self.held.append(text) if self.stalled else server.send(text))

    def drop(self):
        """What it held is lost, and the page's next try succeeds."""
        self.stalled = False
        self.near.close()


def in_a_room(visit, server, activity, **options):
    room = Classroom(server)
    phone = visit(f"/join?code={room.code}", PHONE, server=server)
    phone.page.get_by_label("Name").fill("Ada")
    expect(phone.press("Join").page.get_by_test_id("own-name")).to_have_text("Ada")
    room.teacher.catch_up().start(activity, **options)
    return room.teacher, phone


def asked_for_a_number(visit, server):
    teacher, phone = in_a_room(visit, server, "count-check", checks=2, rounds=1)
    teacher.press_until("reveal")
    return teacher, phone, phone.page.get_by_role("textbox", name="Your answer"), phone.find(".receipt")


def test_a_restart_keeps_the_answers_and_drops_the_press_made_meanwhile(visit, own_server):
    lesson = Lesson(visit, "Soft and hard hands", names=("Ada", "Ben"), server=own_server)
    lesson.press()
    cue = lesson.next.get_attribute("data-cue")
    own_server.kill()
    for phone in lesson.phones:
        expect(phone.press_one("Hard 15").find(".receipt")).to_contain_text("Waiting: Hard 15")
    expect(lesson.projector.find(".link-line")).to_have_text("No connection. Reconnecting…")
    for screen in lesson.projector, lesson.console:
        screen.page.keyboard.press("ArrowRight")
        expect(screen.page.get_by_text("that did nothing")).to_be_visible()
    ben = lesson.phones[1].page
    address = ben.url
    ben.goto("about:blank")

    own_server.start()
    ben.goto(address)

    for screen in lesson.projector, lesson.console:
        expect(screen.find(".heads")).to_have_text("2 of 2 answered")
        expect(screen.find("[name=next]")).to_have_attribute("data-cue", cue)
    for phone in lesson.phones:
        expect(phone.find(".receipt")).to_contain_text("Sent: Hard 15")


def test_a_teachers_press_is_neither_put_into_a_dead_line_nor_sent_on_the_next(visit):
    lesson = Lesson(visit, "Soft and hard hands", names=("Ada",))
    lesson.press()
    lesson.projector.page.clock.install()
    cue, line = lesson.next.get_attribute("data-cue"), Line(lesson.projector.page)
    expect(lesson.next).to_have_attribute("data-cue", cue)
    line.stalled = True
    lesson.next.click()
    lesson.projector.page.clock.fast_forward("00:07")
    expect(lesson.projector.page.get_by_text("that did nothing")).to_be_visible()
    assert line.held
    assert not [text for text in line.held if "next" in text]
    line.drop()

    lesson.phones[0].press_one("Hard 15")
    expect(lesson.projector.find(".heads")).to_have_text("1 of 1 answered")
    expect(lesson.next).to_have_attribute("data-cue", cue)


def test_a_change_of_mind_replaces_the_number_and_typing_survives_a_reload(visit, server):
    teacher, phone, field, receipt = asked_for_a_number(visit, server)
    for keys, sent in ("1", "+1"), ("2", "+2"), ("Minus", "−2"), ("Minus 3", "−3"), ("1 0", "+10"):
        expect(phone.press(f"{keys} Send").find(".receipt")).to_contain_text(f"Sent: {sent}.")
    phone.page.keyboard.type("4\n")
    expect(receipt).to_contain_text("Sent: +4.")

    phone.press("Minus 7").page.reload()
    teacher.do("switch", name="tags", on=True)
    expect(phone.find(".stage.with-tags")).to_be_visible()
    expect(field).to_have_value("−7")
    expect(receipt).to_contain_text("Sent: +4.")

    phone.press("7 7 Send")
    expect(receipt).to_contain_text("was not counted. Give a whole number")
    teacher.do("switch", name="tags", on=False)
    expect(phone.find(".stage.with-tags")).to_have_count(0)
    expect(receipt).to_contain_text("Your answer is still +4.")


def test_an_answer_waits_out_a_pause_and_a_late_refusal_outlasts_its_question(visit, server):
    teacher, phone, field, receipt = asked_for_a_number(visit, server)
    line = Line(phone.page)
    expect(field).to_be_visible()
    line.stalled = True
    expect(phone.press("1 Send").find(".receipt")).to_have_text("Sending 1…")
    teacher.do("switch", name="paused", on=True)
    line.drop()
    expect(receipt).to_have_text("Waiting: 1. It goes out when the pause ends.")
    assert not receipt.evaluate("line => line.closest('[inert]')")
    teacher.do("switch", name="paused", on=False)
    expect(receipt).to_contain_text("Sent: +1.")

    line.stalled = True
    expect(phone.press("2 Send").find(".receipt")).to_have_text("Sending 2…")
    teacher.next(2)
    line.drop()
    refusal = phone.page.get_by_text("“2” to an earlier question was not counted. That question has closed.")
    expect(refusal).to_be_visible()
    teacher.press_until("reveal")
    phone.page.reload()
    expect(field).to_have_value("")
    expect(refusal).to_be_visible()
    assert phone.accessibility_faults() == []
    phone.press("OK")
    expect(refusal).to_be_hidden()


def test_a_move_made_while_the_server_is_away_is_not_played_later(visit, own_server):
    table = visit(SOFT_17, server=own_server)
    line = Line(table.page)
    table.press("Deal").ready()
    line.stalled = True
    table.press("Hit")
    own_server.kill()
    expect(table.notice).to_contain_text("it will not be sent again")
    line.stalled = False
    own_server.start()
    expect(table.ready().totals).to_have_text("Soft 17")
    expect(table.press("Hit").totals).to_have_text("Hard 15")


def test_a_move_caught_as_the_phone_fell_asleep_is_not_played_when_it_wakes(visit):
    table = visit(SOFT_17, PHONE)
    table.page.clock.install()
    line = Line(table.page)
    table.press("Deal").ready()
    line.stalled = True
    table.press("Hit").page.clock.set_system_time(time.time() + 3600)
    line.drop()
    expect(table.notice).to_contain_text("it will not be sent again")
    expect(table.ready().totals).to_have_text("Soft 17")


def test_a_duplicate_move_that_meets_a_pause_is_refused_and_says_so(visit, server):
    teacher, phone = in_a_room(visit, server, "duplicate", stack="AS 9D 6H 10C 8S")
    line = Line(phone.page)
    phone.press("Deal").ready()
    line.stalled = True
    phone.press("Hit")
    teacher.do("switch", name="paused", on=True)
    line.drop()
    refusal = "That move came during a pause, so it was not played."
    expect(phone.notice).to_have_text(refusal)
    teacher.do("switch", name="paused", on=False)
    expect(phone.find(".paused")).to_be_hidden()
    expect(phone.notice).to_have_text(refusal)
    expect(phone.totals).to_have_text("Soft 17")
    phone.double_click(phone.button("Hit"), lambda: expect(phone.ready().totals).to_have_text("Hard 15"))
    expect(phone.notice).to_be_empty()
    phone.page.reload()
    expect(phone.totals).to_have_text("Hard 15")


def test_a_lesson_keeps_an_answer_that_is_typed_or_could_not_be_sent(visit):
    learner = visit("/learn/counting", PHONE)
    expect(learner.find(".lesson")).to_have_attribute("aria-busy", "false")
    learner.find(".step-list").click()
    learner.find('#contents [data-step="divide"]').click()
    learner.press("1").page.reload()
    field = learner.page.get_by_role("textbox", name="Your answer")
    expect(field).to_have_value("1")

    learner.page.context.set_offline(True)
    expect(learner.press("Check").page.get_by_role("alert")).to_contain_text("cannot be reached")
    with learner.page.expect_event("requestfailed"):
        learner.press("3 Check")
    expect(field).to_have_value("3")
    learner.page.context.set_offline(False)
    learner.page.reload()
    expect(field).to_have_value("3")
    expect(learner.find(".lesson")).to_have_attribute("aria-busy", "false")
    expect(learner.press("Check").find(".feedback")).to_contain_text("Right: +3.")


def test_a_draft_waits_for_its_own_pupil_on_a_shared_tablet(visit, server):
    teacher, tablet, field, receipt = asked_for_a_number(visit, server)
    line = Line(tablet.page)
    expect(field).to_be_visible()
    line.stalled = True
    expect(tablet.press("4 Send").find(".receipt")).to_have_text("Sending 4…")
    tablet.press("7").page.get_by_role("link", name="Not you?").click()
    line.stalled = False

    tablet.page.get_by_label("Name").fill("Ben")
    expect(tablet.press("Join").page.get_by_test_id("own-name")).to_have_text("Ben")
    expect(field).to_have_value("")
    expect(receipt).to_be_empty()
    assert teacher.connect(server).room["front"]["answered"] == 0

    tablet.page.get_by_role("link", name="Not you?").click()
    expect(tablet.press_one("Continue as Ada").find(".receipt")).to_contain_text("Sent: +4.")
