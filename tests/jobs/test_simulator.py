import os
import sys
from contextlib import closing

import gevent
import pytest

from tests.support.coaching import LocalLists
from tests.support.servers import PATIENCE, eventually
from tests.support.simulations import run_of, simulated, travelled, trips_of
from webapp.jobs import index_lists
from webapp.jobs.index_lists import IndexLists
from webapp.jobs.simulator import Simulator
from webapp.jobs.worker import Worker, WorkerError
from webapp.sim.model import SetupForm, read_run, read_setup

pytestmark = pytest.mark.slow

SHORT, ENDLESS = run_of(5_000_000, ramp="0:0.3,2:1.7"), run_of(1_000_000_000)


@pytest.fixture(scope="module")
def simulator():
    with closing(Simulator(LocalLists, workers=2)) as running:
        yield running


def test_reports_grow_to_what_one_process_gives(simulator):
    trips = trips_of(100, 20, 600)
    steps = list(simulator.together([trips, SHORT]))
    assert [report.rounds for _, report in steps[:3]] == [1000, 2000, 5000]
    assert [fan.players for fan, _ in steps[:4]] == [250, 500, 600, 600]
    assert steps[-1] == (travelled(trips), simulated(SHORT))


class UnhurriedWorker(Worker):
    """Lets the runs queue before each job, which a worker that answers at once would not."""

    def run(self, *job):
        gevent.idle()
        return super().run(*job)


def test_a_short_run_takes_turns_with_a_long_one_which_can_be_killed(monkeypatch):
    """On one worker, since of two either might run ahead."""
    monkeypatch.setattr("webapp.jobs.simulator.Worker", UnhurriedWorker)
    with closing(Simulator(LocalLists, workers=1)) as simulator:
        steps = []
        watcher = gevent.spawn(lambda: steps.extend(simulator.together([ENDLESS])))
        while len(steps) < 12:
            gevent.sleep(0.01)
        before = len(steps)
        turns = len(list(simulator.together([SHORT])))
        watcher.kill()
        assert len(steps) - before == pytest.approx(turns, abs=2)
        assert simulator.report(SHORT) == simulated(SHORT)
        assert simulator._jobs.empty()


def test_a_run_that_is_cancelled_gives_up_its_list(own_lists, monkeypatch):
    monkeypatch.setattr(index_lists, "_FORGOTTEN_SECONDS", 0)
    setup = read_setup(SetupForm(system="ko", indices=True))
    with closing(IndexLists()) as lists, closing(Simulator(lists, workers=1)) as simulator:
        run = gevent.spawn(simulator.report, read_run(setup, 1000))
        while not lists._queue:
            gevent.sleep(0.01)
        run.kill()
        while lists._queue:
            gevent.sleep(0.01)
        assert lists.if_ready(setup.rules, setup.system) is None


def test_a_worker_that_dies_changes_nothing(simulator):
    steps = simulator.together([SHORT])
    next(steps)
    next(worker._process for worker in simulator._workers if worker._process).kill()
    assert list(steps)[-1] == (simulated(SHORT),)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX priorities")
def test_workers_give_way_to_all_else(monkeypatch):
    """No answer is awaited, since on a busy machine such a worker hardly runs."""
    monkeypatch.delenv("PYTHONPATH")  # It keeps the other tests' workers from giving way.
    with closing(Simulator(LocalLists, workers=1)) as simulator:
        run = gevent.spawn(simulator.report, SHORT)
        while not (process := simulator._workers[0]._process):
            gevent.sleep(0.01)
        eventually(lambda: os.getpriority(os.PRIO_PROCESS, process.pid) == 19)
        # Niceness counts only among the processes of one session, and Ctrl+C goes to a whole group.
        assert (os.getsid(process.pid), os.getpgid(process.pid)) == (os.getsid(0), process.pid)
        run.kill()


def test_workers_go_when_idle_and_come_back():
    with closing(Simulator(LocalLists, workers=1, idle_seconds=0.2)) as simulator:
        first = simulator.report(run_of(1000))
        process = simulator._workers[0]._process
        assert process.wait(PATIENCE) is not None
        assert simulator.report(run_of(1000)) == first
    with pytest.raises(WorkerError):
        simulator.report(SHORT)


def test_closing_fails_a_run_in_progress_and_leaves_nothing_waiting():
    simulator = Simulator(LocalLists, workers=2)
    steps = simulator.together([ENDLESS])
    next(steps)
    simulator.close()
    with pytest.raises(WorkerError):
        list(steps)
    assert [server.dead for server in simulator._servers] == [True, True]
