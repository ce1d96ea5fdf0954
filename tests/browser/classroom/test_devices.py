"""One person under two names, two people on one tablet, and one console on two devices."""

import secrets

from playwright.sync_api import expect

from tests.browser.classes import Lesson
from tests.browser.pages import PHONE
from tests.support.classes import Classroom


def test_a_teacher_keeps_a_room_from_localhost_and_erasing_leaves_no_cookie(visit, server):
    teacher, name = visit("/healthz", server=server), f"http://localhost:{server.port}"
    page, context = teacher.page, teacher.page.context
    held = {"soft17": secrets.token_urlsafe(32), "soft17_language": "en"}
    context.add_cookies([{"name": key, "value": value, "url": name} for key, value in held.items()])
    opened = server.request("POST", "/api/page/rooms", "{}", Cookie=f"soft17={held['soft17']}")
    assert opened.status == 200
    for origin in server.url, name:
        page.goto(f"{origin}/class")
        page.get_by_role("link", name="Console").click()
        expect(page.get_by_test_id("room-code")).to_be_visible()

    page.goto(f"{name}/history?lang=en")
    teacher.press_one("Erase my data").press_one("Erase everything")
    page.wait_for_url("**/erased")
    expect(page.get_by_role("heading", name="Your data is erased")).to_be_visible()
    assert context.cookies() == []
    assert teacher.accessibility_faults() == []


def test_the_second_pupil_on_a_tablet_is_asked_who_they_are(visit, lan_server):
    room = Classroom(lan_server)
    tablet = visit(room.opened["join_url"], PHONE)
    page, own_name = tablet.page, tablet.page.get_by_test_id("own-name")
    page.get_by_label("Name").fill("Ann")
    tablet.press("Join")
    expect(own_name).to_have_text("Ann")

    page.goto("/join")
    page.get_by_label("Code").fill(room.code)
    page.get_by_label("Name").fill("Ben")
    tablet.button("Join").dblclick()
    expect(page.get_by_role("heading", name="Who is this?")).to_be_focused()
    expect(tablet.button("Join")).to_be_enabled()
    assert (tablet.overflow()[0], tablet.accessibility_faults()) == (0, [])
    tablet.press("Join")
    expect(own_name).to_have_text("Ben")

    page.get_by_role("link", name="Not you?").click()
    tablet.press_one("Continue as Ann")
    expect(own_name).to_have_text("Ann")


def test_a_phone_that_is_shut_out_loses_the_console_that_it_has_open(visit):
    console = Lesson(visit, "Without a plan", names=()).console
    console.page.get_by_text("This room", exact=True).click()
    shown = console.press_one("Run it from my phone").find(".hand-over code")
    expect(shown).to_contain_text("key=")
    phone, onlooker = (visit(shown.inner_text(), PHONE) for _ in range(2))
    expect(phone.button("Start: Demo")).to_be_visible()
    expect(onlooker.page.get_by_role("alert")).to_have_text("This link has been used, or is too old.")

    console.press_one("Shut out other devices").press_one("Shut them out")
    expect(phone.page.get_by_role("heading", name="Is it your room?")).to_be_visible()
    expect(console.find(".devices-news")).to_have_text("Other devices are shut out.")
    assert (phone.overflow()[0], phone.accessibility_faults()) == (0, [])
