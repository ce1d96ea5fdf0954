"""Keeps track of the greenlets that a piece of a test starts."""

import weakref
from contextlib import contextmanager
from unittest.mock import patch

import gevent

from webapp.store import errands


@contextmanager
def greenlets_started():
    """A list that grows with each one. It holds them weakly, so that tests of memory are undisturbed.

    Meanwhile each errand has a greenlet of its own, which ends with it.
    """
    started = []
    gevent.Greenlet.add_spawn_callback(note := lambda greenlet: started.append(weakref.ref(greenlet)))
    try:
        with patch.object(errands, "start", gevent.spawn):
            yield started
    finally:
        gevent.Greenlet.remove_spawn_callback(note)


def finish(started, patience=None):
    """Waits for these, and for any that they add. Gives those still running when the patience ran out."""
    with gevent.Timeout(patience, False):
        while running := _running(started):
            gevent.joinall(running)
    return _running(started)


def _running(started):
    return [greenlet for reference in started if (greenlet := reference()) is not None and not greenlet.dead]
