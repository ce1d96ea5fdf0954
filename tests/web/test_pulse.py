"""A page's socket carries beats, by which both ends learn of a line that has died in silence."""

import json

import pytest

from tests.support.servers import Server, next_message

PRELUDE = """
from gevent import monkey; monkey.patch_all()
import gevent
from webapp.live.table import LiveTable
from webapp.web import pulse
pulse.BEAT_SECONDS = 0.2
def slowly(*request, handle=LiveTable.handle):
    gevent.sleep(1.5)
    handle(*request)
LiveTable.handle = slowly
"""
BEAT, BUSY = {"type": "beat"}, {"type": "beat", "busy": True}


@pytest.fixture(scope="module")
def slow_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pulse"), prelude=PRELUDE) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def page(slow_server):
    table = slow_server.new_table()
    return slow_server.sit(table | {"socket": table["socket"] + "?pulse=1"}).socket


def test_a_page_that_echoes_is_kept_and_one_that_falls_silent_is_dropped(page):
    for _ in range(6):
        assert next_message(page) == BEAT
        page.send("echo")
    assert [next_message(page) for _ in range(3)] == [BEAT] * 3
    with pytest.raises(ConnectionError, match="closed"):
        next_message(page)


def test_beats_go_on_during_a_slow_request(page):
    page.send(json.dumps({"id": "slow", "seq": 0, "action": "hit"}))
    heard = []
    while "ack" not in (message := next_message(page)):
        heard.append(message)
    assert BUSY in heard


def test_a_program_is_sent_no_beats(slow_server):
    player = slow_server.sit().play("bet")
    assert "beat" not in {message["type"] for message in player.heard}
