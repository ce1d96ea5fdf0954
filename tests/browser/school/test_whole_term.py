"""A teacher and a student, through the pages alone."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE
from tests.browser.school.test_assigned_practice import name_the_hand

LIST = "No.\tSurname\tFirst name\r\n1\tMüller\tZoë\r\n\t\t\r\n2\tKhan\tOmar\r\n"


def test_a_pasted_student_hands_in_late_and_everyone_reads_the_same_figure(visit, server):
    teacher = visit("/class", LAPTOP, server=server)
    desk = teacher.page

    def follow(name):
        desk.get_by_role("link", name=name, exact=True).click()
        desk.wait_for_load_state()

    desk.get_by_label("Name of a new class").fill("9b")
    teacher.press_one("Start a class")
    follow("Add students")
    desk.get_by_label("Paste from a spreadsheet").fill(LIST)
    teacher.press_one("Check the names").press_one("Add 2 students")
    follow("Print slips")
    slip = desk.get_by_role("article").filter(has_text="Zoë Müller")
    expect(slip).to_contain_text("personal code")
    code = re.search(r"\w{3}-\w{3}-\w{3}", slip.inner_text())[0]

    follow("Assignments")
    follow("New assignment")
    expect(desk.locator(".segments label")).to_have_text(["Lesson", "Drill", "Challenge"])
    desk.get_by_role("radio", name="Drill").check()
    desk.get_by_label("Goal").fill("2")
    desk.get_by_label("Due date").fill("2020-02-03")
    teacher.press("Assign")
    expect(desk.get_by_role("link", name="Handed in: 0 of 2")).to_be_visible()

    zoe = visit("/join", PHONE, server=server)
    zoe.page.get_by_label("Code").fill(code)
    name_the_hand(zoe.press("Join Start"), off_by=1)
    expect(zoe.button("Next")).to_have_attribute("aria-disabled", "false")
    zoe.page.get_by_role("link", name="Your class work").click()
    zoe.page.get_by_role("link", name="Carry on").click()
    name_the_hand(zoe)
    name_the_hand(zoe.press("Next"))
    zoe.press("Finish")
    expect(zoe.page.get_by_role("heading", name="Handed in")).to_be_visible()
    zoe.page.get_by_role("link", name="Back to your work").click()
    expect(zoe.find(".scored")).to_contain_text("2/3 Late")

    desk.reload()
    follow("Handed in: 1 of 2")
    expect(desk.locator(".gradebook tbody tr")).to_have_text(["Omar Khan Overdue", "Zoë Müller 2/3 Late"])
    with desk.expect_download() as saving:
        desk.get_by_role("link", name="Export as CSV").click()
    rows = list(csv.reader(saving.value.path().read_text("utf-8-sig").splitlines()))
    assert rows[2] == ["Zoë Müller", "2", "3", "late", ""]
    follow("Zoë Müller")
    expect(desk.locator(".tries")).to_contain_text("2/3 Late Handed in on")
