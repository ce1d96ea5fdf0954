"""The lessons' exercises on a room's projector, console and phones."""

from playwright.sync_api import expect

from tests.browser.classes import Lesson


def start(lesson, title):
    desk = lesson.console
    expect(desk.find(".picker button")).not_to_have_attribute("aria-disabled", "true")
    desk.page.get_by_label("An exercise from the lessons").select_option(label=title)
    desk.press("Start")
    expect(lesson.projector.find("h1")).to_have_text(title)


def test_a_question_is_a_poll_and_an_exercise_of_moves_is_worked_on_each_phone(visit):
    lesson = Lesson(visit, "Without a plan")
    projector, (ada, bob, _) = lesson.projector, lesson.phones

    start(lesson, "One card too many")
    for screen in projector, ada:
        expect(screen.find(".exercise .card")).to_have_count(2)
    lesson.answer()
    lesson.press()
    for screen in projector, ada:
        expect(screen.find(".exercise .card")).to_have_count(3)
        expect(screen.find(".behind-answer")).to_contain_text("A soft hand stays soft")
    expect(bob.page.get_by_test_id("score")).to_contain_text("1 of 1")
    lesson.check_screens()

    start(lesson, "Build a soft hand")
    expect(ada.press("2").find(".feedback")).to_have_text("That makes soft 13.")
    ada.page.reload()
    expect(ada.press("2 2").find(".work-note")).to_have_text("Finished. Watch the screen.")
    expect(projector.find(".heads")).to_have_text("1 of 3 finished")
    expect(projector.press("3").find(".exercise .card")).to_have_count(2)
    expect(bob.find(".exercise .card")).to_have_count(1)
    lesson.check_screens()

    projector.page.keyboard.press("p")
    expect(bob.find(".paused")).to_be_visible()
    expect(bob.press("6").find(".work-note")).to_contain_text("Your move is waiting")
    bob.page.reload()
    projector.press("Resume")
    expect(projector.find(".heads")).to_have_text("2 of 3 finished")

    expect(lesson.next).to_have_attribute("aria-disabled", "false")
    projector.press_one("Go through it together")
    expect(bob.find(".feedback")).to_have_text("That makes soft 14.")
    expect(bob.find(".keypad")).to_be_hidden()


def test_the_fullest_felt_and_the_longest_reveal_fit_their_screens(visit):
    lesson = Lesson(visit, "Without a plan")
    projector = lesson.projector

    start(lesson, "A shuffling machine")
    expect(projector.press("Deal").find(".exercise .dealer .card")).to_have_count(2)
    lesson.check_screens()

    start(lesson, "Which cards help?")
    lesson.answer()
    lesson.press()
    for phone in lesson.phones:
        phone.page.goto(f"{phone.page.url}?lang=de")
        expect(phone.find(".exercise .columns")).to_be_visible()
        assert phone.overflow() == [0, 0]
