"""Greenlets that are used again must behave like new ones."""

import weakref

import gevent
import pytest
from gevent.event import Event

from tests.support.background import greenlets_started
from webapp.store import errands
from webapp.store.errands import start


@pytest.fixture(autouse=True)
def started(monkeypatch):
    monkeypatch.setattr(errands, "_idle", [])
    monkeypatch.setattr(errands, "_MOST_IDLE", 3)
    with greenlets_started() as started:
        yield started
    gevent.killall(alive(started))


def alive(started):
    return [greenlet for reference in started if (greenlet := reference())]


def test_one_greenlet_runs_errand_after_errand_and_none_starts_at_once(started):
    done = []
    for number in range(5):
        start(lambda number=number: done.append(number))
        assert number not in done
        gevent.idle()
    assert (done, len(started)) == ([0, 1, 2, 3, 4], 1)


def test_errands_that_wait_hold_up_no_other_and_leave_few_greenlets(started):
    done, free = [], Event()
    for _ in range(10):
        start(lambda: done.append(free.wait()))
    start(lambda: done.append("first"))
    gevent.idle()
    free.set()
    gevent.idle()
    assert (done, len(alive(started))) == (["first", *[True] * 10], 3)


def test_an_errand_that_fails_is_reported_and_stops_no_other(capsys):
    done = []
    for errand in (list, lambda: 1 / 0, lambda: done.append(True)):
        start(errand)
        gevent.idle()
    assert done == [True]
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_an_idle_greenlet_keeps_nothing_alive():
    for _ in range(2):
        kept = weakref.ref(owner := Event())
        start(owner.set)
        del owner
        gevent.idle()
        assert kept() is None
