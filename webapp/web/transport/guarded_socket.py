"""A websocket whose writes never block and whose reads are bounded. wsproto makes and parses the frames."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import gevent
from gevent.queue import Full, Queue
from gevent.socket import wait_read
from simple_websocket import ConnectionClosed
from wsproto import WSConnection
from wsproto.connection import ConnectionState
from wsproto.events import CloseConnection, Event, Message, Ping, Pong, TextMessage
from wsproto.frame_protocol import CloseReason

MAX_MESSAGE_BYTES = 16 * 1024
MAX_UNREAD_MESSAGES = 4
MAX_QUEUED_BYTES = 256 * 1024
MAX_STALL_SECONDS = 10.0
BYTES_A_SECOND = 16 * 1024
BURST_SECONDS = 4
_FAREWELL_SECONDS = 1
_BYTES_A_READ = 1024


class NoThread:
    """In place of simple-websocket's reader, which would queue whatever a client sends."""

    name = ""

    def __init__(self, target: object) -> None: ...

    def start(self) -> None: ...


def _never(_message: str | bytes) -> bool:
    return False


class GuardedSocket:
    """simple-websocket writes its handshake to this. The route then calls `start`."""

    def __init__(self, raw: socket.socket, limited: bool = False) -> None:
        self.upgraded = False
        self.answer_at_once: Callable[[str | bytes], bool] = _never
        """Is shown each message as it arrives. One for which it gives True never reaches `receive`."""
        self._raw = raw
        self._protocol: WSConnection | None = None
        self._limited = limited
        self._paid_until = 0.0
        self._listening = False
        self._owes_pong = False
        self._hung_up = False
        self._dropped = False
        self._unread: Queue[str | bytes | None] = Queue(MAX_UNREAD_MESSAGES)
        self._queued = bytearray()
        self._reader: gevent.Greenlet[..., None] | None = None
        self._writer: gevent.Greenlet[..., None] | None = None

    def start(self, protocol: WSConnection) -> None:
        self._protocol = protocol
        self._reader = gevent.spawn(self._read_ahead, protocol)

    @property
    def is_open(self) -> bool:
        return self._protocol is not None and self._protocol.state is ConnectionState.OPEN

    @property
    def unread_messages(self) -> int:
        return self._unread.qsize()

    def receive(self) -> str | bytes:
        """The next message. Raises ConnectionClosed."""
        if self._hung_up or (message := self._unread.get()) is None:
            raise ConnectionClosed
        return message

    def send_text(self, utf8: bytes) -> None:
        """After a close it does nothing."""
        self._send(TextMessage(utf8.decode()))

    def ping(self) -> None:
        """Drops a client that has not answered the last one."""
        # While reading is held back, the answer may be waiting unread.
        if self._owes_pong and self._listening:
            self._drop()
        else:
            self._owes_pong = self.is_open
            self._send(Ping())

    def hang_up(self, code: int, reason: str) -> None:
        """From any greenlet. It ends a `receive` that is waiting, and unread messages are never handled."""
        self._send(CloseConnection(code, reason))
        self._hung_up = True
        with suppress(Full):
            self._unread.put_nowait(None)

    def sendall(self, data: bytes) -> None:
        """The one path for the handshake, messages, pings and the close, so frames never interleave."""
        if not self.upgraded:
            self.upgraded = True
            self._raw.settimeout(None)
        if self._dropped:
            return
        if not self._queued:
            # Replies that share a commit then leave in one sweep, which costs less than one by one.
            gevent.get_hub().loop.run_callback(self._flush)
        self._queued += data
        if len(self._queued) > MAX_QUEUED_BYTES:
            self._drop()

    def finish(self) -> None:
        """Sends what is queued and reads what is left, since closing on unread bytes resets it."""
        if self._reader:
            self._reader.kill()
        with suppress(OSError), gevent.Timeout(_FAREWELL_SECONDS, TimeoutError):
            self._flush()
            if self._writer:
                self._writer.join()
            self._raw.shutdown(socket.SHUT_WR)
            while self._raw.recv(65536):
                gevent.sleep(0)
        self._drop()
        self._protocol = None
        # Its owner refers back to this socket, and both would otherwise wait for the collector.
        self.answer_at_once = _never

    def _send(self, event: Event) -> None:
        if self._protocol and self.is_open:
            self.sendall(self._protocol.send(event))

    def _read_ahead(self, protocol: WSConnection) -> None:
        """Its own greenlet, so that pings are answered during a slow request.

        It waits while a few messages are unread. Whatever else a client sends ahead stays in the system.
        """
        for message in self._messages(protocol):
            if not self.answer_at_once(message):
                self._unread.put(message)
        self._unread.put(None)

    def _messages(self, protocol: WSConnection) -> Iterator[str | bytes]:
        so_far = bytearray()
        while (data := self._read()) and self.is_open:
            protocol.receive_data(data)
            for event in protocol.events():
                match event:
                    case Message(data=part):
                        so_far += part.encode() if isinstance(part, str) else part
                        if len(so_far) > MAX_MESSAGE_BYTES:
                            self._send(CloseConnection(CloseReason.MESSAGE_TOO_BIG, "Message is too big"))
                            return
                        if event.message_finished:
                            yield so_far.decode() if isinstance(part, str) else bytes(so_far)
                            so_far.clear()
                    case Ping():
                        self._send(event.response())
                    case Pong():
                        self._owes_pong = False
                    case CloseConnection():
                        if protocol.state in (ConnectionState.OPEN, ConnectionState.REMOTE_CLOSING):
                            self.sendall(protocol.send(event.response()))
                        return

    def _read(self) -> bytes:
        """Nothing once the connection is lost."""
        self._listening = True
        try:
            # Waiting first spares a read that would fail, and gives the others a turn after each one.
            wait_read(self._raw.fileno())
            data = b"" if self._dropped else self._raw.recv(_BYTES_A_READ)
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
        self._dropped = True
        self._queued.clear()
        with suppress(OSError):
            self._raw.shutdown(socket.SHUT_RDWR)
