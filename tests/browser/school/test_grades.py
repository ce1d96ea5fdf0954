"""A teacher reads the gradebook, prints it and makes a review from it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE
from tests.support.school.stored_class import database_of
from tests.support.school.terms import Term

_PAGES = """pages => pages.map(page => ({
  width: page.querySelector('table').offsetWidth,
  rows: [...page.querySelectorAll('tr')].map(row => [...row.cells].map(cell => cell.textContent)),
}))"""
A4_WITHIN_MARGINS = (703, 1032)


@pytest.fixture
def gradebook(visit, lan_server):
    def open_page(size, students, columns):
        with database_of(lan_server) as database:
            term = Term(database).fill(students, columns, questions=5)
        teacher = visit(f"/classes/{term.id}?key={term.token}", size)
        teacher.page.get_by_role("link", name="Gradebook").click()
        expect(teacher.find(".gradebook tbody tr")).to_have_count(students)
        teacher.page.wait_for_load_state()
        return teacher

    return open_page


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_names_and_headings_stay_in_sight_and_paper_gets_every_column(gradebook, size):
    teacher = gradebook(size, 40, 60)
    page, book = teacher.page, teacher.find(".gradebook").first
    assert teacher.overflow()[0] <= 0
    book.focus()
    page.keyboard.press("ArrowRight")
    expect(book).not_to_have_js_property("scrollLeft", 0)
    book.evaluate("book => { book.scrollIntoView(); book.scrollTo(1e6, 1e6); }")
    for corner in "tbody tr:last-child th", "tbody tr:last-child td:last-child", "thead th:last-child":
        expect(book.locator(corner)).to_be_in_viewport(ratio=0.9)

    [whole] = book.evaluate_all(_PAGES)
    page.set_viewport_size(dict(zip(("width", "height"), A4_WITHIN_MARGINS, strict=True)))
    page.emulate_media(media="print")
    for _twice in range(2):
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
    sheets = teacher.find(".gradebook:visible").evaluate_all(_PAGES)
    assert max(sheet["width"] for sheet in sheets) <= A4_WITHIN_MARGINS[0] + 1
    for at, (name, *cells) in enumerate(whole["rows"]):
        assert {sheet["rows"][at][0] for sheet in sheets} == {name}
        assert [cell for sheet in sheets for cell in sheet["rows"][at][1:]] == cells
    expect(teacher.find(".on-paper .late").first).to_have_css("color", "rgb(0, 0, 0)")


def test_the_gradebook_leads_to_a_student_s_answers_and_to_one_review(gradebook):
    teacher = gradebook(PHONE, 5, 10)
    page, address = teacher.page, teacher.page.url
    assert teacher.accessibility_faults() == []
    # In figures alone, a week would read like a score.
    expect(teacher.find(".shares th").first).to_have_text(re.compile(r"[A-Z][a-z]{2} \d+"))
    for link, shown in ("Ada 000", ".own-results"), ("Answers", ".answers"):
        page.get_by_role("link", name=link).first.click()
        expect(teacher.find(shown)).to_be_visible()
        page.wait_for_load_state()
        assert teacher.accessibility_faults() == []
        assert teacher.overflow()[0] <= 0

    page.goto(address)
    teacher.button("Make a five-minute review").dblclick()
    expect(page.get_by_role("heading", name="Review for 9b")).to_be_visible()
    expect(page.get_by_role("option", name="Review for 9b")).to_have_count(1)
