"""A page that only waits notices a line that has died without a word, and gets another."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classes import Lesson
from tests.support.servers import eventually

WAKINGS = (
    "document.dispatchEvent(new Event('visibilitychange'))",
    "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
)


class Network:
    """Stands between a page and the server, with the page's clock stopped."""

    def __init__(self, page):
        self.page, self.lines, self.dead = page, 0, 0
        # A page that saw the clock jump would take itself to have slept, and open a line too many.
        address = page.url
        page.goto("about:blank")
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.route_web_socket(re.compile("/socket"), self._connect)
        page.goto(address)
        self.is_online(lines=1)

    def _connect(self, line):
        self.lines += 1
        number, server = self.lines, line.connect_to_server()
        server.on_message(lambda text: number > self.dead and line.send(text))
        server.on_close(lambda code, reason: None)

    def die(self):
        self.dead = self.lines

    def is_online(self, lines):
        # Playwright calls `_connect` only while it is being asked something.
        eventually(lambda: self.page.title() and self.lines >= lines)
        expect(self.page.locator("main")).to_have_attribute("data-link", "online")
        assert self.lines == lines


def test_every_page_in_a_room_and_the_table_reconnect_within_twenty_seconds(visit):
    lesson = Lesson(visit, "Soft and hard hands", names=("Ada",))
    for screen in lesson.phones[0], lesson.console, lesson.projector, visit("/"):
        network = Network(screen.page)
        network.die()
        screen.page.clock.run_for(15_000)
        network.is_online(lines=2)


@pytest.mark.parametrize("waking", [*WAKINGS, "the clock alone", "online"])
def test_a_page_that_wakes_reconnects_at_once(visit, waking):
    page = visit("/").page
    network = Network(page)
    network.die()
    if waking == "online":
        page.evaluate("dispatchEvent(new Event('online'))")
    else:
        page.clock.set_system_time(3610)
        page.evaluate(waking) if waking in WAKINGS else page.clock.run_for(1000)
    network.is_online(lines=2)
