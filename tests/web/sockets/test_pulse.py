"""A page's socket carries beats, by which both ends learn of a line that has died in silence."""

import json

import pytest

from tests.support.faults import PATCHED
from tests.support.servers import Server, eventually, next_message

PRELUDE = f"""{PATCHED}
import gevent, signal
from webapp.live.table import LiveTable
from webapp.web.sockets import pulse
pulse.BEAT_SECONDS = 9999
def start(self, guard, start=pulse.Pulse.__init__):
    start(self, guard)
    gevent.signal_handler(signal.SIGUSR1, self._timer.callback)
def hear(self, data, hear=pulse.Pulse.hear):
    print("Heard", data, flush=True)
    return hear(self, data)
def handle(table, watcher, request, handle=LiveTable.handle):
    gevent.sleep(9999) if request.id == "slow" else handle(table, watcher, request)
pulse.Pulse.__init__, pulse.Pulse.hear, LiveTable.handle = start, hear, handle
"""
BEAT, BUSY = {"type": "beat"}, {"type": "beat", "busy": True}


@pytest.fixture(scope="module")
def ticking(tmp_path_factory):
    """Its pulses beat at each `tick`, and it prints what they hear."""
    with Server(tmp_path_factory.mktemp("pulse"), prelude=PRELUDE) as running:
        yield running
    assert "Traceback" not in running.output


def open_page(server):
    table = server.new_table()
    return server.sit(table | {"socket": table["socket"] + "?pulse=1"}).socket


def say(server, page, text):
    before = server.output.count(f"Heard {text}")
    page.send(text)
    eventually(lambda: server.output.count(f"Heard {text}") > before)


def beat(server, page):
    server.tick()
    return next_message(page)


def idle_beat(server, page):
    """The server may still be busy with what it last heard."""
    return eventually(lambda: (message := beat(server, page)) != BUSY and message)


def test_a_page_that_echoes_is_kept_and_one_that_falls_silent_is_dropped(ticking):
    page = open_page(ticking)
    for _ in range(6):
        assert idle_beat(ticking, page) == BEAT
        say(ticking, page, "echo")
    assert [idle_beat(ticking, page) for _ in range(3)] == [BEAT] * 3
    with pytest.raises(ConnectionError, match="closed"):
        beat(ticking, page)


def test_beats_go_on_during_a_slow_request(ticking):
    page = open_page(ticking)
    say(ticking, page, json.dumps({"id": "slow", "seq": 0, "action": "hit"}))
    assert [beat(ticking, page) for _ in range(6)] == [BUSY] * 6


def test_a_program_is_sent_no_beats(ticking):
    player = ticking.sit()
    assert idle_beat(ticking, open_page(ticking)) == BEAT
    assert "beat" not in {message["type"] for message in player.play("bet").heard}


def test_the_beats_come_by_themselves(tmp_path):
    prelude = f"{PATCHED}from webapp.web.sockets import pulse; pulse.BEAT_SECONDS = 0.2"
    with Server(tmp_path, prelude=prelude) as server:
        page = open_page(server)
        assert eventually(lambda: next_message(page) == BEAT)
        assert eventually(lambda: next_message(page) == BEAT)
