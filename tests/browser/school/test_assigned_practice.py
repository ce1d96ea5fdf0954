import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, SIDEWAYS
from tests.support.school.assigned import AssignedShoe, set_work, sign_out
from tests.support.school.stored_class import StoredClass, database_of
from webapp.challenge.shoes import Shoes
from webapp.drills.setup import DrillSetup
from webapp.engine.hand import value_of
from webapp.school.tasks import DrillTask, ShoeTask
from webapp.web.callers import COOKIE


@pytest.fixture
def group(server):
    with database_of(server) as database:
        yield StoredClass(database)


@pytest.fixture
def open_as(visit, server):
    def open_page(token, path, size=PHONE):
        visitor = visit("/about", size, server=server)
        visitor.page.context.add_cookies([{"name": COOKIE, "value": token, "url": server.url}])
        visitor.page.goto(path)
        return visitor

    return open_page


def assert_sound(visitor):
    assert visitor.overflow()[0] == 0
    assert visitor.spilt_words() == visitor.accessibility_faults() == []


def assert_closed(visitor):
    expect(visitor.find("[data-error=not_your_work]")).to_contain_text("signed out")
    expect(visitor.page.get_by_role("link", name="Back to your work")).to_have_attribute("href", "/work")


def name_the_hand(visitor, off_by=0):
    expect(visitor.find(".drill")).to_have_attribute("data-state", "asking")
    cards = visitor.find(".scene .card").evaluate_all("all => all.map(card => card.dataset.code)")
    hand = value_of(tuple(cards))
    visitor.page.get_by_role("textbox", name="Your answer").fill(str(hand.total + off_by))
    visitor.press("Soft" if hand.soft else "Hard")


def test_a_drill_carries_on_at_another_device_and_is_handed_in_at_its_goal(group, open_as):
    work = set_work(group, DrillTask("total", DrillSetup(), 2))
    phone = open_as(*work)
    expect(phone.find(".whose")).to_contain_text("Ada Your class work")
    name_the_hand(phone)
    expect(phone.find(".tally-text")).to_have_text("1 of 2 right")
    assert_sound(phone)
    tablet = open_as(*work, SIDEWAYS)
    name_the_hand(tablet, off_by=1)
    name_the_hand(tablet.press("Next"))
    expect(tablet.find(".tally-text")).to_have_text("Goal reached")
    for visitor in tablet.press("Finish"), phone.press("Next"):
        expect(visitor.page.get_by_test_id("result")).to_have_text("2/3")
    assert_sound(phone)


def test_a_shoe_is_handed_in_with_its_scorecard(group, open_as, server):
    work = set_work(group, ShoeTask(Shoes.of(group.database).new_code(), 1))
    ada = open_as(*work).ready()
    expect(ada.find(".last-play")).to_have_text("Every bet is 10.")
    assert_sound(ada)
    assert ada.overflow() == [0, 0]
    AssignedShoe(server, *work).finish()
    ada.press("Deal").page.get_by_role("link", name="See your scorecard").click()
    expect(ada.find(".handed-in")).to_contain_text("Ada · 9b")
    (scored,) = group.scored()
    expect(ada.page.get_by_test_id("result")).to_have_text(f"{scored.right}/{scored.answered}")
    assert_sound(ada)
    sign_out(group, work[0])
    ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert_closed(ada)


def test_the_next_press_after_signing_out_closes_the_work(group, open_as):
    drill = set_work(group, DrillTask("strategy", DrillSetup(), 2))
    shoe = set_work(group, ShoeTask(Shoes.of(group.database).new_code(), 1), "Ben")
    for (token, path), button in (drill, "Stand"), (shoe, "Deal"):
        visitor = open_as(token, path)
        expect(visitor.button(button)).to_have_attribute("aria-disabled", "false")
        sign_out(group, token)
        assert_closed(visitor.press(button))
