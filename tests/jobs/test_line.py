"""Who goes first at a busy worker."""

import gevent
import pytest
from gevent.event import Event
from gevent.lock import Semaphore

from tests.support.background import finish, greenlets_started
from tests.support.histories import COACHED, Browser, RoughOdds, Sitting
from webapp.engine.rules import Rules
from webapp.jobs.line import MOST_TURNS_PASSED
from webapp.jobs.odds import Odds
from webapp.live.lobby import Lobby
from webapp.live.settings import Settings

HARD_8 = ("5S", "9D", "3H", "10C", "2S", "2H", "2D")


class HeldWorker:
    """Notes the decks of each job, by which the tests tell their askers apart."""

    def __init__(self):
        self.done, self.free, self._turn = [], Event(), Semaphore()

    def run(self, function, rules, *arguments):
        with self._turn:
            self.free.wait()
            self.done.append(rules.decks)
            answer = {"player_ev": RoughOdds.edge, "hand_odds": RoughOdds.hand, "chart": RoughOdds.chart}
            return answer[function](rules, *arguments)


@pytest.fixture
def hands():
    return HeldWorker()


@pytest.fixture
def edges():
    return HeldWorker()


@pytest.fixture
def odds(hands, edges):
    return Odds(hands, edges, RoughOdds.indices)


@pytest.fixture
def started():
    with greenlets_started() as started:
        yield started


def ask(odds, decks, is_watched=lambda: True):
    asker = gevent.spawn(odds.watched_while(is_watched).edge, Rules(decks=decks))
    gevent.idle()
    return asker


def order_of_work(worker, started, *others):
    for each in worker, *others:
        each.free.set()
    finish(started)
    return worker.done


def test_watched_work_goes_first_and_each_kind_in_its_order(odds, edges, started):
    for decks in range(1, 7):
        ask(odds, decks, lambda decks=decks: decks % 2)
    assert order_of_work(edges, started) == [1, 3, 5, 2, 4, 6]


def test_work_that_loses_its_watcher_goes_to_the_back(odds, edges, started):
    watched = {1, 2, 3}
    for decks in 1, 2, 3:
        ask(odds, decks, lambda decks=decks: decks in watched)
    watched.remove(2)
    assert order_of_work(edges, started) == [1, 3, 2]


def test_a_watcher_is_not_held_up_by_the_same_question_in_the_background(odds, edges, started):
    askers = [ask(odds, decks, bool) for decks in (1, 2, 3)] + [ask(odds, 3)]
    assert order_of_work(edges, started) == [1, 3, 2]
    assert all(asker.successful() for asker in askers)


def test_background_work_finishes_at_a_worker_that_is_never_free(odds, edges, started):
    count = 3 * MOST_TURNS_PASSED
    for decks in range(count):
        ask(odds, decks, lambda decks=decks: decks not in (1, 2))
    order = order_of_work(edges, started)
    assert (order.index(1), order.index(2)) == (MOST_TURNS_PASSED + 1, 2 * MOST_TURNS_PASSED + 2)


def test_an_asker_that_is_killed_in_line_holds_up_nobody(odds, edges, started):
    askers = [ask(odds, decks) for decks in (1, 2, 3)]
    askers[1].kill()
    assert order_of_work(edges, started) == [1, 3]


def sit(store, odds, decks, settings=COACHED):
    """With the books read, and an edge in line."""
    table = Browser(Lobby(store, odds)).sit(rules=Rules(decks=decks), settings=settings, stack=HARD_8)
    gevent.idle()
    return table


def switch_the_coach_off(table):
    table.send("set_settings", settings={"coach": "off"})


def leave(table):
    table.table.unwatch(table.watcher)


@pytest.mark.parametrize("look_away", [switch_the_coach_off, leave])
def test_an_edge_that_nobody_waits_for_gives_way(store, odds, hands, edges, started, look_away):
    tables = [sit(store, odds, decks) for decks in (1, 2, 3)]
    look_away(tables[1])
    assert order_of_work(edges, started, hands) == [1, 3, 2]


def test_an_edge_that_the_table_has_overtaken_keeps_its_place(store, odds, hands, edges, started):
    tables = [sit(store, odds, decks) for decks in (1, 2, 3)]
    tables[1].play("bet")
    assert order_of_work(edges, started, hands) == [1, 2, 3]


@pytest.mark.parametrize(("look_away", "order"), [(None, [1, 2, 3]), (leave, [1, 3, 2])])
def test_old_moves_give_way_unless_their_player_waits(store, odds, hands, edges, started, look_away, order):
    earlier = sit(store, RoughOdds, 2)
    # As after a kill, its moves are on file and their grades are not.
    finish(started)
    earlier.play("bet stand")
    finish(started)
    ask(odds, 1)
    returned = Sitting(Lobby(store, odds), earlier.id)
    gevent.idle()
    sit(store, odds, 3)
    if look_away:
        look_away(returned)
    assert order_of_work(edges, started, hands)[:3] == order
    assert not returned.hung_up


@pytest.mark.parametrize(("is_opened", "order"), [(False, [1, 3, 2]), (True, [1, 2, 3])])
def test_grading_for_a_history_gives_way_unless_it_is_open(
    store, odds, hands, edges, started, is_opened, order
):
    earlier = sit(store, RoughOdds, 2)
    finish(started)
    earlier.play("bet stand")
    finish(started)
    ask(odds, 1)
    indexer, asked = Lobby(store, odds).indexer, Event()
    edge = Odds.edge
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Odds, "edge", lambda *question: asked.set() or edge(*question))
        indexer.catch_up(earlier.id, 0) if is_opened else indexer.keep_up(store.find(earlier.id), 100)
        asked.wait()
    ask(odds, 3)
    assert order_of_work(edges, started, hands) == order


def test_advice_that_the_table_has_overtaken_gives_up_its_place(store, odds, hands, edges, started):
    tables = [sit(store, odds, decks, Settings(coach="before")).play("bet") for decks in (1, 2, 3)]
    gevent.idle()
    tables[1].play("hit")
    gevent.idle()
    assert order_of_work(hands, started, edges)[:2] == [1, 3]
