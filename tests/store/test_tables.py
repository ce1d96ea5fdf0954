import random
from typing import get_args

import gevent
import pytest
from sqlalchemy import delete, update

from tests.support.games import random_move
from webapp.engine.events import Event
from webapp.live.lobby import Lobby, NewTable
from webapp.live.shuffling import Shuffler, carry_out
from webapp.store import tables
from webapp.store.codec import STORED_AS, decode_events
from webapp.store.database import ConflictError, StorageError
from webapp.store.ledger import Entry
from webapp.store.schema import log, snapshots


@pytest.fixture
def played(store):
    """A table's id, and its ledger after 230 entries."""
    table_id = Lobby(store, odds=None).open_table(NewTable(seed="1"), "owner")
    ledger, dice = store.load(table_id), random.Random(1)
    while ledger.seq < 230:
        happened = carry_out(ledger.table, random_move(ledger.table, dice), Shuffler("1"))
        entry = Entry(ledger.seq + 1, happened, 0, f"move {ledger.seq}")
        ledger = ledger.after(entry)
        store.append(table_id, entry, ledger)
    return table_id, ledger


def change(store, statement):
    store.database.write(lambda connection: connection.execute(statement))


def test_every_event_has_a_stored_name():
    assert set(STORED_AS) == set(get_args(Event))


def test_loading_reads_only_the_entries_after_the_snapshot(store, played, monkeypatch):
    table_id, ledger = played
    read = []
    monkeypatch.setattr(tables, "decode_events", lambda stored: read.append(stored) or decode_events(stored))
    assert store.load(table_id) == ledger
    assert len(read) == 30


@pytest.mark.parametrize(
    "spoil", [delete(snapshots), update(snapshots).values(ledger="{"), update(snapshots).values(shape="old")]
)
def test_a_snapshot_is_only_a_cache_and_is_made_anew(store, played, spoil, monkeypatch):
    table_id, ledger = played
    change(store, spoil)
    assert store.load(table_id) == ledger
    monkeypatch.setattr(tables, "decode_events", lambda stored: pytest.fail("The log was read again"))
    assert store.load(table_id) == ledger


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
