"""A room without a pointer, without the picture, and on awkward screens."""

from playwright.sync_api import expect

from tests.browser.classes import Lesson, scrolled_to_end
from tests.browser.pages import LAPTOP, PHONE

ZOOMED = (LAPTOP[0] // 2, LAPTOP[1] // 2)
OLD_PROJECTORS = (1024, 768), (1280, 720)


def resized(visitor, size):
    visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
    return visitor


def jump(lesson, title):
    lesson.console.find(".outline button", has_text=title).click()
    expect(lesson.projector.find("h1")).to_have_text(title)


def test_a_student_hears_each_change_and_never_loses_the_focus(visit):
    lesson = Lesson(visit, "Soft and hard hands", names=("Ada",))
    [ada] = lesson.phones
    spoken, keyboard = ada.find("#spoken"), ada.page.keyboard
    jump(lesson, "An ace is 11 or 1")
    expect(spoken).to_contain_text("An ace is 11 or 1. Ace of spades and 6 of hearts: Soft 17.")

    jump(lesson, "You decide: soft 18 against a 9")
    lesson.press()
    expect(spoken).to_have_text("What is the best play?")
    lesson.projector.page.keyboard.press("p")
    expect(spoken).to_have_text("The lesson is paused.")
    expect(lesson.projector.find("[data-switch=paused]")).to_have_attribute("aria-disabled", "false")
    lesson.projector.page.keyboard.press("p")
    expect(spoken).to_have_text("The lesson goes on.")
    expect(ada.find(".prompt")).to_be_focused()
    for key in "Tab", "Tab", "Enter":
        keyboard.press(key)
    expect(ada.find(".receipt")).to_contain_text("Sent: Stand")
    lesson.press()
    expect(spoken).to_contain_text("The class plays: Stand. The answer: Hit.")
    expect(ada.find(".prompt")).to_be_focused()

    jump(lesson, "Everyone plays the same shoe")
    expect(ada.button("Deal")).to_be_focused()
    ada.ready().page.keyboard.press("Enter")
    expect(ada.totals).to_have_text("Soft 16")
    lesson.press()
    expect(ada.find(".own-outcome")).to_be_focused()
    expect(ada.find(".own-outcome")).to_contain_text("Rounds finished: 0 of 5.")
    jump(lesson, "To take away")
    lesson.press()
    expect(spoken).to_have_text("That is the end of the lesson. Your right answers: 0 of 1.")


def test_the_next_key_moves_the_lesson_on_whatever_was_used_last(visit):
    lesson = Lesson(visit, "Without a plan", names=())
    console, keyboard = lesson.console, lesson.console.page.keyboard
    cards, ready = console.find(".felt .card"), console.find("[name=next][aria-disabled=false]")
    expect(console.press_one("Demo, card by card").find("[name=next]")).to_be_focused()
    console.page.get_by_role("switch", name="Count").click()
    expect(console.running_count).to_be_hidden()
    expect(ready).to_be_visible()
    keyboard.press("Space")
    expect(cards).to_have_count(1)
    expect(ready).to_be_visible()
    console.page.get_by_label("Dealing pace").focus()
    keyboard.press("PageDown")
    expect(cards).to_have_count(2)
    expect(console.page.get_by_label("Dealing pace")).to_have_value("")


def test_one_mirrored_screen_can_hide_names_lock_the_room_and_skip_a_step(visit):
    lesson = Lesson(visit, "Soft and hard hands", names=("Rude",))
    projector, keyboard = lesson.projector, lesson.projector.page.keyboard
    keyboard.press("n")
    expect(projector.find(".arrivals li")).to_have_count(0)
    keyboard.press("k")
    expect(projector.find(".heads")).to_contain_text("Locked")
    lesson.press()
    keyboard.press("s")
    expect(projector.find("h1")).to_have_text("An ace is 11 or 1")
    lesson.press()
    keyboard.press("ArrowLeft")
    expect(projector.find("h1")).to_have_text("An ace is 11 or 1")


def test_a_reveal_fits_with_the_longest_name_when_zoomed_and_in_forced_colours(visit):
    lesson = Lesson(visit, "Soft and hard hands", names=("W" * 40,))
    console, projector, [phone] = lesson.console, lesson.projector, lesson.phones
    jump(lesson, "You decide: soft 18 against a 9")
    lesson.press()
    phone.page.emulate_media(forced_colors="active")
    chosen = phone.press("Stand").find(".choices [aria-pressed=true]")
    expect(chosen).to_have_css("text-decoration-line", "underline")
    phone.page.emulate_media(forced_colors="none")
    lesson.press()
    expect(projector.find(".behind-answer")).to_be_visible()

    assert max(box["right"] for box in console.boxes(".desk > *")) <= LAPTOP[0]
    assert resized(console, PHONE).overflow()[0] == phone.overflow()[0] == 0
    for size in *OLD_PROJECTORS, ZOOMED:
        resized(projector, size)
        assert projector.boxes(".behind-answer")[0]["bottom"] <= projector.boxes(".drive")[0]["top"]
        assert size == ZOOMED or projector.overflow() == [0, 0]
    for screen in console, projector, phone:
        assert (scrolled_to_end(resized(screen, ZOOMED)).overflow()[0], screen.accessibility_faults()) == (
            0,
            [],
        )
    console.page.emulate_media(forced_colors="active")
    expect(console.page.get_by_role("switch", name="Names")).to_have_css("border-top-width", "4px")
