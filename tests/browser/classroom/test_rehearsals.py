"""The preview beside the editor, and "Try it"."""

import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.support.authors import Author, lesson_file

WORDS = "43% of <b>hands</b> {0} %(x)s"
STEPS = f"""notes = ["{WORDS}"]
[[step]]
id = "mine"
type = "choice"
title = "Mine"
prompt = "{WORDS}"
choices = ["Yes", "No"]
right = 1
[[step]]
id = "sum"
type = "number"
title = "Sum"
prompt = "How many?"
answer = 7
cards = "AS 6H"
"""


def opened(visit, server, ending, **options):
    """The author's browser, and the projector and the phone in it."""
    author = Author(server)
    key = author.upload(lesson_file(more=STEPS))
    teacher = visit("/hand", server=server, **options)
    token = author.cookie["Cookie"].partition("=")[2]
    teacher.page.context.add_cookies([{"name": "soft17", "value": token, "url": server.url}])
    teacher.page.goto(f"/lessons/{key}{ending}")
    return teacher, *(
        teacher.page.frame_locator(f"[data-screen={name}] iframe") for name in ("projector", "phone")
    )


def settled(projector):
    expect(projector.locator("[name=next]")).to_have_attribute("aria-disabled", "false")


def test_the_preview_follows_the_typing_and_never_takes_the_focus(visit, server):
    teacher, projector, phone = opened(visit, server, "#sum")
    expect(phone.locator(".prompt")).to_have_text("How many?")
    field = teacher.page.get_by_role("textbox", name="Question", exact=True)
    field.fill(WORDS)
    for screen in (projector, phone):
        expect(screen.locator(".prompt")).to_have_text(WORDS)
    expect(field).to_be_focused()
    teacher.page.get_by_role("radio", name="Answer", exact=True).check()
    expect(projector.locator(".votes .right")).to_contain_text("7")
    expect(teacher.find(".preview-simulated")).to_be_visible()
    field.fill("")
    expect(teacher.find(".preview-note")).to_contain_text("This step is not finished")
    teacher.page.route("**/preview?*", lambda call: call.abort())
    field.fill("Again?")
    expect(teacher.find(".preview-note")).to_contain_text("No preview just now")
    teacher.page.unroute("**/preview?*")
    teacher.find("[name=preview-again]").click()
    expect(projector.locator(".prompt")).to_have_text("Again?")
    expect(teacher.find(".preview-note")).to_be_hidden()


def test_a_teacher_rehearses_to_the_report_and_answers_as_a_student(visit, server):
    teacher, projector, phone = opened(visit, server, "/try")
    expect(projector.locator(".arrivals")).to_contain_text("Robot 12")
    expect(teacher.find("[data-screen=projector] iframe")).to_be_focused()
    teacher.page.keyboard.press("ArrowRight")
    expect(teacher.find(".script li")).to_have_text(WORDS)
    settled(projector)
    teacher.page.keyboard.press("ArrowRight")
    expect(phone.locator(".prompt")).to_have_text(WORDS)
    expect(teacher.find("[data-screen=projector] iframe")).to_be_focused()
    phone.get_by_role("button", name="Yes").click()
    expect(phone.locator(".receipt")).to_contain_text("Sent: Yes")
    settled(projector)
    # The focus is on the phone now.
    teacher.page.keyboard.press("ArrowRight")
    expect(projector.get_by_test_id("answered")).to_have_text("13 of 13 answered")
    expect(phone.locator(".receipt")).to_have_text("Right: Yes")
    for label in ("Next: Sum", "Reveal", "End the lesson"):
        projector.get_by_role("button", name=label).click()
    teacher.press_one("See the report")
    expect(teacher.find(".rehearsal-report")).to_contain_text(WORDS)
    expect(teacher.find(".simulated")).to_be_in_viewport()
    expect(teacher.find(".rehearsal-report :is(a, button, form)")).to_have_count(0)
    assert teacher.accessibility_faults() == []
    teacher.press_one("Start it again")
    expect(projector.locator(".lobby")).to_be_visible()
    expect(teacher.find(".rehearsal-report")).to_be_hidden()


def test_a_rehearsal_keeps_its_step_through_a_reload_and_a_dropped_line(visit, server):
    teacher, projector, phone = opened(visit, server, "/try", size=PHONE)
    teacher.page.get_by_label("Jump to a step").select_option("2")
    expect(teacher.page).to_have_url(re.compile(r"\?step=sum$"))
    lines = []
    teacher.page.route_web_socket(
        re.compile("/socket"), lambda line: lines.append((line, line.connect_to_server()))
    )
    teacher.page.reload()
    phone.get_by_role("button", name="7", exact=True).click()
    expect(phone.get_by_role("textbox")).to_have_value("7")
    assert teacher.page.evaluate("Object.keys(sessionStorage)") == []
    assert (len(lines), teacher.overflow()[0]) == (1, 0)
    lines[0][0].close()
    expect(teacher.find(".rehearsal-news")).to_contain_text("starts afresh at this step")
    expect(phone.get_by_role("textbox")).to_have_value("")
    projector.get_by_role("button", name="Reveal").click()
    expect(projector.locator(".votes .right")).to_contain_text("7")
    teacher.page.get_by_role("link", name="Back to the editor").click()
    expect(teacher.page.get_by_role("textbox", name="Question", exact=True)).to_have_value("How many?")


def test_a_lesson_is_rehearsed_without_phones(visit, server):
    teacher, projector, _phone = opened(visit, server, "/try")
    projector.get_by_role("switch", name="Without phones").click()
    # The switch is in a frame, so a jump could overtake it.
    expect(teacher.page).to_have_url(re.compile(r"\?phones=no$"))
    teacher.page.get_by_label("Jump to a step").select_option("1")
    expect(teacher.page).to_have_url(re.compile(r"\?phones=no&step=mine$"))
    teacher.page.reload()
    projector.get_by_label("Hands for “No”").fill("17")
    projector.get_by_role("button", name="Reveal").click()
    expect(projector.locator(".votes .heard")).to_have_text(["0", "17"])
