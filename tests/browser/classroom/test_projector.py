"""What a class sees on the wall: marked choices, what is largest, fading buttons and the light theme."""

import pytest
from playwright.sync_api import expect

from tests.browser.classes import Lesson, upload_lesson
from tests.browser.pages import PROJECTOR, Visitor

OLD_PROJECTOR = (1024, 768)
SIX = {"type": "choice", "prompt": "Which?", "choices": ["12", "13", "14", "15", "16", "17"], "right": 3}
SOFT_OR_HARD = {"type": "questions", "kind": "soft-or-hard", "hands": ["AS 6H"]}
SOFT_18 = {"type": "class-plays", "rounds": 1, "stack": "AH 9C 7S 10D 2H", "bets": False}
DEMO = {"type": "demo", "rounds": 1, "stack": "10D 9S 7C KH", "by_card": False}
BOARDS = [("chances", "tens"), ("chances", "branches"), ("why-the-house-wins", "two-games")]
"""A shoe, a tree and a table."""

MARKS = """rows => rows.map((row) => {
  const mark = row.querySelector(".choice-mark"), shape = mark.querySelector("path");
  const letter = getComputedStyle(mark, "::after").content;
  return [letter, shape.getAttribute("d"), getComputedStyle(shape).fill];
})"""
FONT_SIZE = "node => parseFloat(getComputedStyle(node).fontSize)"
OPAQUE, FADED = ("opacity", "1"), ("opacity", "0")


def open_room(visit, *steps):
    """A room for a lesson of these steps, with one student."""
    teacher = visit("/class")
    upload_lesson(teacher.page, steps)
    teacher.page.reload()

    def visit_as_teacher(path, *size):
        return teacher if path == "/class" else visit(path, *size)

    return Lesson(visit_as_teacher, "Monday", names=("Ada",))


def marks(screen, rows):
    expect(screen.find(f"{rows} .choice-mark:visible")).to_have_count(6)
    return screen.find(rows).evaluate_all(MARKS)


def area(screen, parts):
    return sum(box["width"] * box["height"] for box in screen.boxes(parts))


def press_until(lesson, part):
    for _ in range(8):
        lesson.press()
        if lesson.projector.find(part).is_visible():
            return
    expect(lesson.projector.find(part)).to_be_visible()


def stop_time(page):
    """So that a slow machine cannot see the buttons fade again before it has looked."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


def test_a_choice_has_the_same_letter_shape_and_colour_on_every_screen(visit):
    lesson = open_room(visit, SIX)
    projector, console, [phone] = lesson.projector, lesson.console, lesson.phones
    lesson.press()
    on_the_wall = marks(projector, "ul.choices li")
    letters, shapes, colours = zip(*on_the_wall, strict=True)
    assert letters == tuple(f'"{letter}"' for letter in "ABCDEF")
    assert len(set(shapes)) == len(set(colours)) == 6
    assert marks(phone, ".choices button") == marks(console, "ul.choices li") == on_the_wall

    expect(phone.press("15").find(".receipt")).to_contain_text("Sent: 15")
    assert marks(console, ".so-far tbody tr") == on_the_wall
    assert marks(projector.press_one("Add a show of hands"), ".tally li") == on_the_wall
    lesson.next.focus()
    lesson.press()
    for screen in projector, console, phone:
        assert marks(screen, ".results tbody tr") == on_the_wall
    assert projector.find(".the-answer b").evaluate_all(MARKS) == [on_the_wall[2]]
    bar = "bar => getComputedStyle(bar, '::after').backgroundColor"
    assert tuple(each.evaluate(bar) for each in projector.find(".results .share").all()) == colours

    phone.page.emulate_media(forced_colors="active")
    assert [mark[:2] for mark in marks(phone, ".results tbody tr")] == [mark[:2] for mark in on_the_wall]
    assert phone.overflow()[0] == 0


@pytest.mark.parametrize("step", [SOFT_OR_HARD, SOFT_18], ids=["loose cards", "the felt"])
def test_at_a_reveal_the_answer_and_its_reason_outweigh_the_cards(visit, step):
    lesson = open_room(visit, step)
    projector = lesson.projector
    press_until(lesson, ".question")
    lesson.press()
    expect(projector.find(".the-answer")).to_have_text("Soft" if step is SOFT_OR_HARD else "Hit")
    for width, height in PROJECTOR, OLD_PROJECTOR:
        projector.page.set_viewport_size({"width": width, "height": height})
        assert area(projector, ".the-answer, .why-so") > area(projector, ".card-body")
        assert area(projector, ".scene") < 0.45 * area(projector, ".stage")
        answer, reason, votes = (
            projector.find(part).evaluate(FONT_SIZE) for part in (".the-answer", ".why-so", ".votes tbody")
        )
        assert answer > 2 * reason > 2 * votes


def test_in_a_counting_demo_the_chart_or_the_shoe_is_larger_than_the_felt(visit):
    lesson = open_room(visit, {**DEMO, "show_count": True})
    projector = lesson.projector
    lesson.press()
    expect(projector.find(".trend .chart-plot > svg")).to_be_visible()
    assert area(projector, ".trend") > area(projector, ".felt")
    projector.page.keyboard.press("u")
    expect(projector.find(".beside .cards-left")).to_be_visible()
    assert area(projector, ".beside .cards-left") > area(projector, ".felt")


def test_the_buttons_fade_until_the_mouse_moves_and_their_keys_go_on_working(visit):
    lesson = open_room(visit, SIX, SOFT_OR_HARD)
    projector, page = lesson.projector, lesson.projector.page
    page.clock.install()
    page.reload()
    expect(projector.find("main")).to_have_attribute("data-link", "online")
    page.mouse.move(300, 300)
    expect(projector.find(".lobby")).to_be_visible()
    places = projector.boxes(".stage, [name=next]")
    expect(lesson.next).to_have_css(*FADED)
    assert projector.boxes(".stage, [name=next]") == places

    lesson.press()
    expect(projector.find(".prompt")).to_have_text("Which?")
    expect(lesson.next).to_have_css(*FADED)
    stop_time(page)
    page.mouse.move(400, 400)
    expect(lesson.next).to_have_css(*OPAQUE)
    page.clock.run_for(3500)
    expect(lesson.next).to_have_css(*FADED)

    projector.find("[name=back]").focus()
    page.keyboard.press("Tab")
    expect(lesson.next).to_be_focused()
    page.clock.run_for(3500)
    assert lesson.next.evaluate("button => getComputedStyle(button).opacity") == "1"


def test_a_tap_on_a_faded_button_only_brings_it_back(visit):
    lesson = open_room(visit, SIX)
    browser = lesson.projector.page.context.browser
    with browser.new_context(has_touch=True, reduced_motion="reduce") as context:
        board = Visitor(context.new_page())
        board.page.clock.install()
        board.page.goto(lesson.projector.page.url)
        expect(board.find("main")).to_have_attribute("data-link", "online")
        theme = board.page.get_by_role("switch", name="Light theme")
        expect(theme).to_have_css(*FADED)
        stop_time(board.page)
        theme.tap()
        assert theme.get_attribute("aria-checked") == "false"
        expect(theme).to_have_css(*OPAQUE)
        theme.tap()
        expect(theme).to_have_attribute("aria-checked", "true")


def test_the_light_theme_is_legible_in_every_scene(visit):
    counted = {**DEMO, "show_count": True, "show_tags": True, "show_odds": True}
    slide = {"type": "slide", "title": "Aces", "points": ["An ace is 11 or 1."], "hands": ["AS 6H", "10D 7C"]}
    boards = [{"type": "exercise", "lesson": key, "step": step} for key, step in BOARDS]
    lesson = open_room(visit, slide, SIX, SOFT_18, counted, {**counted, "show_shoe": True}, *boards)
    projector = lesson.projector
    projector.page.keyboard.press("m")
    expect(projector.find("body")).to_have_css("background-color", "rgb(251, 248, 239)")
    while lesson.next.get_attribute("data-kind") != "reopen":
        expect(projector.find(".waiting-line:not(:empty)")).to_have_count(0)
        # Axe passes over text on a gradient, and over what has faded.
        projector.page.evaluate(
            """() => { for (const part of document.querySelectorAll(".scene, .stage, .felt, .board")) {
              Object.assign(part.style, { background: "var(--felt-dark)", boxShadow: "none" }); } }"""
        )
        projector.page.mouse.move(1, 1)
        projector.page.mouse.move(2, 2)
        assert projector.accessibility_faults() == []
        lesson.press()


def test_a_projector_that_cannot_drive_remembers_its_theme_before_its_scripts_run(visit):
    lesson = open_room(visit, SIX)
    wall = visit(lesson.projector.page.url, PROJECTOR)
    expect(wall.find("main")).to_have_attribute("data-link", "online")
    expect(wall.find(".drive")).to_have_count(0)
    wall.page.get_by_role("switch", name="Light theme").click()
    expect(wall.find("html")).to_have_css("color-scheme", "light")
    expect(lesson.projector.find("html")).to_have_css("color-scheme", "dark")

    wall.page.route("**/pages/projector/main.js", lambda route: route.abort())
    wall.page.reload()
    expect(wall.find("html")).to_have_css("color-scheme", "light")
    wall.page.goto("/join")
    expect(wall.find("html")).to_have_css("color-scheme", "dark")
