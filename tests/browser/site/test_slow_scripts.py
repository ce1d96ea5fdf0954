"""A page is on show before its script has arrived. What is done meanwhile is neither lost nor sent astray."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.support.classes import Classroom

SCRIPTS = "**/pages/*/main.js"


@contextmanager
def before_its_script(visitor, path):
    held = []
    visitor.page.route(SCRIPTS, lambda route: held.append(route))
    visitor.page.goto(path, wait_until="commit")
    yield visitor.page
    assert held
    for route in held:
        route.continue_()
    visitor.page.unroute(SCRIPTS)


def test_run_starts_the_experiment_with_its_prediction(visit):
    lab = visit("about:blank")
    with before_its_script(lab, "/lab?experiment=soft-hands&rounds=2000000") as page:
        page.get_by_role("radio", name="Copying the dealer").check()
        lab.press("Run")

    expect(lab.find(".outcome")).to_have_text("You predicted it.")


def test_an_impatient_student_joins_once_and_their_name_is_in_no_address(visit, server):
    room, phone, asked = Classroom(server), visit("about:blank", PHONE, server=server), []
    phone.page.on("request", lambda request: asked.append(request.url))
    with before_its_script(phone, f"/join?code={room.code}") as page:
        page.get_by_label("Name").fill("Robin")
        page.get_by_label("Name").press("Enter")
        phone.press("Join Join")

    expect(page.get_by_test_id("own-name")).to_have_text("Robin")
    assert [urlsplit(address).path for address in asked].count("/api/page/join") == 1
    assert [address for address in asked if "Robin" in address] == []


def test_a_name_stays_out_of_the_address_when_the_script_never_arrives(visit):
    phone = visit("about:blank", PHONE)
    phone.page.route(SCRIPTS, lambda route: route.abort())
    phone.page.goto("/join")
    phone.page.evaluate("addEventListener('submit', (event) => (window.isSent = !event.defaultPrevented))")
    phone.page.get_by_label("Name").fill("Robin")

    assert phone.press("Join").page.evaluate("window.isSent") is False


def test_typed_cards_are_not_overwritten_by_the_link(visit):
    calculator = visit("about:blank")
    with before_its_script(calculator, "/hand?cards=KS+QS&decks=2") as page:
        page.get_by_role("textbox", name="Cards").fill("AS 6H")

    expect(calculator.totals).to_contain_text("17")
    expect(page.get_by_role("textbox", name="Cards")).to_have_value("AS 6H")
    expect(page.get_by_label("Decks")).to_have_value("2")


def test_a_changed_rule_joins_those_of_the_link(visit):
    strategy = visit("about:blank")
    with before_its_script(strategy, "/strategy?decks=2") as page:
        page.get_by_text("Change the rules").click()
        strategy.find("[name=hit_soft_17]").check()

    expect(strategy.find(".play-rules")).to_have_attribute("href", "/play?decks=2&hit_soft_17=true")


def test_a_menu_that_was_pressed_twice_opens(visit):
    phone = visit("about:blank", PHONE)
    with before_its_script(phone, "/hand") as page:
        phone.press("Menu Menu")

    expect(page.get_by_role("link", name="Drills")).to_be_visible()


def test_so_does_a_section_of_the_bar(visit):
    laptop = visit("about:blank")
    with before_its_script(laptop, "/hand") as page:
        laptop.press("Learn")

    expect(page.get_by_role("link", name="Drills")).to_be_visible()


def test_following_a_link_takes_a_press_back(visit):
    calculator = visit("about:blank")
    with before_its_script(calculator, "/hand") as page:
        calculator.press_one("AS 10H")
        page.get_by_role("link", name="Skip the menu").press("Enter")

    expect(calculator.find(".answer")).to_have_attribute("aria-busy", "false")
    page.wait_for_load_state()
    expect(page.get_by_role("textbox", name="Cards")).to_be_empty()


def test_the_list_of_tables_is_filled_though_it_was_opened_first(visit):
    history = visit("/").ready()
    history.page.goto("/play?decks=2")
    with before_its_script(history, "/history"):
        history.find(".tables summary").click()

    expect(history.find(".tables a")).to_have_count(2)
