"""Reads a connection's requests within limits of time and size, which gevent does not set."""

import socket
import time
from collections.abc import Callable
from io import BufferedReader

import gevent

MAX_HEAD_BYTES = 32 * 1024
IDLE_SECONDS = 30.0
REQUEST_SECONDS = 10.0
# An endless body is read only to be thrown away, and must leave the event loop to others meanwhile.
_BYTES_A_TURN = 64 * 1024
_LEAST_A_READ_COSTS = 256
_PAUSE_SECONDS = 0.01


class RequestReader:
    """Stands in for the connection's file. Once a read has failed it is closed, and so is the connection."""

    def __init__(self, file: BufferedReader, line: socket.socket, waiting: dict[socket.socket, None]) -> None:
        """Its `line` is among the `waiting` while it waits for its client."""
        self.closed = False
        self._file = file
        self._line = line
        self._waiting = waiting
        self._deadline = 0.0
        self._head_left: int | None = None
        self._spent = 0

    def await_request(self) -> None:
        self._deadline, self._head_left = time.monotonic() + IDLE_SECONDS, MAX_HEAD_BYTES
        self._guarded(self._file.peek, 1)
        self._deadline = time.monotonic() + REQUEST_SECONDS

    def await_body(self) -> None:
        self._deadline, self._head_left = time.monotonic() + REQUEST_SECONDS, None

    def readline(self, size: int = -1) -> bytes:
        if self._head_left is None:
            return self._guarded(self._file.readline, size)
        line = self._guarded(self._file.readline, min(size, self._head_left + 1))
        self._head_left -= len(line)
        if self._head_left < 0:
            raise ValueError("the headers are too long")
        return line

    def read(self, size: int = -1) -> bytes:
        return self._guarded(self._file.read, size)

    def close(self) -> None:
        self.closed = True
        self._file.close()

    def _guarded(self, read: Callable[[int], bytes], size: int) -> bytes:
        if self._spent > _BYTES_A_TURN:
            self._spent = 0
            gevent.sleep(_PAUSE_SECONDS)
        self._waiting[self._line] = None
        try:
            if self.closed or (left := self._deadline - time.monotonic()) <= 0:
                raise TimeoutError
            with gevent.Timeout(left, TimeoutError):
                data = read(size)
        except OSError:
            self.closed = True
            raise
        finally:
            self._waiting.pop(self._line, None)
        self._spent += max(len(data), _LEAST_A_READ_COSTS)
        return data
