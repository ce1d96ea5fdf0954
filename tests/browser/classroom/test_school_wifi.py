"""A hotspot, blocked cookies and a screen that must stay on, in a browser."""

from playwright.sync_api import expect

from tests.browser.classes import Lesson
from tests.browser.pages import PHONE
from tests.support.classes import Classroom
from tests.support.networks import NetworkedServer

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });
}"""
WAKE_LOCKS = """window.locks = [];
const request = async () => locks[locks.push(new EventTarget()) - 1];
Object.defineProperty(navigator, "wakeLock", { value: { request } });"""


def test_the_projector_follows_the_consoles_choice_among_networks_that_came_later(visit, tmp_path):
    with NetworkedServer(tmp_path, {}) as laptop:
        lesson = Lesson(visit, "Without a plan", names=(), server=laptop)
        console, address = lesson.console.page, lesson.projector.find(".address")
        expect(console.get_by_text("This computer is on no network")).to_be_visible()
        laptop.move_to({"Ethernet": "10.1.2.3", "Wi-Fi": "172.20.10.2"})
        expect(address).to_have_text(f"172.20.10.2:{laptop.port}/join")
        first_code = lesson.projector.find(".qr").inner_html()
        console.get_by_label("Address for the phones").select_option(label="10.1.2.3 · Ethernet")
        expect(address).to_have_text(f"10.1.2.3:{laptop.port}/join")
        assert lesson.projector.find(".qr").inner_html() != first_code
        expect(console.get_by_text("This computer is on no network")).to_be_hidden()
        assert lesson.console.accessibility_faults() == []


def test_pages_say_that_cookies_are_blocked(visit, server):
    room, phone = Classroom(server), visit("/hand", PHONE, server=server)
    page, cause = phone.page, phone.page.get_by_text("This browser is blocking cookies")
    page.add_init_script(NO_STORAGE)

    def without_cookies(route):
        page.context.clear_cookies()
        route.continue_()

    page.route("**/api/page/**", without_cookies)
    page.goto(f"/join?code={room.code}")
    page.get_by_label("Name").fill("Ann")
    phone.press("Join")
    expect(cause).to_be_visible()
    assert room.teacher.catch_up().room["console"]["roster"] == []
    for path in "/learn/how-to-play", "/drills?drill=total", "/cookie-check?to=/":
        page.context.clear_cookies()
        page.goto(path)
        expect(cause).to_be_visible()
    expect(page).to_have_url(f"{server.url}/")
    page.reload()
    expect(page.locator("main")).to_have_attribute("data-link", "online")


def test_the_console_and_the_projector_keep_the_screen_awake(visit):
    lesson = Lesson(visit, "Without a plan", names=())
    for page in lesson.console.page, lesson.projector.page:
        page.add_init_script(WAKE_LOCKS)
        page.reload()
        expect(page.locator("main")).to_have_attribute("data-link", "online")
        shown = "document.dispatchEvent(new Event('visibilitychange')); locks.length"
        assert page.evaluate(shown) == 1
        assert page.evaluate(f"locks[0].dispatchEvent(new Event('release')); {shown}") == 2
