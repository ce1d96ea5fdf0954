"""The socket that simple-websocket is handed. Its writes never block, and its reads wait for the reader."""

import socket
import time
from contextlib import suppress

import gevent
from gevent.event import Event
from simple_websocket import ConnectionClosed, Server

from webapp.web.transport.frames import PING, is_between_messages, is_pong, short_text, text_frame

MAX_QUEUED_BYTES = 256 * 1024
MAX_STALL_SECONDS = 10.0
MAX_UNREAD_MESSAGES = 64
BYTES_A_SECOND = 16 * 1024
BURST_SECONDS = 4
_FAREWELL_SECONDS = 1
_GOING_AWAY = 1001


class GuardedSocket:
    def __init__(self, raw: socket.socket, limited: bool = False) -> None:
        self.upgraded = False
        self._raw = raw
        self._websocket: Server | None = None
        self._attached = Event()
        self._reader_gone = Event()
        self._open = True
        self._limited = limited
        self._paid_until = 0.0
        self._queued = bytearray()
        self._writer: gevent.Greenlet[..., None] | None = None

    def attach(self, websocket: Server) -> None:
        """Nothing is read until this is called."""
        self._websocket = websocket
        self._attached.set()

    @property
    def unread_messages(self) -> int:
        return len(self._websocket.input_buffer) if self._websocket else 0

    def fileno(self) -> int:
        return self._raw.fileno()

    def send_text(self, utf8: bytes) -> None:
        """After a close it does nothing."""
        if self._websocket and self._websocket.connected:
            self.sendall(text_frame(utf8))

    def sendall(self, data: bytes) -> None:
        """The one path for the handshake, messages, pings and the close, so frames never interleave."""
        if not self.upgraded:
            self.upgraded = True
            self._raw.settimeout(None)
        if not self._open:
            return
        if not self._queued:
            # Replies that share a commit then leave in one sweep, which costs less than one by one.
            gevent.get_hub().loop.run_callback(self._flush)
        self._queued += data
        if len(self._queued) > MAX_QUEUED_BYTES:
            self._drop()

    def recv(self, size: int) -> bytes:
        """The next bytes that are for the library."""
        self._attached.wait()
        while True:
            data, websocket = self._read(size), self._websocket
            text, pong = short_text(data), is_pong(data)
            if not ((text or pong) and websocket and websocket.connected and is_between_messages(websocket)):
                return data
            if pong:
                websocket.pong_received = True
            else:
                websocket.input_buffer.append(text)
                websocket.event.set()

    def _read(self, size: int) -> bytes:
        while self._open and self.unread_messages >= MAX_UNREAD_MESSAGES:
            gevent.sleep(0.005)
        if not self._open:
            return b""
        # Waiting first spares a read that would fail, and gives the others a turn after each one.
        self._raw._wait(self._raw._read_event)  # type: ignore[attr-defined]
        data = self._raw.recv(size)
        # Pings and fragments never become messages, so only a limit on bytes holds back a flood of them.
        if self._limited:
            now = time.monotonic()
            self._paid_until = max(self._paid_until, now - BURST_SECONDS) + len(data) / BYTES_A_SECOND
            if self._paid_until > now:
                gevent.sleep(self._paid_until - now)
        return data

    def ping(self) -> None:
        """Drops a client that has not answered the last one. The library's own timer taxes every read."""
        if not (websocket := self._websocket) or not websocket.connected:
            return
        if not websocket.pong_received:
            self._drop()
            return
        websocket.pong_received = False
        self.sendall(PING)

    def close(self) -> None:
        """The library's reader calls this as it ends. Queued frames still have to go, so `finish` closes."""
        self._reader_gone.set()

    def go_away(self) -> None:
        if self._websocket:
            with suppress(ConnectionClosed):
                self._websocket.close(_GOING_AWAY, "The server is stopping")
            self._websocket.event.set()

    def finish(self) -> None:
        """Sends what is queued and reads what is left, since closing on unread bytes resets the line."""
        self._attached.set()
        with suppress(OSError), gevent.Timeout(_FAREWELL_SECONDS, TimeoutError):
            self._flush()
            if self._writer:
                self._writer.join()
            self._raw.shutdown(socket.SHUT_WR)
            self._reader_gone.wait()
            while self._raw.recv(65536):
                gevent.sleep(0)
        self._drop()
        self._reader_gone.wait(_FAREWELL_SECONDS)
        # The two refer to each other, and would otherwise wait for the collector.
        self._websocket = None

    def _flush(self) -> None:
        """Runs on the event loop, so it leaves to a greenlet whatever does not go at once."""
        if self._writer or not self._queued:
            return
        try:
            del self._queued[: self._raw.send(self._queued, 0, 0.0)]  # type: ignore[call-arg]
        except BlockingIOError:
            pass
        except OSError:
            self._drop()
        if self._queued:
            self._writer = gevent.spawn(self._write_queued)

    def _write_queued(self) -> None:
        try:
            while self._queued:
                with gevent.Timeout(MAX_STALL_SECONDS, TimeoutError):
                    sent = self._raw.send(bytes(self._queued))
                del self._queued[:sent]
        except OSError:
            self._drop()

    def _drop(self) -> None:
        self._open = False
        self._queued.clear()
        with suppress(OSError):
            self._raw.shutdown(socket.SHUT_RDWR)
