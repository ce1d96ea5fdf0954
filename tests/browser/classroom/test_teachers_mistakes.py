"""A press too many at the front of the class, and lists that are longer than the projector is tall."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PROJECTOR
from tests.support.classes import Classroom
from webapp.lessons.catalogue import PLANS

STEPS = [str(step.title) for step in PLANS["soft-and-hard"].steps]
ONE_ROUND = {"rounds": 1, "stack": "10S 10D 8H 10C 3S"}

# Both presses come within the pause that follows the first, however slow the machine is.
HOLD_PAUSES = """() => {
  const [later, held] = [setTimeout, []];
  window.setTimeout = (act, ms) => (ms === 400 ? held.push(act) : later(act, ms));
  window.release = () => { window.setTimeout = later; held.forEach((act) => act()); };
}"""


@pytest.fixture
def room(lan_server):
    return Classroom(lan_server)


@pytest.fixture
def front(visit, room):
    """Opens the console, or the projector in the teacher's browser."""

    def open_page(projector=False, size=LAPTOP):
        screen = visit(room.opened["teacher_url"], size)
        if projector:
            screen.page.goto(room.opened["projector_url"])
        expect(screen.find("[name=next]")).to_have_attribute("aria-disabled", "false")
        return screen

    return open_page


def press_twice(screen, room, press):
    """The second press is aimed at what the first has brought up. Gives the room afterwards."""
    button = screen.find("[name=next]")
    cue = str(room.teacher.catch_up().next_step["cue"])
    expect(button).to_have_attribute("data-cue", cue)
    screen.page.evaluate(HOLD_PAUSES)
    press()
    expect(button).not_to_have_attribute("data-cue", cue)
    press()
    screen.page.evaluate("release()")
    expect(screen.find("[name=onward]")).to_have_attribute("aria-disabled", "false")
    return room.teacher.catch_up().room


def test_a_repeated_press_moves_the_lesson_once(room, front):
    room.teacher.do("follow", plan="soft-and-hard")
    room.teacher.do("go", step=0)
    console = front()
    console.page.get_by_text("Start an activity").click()
    keys = console.page.keyboard

    def click(control):
        return lambda: control.dispatch_event("click")

    for press, title in (
        (click(console.find("[name=onward]")), STEPS[1]),
        (lambda: keys.press("ArrowRight"), STEPS[2]),
        (lambda: keys.press("s"), STEPS[3]),
        (lambda: keys.press("ArrowLeft"), STEPS[2]),
        (click(console.find(".outline button").nth(5)), STEPS[5]),
    ):
        assert press_twice(console, room, press)["step"]["title"] == title
    expect(console.page.get_by_role("alertdialog")).to_be_hidden()
    asked = room.teacher.room["question"]["number"]
    assert (
        press_twice(console, room, click(console.button("Soft or hard?")))["question"]["number"] == asked + 1
    )

    lock = console.page.get_by_role("switch", name="Lock the room")
    lock.dblclick()
    expect(lock).to_have_attribute("aria-disabled", "false")
    assert room.teacher.catch_up().room["switches"]["locked"]


def test_only_its_own_button_reopens_a_finished_room(room, front):
    room.teacher.do("follow", plan="soft-and-hard")
    room.teacher.do("go", step=len(STEPS) - 1)
    projector = front(projector=True)
    projector.page.keyboard.press("ArrowRight")
    expect(projector.button("Reopen the room")).to_have_attribute("aria-disabled", "false")
    for key in "ArrowRight", "Space", "PageDown", "s":
        projector.page.keyboard.press(key)
    assert projector.accessibility_faults() == []
    assert room.teacher.catch_up().room["phase"] == "ended"
    projector.press_one("Reopen the room")
    room.teacher.sees(lambda seen: seen["phase"] == "waiting")


def test_cutting_duplicate_short_asks_first_and_can_be_undone(room, front):
    ada = room.join("Ada")
    room.teacher.start("duplicate", **ONE_ROUND)
    ada.move("bet")
    room.join("Late")
    console = front()
    late = console.find(".roster li", has=console.find(".late:visible"))
    expect(late.locator("bdi")).to_have_text(["Late"])

    console.page.get_by_text("This room", exact=True).click()
    for control, question in ("The class plays", "Leave this activity?"), ("End now", "End the lesson now?"):
        expect(console.press_one(control).page.get_by_role("alertdialog")).to_contain_text(question)
        console.press("Cancel")
        assert room.teacher.catch_up().room["board"]["open"]
    console.press_one("End now").page.get_by_role("alertdialog").get_by_text(
        "End the lesson", exact=True
    ).click()
    console.press_one("Reopen the room").press_one("Go on with: Duplicate")
    expect(console.find(".heads")).to_have_text("0 of 2 finished")
    assert ada.move("stand")["table"]["view"]["round"] == 1


def test_the_projector_accounts_for_everyone_that_it_has_no_room_for(room, front):
    students = [room.join(f"Student number {number}") for number in range(1, 31)]
    projector = front(projector=True, size=PROJECTOR)
    more = projector.find(".arrivals .more")
    expect(more).to_be_in_viewport(ratio=1)
    expect(more).to_have_text(f"and {30 - projector.find('.arrivals li:not(.more)').count()} more")

    room.teacher.start("duplicate", **ONE_ROUND)
    for number, student in enumerate(students[:15]):
        student.move("bet")
        if number < 12:
            student.move("stand")
    room.teacher.next()
    expect(projector.find(".standings tbody tr")).to_have_count(8)
    expect(projector.find(".rest")).to_have_text(
        "5 more share rank 1: Student number 8, Student number 9, Student number 10, Student number 11, "
        "and Student number 12. 2 more rank lower. Each phone shows its own rank."
    )
    assert projector.boxes(".moral")[0]["bottom"] <= projector.boxes(".drive")[0]["top"]


def test_a_phone_shows_its_checks_once_the_lesson_is_over(room, visit):
    ada = room.join("Ada")
    room.run_check("before", {ada: 2})
    room.run_check("after", {ada: 6})
    phone = visit("/join")
    token = ada.headers["Cookie"].partition("=")[2]
    phone.page.context.add_cookies([{"name": "soft17", "value": token, "url": phone.page.url}])
    phone.page.goto(f"/room/{room.code}")
    expect(phone.page.get_by_test_id("own-name")).to_have_text("Ada")
    expect(phone.find(".final-score")).to_be_empty()
    room.teacher.do("end")
    expect(phone.find(".final-score")).to_have_text(
        "Soft and hard hands: 2 of 7 right in the check before, and 6 in the check after."
    )
