"""A teacher renames, keeps and deletes a class, and a student erases their own data."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.support.postgresql import sql
from tests.support.school.stored_class import StoredClass, database_of
from tests.support.servers import Server


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("school"), "--lessons-only", "--no-rate-limit") as server:
        yield server


def as_holder_of(token, visit, school, path):
    visitor = visit("/healthz", PHONE, server=school)
    visitor.page.context.add_cookies([{"name": "soft17", "value": token, "url": school.url}])
    visitor.page.goto(path)
    return visitor


def answer(visitor, name):
    visitor.page.get_by_role("alertdialog").get_by_role("button", name=name).click()


def test_an_idle_class_is_kept_then_renamed_and_deleted(visit, school):
    with database_of(school) as database:
        group = StoredClass(database, "9b <i>")
    teacher = as_holder_of(group.token, visit, school, "/class")
    page, offer = teacher.page, teacher.find(".idle-offer")
    for path in "/class", f"/classes/{group.id}":
        sql(school.db, f"UPDATE classes SET kept_at = 1 WHERE id = '{group.id}'")
        page.goto(path)
        expect(offer).to_contain_text("not been used for a year")
        assert teacher.accessibility_faults() == []
        teacher.button("Keep the class").dblclick()
        expect(page.locator(":target")).to_be_focused()
        expect(offer).to_have_count(0)

    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Class name").fill("10b")
    teacher.button("Save name").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("10b")
    assert teacher.accessibility_faults() == []

    teacher.button("Delete the class").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("0 students · 0 assignments · 0 rooms")
    answer(teacher, "Cancel")
    teacher.button("Delete the class").click()
    answer(teacher, "Delete the class")
    expect(page).to_have_url("/class?deleted=class")
    assert page.goto(f"/classes/{group.id}").status == 404


def test_a_student_is_told_before_and_after_that_class_work_stays(visit, school):
    with database_of(school) as database:
        group = StoredClass(database)
        token = group.sign_in(*group.add("Al"))
    student = as_holder_of(token, visit, school, "/work")
    student.page.get_by_role("link", name="Erase my data").click()
    student.button("Erase my data").click()
    expect(student.page.get_by_role("alertdialog")).to_contain_text("class work is your teacher’s to erase")
    answer(student, "Erase everything")
    expect(student.page.get_by_text("it is your teacher’s to erase")).to_be_visible()
    assert sql(school.db, f"SELECT * FROM sign_ins WHERE class_id = '{group.id}'") == []
    assert sql(school.db, f"SELECT name FROM members WHERE class_id = '{group.id}'") == [("Al",)]
