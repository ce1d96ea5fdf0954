"""A teacher shares a lesson, and a learner takes it alone."""

from playwright.sync_api import expect

from tests.browser.pages import NO_PAUSES, PHONE
from tests.browser.study.test_learn import go, settled

AS_TYPED = "43% of <b>hands</b> {0} %(x)s"
FILE = f"""
title = "Homework"
[[step]]
id = "read"
title = "{AS_TYPED}"
points = ["{"long" * 200}"]
link = "/lab"
link_label = "The lab"
[[step]]
id = "play"
type = "demo"
rounds = 1
stack = "8S AD 8H 9C 10S 3D 10H"
"""


def editing(visit):
    teacher = visit("/learn")
    upload = "body => fetch('/api/page/lesson-files', {method: 'POST', body}).then((sent) => sent.json())"
    teacher.page.goto(teacher.page.evaluate(upload, FILE)["page"])
    return teacher


def move(learner, *moves):
    for each in moves:
        settled(learner).find(f'[data-move="{each}"]').click()
    return settled(learner)


def test_a_lesson_is_shared_taken_on_a_phone_and_made_private_again(visit):
    teacher = editing(visit)
    teacher.button("Share").dblclick()
    link = teacher.page.get_by_label("Link for your students")
    teacher.press_one("Copy the link")
    expect(teacher.find(".copied")).to_have_text("The link is copied.")
    assert teacher.accessibility_faults() == []

    learner = settled(visit(link.input_value(), PHONE))
    learner.page.evaluate(NO_PAUSES)
    expect(learner.find(".step-title")).to_have_text(AS_TYPED)
    expect(learner.find(".exercise-stage")).to_be_hidden()
    expect(learner.page.get_by_role("link", name="The lab")).to_have_attribute("href", "/lab")
    assert (learner.overflow()[0], learner.accessibility_faults()) == (0, [])
    move(learner.press("Continue"), "bet", "insure")
    expect(learner.find(".feedback")).to_contain_text("it was better to decline insurance")
    move(learner, "split").page.reload()
    expect(learner.totals).to_have_text(["Hard 18", "Hard 8"])
    expect(move(learner, "stand", "hit").find(".feedback")).to_contain_text("3 of 4 decisions right")
    assert learner.accessibility_faults() == []
    learner.press("Continue").page.get_by_role("link", name="More lessons").click()
    expect(learner.find(".shared-lessons li")).to_contain_text(["Finished"])
    assert learner.accessibility_faults() == []

    teacher.press_one("Stop sharing")
    expect(link).to_be_hidden()
    learner.page.get_by_role("link", name="Review Homework").click()
    expect(learner.find("h1")).to_have_text("This lesson is not available")
    assert learner.accessibility_faults() == []


def test_the_author_goes_on_in_the_version_that_they_began_until_they_start_again(visit):
    teacher = editing(visit)
    with teacher.page.expect_popup() as opened:
        teacher.press("Share").page.get_by_role("link", name="Open as a learner").click()
    learner = go(type(teacher)(opened.value), "play")
    with teacher.page.expect_response(lambda response: response.request.method == "POST"):
        teacher.press("Close").find(".lesson-head :is(input, textarea)").first.fill("Renamed")
    learner.page.reload()
    expect(learner.page).to_have_title("Homework · Soft 17")
    settled(learner).find(".step-list").click()
    expect(learner.find(".start-again")).to_contain_text("has changed since you began")
    learner.press_one("Start again").press_one("Clear and start again")
    expect(learner.page).to_have_title("Renamed · Soft 17")
    expect(learner.find(".lesson")).to_have_attribute("data-step", "read")
