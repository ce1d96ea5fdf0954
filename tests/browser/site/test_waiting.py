"""A wait of over a second says what it is for."""

import pytest
from playwright.sync_api import expect

from tests.support.classes import Classroom
from tests.support.servers import Server

PREPARING = "Preparing the odds. After installing, this takes a few seconds…"


@pytest.fixture
def compiling(tmp_path):
    """A server whose workers answer only once its `finish` has been called."""
    done = tmp_path / "compiled"
    prelude = (
        "from gevent import monkey; monkey.patch_all()\nimport gevent, os\nfrom webapp.jobs import worker\n"
        "real = worker.Worker._ask\n"
        f"def slow(*job):\n    while not os.path.exists({str(done)!r}): gevent.sleep(0.05)\n"
        "    return real(*job)\nworker.Worker._ask = slow"
    )
    with Server(tmp_path, prelude=prelude, warm=True) as server:
        server.finish = done.touch
        yield server


def test_a_drill_and_a_console_say_that_the_odds_are_being_prepared(visit, compiling):
    room = Classroom(compiling)
    console = visit(room.opened["teacher_url"], server=compiling)
    console.page.get_by_role("button", name="Best play").click()
    drill = visit("/drills?drill=strategy", server=compiling)
    for page in console, drill:
        expect(page.page.get_by_text(PREPARING)).to_be_visible()

    compiling.finish()

    expect(drill.button("Stand")).to_be_visible()
    for page in console, drill:
        expect(page.find(".waiting-line")).to_have_text("")


def test_a_slow_line_is_not_blamed_on_the_odds(visit, server):
    server.wait_until_warm()
    calculator, held = visit("/hand"), []
    calculator.page.route("**/api/v1/hand*", lambda route: held.append(route))
    with calculator.page.expect_response("**/api/page/waiting"):
        calculator.page.get_by_role("textbox").fill("AS 6H")
    expect(calculator.find(".waiting-line")).to_have_text("Waiting for the server…")
    for route in held:
        route.continue_()
    expect(calculator.find(".waiting-line")).to_have_text("")
