"""The lesson editor, as a teacher uses it: with double clicks, reloads, a dropped line and a second tab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, Visitor
from webapp.lessons.files import read_file

AWKWARD = "43% of <b>hands</b> {0} %(x)s"
CHANGES = "**/change?*"
TWO_SLIDES = 'title = "Aces"\n[[step]]\ntitle = "One"\nminutes = 3\n[[step]]\ntitle = "Two"\n'


class Editor(Visitor):
    def __init__(self, page):
        super().__init__(page)
        self.titles, self.state = self.find(".step-list bdi"), self.find(".saving")

    def field(self, label):
        return self.find(".step-pane").get_by_label(label, exact=True)

    def add(self, name):
        self.press_one("Add a step").find(".new-steps .tile:visible", has_text=name).first.click()
        return self

    def tap(self, ranks):
        for rank in ranks.split():
            self.find(f'[data-rank="{rank}"]:visible').click()
        return self

    def saved(self):
        expect(self.state).to_have_text("Saved")
        return self

    def stored(self):
        return read_file(self.saved().page.evaluate(_FILE).encode())

    def second_tab(self):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        return Editor(page)

    def regain_focus(self):
        self.page.evaluate("dispatchEvent(new Event('focus'))")


_FILE = "fetch(`${location.pathname}/lesson.toml`).then((reply) => reply.text())"
_POST = """([path, body]) => fetch(path, { method: "POST", body }).then((reply) => reply.json())"""


@pytest.fixture
def edit(visit):
    def open_editor(file=TWO_SLIDES, language="en", **wishes):
        page = visit("/class", **wishes).page
        sent = ["/api/page/lesson-files", file] if file else ["/api/page/lessons", "{}"]
        page.goto(f"{page.evaluate(_POST, sent)['page']}?lang={language}")
        return Editor(page)

    return open_editor


def test_a_plan_is_looked_through_copied_and_given_a_staged_hand(visit):
    editor = Editor(visit("/lessons/soft-and-hard").page)
    editor.titles.nth(1).click()
    expect(editor.find(".reading")).to_contain_text("The total chooses it.")
    expect(editor.find("main textarea")).to_have_count(0)
    assert editor.accessibility_faults() == []
    editor.button("Make a copy to change it").dblclick()

    editor.saved().add("Staged hand").tap("A 7 9")
    worked = editor.find(".worked-out")
    expect(worked.locator(".answer b")).to_have_text("Hit")
    expect(worked.locator("li", has_text="Stand")).to_contain_text(re.compile("−1.83.*Soft 18 always stands"))
    expect(editor.find(".running-time")).to_have_text("About 42 minutes")
    assert editor.accessibility_faults() == []
    assert editor.overflow() == [0, 0]
    editor.tap("6")
    expect(worked.locator(".answer b")).to_have_text("Double")

    editor.page.reload()
    expect(editor.find(".where")).to_have_text("Step 2 of 15")
    editor.press_one("Take away Ace of spades")
    expect(editor.find(".fault:visible")).to_have_text("Give a hand of two cards or more, under 21.")
    expect(worked).to_have_attribute("data-state", "empty")
    editor.tap("10").press_one("Open a room")
    expect(editor.page).to_have_url(re.compile("/class/"))


def test_a_lesson_from_nothing_on_a_phone_says_what_it_lacks(edit):
    editor = edit(None, size=PHONE)
    assert editor.accessibility_faults() == []
    editor.find(".no-steps .tile", has_text="Multiple choice").dblclick()
    editor.page.get_by_role("link", name="Try it").click()
    editor.find(".not-ready .tile", has_text="Give the lesson a title.").click()
    editor.page.keyboard.type("Aces\n")
    expect(editor.find(".unfinished:visible")).to_have_count(1)

    editor.field("Question").fill(AWKWARD)
    editor.press_one("Add a choice")
    for number, text in enumerate(["x" * 150, "שלום", AWKWARD], start=1):
        editor.field(f"Choice {number}").fill(text)
    editor.field("Choice 3 is right").check()
    assert editor.overflow()[0] == 0
    assert editor.accessibility_faults() == []
    editor.press_one("Move choice 3 up").button("Remove choice 1").dblclick()

    lesson = editor.stored()
    (asked,) = (step.activity for step in lesson.steps)
    assert (str(lesson.title), asked.prompt) == ("Aces", AWKWARD)
    assert (asked.choices, asked.right) == ((AWKWARD, "שלום"), 1)
    expect(editor.titles).to_have_text([AWKWARD])


def test_a_question_is_typed_straight_through_and_its_fields_stay_in_place(edit):
    editor = edit().add("Multiple choice").saved()
    expect(editor.find(".fault", has_text="Write the question.")).to_be_visible()
    before = editor.field("Choice 1").bounding_box()
    editor.field("Question").fill("Which is soft?")
    expect(editor.find(".fault", has_text="Write the question.")).to_have_count(0)
    assert editor.field("Choice 1").bounding_box() == before
    editor.field("Choice 1").focus()
    editor.page.keyboard.type("A 6\nK 7\n\n9 8")
    editor.field("Choice 1 is right").check()
    assert editor.stored().steps[1].activity.choices == ("A 6", "K 7", "9 8")


def test_steps_are_arranged_once_a_press_and_undone_after_a_reload(edit):
    editor = edit()
    # However slow the machine, the typing has no pause.
    editor.page.clock.set_fixed_time("2026-01-01")
    editor.button("Copy step").dblclick()
    editor.field("Title").press_sequentially(" more")
    editor.saved().page.keyboard.type(" words ")
    editor.saved().press_one("Move down")
    editor.page.keyboard.press("Alt+ArrowUp")
    editor.titles.nth(2).drag_to(editor.titles.first)
    expect(editor.titles).to_have_text(["Two", "One", re.compile("more words")])
    editor.button("Remove").dblclick()
    expect(editor.titles).to_have_count(2)

    editor.saved().page.reload()
    for _ in range(5):
        editor.saved().page.keyboard.press("Control+z")
    expect(editor.titles).to_have_text(["One", "One", "Two"])
    editor.press_one("Redo")
    expect(editor.field("Title")).to_have_value(re.compile("more words"))


def test_typing_outlives_a_reload_a_dead_line_and_a_lost_reply(edit):
    editor = edit()
    editor.field("Points").fill("First\n\n")
    editor.saved().page.keyboard.type("Second")
    expect(editor.field("Points")).to_have_value("First\n\nSecond")
    editor.page.reload()
    assert list(map(str, editor.stored().steps[0].points)) == ["First", "Second"]

    def lose_the_reply(route):
        cookie = route.request.all_headers()["cookie"]
        route.fetch(url=route.request.url.replace("phone.test", "127.0.0.1"), headers={"Cookie": cookie})
        route.abort()

    editor.page.route(CHANGES, lose_the_reply)
    editor.field("Title").fill("Heard")
    expect(editor.state).to_have_text("Not saved")
    assert 'title = "Heard"' in editor.page.evaluate(_FILE)
    editor.field("Title").fill("Heard, and more")
    editor.add("The class plays").field("Start a new shoe").check()
    editor.page.get_by_role("link", name="Try it").click()
    expect(editor.find(".editor-notice")).to_contain_text("not saved yet")
    editor.page.on("dialog", lambda question: question.accept())
    editor.page.reload()
    expect(editor.titles).to_have_text(["Heard, and more", "The class plays", "Two"])

    editor.page.unroute_all(behavior="wait")
    first, added, _ = editor.stored().steps
    assert (str(first.title), added.activity.rounds, added.activity.stack) == ("Heard, and more", 3, "")


def test_two_tabs_keep_each_others_work(edit):
    one = edit()
    other = one.second_tab()
    other.field("Title").fill("Theirs")
    other.saved()
    one.field("Title").fill("Mine")
    one.field("Your notes").fill("A note")
    expect(one.find(".clash blockquote")).to_have_text(["Mine", "Theirs"])
    expect(one.state).to_have_text("Not saved")
    assert one.accessibility_faults() == []
    (step, _) = one.press_one("Keep this tab’s").stored().steps
    assert (str(step.title), str(*step.notes)) == ("Mine", "A note")

    other.press_one("Undo")
    expect(other.find(".editor-notice")).to_contain_text("nothing was done")
    expect(other.field("Title")).to_have_value("Mine")
    other.press_one("Undo")
    expect(other.page.get_by_role("alertdialog")).to_contain_text("Undo another tab’s change?")
    other.press_one("Cancel").press_one("Remove").saved()

    one.field("Points").fill("Too late")
    one.press_one("Bring the step back").saved()
    other.regain_focus()
    expect(other.titles).to_have_text(["Two", "Mine"])
    assert str(*other.stored().steps[1].points) == "Too late"


def test_numbers_are_read_in_the_pages_language_and_bad_input_stays_in_its_field(edit):
    editor = edit('title = "T"\n[[step]]\ntype = "number"\nprompt = "?"\nanswer = 1', language="de")
    answer, minutes = editor.find("#step-answer"), editor.field("Minuten")
    answer.fill("−1.250,5")
    minutes.fill("300")
    editor.field("Titel").fill("x" * 203)
    expect(editor.find(".fault.refused")).to_have_text([re.compile("3 Zeichen"), re.compile("0 bis 240")])
    editor.page.on("dialog", lambda question: question.accept())
    editor.page.reload()
    expect(minutes).to_have_value("300")
    expect(editor.state).to_have_text("Nicht gespeichert")
    editor.press_one("Rückgängig")
    expect(editor.state).to_have_text("Gespeichert")
    assert "answer = -1250.5" in editor.page.evaluate(_FILE)


def test_a_download_waits_for_the_last_key_and_deleting_asks_first(edit):
    editor = edit()
    editor.press_one("Add a hand").tap("8 8").field("Title").fill("Last words")
    with editor.page.expect_download() as download:
        editor.press_one("More").page.get_by_role("link", name="Download").click()
    step = read_file(download.value.path().read_bytes()).steps[0]
    assert (str(step.title), step.hands) == ("Last words", ("8S 8H",))
    editor.press("More Delete").press_one("Delete the lesson")
    expect(editor.page).to_have_url(re.compile(r"/class\?deleted"))
