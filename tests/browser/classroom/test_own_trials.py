"""Each phone's own trials, and the pile of them on the projector."""

from playwright.sync_api import expect

from tests.browser.classes import Lesson
from tests.browser.classroom.test_lesson_exercises import start


def tap(screen, label):
    key = screen.find(".exercise[aria-busy=false] .keypad [aria-disabled=false]").filter(has_text=label)
    key.click()


def figure(screen, place):
    return screen.find(".board-figures .figure b").nth(place)


def test_the_projector_piles_up_what_two_phones_deal_and_play(visit):
    lesson = Lesson(visit, "Without a plan", names=("Ada", "Bob"))
    projector, (ada, bob) = lesson.projector, lesson.phones

    start(lesson, "Deal it yourself")
    expect(figure(projector, 1)).to_have_text("0")
    projector.button("Deal once").focus()
    tap(ada, "Deal once")
    expect(ada.find(".exercise .card")).to_have_count(2)
    tap(bob, "Deal 10 times")
    expect(figure(bob, 1)).to_have_text("10")
    own = [figure(phone, 0).inner_text() for phone in (ada, bob)]
    for screen in projector, lesson.console:
        expect(figure(screen, 1)).to_have_text("11")
        expect(figure(screen, 0)).to_have_text(str(sum(map(int, own))))
    expect(projector.button("Deal once")).to_be_focused()
    dealt = ada.find(".exercise .card-row").get_attribute("aria-label")
    ada.page.reload()
    expect(ada.find(".exercise .card-row")).to_have_attribute("aria-label", dealt)
    lesson.check_screens()
    projector.press_one("Go through it together")
    expect(figure(ada, 1)).to_have_text("11")

    start(lesson, "Send your own player")
    for phone in ada, bob:
        tap(phone, "100 rounds")
        expect(phone.find(".feedback")).to_contain_text("Chips after 100 rounds")
    expect(figure(projector, 1)).to_contain_text("/2")
    lesson.check_screens()
    projector.press_one("Go through it together")
    expect(figure(bob, 1)).to_have_text(figure(projector, 1).inner_text())
