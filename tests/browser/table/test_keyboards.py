"""Letter keys on other keyboard layouts, and with the focus in a list."""

from playwright.sync_api import expect

from tests.browser.pages import SOFT_17
from tests.browser.site.test_access import in_state, settled
from tests.support.classes import Classroom

RUSSIAN = {"B": "и", "C": "с", "H": "р", "S": "ы"}  # noqa: RUF001
GREEK = {"A": "α", "H": "η"}  # noqa: RUF001


def strike(visitor, place, key):
    """`place` is the key's letter on QWERTY, and `key` what the layout makes of it."""
    keyboard = visitor.page.context.new_cdp_session(visitor.page)
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "keyDown", "code": f"Key{place}", "key": key, "text": key}
    )
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyUp", "code": f"Key{place}", "key": key})


def test_the_table_goes_by_place_without_latin_letters_and_otherwise_by_the_letter(visit):
    table = visit(SOFT_17)
    strike(table.ready(), "B", RUSSIAN["B"])
    expect(table.totals).to_have_text("Soft 17")
    strike(table.ready(), "H", GREEK["H"])
    expect(table.totals).to_have_text("Hard 15")
    # Dvorak has O where QWERTY has S, and H where it has J.
    strike(table.ready(), "S", "o")
    strike(table.ready(), "J", "h")
    expect(table.totals).to_have_text("Hard 17")


def test_h_in_the_list_of_systems_hits_and_leaves_the_system_alone(visit):
    table = visit(SOFT_17).ready().tab("Practice")
    systems = table.find("[name=system]")
    systems.select_option(label="KO")
    table.press("Deal").ready()
    systems.press("h")
    expect(table.totals).to_have_text("Hard 15")
    expect(systems.locator("option:checked")).to_have_text("KO")


def test_a_drill_and_a_lesson_take_them(visit):
    learner = in_state(visit("/drills?drill=strategy"), "asking")
    strike(learner, "S", RUSSIAN["S"])
    expect(in_state(learner, "marked").find(".given")).to_have_attribute("data-move", "stand")

    learner.page.goto("/learn/soft-and-hard")
    settled(learner).press("Continue")
    expect(learner.find(".choices [aria-keyshortcuts=A]")).to_be_visible()
    with learner.page.expect_request(lambda request: '"move"' in (request.post_data or "")):
        strike(settled(learner), "A", GREEK["A"])


def test_a_console_takes_them_even_from_a_list(visit):
    console = visit("/class")
    console.find("main button").first.click()
    expect(console.find(".classroom")).to_have_attribute("data-link", "online")
    count, plans = console.find("[data-switch=count]"), console.find("[name=plan]")
    was_on, plan = count.is_checked(), plans.input_value()
    strike(console, "C", RUSSIAN["C"])
    expect(count).to_be_checked(checked=not was_on)
    expect(count).to_have_attribute("aria-disabled", "false")
    plans.press("c")
    expect(count).to_be_checked(checked=was_on)
    expect(plans).to_have_value(plan)


def test_a_students_own_table_takes_them(visit, lan_server):
    room = Classroom(lan_server)
    phone = visit(f"/join?code={room.code}")
    phone.page.get_by_label("Name").fill("Olga")
    expect(phone.press("Join").page.get_by_test_id("own-name")).to_have_text("Olga")
    room.teacher.catch_up().start("duplicate")
    strike(phone.ready(), "B", RUSSIAN["B"])
    expect(phone.find(".hands .card")).to_have_count(2)
