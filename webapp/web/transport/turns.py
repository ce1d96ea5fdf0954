"""Requests take turns, one for each turn of the event loop, so that a move never waits behind a flood."""

import time

import gevent
from gevent.lock import Semaphore

_TURN_SECONDS = 0.0005
_LONG_TURN_SECONDS = 0.008
COSTLY_A_SECOND = 40
COSTLY_BURST = 300


class Turns:
    def __init__(self, limited: bool) -> None:
        self._limited = limited
        self._any = Semaphore()
        self._beyond_the_burst = Semaphore()
        self._allowance = float(COSTLY_BURST)
        self._counted_at = time.monotonic()

    def take(self, costly: bool) -> None:
        """A class's burst of pages and new sockets goes at full speed. A stream of them leaves gaps."""
        if costly and self._limited and not self._spend():
            with self._beyond_the_burst:
                gevent.sleep(_LONG_TURN_SECONDS)
        with self._any:
            gevent.sleep(_TURN_SECONDS)

    def _spend(self) -> bool:
        then, self._counted_at = self._counted_at, time.monotonic()
        self._allowance = min(COSTLY_BURST, self._allowance + (self._counted_at - then) * COSTLY_A_SECOND)
        if allowed := self._allowance >= 1:
            self._allowance -= 1
        return allowed
