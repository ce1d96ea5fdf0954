"""A student works a lesson that has been assigned."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE
from tests.browser.study.test_learn import go, settled
from tests.school.test_lesson_pages import MINE
from tests.support.school.assigned import sign_out
from tests.support.school.stored_class import StoredClass, database_of
from webapp.school.tasks import LessonTask


@pytest.fixture
def group(lan_server):
    with database_of(lan_server) as database:
        yield StoredClass(database)


def at_work(visit, group, size):
    (member,), student = group.add("Ada"), visit("/about", size)
    token, begun = group.sign_in(member), group.begin(member, group.give(LessonTask(MINE)))
    student.page.context.add_cookies(
        [{"name": "soft17", "value": token, "url": student.page.url.removesuffix("about")}]
    )
    student.page.goto(f"/work/{begun.id}/lesson")
    return settled(student), token


def play(student, move):
    student.find(f'[data-move="{move}"]:visible').click()
    expect(student.find(".feedback [data-verdict]")).to_be_visible()
    return settled(student)


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_the_end_leads_back_to_a_step_that_was_skipped_and_then_gives_the_score(visit, group, size):
    student, _ = at_work(visit, group, size)
    link, heading = (lambda name: student.page.get_by_role("link", name=name, exact=True)), student.find("h1")
    expect(student.find(".whose")).to_contain_text("Ada Your class work")
    name, way_back = student.boxes(".whose :is(b, small)")
    assert (name["bottom"] <= way_back["top"] + 1, student.overflow()[0]) == (True, 0)
    assert student.accessibility_faults() == []
    play(go(student, "hard"), "stand").button("Continue").click()
    expect(student.find(".lesson")).to_have_attribute("data-step", "/close")
    settled(student)
    link("Continue").click()
    expect(heading).to_have_text("Not handed in yet")
    assert student.accessibility_faults() == []

    link("Soft one").click()
    go(play(settled(student), "hit"), "/close")
    link("Continue").click()
    expect(heading).to_have_text("Handed in")
    expect(student.page.get_by_test_id("result")).to_have_text("1/2")
    assert student.accessibility_faults() == []

    link("Look back").click()
    expect(student.find(".step-title")).to_have_text("Hello")
    expect(go(student, "hard").find(".feedback")).to_contain_text("Not quite")


def test_the_name_and_the_way_back_are_whole_on_a_phone_in_german(visit, group):
    student, _ = at_work(visit, group, PHONE)
    student.page.goto(f"{student.page.url.partition('?')[0].partition('#')[0]}?lang=de")
    way_back = settled(student).find(".whose small")
    expect(way_back).to_have_text("Deine Aufgaben")
    assert way_back.evaluate("words => words.scrollWidth - words.clientWidth") == 0


def test_a_page_left_open_takes_no_answer_once_its_student_is_signed_out(visit, group):
    student, token = at_work(visit, group, PHONE)
    go(student, "soft")
    sign_out(group, token)
    student.find('[data-move="hit"]:visible').click()
    expect(student.find("[data-error]")).to_contain_text("This work is not open on this device")
    expect(student.page.get_by_role("link", name="Back to your work")).to_have_attribute("href", "/work")
    expect(student.find("body")).not_to_contain_text("Ada")
    assert group.scored()[0].answered == 0
