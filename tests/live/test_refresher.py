import gevent
from gevent.queue import Queue

from tests.support.servers import PATIENCE
from webapp.jobs.worker import WorkerError
from webapp.live.refresher import Refresher


def test_an_answer_that_the_table_has_overtaken_is_dropped():
    answers, heard = Queue(), Queue()
    refresher = Refresher(answers.get, heard.put, fail=None)
    refresher.refresh()
    gevent.sleep(0)
    refresher.refresh()
    answers.put("stale")
    answers.put("fresh")
    assert heard.get(timeout=PATIENCE) == "fresh"


def test_a_failure_is_reported_and_the_next_move_tries_again():
    outcomes, heard = iter([WorkerError(), "answer"]), Queue()

    def compute():
        if isinstance(outcome := next(outcomes), Exception):
            raise outcome
        return outcome

    refresher = Refresher(compute, heard.put, lambda: heard.put("failed"))
    for expected in "failed", "answer":
        refresher.refresh()
        assert heard.get(timeout=PATIENCE) == expected
