"""Clients that behave badly. Each goes on while `going()`, and says how the server dealt with it."""

import json
import select
import socket
import struct
import time
from contextlib import ExitStack, closing, suppress

from websocket import ABNF

from tests.support.load.crowd import GONE
from tests.support.servers import PATIENCE

REFUSED = json.dumps({"id": "again", "seq": 1, "action": "hit"})


def raw(server, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE, (source, 0))


def stall(server, going):
    """Asks for its table's state again and again, and never reads."""
    request = json.dumps({"id": "again", "seq": 1, "action": "bet", "amount": 100})
    window = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)]
    line = server.connect(server.new_table(), sockopt=window).sock
    return _pour(line, ABNF.create_frame(request, ABNF.OPCODE_TEXT).format() * 20, going, reading=False)


def flood_messages(server, going):
    frames = ABNF.create_frame(REFUSED, ABNF.OPCODE_TEXT).format() * 100
    return _pour(server.connect(server.new_table()).sock, frames, going)


def flood_pings(server, going):
    frames = ABNF.create_frame("", ABNF.OPCODE_PING).format() * 1000
    return _pour(server.connect(server.new_table()).sock, frames, going)


def flood_pages(server, going):
    return _pour(raw(server), b"GET /hand HTTP/1.1\r\nHost: localhost\r\n\r\n" * 50, going)


def endless_body(server, going, source="127.0.0.1"):
    line = raw(server, source)
    line.sendall(b"POST /api/v1/hand HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n")
    return _pour(line, b"1\r\nx\r\n" * 5000, going)


def trickle(server, going, source="127.0.0.1", lines=200):
    """Many requests, a byte at a time."""
    with ExitStack() as opened:
        slow = [opened.enter_context(raw(server, source)) for _ in range(lines)]
        for line in slow:
            line.sendall(b"GET / HTTP/1.1\r\nSlow: ")
        while slow and going():
            time.sleep(0.5)
            slow = [line for line in slow if _accepts(line, b"x")]
    return "slowed" if slow else "dropped"


def vanish(server, going):
    """Asks for something, and resets the line."""
    table = server.new_table()
    while going():
        with closing(server.connect(table).sock) as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            line.sendall(ABNF.create_frame(REFUSED, ABNF.OPCODE_TEXT).format())
    return "forgotten"


NUISANCES = (stall, flood_messages, flood_pings, flood_pages, endless_body, trickle, vanish)


def _pour(line, data, going, reading=True):
    """As fast as the server takes it."""
    left = data
    with closing(line), suppress(*GONE):
        line.setblocking(False)
        while going():
            readable, writable, _ = select.select([line] * reading, [line], [], 0.1)
            if readable and not line.recv(1 << 20):
                return "dropped"
            if writable:
                left = left[line.send(left) :] or data
        return "slowed"
    return "dropped"


def _accepts(line, data):
    with suppress(OSError):
        return line.send(data)
    return False
