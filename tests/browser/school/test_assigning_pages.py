"""A teacher starts a class and sets it work."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_class_is_started_and_set_a_drill_which_is_moved_and_taken_back(visit, size):
    teacher = visit("/class", size)
    page = teacher.page
    page.get_by_label("Name of a new class").fill("9b <i>maths</i>")
    teacher.button("Start a class").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("9b <i>maths</i>")

    page.get_by_role("link", name="New assignment").click()
    expect(page.get_by_role("heading", name="In class only")).to_be_visible()
    page.get_by_role("radio", name="Drill").check()
    page.get_by_label("Which drill").select_option("true-count")
    page.get_by_role("combobox", name="System").select_option("ko")
    page.get_by_label("Due date").fill("2099-01-15")
    teacher.button("Assign").click()
    expect(page.get_by_role("alert")).to_contain_text("KO is unbalanced")
    assert teacher.accessibility_faults() == []

    page.get_by_label("Which drill").select_option("total")
    teacher.button("Assign").dblclick()
    row = page.locator(".rows li")
    expect(row).to_contain_text("Name the total: 20 right answers")
    expect(row).to_contain_text("Due January 15, 2099")
    expect(row.locator("> div")).to_be_focused()

    row.get_by_text("Change").click()
    assert teacher.accessibility_faults() == []
    row.get_by_label("Due date").fill("2020-02-03")
    teacher.button("Save").click()
    expect(row).to_contain_text("Was due on February 3, 2020")

    row.get_by_text("Change").click()
    teacher.button("Take it back").click()
    page.get_by_role("alertdialog").get_by_role("button", name="Take it back").click()
    expect(page.get_by_text("None yet. Assign a lesson")).to_be_visible()
    page.goto("/class")
    expect(page.locator(".own-classes li")).to_have_count(1)
