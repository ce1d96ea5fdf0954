"""Lets long work share the event loop, so that nobody's move waits for it."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import gevent

Item = TypeVar("Item")

PAUSE_SECONDS = 0.001
"""A real wait, unlike `sleep(0)`, also lets sockets be read and the writer's thread run."""
WORK_SECONDS = 0.005


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """Pauses between two items whenever making and using them has taken a few milliseconds."""
    due = time.monotonic() + WORK_SECONDS
    for item in items:
        yield item
        if time.monotonic() >= due:
            gevent.sleep(PAUSE_SECONDS)
            due = time.monotonic() + WORK_SECONDS
