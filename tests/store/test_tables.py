import random

import gevent
import pytest
from sqlalchemy import delete, update

from tests.support.games import random_move
from webapp.engine.driver import drive
from webapp.engine.evolve import events_of
from webapp.live.lobby import Lobby, NewTable
from webapp.live.shuffling import Shuffler
from webapp.store import table_log
from webapp.store.errors import ConflictError, StorageError
from webapp.store.schema import log, snapshots
from webapp.store.table_events import decode_events
from webapp.store.table_log import Entry


@pytest.fixture
def played(store):
    """A table's id, and its state after 230 entries."""
    table_id = Lobby(store, odds=None).open_table(NewTable(seed="1"), "owner")
    moves, dice = store.log_of(table_id), random.Random(1)
    state = moves.load()
    while state.seq < 230:
        happened = events_of(drive(state.table, random_move(state.table, dice), Shuffler("1")))
        entry = Entry(state.seq + 1, happened, 0, f"move {state.seq}")
        moves.append(state, entry)
        state = moves.after(state, entry)
    return table_id, state


def change(store, statement):
    store.database.write(lambda connection: connection.execute(statement))


def test_loading_reads_only_the_entries_after_the_snapshot(store, played, monkeypatch):
    table_id, state = played
    read = []
    monkeypatch.setattr(
        table_log, "decode_events", lambda stored: read.append(stored) or decode_events(stored)
    )
    assert store.load(table_id) == state
    assert len(read) == 30


@pytest.mark.parametrize(
    "spoil", [delete(snapshots), update(snapshots).values(state="{"), update(snapshots).values(version="old")]
)
def test_a_snapshot_is_only_a_cache_and_is_made_anew(store, played, spoil, monkeypatch):
    table_id, state = played
    change(store, spoil)
    assert store.load(table_id) == state
    monkeypatch.setattr(table_log, "decode_events", lambda stored: pytest.fail("The log was read again"))
    assert store.load(table_id) == state


@pytest.mark.parametrize("spoil", [delete(log), update(log).values(events='[["nonsense", 1, {}]]')])
def test_a_damaged_log_is_reported_and_not_played_around(store, played, spoil):
    change(store, spoil.where(log.c.seq == 210))
    with pytest.raises(StorageError, match="damaged"):
        store.load(played[0])


def test_a_burst_is_committed_fifty_writes_at_a_time_and_in_order(store, monkeypatch):
    database, sizes, done = store.database, [], []
    commit = database._commit
    monkeypatch.setattr(database, "_commit", lambda batch: sizes.append(len(batch)) or commit(batch))
    writes = [gevent.spawn(database.write, lambda _, n=n: done.append(n)) for n in range(120)]
    gevent.joinall(writes, raise_error=True)
    assert (sizes, done) == ([50, 50, 20], list(range(120)))


def test_a_burst_waits_only_once_for_a_database_that_is_out_of_reach(store, monkeypatch):
    tries = []

    def time_out(batch):
        tries.append(len(batch))
        raise StorageError("Out of reach")

    def write():
        with pytest.raises(StorageError):
            store.database.write()

    monkeypatch.setattr(store.database, "_commit", time_out)
    gevent.joinall([gevent.spawn(write) for _ in range(120)], raise_error=True)
    assert tries == [50]


def test_one_failed_write_does_not_spoil_the_commit_that_it_shares(store):
    lobby = Lobby(store, odds=None)
    owners = ["first", "first", "second"]
    outcomes = []

    def open_home(owner):
        try:
            outcomes.append(lobby.open_table(NewTable(), owner, home=True) == store.home_of(owner))
        except ConflictError:
            outcomes.append("conflict")

    gevent.joinall([gevent.spawn(open_home, owner) for owner in owners])
    assert outcomes == [True, "conflict", True]
