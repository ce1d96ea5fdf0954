"""The socket that simple-websocket is handed. Its writes never block, and its reads wait for the reader."""

import socket
from contextlib import suppress

import gevent
from gevent.event import Event
from simple_websocket import ConnectionClosed, Server

MAX_QUEUED_BYTES = 256 * 1024
MAX_STALL_SECONDS = 10.0
MAX_UNREAD_MESSAGES = 64
_FAREWELL_SECONDS = 1
_GOING_AWAY = 1001


class GuardedSocket:
    def __init__(self, raw: socket.socket) -> None:
        self.upgraded = False
        self._raw = raw
        self._websocket: Server | None = None
        self._attached = Event()
        self._reader_gone = Event()
        self._open = True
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

    def sendall(self, data: bytes) -> None:
        """The one path for the handshake, messages, pings and the close, so frames never interleave."""
        if not self.upgraded:
            self.upgraded = True
            self._raw.settimeout(None)
        if not self._open:
            return
        self._queued += data
        if len(self._queued) > MAX_QUEUED_BYTES:
            self._drop()
        elif not self._writer:
            self._writer = gevent.spawn(self._write_queued)

    def recv(self, size: int) -> bytes:
        self._attached.wait()
        while self._open and self.unread_messages >= MAX_UNREAD_MESSAGES:
            gevent.sleep(0.005)
        return self._raw.recv(size) if self._open else b""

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
            if self._writer:
                self._writer.join()
            self._raw.shutdown(socket.SHUT_WR)
            self._reader_gone.wait()
            while self._raw.recv(65536):
                gevent.sleep(0)
        self._drop()
        self._reader_gone.wait(_FAREWELL_SECONDS)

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
