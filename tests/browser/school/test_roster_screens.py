"""A teacher pastes a list, looks after it, and prints its slips."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE

LIST = "Nr.\tName\tVorname\tOrt\n1\tMüller\tAnna\tBonn\n2\tMüller\tAnna\tKöln\n3\t<b>Li</b>\tBo\tUlm"


def students_tab(visit, size):
    teacher = visit("/class", size)
    teacher.page.get_by_label("Name of a new class").fill("9b")
    teacher.press_one("Start a class").page.get_by_role("link", name="Students", exact=True).click()
    expect(teacher.find("#pasted")).to_be_visible()
    return teacher


def check(teacher, text):
    teacher.find("#pasted").fill(text)
    teacher.press_one("Check the names")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_pasted_list_is_checked_added_once_and_then_tidied(visit, size):
    teacher = students_tab(visit, size)
    page, found, listed = teacher.page, teacher.find(".found li"), teacher.find(".rows li > div a")
    check(teacher, f"{LIST}\n4\t{'X' * 50}")
    expect(page.get_by_role("alert")).to_contain_text("Row 5")
    expect(teacher.find("#pasted")).to_have_value(re.compile("X{50}$"))
    check(teacher, LIST)
    expect(found).to_have_text(["Anna Müller", "Anna Müller (2)", "Bo <b>Li</b>"])
    expect(teacher.button("Add 3 students")).to_be_in_viewport(ratio=1)
    page.get_by_role("checkbox", name="Name", exact=True).uncheck()
    expect(found).to_have_text(["Anna", "Anna (2)", "Bo"])
    assert (teacher.accessibility_faults(), teacher.overflow()[0]) == ([], 0)
    teacher.button("Add 3 students").dblclick()
    expect(teacher.find("#news")).to_be_focused()
    expect(listed).to_have_text(["Anna", "Anna (2)", "Bo"])
    check(teacher, "Bo\nCy")
    expect(teacher.find(".known")).to_contain_text("In the class already: Bo.")
    expect(found).to_have_text(["Cy"])
    assert teacher.accessibility_faults() == []

    page.get_by_role("link", name="Manage Anna", exact=True).click()
    code = teacher.find(".personal-code b")
    expect(teacher.button("Rename")).to_be_visible()
    expect(code).to_be_hidden()
    page.get_by_text("Show the code").click()
    old = code.inner_text()
    teacher.press_one("Renew the code").find("dialog .danger").click()
    expect(teacher.find("#news")).to_contain_text("The code is new")
    expect(code).not_to_have_text(old)
    page.get_by_label("Name", exact=True).fill("Anna M.")
    teacher.press("Rename")
    expect(teacher.find("#news")).to_contain_text("The name is changed")
    page.get_by_role("combobox").select_option(label="Anna (2)")
    teacher.press("Merge")
    expect(teacher.find("dialog")).to_contain_text(
        "Merge Anna (2) into Anna M.?The name Anna M. and its code stay."
    )
    teacher.find("dialog .danger").click()
    expect(teacher.find("#news")).to_contain_text("now one")
    assert (teacher.accessibility_faults(), teacher.overflow()[0]) == ([], 0)
    teacher.press_one("Remove from the class").find("dialog .danger").click()
    expect(listed).to_have_text(["Bo"])

    with page.expect_response("**/door?*"):
        page.get_by_role("switch").dblclick()
    page.reload()
    expect(page.get_by_role("switch")).not_to_be_checked()
    expect(page.get_by_text("type their personal code")).to_be_visible()
    expect(teacher.find(".class-code")).to_be_hidden()


def test_forty_slips_print_ten_to_a_page_with_nothing_else(visit):
    teacher = students_tab(visit, LAPTOP)
    check(teacher, "Alexandra Montgomery-Featherstonehaugh\n" * 40)
    teacher.press_one("Add 40 students").page.get_by_role("link", name="Print slips").click()
    expect(teacher.find(".slip")).to_have_count(40)
    assert teacher.accessibility_faults() == []
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", teacher.page.pdf(format=paper))) == 4
