"""The Teach page, and the console's share of a teacher's own lessons."""

import re

from playwright.sync_api import expect

from tests.browser.classes import Lesson
from tests.browser.pages import LAPTOP, PHONE
from tests.support.authors import Author, lesson_file
from tests.support.postgresql import sql
from webapp.classroom.stored_lessons import LESSON
from webapp.lessons.catalogue import PLANS
from webapp.lessons.files import read_file

AS_TYPED = "43% of <b>hands</b> {0} %(x)s"
EDITOR = re.compile("/lessons/[0-9a-f]{20}")


def author_at(visitor, server):
    return Author(server, next(c["value"] for c in visitor.page.context.cookies() if c["name"] == "soft17"))


def test_a_double_click_makes_one_lesson_or_one_room(visit):
    home = visit("/class")
    assert home.accessibility_faults() == []
    for name, address in [
        ("Make a copy Why counting works", EDITOR),
        ("New lesson", EDITOR),
        ("Open a room Why counting works (copy)", re.compile("/class/.")),
    ]:
        home.button(name).dblclick()
        home.page.wait_for_url(address)
        home.page.go_back()
    expect(home.find(".own-lessons h3")).to_have_count(2)
    expect(home.find(".own-lessons li", has_text="Untitled lesson")).to_contain_text("Unfinished")
    expect(home.find(".earlier h3")).to_have_text(["Why counting works (copy)"])


def test_each_plans_aims_are_one_press_away(visit):
    home = visit("/class", PHONE)
    expect(home.find(".plans h3")).to_have_text([str(plan.title) for plan in PLANS.values()])
    for aims, plan in zip(home.find(".aims").all(), PLANS.values(), strict=True):
        expect(aims.locator("ul")).to_be_hidden()
        aims.locator("summary").click()
        expect(aims.locator("li:visible")).to_have_text(list(map(str, plan.aims)))
    assert home.accessibility_faults() == []


def test_a_faulty_file_is_listed_mended_and_chosen_again(visit, tmp_path):
    home, file = visit("/class", PHONE), tmp_path / "aces.toml"
    faults = home.find(".own-lessons [role=alert] li")

    def upload(text):
        file.write_text(text)
        with home.page.expect_file_chooser() as chooser:
            home.press_one("Upload a file")
        chooser.value.set_files(file)

    upload(lesson_file().ljust(3_000_000))
    expect(faults).to_have_text(["A lesson’s file holds at most 256 KB."])
    upload(lesson_file(more='hands = ["AS <b>"]\n[[step]]\n'))
    expect(faults).to_have_text([re.compile(r"Step 1 \(line 2\): hands: .*<b>"), re.compile("Step 2 ")])
    expect(home.page.get_by_text(re.compile("Nothing was imported from .aces.toml"))).to_be_in_viewport()
    assert home.accessibility_faults() == []
    upload(lesson_file(AS_TYPED + "x" * 100))
    home.page.wait_for_url(EDITOR)
    home.page.goto("/class")
    expect(home.find(".own-lessons h3")).to_have_text([AS_TYPED + "x" * 100])
    assert home.overflow()[0] == 0
    assert home.accessibility_faults() == []


def test_a_room_is_named_and_saved_as_a_lesson(visit):
    lesson = Lesson(visit, "Without a plan", names=())
    console, page = lesson.console, lesson.console.page
    page.get_by_text("This room", exact=True).click()
    page.get_by_label("Room name").fill(f" {AS_TYPED} ")
    console.press_one("Save name")
    expect(page).to_have_title(f"{AS_TYPED} · Console · Soft 17")
    expect(lesson.projector.page).to_have_title(f"{AS_TYPED} · Projector · Soft 17")
    console.press_one("Save as a lesson")
    expect(console.find(".desk .saving [role=alert]")).to_contain_text("Nothing has happened in this room")
    assert console.accessibility_faults() == []
    lesson.press()
    lesson.press()
    console.press_one("End now").press_one("End the lesson")
    console.find(".farewell").get_by_role("button", name="Save as a lesson").dblclick()
    page.wait_for_url(EDITOR)
    page.goto("/class")
    expect(console.find(":is(.own-lessons, .earlier) h3")).to_have_text([AS_TYPED] * 2)


def test_the_outline_follows_the_newest_version_until_the_lesson_is_begun(visit, lan_server):
    console = visit("/class", LAPTOP)
    author = author_at(console, lan_server)
    key = author.upload(lesson_file())
    console.page.goto(f"/class/{author.open_room(key)}")
    expect(console.find(".outline bdi")).to_have_text(["Hello"])
    changed = LESSON.encode(read_file(lesson_file("Eights", '[[step]]\ntitle = "Bye"').encode()))
    sql(lan_server.db, f"UPDATE lessons SET document = '{changed}' WHERE id = '{key}'")
    console.press_one("Take my latest changes")
    expect(console.find(".outline bdi")).to_have_text(["Hello", "Bye"])
    expect(console.find(".lesson-title")).to_have_text("Eights")
    console.find("[name=next]").click()
    expect(console.button("Take my latest changes")).to_be_hidden()
    console.find("[name=plan]").select_option(label="Without a plan")
    expect(console.find(".lesson-title")).to_have_text("Without a plan")
