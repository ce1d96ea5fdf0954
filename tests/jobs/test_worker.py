import subprocess
import sys
import threading
from contextlib import closing

import gevent
import psutil
import pytest
from gevent.fileobject import FileObjectThread

from tests.support.servers import PATIENCE
from webapp.engine.rules import Rules
from webapp.jobs.index_lists import IndexLists
from webapp.jobs.odds import Odds
from webapp.jobs.worker import BusyError, Worker, WorkerError
from webapp.text import InputError

pytestmark = pytest.mark.slow

EDGE = pytest.approx(-0.004029, abs=1e-6)


@pytest.fixture(scope="module")
def worker():
    with closing(Worker(max_waiting=3)) as running:
        yield running


def suspended(worker):
    """Otherwise a quick job may be answered before its asker has had to wait."""
    worker.run("warm_up")
    process = psutil.Process(worker._process.pid)
    process.suspend()
    return process


def test_one_process_answers_job_after_job(worker):
    assert worker.run("player_ev", Rules()) == EDGE
    process = worker._process
    with pytest.raises(InputError, match="Too few cards"):
        worker.run("player_ev", Rules(), (1,) + (0,) * 9)
    with pytest.raises(WorkerError):
        worker.run("no_such_function")
    assert worker._process is process


def test_a_worker_that_dies_in_mid_job_is_replaced_and_the_job_is_done(worker):
    doomed = suspended(worker)
    job = gevent.spawn(worker.run, "effects_of_removal", Rules())
    gevent.idle()
    doomed.kill()
    assert len(job.get()) == 10
    assert worker._process.pid != doomed.pid


def test_others_run_during_a_job_on_the_threaded_pipes_that_windows_has(monkeypatch):
    monkeypatch.setattr(gevent.subprocess, "FileObject", FileObjectThread)
    with closing(Worker()) as worker:
        process = suspended(worker)
        # A real thread, which ends the test even if the event loop is stuck.
        (rescue := threading.Timer(PATIENCE, process.resume)).start()
        job = gevent.spawn(worker.run, "player_ev", Rules())
        job.join(timeout=0.5)
        assert rescue.is_alive()
        assert not job.ready()
        rescue.cancel()
        process.resume()
        assert job.get() == EDGE


def test_only_so_many_jobs_may_wait(worker):
    process = suspended(worker)
    *jobs, one_too_many = [gevent.spawn(worker.run, "player_ev", Rules()) for _ in range(4)]
    gevent.idle()
    process.resume()
    with pytest.raises(BusyError):
        one_too_many.get()
    assert [job.get() for job in jobs] == [EDGE] * 3


def test_equal_questions_share_one_job_whatever_the_table_limits(worker):
    odds = Odds(worker, worker, IndexLists())
    process = suspended(worker)
    askers = [gevent.spawn(odds.edge, Rules(max_bet=100 * limit)) for limit in range(1, 50)]
    gevent.idle()
    process.resume()
    assert [asker.get() for asker in askers] == [EDGE] * 49


def test_a_worker_ends_quietly_when_its_server_has_gone():
    done = subprocess.run(
        [sys.executable, "-m", "webapp.jobs", "odds"], input=b"", capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")
