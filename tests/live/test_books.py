"""A coach keeps its books in memory. They must equal those of one that has only the database to go by."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from gevent.event import Event
from msgspec import to_builtins

from tests.support.background import finish, greenlets_started
from tests.support.histories import RoughOdds, Sitting
from webapp.engine.rules import Rules
from webapp.live import coach, roll_call
from webapp.live.books import ENTRIES_A_WRITE
from webapp.live.lobby import Lobby, NewTable
from webapp.live.messages import CoachFailed, Explanations, Outlook
from webapp.live.settings import SETTINGS, Settings
from webapp.store import schema
from webapp.store.errors import StorageError
from webapp.store.reviews import ReviewStore

RAMP = Settings(coach="before", ramp="1:1, 2:4")


class OddsByShoe(RoughOdds):
    @staticmethod
    def edge(rules, unseen=None):
        return unseen[-1] / sum(unseen) - 0.3 if unseen else 0.0


class Listener(Sitting):
    def _hear(self, message):
        super()._hear(message)
        self.said = getattr(self, "said", {}) | {type(message): message}

    def leave(self):
        self.table.unwatch(self.watcher)


@pytest.fixture
def settle():
    with greenlets_started() as started:
        yield lambda: finish(started)


def server(store):
    """Lobbies on one store know nothing of each other's memory."""
    return Lobby(store, OddsByShoe)


def sit(store, **wishes):
    lobby = server(store)
    wanted = NewTable(Rules(decks=2), 10**7, seed="1", settings=RAMP, **wishes)
    return Listener(lobby, lobby.open_table(wanted, "owner"))


def move(table, dice):
    table.play(dice.choice(table.state.view.legal))


def figures_heard(table):
    def rounded(value):
        if isinstance(value, dict | list | tuple):
            return [rounded(each) for each in (value.values() if isinstance(value, dict) else value)]
        return round(value, 6) if isinstance(value, float) else value

    return rounded(to_builtins([table.said[Explanations], table.said[Outlook]], enc_hook=str))


def regraded(store, table, settle, seat=0):
    """What a new server says once every grade and total has been thrown away."""

    def forget(connection):
        connection.execute(schema.totals.delete())
        connection.execute(schema.reviews.update().values(tallied=False, edge=None, mark=None))

    store.database.write(forget)
    fresh = Listener(server(store), table.id, seat)
    settle()
    return figures_heard(fresh)


CHANGES = [
    ("set_settings", {"settings": {"standard": "index"}}),
    ("set_settings", {"settings": {"standard": "exact", "system": "hi-lo"}}),
    ("set_rules", {"rules": {"decks": 4}}),
    ("set_settings", {"settings": {"hide_count": True, "coach": "after"}}),
    ("set_bots", {"bots": 2}),
    ("set_settings", {"settings": {"hide_count": False, "standard": "basic", "system": "zen"}}),
]


def test_memory_agrees_with_the_file_through_shuffles_and_changes(store, settle):
    table, dice = sit(store), Random(1)
    table.send("set_rules", rules={"decks": 6, "reshuffle_below": 0.8})
    for action, fields in CHANGES:
        end = table.state.seq + 15
        while table.state.seq < end or table.state.view.phase != "betting":
            move(table, dice)
            settle()
        assert figures_heard(table) == regraded(store, table, settle)
        table.send(action, **fields)
        settle()
        assert figures_heard(table) == regraded(store, table, settle)
    assert table.state.view.shoe.number > 3


@pytest.mark.parametrize("wishes", [{}, {"system": "ko"}, {"hide_count": True}, {"ramp": RAMP.ramp}])
def test_a_page_and_a_program_file_the_same_moves(store, settle, wishes):
    """A page's coach starts from the view that the page is sent."""

    def filed(is_a_page):
        table, dice = sit(store), Random(1)
        table.watcher = replace(table.watcher, is_a_page=is_a_page)
        table.table.watch(table.watcher)
        table.send("set_settings", settings={"ramp": "", "standard": "exact", **wishes})
        for _ in range(60):
            table.play(dice.choice([action for action in table.state.view.legal if action != "sit_out"]))
            settle()
        return [row.move for row in ReviewStore(store.database, table.id).between(0, table.state.seq)]

    moves = filed(True)
    assert len(moves) == 60
    assert moves == filed(False)


@pytest.mark.parametrize("waits", [0, 0.5, 1])
def test_two_servers_count_each_move_once(store, settle, waits):
    here, dice = sit(store), Random(2)
    there = Listener(server(store), here.id)
    for _ in range(40):
        table = dice.choice([here, here, here, there])
        table.table.catch_up()
        move(table, dice)
        if dice.random() < waits:
            settle()
    for table in here, there:
        table.table.catch_up()
    settle()
    assert figures_heard(here) == figures_heard(there)
    here.leave()
    there.leave()
    settle()
    stored = ReviewStore(store.database, here.id).totals(0)
    assert stored["rounds"] + stored["decisions"] == 40
    assert figures_heard(here) == regraded(store, here, settle)


def test_a_move_that_another_server_beat_to_the_log_is_not_booked(store, settle):
    here = sit(store)
    there = Listener(server(store), here.id)
    settle()
    there.play("bet", bet=500)
    with pytest.raises(AssertionError):
        here.play("bet", bet=9000)
    settle()
    assert here.said[Explanations].bet.chosen == 500
    assert figures_heard(here) == regraded(store, here, settle)


def test_books_that_are_read_between_a_commit_and_its_reply_count_the_move_once(store, settle, monkeypatch):
    def write_and_wait(*parts, **more):
        monkeypatch.setattr(store.database, "write", write)
        write(*parts, **more)
        on_disk.set()
        settle()

    on_disk, untallied, write = Event(), ReviewStore.untallied, store.database.write
    table = sit(store)
    monkeypatch.setattr(ReviewStore, "untallied", lambda *parts: on_disk.wait() and untallied(*parts))
    monkeypatch.setattr(store.database, "write", write_and_wait)
    table.play("bet")
    settle()
    assert table.said[Outlook].summary.rounds == 1


def test_friends_keep_their_own_books(store, settle, monkeypatch):
    monkeypatch.setattr(roll_call.RollCall, "arrive", lambda *parts: None)
    host, dice = sit(store, name="Ada", turn_seconds=0), Random(3)
    host.table.join("friend", "Bo", SETTINGS.encode(RAMP))
    friends = [host, Listener(host.lobby, host.id, 1)]
    for _ in range(60):
        move(dice.choice([each for each in friends if each.state.view.legal]), dice)
        settle()
    for seat, friend in enumerate(friends):
        assert friend.said[Outlook].summary.decisions > 5
        assert figures_heard(friend) == regraded(store, friend, settle, seat)


def test_grades_that_could_not_be_written_are_neither_lost_nor_doubled(store, settle, monkeypatch):
    def fail(*parts):
        raise StorageError("The disk is full.")

    table, dice = sit(store), Random(4)
    settle()
    with monkeypatch.context() as patch:
        patch.setattr(ReviewStore, "tally", fail)
        while CoachFailed not in table.said:
            move(table, dice)
            settle()
    move(table, dice)
    settle()
    after_a_restart = Listener(server(store), table.id)
    settle()
    assert figures_heard(table) == figures_heard(after_a_restart) == regraded(store, table, settle)


def test_grades_that_wait_in_memory_are_not_written_after_an_erasure(store, settle):
    table = sit(store)
    settle()
    table.play("bet")
    settle()
    server(store).erase("owner")
    table.leave()
    settle()
    assert store.database.read(schema.totals.select()) == []


def test_a_move_costs_no_read_and_hardly_more_than_its_own_commit(store, settle, monkeypatch):
    def count(owner, name):
        function = getattr(owner, name)
        monkeypatch.setattr(
            owner, name, lambda *parts, **more: calls.update([name]) or function(*parts, **more)
        )

    table, dice, calls = sit(store), Random(5), Counter()
    settle()
    for counted in (store.database, "read"), (store.database, "write"), (coach, "view"), (coach, "explain"):
        count(*counted)
    table.send("set_settings", settings={"ramp": "", "coach": "after"})
    settle()
    calls.clear()
    for _ in range(moves := 3 * ENTRIES_A_WRITE):
        move(table, dice)
        settle()
    decisions = table.said[Outlook].summary.decisions
    assert calls == {"write": moves + 3, "view": moves, "explain": decisions}
