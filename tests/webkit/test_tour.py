"""A short tour in the engine that every browser on an iPhone uses."""

import pytest

from tests.browser.pages import SOFT_17
from tests.support.classes import Classroom
from tests.support.servers import eventually
from tests.webkit.driver import ESCAPE, IS_INSTALLED, webkit

pytestmark = pytest.mark.skipif(
    not IS_INSTALLED, reason="Needs WebKitWebDriver and Xvfb, which .ci/run installs"
)


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("webkit")) as browser:
        browser.call("POST", "/window/rect", width=450, height=800)
        yield browser


def test_a_hand_is_played_by_button_and_by_key(phone, server):
    phone.goto(f"{server.url}{SOFT_17}&lang=en")
    phone.click("[data-action=bet][aria-disabled=false]")
    phone.sees("[data-testid=hand-total]", "Soft 17")
    phone.sees("[data-action=hit][aria-disabled=false]")
    phone.type("h")
    phone.sees("[data-testid=hand-total]", "Hard 15")
    phone.click("[data-action=stand][aria-disabled=false]")
    phone.sees("[data-action=bet][aria-disabled=false]")
    assert phone.texts(".balance b") == ["990"]
    assert phone.texts(".too-old") == []
    assert phone.run("return document.documentElement.scrollWidth <= innerWidth")


def test_the_menus_lead_to_a_lessons_step_and_to_german(phone, server):
    phone.goto(f"{server.url}/learn/counting?lang=en")
    phone.sees(".lesson[aria-busy=false]")
    phone.click(".step-list")
    phone.click("#contents [data-step=tags]")
    phone.sees(".columns figcaption")
    assert phone.texts("#contents") == []

    phone.click(".menu-toggle")
    phone.sees("#pages a", "Drills")
    phone.type(ESCAPE)
    eventually(lambda: not phone.texts("#pages"))
    phone.click(".language-toggle")
    phone.click("#languages [lang=de]")
    phone.sees(".menu-toggle", "Menü")


def test_a_student_joins_a_room_and_answers(phone, server):
    room = Classroom(server)
    phone.goto(f"{server.url}/join?code={room.code}&lang=en")
    phone.click("[name=name]")
    phone.type("Ann")
    phone.click("#entry .primary")
    phone.sees("[data-testid=own-name]", "Ann")

    room.teacher.catch_up().do("follow", plan="soft-and-hard")
    room.teacher.next()
    phone.click(".choices button")
    phone.sees(".receipt", "Sent")
