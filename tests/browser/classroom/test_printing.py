"""A teacher prints a worksheet and its key."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, THREE_SCREENS
from tests.browser.translation import unmarked

AS_TYPED = "43% of <b>hands</b> {0} %(x)s"
OWN = f"""title = "{AS_TYPED}"
[[step]]
type = "slide"
title = "{AS_TYPED}"
points = ["{AS_TYPED}", "{"W" * 300}", "שלום!"]
hands = ["AS 2H 2D 2C 2S AH AD 3C 3D 3H", "KS QS"]
notes = ["Only for me"]
[[step]]
type = "choice"
prompt = "{AS_TYPED}"
choices = ["{"W" * 200}", "{AS_TYPED}"]
right = 2
why = "The secret reason"
[[step]]
type = "number"
prompt = "How many?"
answer = 4711
"""
_SEND = "([path, body]) => fetch(path, {method: 'POST', body}).then((answer) => answer.json())"
_BEYOND_THE_PAPER = """() => {
  const { left, right } = document.querySelector(".paper").getBoundingClientRect();
  return [...document.querySelectorAll(".paper :is(.card, .badge, li, p, h1, h2, td)")]
    .filter((node) => node.checkVisibility() && !node.closest(".visually-hidden"))
    .filter((node) => node.getBoundingClientRect().left < left || node.getBoundingClientRect().right > right)
    .map((node) => node.outerHTML.slice(0, 80));
}"""
_BEYOND_ITS_QUESTION = """() => [...document.querySelectorAll(".item :is(li, p, td)")]
  .filter((node) => node.checkVisibility() && !node.closest(".visually-hidden"))
  .filter((node) =>
    node.getBoundingClientRect().right > node.closest(".item").getBoundingClientRect().right + 1
    || (node.matches(".in-a-row li") && node.scrollWidth > node.clientWidth + 1))
  .map((node) => node.outerHTML.slice(0, 80))"""


def ready(teacher):
    expect(teacher.button("Print")).to_have_attribute("aria-disabled", "false")
    return teacher


def laid_out(teacher):
    """In any language."""
    expect(teacher.find(".item").first).to_be_visible()
    return teacher


def test_a_plan_prints_on_few_pages_and_its_key_is_a_click_away(visit):
    teacher = ready(visit("/lessons/soft-and-hard/worksheet"))
    page = teacher.page
    numbers, version = teacher.find(".item-number").all_inner_texts(), teacher.find(".edition").inner_text()
    expect(teacher.find(".item").first.get_by_role("img")).to_have_count(3)
    expect(teacher.find(".paper-rules")).to_contain_text("Dealer stands on all 17s")
    page.evaluate("window.printed = 0; window.print = () => printed++; null")
    teacher.press("Print")
    assert page.evaluate("printed") == 1
    # Letter is the shorter paper.
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) in (2, 3)

    page.get_by_role("link", name="Answer key").click()
    expect(teacher.find(".right-answers").first).to_have_text("B Hard 15")
    expect(teacher.find(".wrong-answers").first).to_have_text("(A) Soft 15 Myth Any hand with an ace is soft")
    assert teacher.find(".item-number").all_inner_texts() == numbers
    assert teacher.find(".edition").inner_text() == version
    page.emulate_media(media="print")
    expect(teacher.find(".masthead")).to_be_hidden()
    expect(teacher.button("Print")).to_be_hidden()
    expect(teacher.find(".item").first).to_have_css("break-inside", "avoid")


@pytest.mark.parametrize("paper", ["worksheet", "answers"])
def test_charts_and_tables_stay_on_the_paper_in_german(visit, paper):
    teacher = laid_out(visit(f"/lessons/learn-soft-and-hard/{paper}?lang=de"))
    for width, height in THREE_SCREENS:
        teacher.page.set_viewport_size({"width": width, "height": height})
        assert (teacher.overflow()[0], teacher.page.evaluate(_BEYOND_THE_PAPER)) == (0, [])
    teacher.page.set_viewport_size({"width": 700, "height": 1000})
    teacher.page.emulate_media(media="print")
    assert teacher.page.evaluate(_BEYOND_THE_PAPER) == []


@pytest.mark.parametrize("paper", ["why-the-house-wins/worksheet", "chances/answers"])
def test_a_row_of_blanks_or_answers_runs_into_nothing(visit, paper):
    teacher = laid_out(visit(f"/lessons/{paper}"))
    teacher.page.set_viewport_size({"width": 700, "height": 1000})
    teacher.page.emulate_media(media="print")
    assert teacher.page.evaluate(_BEYOND_ITS_QUESTION) == []


def test_a_teachers_words_stay_as_typed_and_the_answers_stay_off_the_worksheet(visit):
    teacher = visit("/class", PHONE)
    address = teacher.page.evaluate(_SEND, ["/api/page/lesson-files", OWN])["page"]
    with teacher.page.expect_response("**/api/page/lessons/**") as sent:
        teacher.page.goto(f"{address}/worksheet")
    ready(teacher)
    assert teacher.find(".paper").inner_text().count(AS_TYPED) == 4
    assert not re.search(r"Only for me|secret reason|4,711", teacher.page.content() + sent.value.text())
    assert teacher.page.evaluate(_BEYOND_THE_PAPER) == []
    assert teacher.accessibility_faults() == []
    teacher.page.goto(f"{address}/answers")
    expect(teacher.find(".right-answers")).to_have_text([f"B {AS_TYPED}", "4,711"])
    expect(teacher.find(".teachers-notes")).to_contain_text("Only for me")
    assert teacher.accessibility_faults() == []
    assert teacher.page.evaluate(_BEYOND_THE_PAPER) == []


def test_a_draft_with_faults_leads_back_to_the_editor(visit):
    teacher = visit("/class")
    address = teacher.page.evaluate(_SEND, ["/api/page/lessons", "{}"])["page"]
    teacher.page.goto(f"{address}/answers")
    expect(teacher.find("h1")).to_have_text("This lesson is not ready to print")
    expect(teacher.find(".problem")).to_contain_text("A lesson needs at least one step.")
    expect(teacher.page.get_by_role("link", name="Back to the lesson")).to_have_attribute("href", address)
    assert teacher.accessibility_faults() == []
    refused = teacher.page.evaluate(_SEND, [f"/api/page{address}/worksheet", "{}"])
    assert refused["error"]["code"] == "bad_lesson"


def test_a_dropped_line_can_be_tried_again_and_prints_nothing_meanwhile(visit):
    teacher = visit("/class")
    teacher.page.route("**/api/page/lessons/**", lambda route: route.abort(), times=1)
    teacher.page.goto("/lessons/soft-and-hard/worksheet")
    expect(teacher.page.get_by_role("alert")).to_contain_text("The server cannot be reached.")
    expect(teacher.button("Print")).to_have_attribute("aria-disabled", "true")
    ready(teacher.press_one("Try again"))
    expect(teacher.page.get_by_role("alert")).to_be_hidden()
    expect(teacher.button("Print")).to_be_focused()


def test_every_word_of_a_key_is_translated(visit, bracketed):
    teacher = laid_out(visit("/lessons/soft-and-hard/answers?lang=eo", server=bracketed))
    assert unmarked(teacher) == []
