"""The socket that simple-websocket is handed. Its writes never block, and it is read only on demand."""

import socket
import time
from contextlib import suppress

import gevent
from simple_websocket import ConnectionClosed, Server
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import LocalProtocolError

from webapp.web.transport.frames import PING, is_between_messages, short_text, text_frame

MAX_MESSAGE_BYTES = 16 * 1024
MAX_QUEUED_BYTES = 256 * 1024
MAX_STALL_SECONDS = 10.0
BYTES_A_SECOND = 16 * 1024
BURST_SECONDS = 4
_FAREWELL_SECONDS = 1
_BYTES_A_READ = 1024


class NoThread:
    """In place of the library's reader, which would cost a greenlet and a switch. See `receive`."""

    name = ""

    def __init__(self, target: object) -> None: ...

    def start(self) -> None: ...


class GuardedSocket:
    def __init__(self, raw: socket.socket, limited: bool = False) -> None:
        self.upgraded = False
        self._raw = raw
        self._websocket: Server | None = None
        self._listening = False
        self._open = True
        self._limited = limited
        self._paid_until = 0.0
        self._queued = bytearray()
        self._writer: gevent.Greenlet[..., None] | None = None

    def attach(self, websocket: Server) -> None:
        self._websocket = websocket

    @property
    def unread_messages(self) -> int:
        return len(self._websocket.input_buffer) if self._websocket else 0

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

    def receive(self) -> str | bytes:
        """The next message. Raises ConnectionClosed. Whatever a client sends ahead waits in the system."""
        websocket = self._websocket
        assert websocket
        while not websocket.input_buffer:
            data = self._read() if websocket.connected else b""
            if not (data and websocket.connected):
                websocket.connected = False
                raise ConnectionClosed
            if (text := short_text(data)) and is_between_messages(websocket):
                return text
            try:
                websocket.ws.receive_data(data)
                websocket.connected = websocket._handle_events()
            except LocalProtocolError:
                websocket.connected = False
        message: str | bytes = websocket.input_buffer.pop(0)
        # The library's own limit counts a text's characters, each of which may take four bytes.
        if isinstance(message, str) and len(message.encode()) > MAX_MESSAGE_BYTES:
            self.hang_up(CloseReason.MESSAGE_TOO_BIG, "Message is too big")
            raise ConnectionClosed
        return message

    def _read(self) -> bytes:
        """Nothing once the line is lost."""
        self._listening = True
        try:
            # Waiting first spares a read that would fail, and gives the others a turn after each one.
            self._raw._wait(self._raw._read_event)  # type: ignore[attr-defined]
            data = self._raw.recv(_BYTES_A_READ) if self._open else b""
        except OSError:
            return b""
        finally:
            self._listening = False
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
        # While a message is being handled, the answer may be waiting unread.
        if self._listening and not websocket.pong_received:
            self._drop()
            return
        websocket.pong_received = False
        self.sendall(PING)

    def hang_up(self, code: int, message: str) -> None:
        """From any greenlet. It ends a `receive` that is waiting."""
        if self._websocket and self._websocket.connected:
            self._websocket.close(code, message)
        if self._listening:
            gevent.get_hub().cancel_wait(self._raw._read_event, ConnectionAbortedError())  # type: ignore[attr-defined]

    def finish(self) -> None:
        """Sends what is queued and reads what is left, since closing on unread bytes resets the line."""
        with suppress(OSError), gevent.Timeout(_FAREWELL_SECONDS, TimeoutError):
            self._flush()
            if self._writer:
                self._writer.join()
            self._raw.shutdown(socket.SHUT_WR)
            while self._raw.recv(65536):
                gevent.sleep(0)
        self._drop()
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
