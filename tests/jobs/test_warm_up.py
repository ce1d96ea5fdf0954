"""The worker for hands compiles first, and while the server is still loading."""

from contextlib import closing

import gevent
import psutil
import pytest

from tests.support.servers import eventually
from webapp.engine.rules import Rules
from webapp.jobs.warm_up import WarmUp

pytestmark = pytest.mark.slow


@pytest.fixture
def workers():
    """Gives the processes that the test has started."""
    earlier = set(psutil.Process().children())
    return lambda: list(set(psutil.Process().children()) - earlier)


@pytest.fixture
def warm_up(workers):
    with closing(WarmUp()) as begun:
        begun.begin()
        yield begun


@pytest.mark.skipif(psutil.MACOS, reason="does not list a process's libraries")
def test_the_first_worker_loads_numba_while_the_event_loop_stands_still(warm_up, workers):
    (first,) = workers()
    # This sleeps without yielding, as an import does.
    eventually(lambda: any("llvmlite" in library.path for library in first.memory_maps()))


def test_no_other_worker_starts_until_the_first_has_answered(warm_up, workers):
    (first,) = workers()
    first.suspend()
    steps = []
    warm_up.go_on(lambda: steps.append("next"))
    edge = gevent.spawn(warm_up.for_shoes.run, "player_ev", Rules())
    edge.join(timeout=0.2)
    assert (workers(), steps, warm_up.is_under_way) == ([first], [], True)

    first.resume()

    assert edge.get() == pytest.approx(-0.004029, abs=1e-6)
    assert (len(workers()), steps, warm_up.is_under_way) == (2, ["next"], False)


def test_a_server_that_fails_as_it_loads_does_not_wait_for_the_worker(warm_up, workers):
    (first,) = workers()
    eventually(lambda: "webapp.jobs" in first.cmdline())
    first.suspend()
    warm_up.close()
    assert not workers()
