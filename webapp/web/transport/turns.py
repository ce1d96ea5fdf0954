"""Requests take turns, one for each turn of the event loop, so that a move never waits behind a flood."""

import time

import gevent
from gevent.lock import Semaphore

from webapp.web.limits import Rate, RateLimiter

_TURN_SECONDS = 0.0005
_LONG_TURN_SECONDS = 0.008
COSTLY = Rate(per_second=40, burst=300)
COSTLY_FOR_ONE = Rate(per_second=10, burst=60)


class Turns:
    def __init__(self, limited: bool) -> None:
        self._limiter = RateLimiter(limited, time.monotonic)
        self._any = Semaphore()
        self._beyond_the_burst = Semaphore()

    def take(self, costly: bool, client: str) -> None:
        """A class's burst of pages and new sockets goes at full speed. A stream of them leaves gaps."""
        while costly and (wait := self._limiter.wait_for(COSTLY_FOR_ONE, client)):
            gevent.sleep(wait)
        if costly and self._limiter.wait_for(COSTLY, "everyone"):
            with self._beyond_the_burst:
                gevent.sleep(_LONG_TURN_SECONDS)
        with self._any:
            gevent.sleep(_TURN_SECONDS)
