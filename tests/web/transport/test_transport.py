"""Each known trap of gevent and flask-sock."""

import json
import signal
import socket
import struct
import sys
from contextlib import closing, suppress
from types import SimpleNamespace

import gevent
import gevent.socket
import pytest
import simple_websocket
import websocket
from simple_websocket import ConnectionClosed
from websocket import ABNF

from tests.support.faults import PATCHED
from tests.support.servers import Server
from webapp.web.transport import guarded_socket, turns
from webapp.web.transport.guarded_socket import GuardedSocket
from webapp.web.transport.http_server import GUARD_KEY, SOCKET_OPTIONS, HttpServer, listen

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def close_code(connection):
    while (frame := connection.recv_frame()).opcode != ABNF.OPCODE_CLOSE:
        pass
    return struct.unpack("!H", frame.data[:2])[0]


@pytest.fixture
def line():
    near, far = gevent.socket.socketpair()
    with closing(near), closing(far):
        yield (guard := GuardedSocket(near)), far
        far.close()
        guard.finish()


def read_to_the_end(far):
    return b"".join(iter(lambda: far.recv(1 << 20), b""))


def test_writes_arrive_whole_and_in_order(line, monkeypatch):
    monkeypatch.setattr(guarded_socket, "_FAREWELL_SECONDS", None)
    monkeypatch.setattr(guarded_socket, "MAX_STALL_SECONDS", None)
    guard, far = line
    frames = [bytes([number]) * 1000 for number in range(200)]
    for each in frames:
        guard.sendall(each)
    gevent.spawn(guard.finish)
    assert read_to_the_end(far) == b"".join(frames)


def test_a_reader_that_falls_far_behind_is_dropped_without_blocking_the_sender(line):
    guard, far = line
    for _ in range(5000):
        guard.sendall(bytes(1000))
        gevent.sleep(0)
    assert len(read_to_the_end(far)) < 2_000_000


def test_a_reader_that_stalls_is_dropped(line, monkeypatch):
    monkeypatch.setattr(guarded_socket, "MAX_STALL_SECONDS", 0.01)
    monkeypatch.setattr(guarded_socket, "MAX_QUEUED_BYTES", 10**8)
    guard, far = line
    guard.sendall(bytes(5_000_000))
    upgrade(guard)
    with pytest.raises(ConnectionClosed):
        guard.receive()
    assert len(read_to_the_end(far)) < 5_000_000


def upgrade(guard):
    environ = {
        GUARD_KEY: guard,
        "HTTP_HOST": "localhost",
        "HTTP_UPGRADE": "websocket",
        "HTTP_CONNECTION": "Upgrade",
        "HTTP_SEC_WEBSOCKET_KEY": "A" * 22 + "==",
        "HTTP_SEC_WEBSOCKET_VERSION": "13",
    }
    guard.start(simple_websocket.Server(environ, **SOCKET_OPTIONS).ws)


def frame(text, opcode=ABNF.OPCODE_TEXT):
    return ABNF.create_frame(text, opcode).format()


def test_what_is_sent_ahead_is_left_unread_and_comes_in_order(line):
    guard, far = line
    upgrade(guard)
    texts = [f"{number:0100}" for number in range(200)]
    far.sendall(b"".join(map(frame, texts)) + ABNF.create_frame(b"", ABNF.OPCODE_CLOSE).format())
    for text in texts:
        assert guard.receive() == text
        assert guard.unread_messages <= guarded_socket.MAX_UNREAD_MESSAGES
    with pytest.raises(ConnectionClosed):
        guard.receive()


def test_hanging_up_ends_the_wait_for_a_client_that_never_answers(line):
    guard, _far = line
    upgrade(guard)
    gevent.spawn(guard.hang_up, 1000, "Gone")
    with pytest.raises(ConnectionClosed):
        guard.receive()


def read_until(far, ending):
    heard = b""
    while not heard.endswith(ending):
        heard += far.recv(1)


def test_a_message_that_is_unread_at_a_hang_up_is_never_handled(line):
    guard, far = line
    upgrade(guard)
    far.sendall(frame("Too late") + frame("Mark", ABNF.OPCODE_PING))
    read_until(far, b"Mark")
    assert guard.unread_messages == 1
    guard.hang_up(1000, "Gone")
    with pytest.raises(ConnectionClosed):
        guard.receive()


def test_a_client_that_answers_no_ping_is_dropped_unless_its_answer_may_be_unread(line):
    guard, far = line
    upgrade(guard)
    texts = ["Ahead"] * (guarded_socket.MAX_UNREAD_MESSAGES + 1)
    far.sendall(frame("Mark", ABNF.OPCODE_PING) + b"".join(map(frame, texts)))
    read_until(far, b"Mark")
    guard.ping()
    guard.ping()
    assert [guard.receive() for _ in texts] == texts
    far.sendall(frame("Still here"))
    assert guard.receive() == "Still here"

    guard.ping()
    with pytest.raises(ConnectionClosed):
        guard.receive()


def test_beyond_a_burst_a_socket_is_read_only_so_fast(monkeypatch):
    clock, reads = [1000.0], [b"", *[frame("x" * 1016)] * (64 + 160)]
    monkeypatch.setattr(guarded_socket, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(guarded_socket, "wait_read", id)
    monkeypatch.setattr(gevent, "sleep", lambda seconds: clock.append(clock.pop() + seconds))
    guard = GuardedSocket(SimpleNamespace(recv=lambda size: reads.pop(), fileno=int), limited=True)
    monkeypatch.setattr(guard, "sendall", id)
    upgrade(guard)
    for _ in range(64 + 160):
        guard.receive()
    assert clock == [1010]


def test_pings_are_answered_while_a_request_runs(tmp_path):
    never_done = f"""{PATCHED}
from gevent.event import Event
from webapp.live.table import LiveTable
LiveTable.handle = lambda *request: Event().wait()"""
    with Server(tmp_path, prelude=never_done) as server:
        connection = server.sit().socket
        connection.send(json.dumps({"id": "slow", "seq": 1, "action": "hit"}))
        for _ in range(2 * guarded_socket.MAX_UNREAD_MESSAGES):
            connection.ping("Are you there?")
            pong = connection.recv_frame()
            assert (pong.opcode, pong.data) == (ABNF.OPCODE_PONG, b"Are you there?")
            connection.send("ping")
            assert json.loads(connection.recv()) == {"type": "pong"}


@pytest.mark.parametrize(
    ("sent", "code"),
    [(b"\x81\x01x", 1002), (frame(b"\xff"), 1007), (frame("x", ABNF.OPCODE_CONT), 1002)],
    ids=["unmasked", "not UTF-8", "a fragment with no start"],
)
def test_a_broken_frame_closes_the_socket_with_its_code(server, sent, code):
    connection = server.sit().socket
    connection.sock.sendall(sent)
    assert close_code(connection) == code


@pytest.mark.parametrize(("limited", "costly", "slowed"), [(1, 1, 50), (1, 0, 0), (0, 1, 0)])
def test_only_costly_requests_beyond_a_burst_take_long_turns(monkeypatch, limited, costly, slowed):
    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(gevent, "sleep", (slept := []).append)
    turnstile = turns.Turns(limited)
    for client in range(turns.COSTLY.burst + 50):
        turnstile.take(costly, str(client))
    assert sum(seconds > 0.001 for seconds in slept) == slowed


def test_one_client_in_a_loop_is_slowed_and_the_next_is_not(monkeypatch):
    slept = []
    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=lambda: sum(slept)))
    monkeypatch.setattr(gevent, "sleep", lambda seconds: slept.append(seconds + 1e-6))
    turnstile = turns.Turns(limited=True)
    for _ in range(turns.COSTLY_FOR_ONE.burst + 50):
        turnstile.take(True, "looping")
    assert sum(slept) == pytest.approx(5, abs=0.1)
    turnstile.take(True, "another")
    assert sum(slept) == pytest.approx(5, abs=0.1)
    assert slept[-2] < 0.001


def test_small_writes_are_not_held_back():
    delays = []

    def application(environ, start_response):
        delays.append(not environ[GUARD_KEY]._raw.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
        start_response("204 No Content", [])
        return []

    listener = gevent.socket.socket(fileno=listen("127.0.0.1", 0).detach())
    server = HttpServer(listener, application)
    server.start()
    with gevent.socket.create_connection(listener.getsockname()) as client:
        client.sendall(b"GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n")
        read_to_the_end(client)
    server.stop()
    assert delays == [False]


def test_compression_is_declined(server):
    offer = {"Sec-WebSocket-Extensions": "permessage-deflate"}
    with closing(server.connect(server.new_table(), offer)) as connection:
        assert "sec-websocket-extensions" not in connection.getheaders()


def test_a_message_over_16_kb_closes_the_socket_with_1009(server):
    player = server.sit()
    player.socket.send("x" * 100_000)
    assert close_code(player.socket) == 1009


def test_no_http_follows_a_close(server):
    connection = server.sit().socket
    connection.send_close()
    assert close_code(connection) == 1000
    assert connection.sock.recv(4096) == b""


def test_a_broken_handshake_is_a_400(server):
    table = server.new_table()
    headers = {"Authorization": f"Bearer {table['token']}", "Upgrade": "websocket", "Connection": "Upgrade"}
    assert server.request("GET", table["socket"], **headers).status == 400


@pytest.mark.slow
def test_a_client_that_never_reads_is_dropped_while_its_table_plays_on(server):
    player = server.sit()
    small_window = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)]
    with closing(server.connect(player.table, sockopt=small_window)) as stalled:
        request = {"id": "again", "seq": player.state["seq"], "action": "bet", "amount": 100}
        player.send(**request)
        with pytest.raises((OSError, websocket.WebSocketException)):  # noqa: PT012
            for _ in range(1_000_000):
                stalled.send(json.dumps(request))
        stalled.shutdown()
    assert player.send("rebuy")["type"] == "refused"


def test_a_flood_is_refused_but_a_patient_client_is_only_slowed(tmp_path):
    a_clock_that_ticks_when_read = f"""{PATCHED}
import functools, itertools
from webapp.web import server
server.RateLimiter = functools.partial(server.RateLimiter, clock=itertools.count(0, 0.005).__next__)"""
    with Server(tmp_path, prelude=a_clock_that_ticks_when_read) as server:
        player = server.sit()
        flood = (json.dumps({"id": str(number), "seq": 1, "action": "hit"}) for number in range(600))
        player.socket.sock.sendall(b"".join(map(frame, flood)))
        replies = [player.receive() for _ in range(600)]

        assert [reply["ack"] for reply in replies] == [str(number) for number in range(600)]
        assert {reply["code"] for reply in replies} == {"no_round", "rate_limited"}
        assert {player.send("hit")["code"] for _ in range(10)} == {"no_round"}


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_says_goodbye_with_1001(own_server, stop):
    player = own_server.sit()
    own_server.process.send_signal(stop)
    assert close_code(player.socket) == 1001
    assert own_server.process.wait(30) == 0


@posix_only
def test_the_file_limit_is_raised_and_a_full_server_says_so(tmp_path):
    prelude = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (64, 264))"
    with Server(tmp_path, prelude=prelude) as server:
        table = server.new_table()
        with suppress(websocket.WebSocketBadStatusException):
            while len(server.players) < 300:
                server.sit(table)

        assert len(server.players) == 100
        assert "server_full" in server.request("GET", table["socket"], Upgrade="websocket").text
        assert server.request("GET", "/healthz").status == 200
