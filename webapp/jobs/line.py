"""The line for a worker, in which work that nobody is watching gives way to work that somebody is."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gevent.event import Event

IsWatched = Callable[[], bool]
"""Whether somebody is waiting to see the answer. It may raise, to give up its place."""

MOST_TURNS_PASSED = 9
"""Unwatched work then gets one turn, so that it finishes however busy the worker is."""


class Line:
    def __init__(self) -> None:
        self._watched: deque[Event] = deque()
        self._unwatched: deque[Event] = deque()
        self._serving: Event | None = None
        self._passed = 0

    @contextmanager
    def turn(self, is_watched: IsWatched) -> Iterator[None]:
        """Work that has lost its watcher by the time of its turn goes to the back."""
        if is_watched():
            with self._turn_in(self._watched):
                if is_watched():
                    yield
                    return
        with self._turn_in(self._unwatched):
            yield

    @contextmanager
    def _turn_in(self, queue: deque[Event]) -> Iterator[None]:
        called = Event()
        try:
            if self._serving is None:
                self._serving = called
            else:
                queue.append(called)
                called.wait()
            yield
        finally:
            if self._serving is called:
                self._call_next()
            else:
                queue.remove(called)

    def _call_next(self) -> None:
        gives_way = self._watched and self._passed < MOST_TURNS_PASSED
        self._passed = self._passed + 1 if gives_way and self._unwatched else 0
        queue = self._watched if gives_way else self._unwatched or self._watched
        self._serving = queue.popleft() if queue else None
        if self._serving is not None:
            self._serving.set()
