"""Lists are made once, in a worker, and only while somebody wants them."""

from contextlib import closing

import gevent
import pytest
from gevent.queue import Queue

from tests.support.coaching import LocalLists
from webapp.engine.rules import Rules
from webapp.jobs import index_lists
from webapp.jobs.index_lists import MOST_WAITING_LISTS, IndexLists
from webapp.jobs.worker import BusyError, WorkerError
from webapp.odds import kept_lists
from webapp.odds.generated_indices import STEPS, GeneratedList, RankedPlay
from webapp.odds.indices import INSURANCE, IndexPlay
from webapp.odds.published_indices import published_list

pytestmark = pytest.mark.usefixtures("own_lists")

ONE_DECK = Rules(decks=1, max_hands=1)
SMALL = GeneratedList(
    "ko", "0:1", (RankedPlay(IndexPlay(INSURANCE, 1, 3, "insure", "decline"), 0.1, ((2, -0.1, 0.0),)),)
)


class HeldWorker:
    """Answers a job only when it is given the answer."""

    def __init__(self):
        self.jobs, self.answers = [], Queue()

    def run(self, *job):
        self.jobs.append(job)
        if isinstance(answer := self.answers.get(), Exception):
            raise answer
        return answer

    def finish_a_list(self):
        for answer in [None] * STEPS + [SMALL]:
            self.answers.put(answer)

    def close(self):
        for _ in range(MOST_WAITING_LISTS):
            self.answers.put(WorkerError())


@pytest.fixture
def worker(monkeypatch):
    held = HeldWorker()
    monkeypatch.setattr(index_lists, "Worker", lambda **_: held)
    monkeypatch.setattr(index_lists, "_LOOK_SECONDS", 0.01)
    return held


@pytest.fixture
def lists(worker):
    with closing(IndexLists()) as opened:
        yield opened


def test_the_published_list_needs_no_worker_and_a_look_starts_nothing(lists, worker):
    assert lists.in_force(Rules(), "hi-lo") == lists.if_ready(Rules(), "hi-lo") == published_list(Rules())
    assert lists.if_ready(Rules(), "ko") is None
    gevent.sleep(0)
    assert worker.jobs == []


def test_a_class_shares_one_list_and_it_outlasts_the_server(lists, worker):
    asking = [gevent.spawn(lists.in_force, Rules(max_bet=100 * limit), "ko") for limit in range(1, 31)]
    worker.finish_a_list()
    assert [each.get() for each in asking] == [SMALL.to_learn] * 30
    with closing(IndexLists()) as restarted:
        assert restarted.generated(Rules(), "ko") == SMALL
    assert len(worker.jobs) == STEPS + 1


def test_progress_grows_with_the_steps_and_is_whole_only_with_the_list(lists, worker):
    shares = [lists.progress(Rules(), "ko")]
    for answer in [None] * STEPS + [SMALL]:
        worker.answers.put(answer)
        shares.append(lists.progress(Rules(), "ko"))
    assert shares == [step / (STEPS + 1) for step in range(STEPS + 2)]
    assert lists.if_ready(Rules(), "ko") == SMALL.to_learn


def test_a_list_that_nobody_wants_any_more_gives_way_to_the_next(lists, worker, monkeypatch):
    monkeypatch.setattr(index_lists, "_FORGOTTEN_SECONDS", 0)
    waiting = gevent.spawn(lists.generated, Rules(), "zen")
    gevent.sleep(0)
    lists.progress(Rules(), "halves")
    waiting.kill()
    worker.answers.put(None)
    worker.finish_a_list()
    assert lists.generated(Rules(), "ko") == SMALL
    assert [job[2] for job in worker.jobs] == ["zen"] + ["ko"] * (STEPS + 1)


def test_a_failure_is_told_and_the_next_request_tries_again(lists, worker):
    worker.answers.put(WorkerError())
    with pytest.raises(WorkerError):
        lists.generated(Rules(), "ko")
    worker.finish_a_list()
    assert lists.generated(Rules(), "ko") == SMALL


def test_after_closing_a_new_list_is_refused(lists):
    lists.close()
    with pytest.raises(WorkerError):
        lists.generated(Rules(), "ko")


def test_one_list_too_many_is_refused_but_one_that_is_waiting_can_be_joined(lists, monkeypatch):
    monkeypatch.setattr(index_lists, "_FORGOTTEN_SECONDS", 600)
    games = [Rules(reshuffle_below=0.1 + share / 50) for share in range(MOST_WAITING_LISTS + 1)]
    assert [lists.progress(rules, "ko") for rules in games[:-1]] == [0] * MOST_WAITING_LISTS
    with pytest.raises(BusyError):
        lists.progress(games[-1], "ko")
    assert lists.progress(games[3], "ko") == 0


def test_a_list_that_is_made_for_a_program_serves_a_person_who_is_waiting(lists, worker, monkeypatch):
    monkeypatch.setattr(index_lists, "Worker", lambda **_: HeldWorker())
    with closing(IndexLists(for_programs=lists)) as for_people:
        assert for_people.progress(Rules(), "ko") == 0
        worker.finish_a_list()
        lists.generated(Rules(), "ko")
        assert for_people.if_ready(Rules(), "ko") == SMALL.to_learn


def test_a_damaged_file_is_made_again_and_only_the_newest_are_kept(own_lists, monkeypatch):
    kept_lists.keep_list(Rules(), SMALL)
    [file] = own_lists.iterdir()
    file.write_bytes(file.read_bytes()[:40])
    assert kept_lists.kept_list(Rules(), "ko") is None
    monkeypatch.setattr(kept_lists, "MOST_KEPT", 3)
    for decks in range(1, 6):
        kept_lists.keep_list(Rules(decks=decks), SMALL)
    assert len(list(own_lists.iterdir())) == 3


def test_without_a_cache_folder_a_list_is_kept_in_memory(lists, worker, own_lists):
    own_lists.write_text("in the way")
    worker.finish_a_list()
    assert lists.generated(Rules(), "ko") == lists.generated(Rules(), "ko") == SMALL


@pytest.mark.slow
def test_a_real_worker_gives_what_a_command_does(own_lists):
    with closing(IndexLists()) as real:
        from_worker = real.generated(ONE_DECK, "red-7")
    for file in own_lists.iterdir():
        file.unlink()
    assert from_worker == LocalLists.generated(ONE_DECK, "red-7")
