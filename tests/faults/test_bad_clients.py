"""Clients that stall, flood, trickle or vanish, against a server whose memory and CPU time are capped.

`benchmarks/faults.py` measures what they cost the others.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Event

import pytest
import websocket
from websocket import ABNF

from tests.support.faults import PATCHED
from tests.support.load import nuisances
from tests.support.load.crowd import next_move
from tests.support.servers import Server, eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")

# Only these addresses are given little time, so that no other request can be late on a slow machine.
SHORT_FOR_HEAD, SHORT_FOR_BODY = "127.0.0.2", "127.0.0.3"
CAPPED = f"""{PATCHED}
import contextlib, resource
resource.setrlimit(resource.RLIMIT_DATA, (250 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from webapp.web.transport import request_reader
request_reader.REQUEST_SECONDS = 9999
def shorten(name, address):
    def begin(reader, begin=getattr(request_reader.RequestReader, name)):
        begin(reader)
        with contextlib.suppress(OSError):
            reader._deadline -= 9998 * (reader._line.getpeername()[0] == address)
    setattr(request_reader.RequestReader, name, begin)
shorten("await_request", "{SHORT_FOR_HEAD}")
shorten("await_body", "{SHORT_FOR_BODY}")
"""
POST = b"POST /api/v1/hand HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("capped"), prelude=CAPPED) as server:
        yield server
        assert server.process.poll() is None
    assert "Traceback" not in server.output


def status_of(server, request, source="127.0.0.1"):
    with nuisances.raw(server, source) as line:
        line.sendall(request)
        return int(line.recv(12)[9:])


def test_others_play_on_beside_every_nuisance_at_once_and_the_hopeless_ones_are_dropped(capped):
    player, enough = capped.sit(), Event()
    hopeless = {nuisances.endless_body: [SHORT_FOR_BODY], nuisances.trickle: [SHORT_FOR_HEAD]}
    with ThreadPoolExecutor(len(nuisances.NUISANCES)) as pool:
        fates = {
            each: pool.submit(each, capped, lambda: not enough.is_set(), *hopeless.get(each, []))
            for each in nuisances.NUISANCES
        }
        try:
            eventually(
                lambda: (
                    player.play(next_move(player.view), bet=100)
                    and all(fates[one].done() for one in hopeless)
                )
            )
        finally:
            enough.set()
    assert [fates[each].result() for each in hopeless] == ["dropped"] * 2
    assert all(fate.result() for fate in fates.values())


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n\r\n", 414),
        (POST + b"Long: " + b"a" * 33_000 + b"\r\n\r\n", 400),
        (POST + b"Many: a\r\n" * 200 + b"\r\n", 400),
        (POST + b"Content-Length: 99999999999999999999\r\n\r\n", 413),
        (POST + b"Content-Length: 5000000\r\n\r\n" + bytes(5_000_000), 413),
        (POST + b"Content-Length: 16000\r\n\r\n" + b"[" * 16000, 400),
        (
            POST.replace(b"hand", b"tables") + b'Content-Length: 16014\r\n\r\n{"rules":{"":' + b"[" * 16001,
            400,
        ),
    ],
    ids=[
        "address",
        "header",
        "headers",
        "declared body",
        "body",
        "nesting",
        "nested rule",
    ],
)
def test_a_request_beyond_a_limit_is_refused(capped, request_, status):
    assert status_of(capped, request_) == status


def test_an_unfinished_body_is_refused(capped):
    assert status_of(capped, POST + b"Content-Length: 100\r\n\r\n{", SHORT_FOR_BODY) == 400


@pytest.mark.parametrize(
    "frames",
    [
        b"\x81\xff" + (2**62).to_bytes(8) + bytes(4) + b"x" * 20_000,
        b"\x01\x81" + bytes(4) + b"x" + (b"\x00\xfe\x03\xe8" + bytes(4) + b"x" * 1000) * 20,
    ],
    ids=["one endless frame", "endless fragments"],
)
def test_a_message_beyond_the_limit_closes_its_socket(capped, frames):
    connection = capped.sit().socket
    connection.sock.sendall(frames)
    assert connection.recv_frame().data[:2] == (1009).to_bytes(2)


def test_a_frame_inside_another_is_never_taken_for_a_message(capped):
    player = capped.sit()
    inner = ABNF.create_frame(json.dumps({"id": "in", "seq": 1, "action": "bet", "amount": 100}), 1).format()
    player.socket.sock.sendall(bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]))
    capped.request("GET", "/healthz")
    player.socket.sock.sendall(inner)
    assert player.receive()["code"] == "bad_message"


def test_connections_that_say_nothing_cannot_keep_others_out(tmp_path):
    prelude = f"""{PATCHED}
import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (164, 164))
from webapp.web.transport import request_reader; request_reader.IDLE_SECONDS = 9999"""
    with Server(tmp_path, prelude=prelude) as server, ExitStack() as held:
        player = server.sit()
        for _ in range(300):
            held.enter_context(nuisances.raw(server))
        server.sit().play("bet")
        player.play("bet")
    assert "Traceback" not in server.output


def test_one_address_cannot_take_every_socket_nor_a_silent_phone_keep_one(tmp_path):
    prelude = f"""{PATCHED}
from webapp.web.transport import http_server
import gevent, gevent.queue, signal
http_server.MAX_SOCKETS_AN_ADDRESS, http_server.PING_SECONDS = 1, 9999
ticks, sleep = gevent.queue.Queue(), gevent.sleep
gevent.signal_handler(signal.SIGUSR1, ticks.put, None)
gevent.sleep = lambda seconds=0: ticks.get() if seconds == 9999 else sleep(seconds)"""
    with Server(tmp_path, "--proxy", "127.0.0.1", prelude=prelude) as server:
        table = server.new_table()
        with closing(server.connect(table)) as silent:
            with pytest.raises(websocket.WebSocketBadStatusException, match="503"):
                server.connect(table)
            with closing(server.connect(table, {"X-Forwarded-For": "127.0.0.9"})) as awake:
                awake.recv()
                for _ in range(3):
                    server.tick()
                    assert awake.recv_data_frame(control_frame=True)[0] == ABNF.OPCODE_PING
                    # By its reply, the server has read the pong.
                    awake.send(nuisances.REFUSED)
                    assert json.loads(awake.recv())["ack"] == "again"
            assert [silent.recv_frame().opcode for _ in range(2)] == [ABNF.OPCODE_TEXT, ABNF.OPCODE_PING]
            assert silent.sock.recv(1) == b""
            silent.shutdown()
        server.sit(table)
