"""What each store promises, on each kind of database."""

import time

import gevent
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, update

from tests.support.histories import Browser, RoughOdds, contents
from tests.support.postgresql import sql
from webapp.engine.rules import DEFAULT_RULES
from webapp.live.lobby import Lobby, NewTable
from webapp.live.messages import Request
from webapp.live.settings import Settings
from webapp.store import schema, space
from webapp.store.database import Insertion
from webapp.store.errors import ConflictError, StorageError
from webapp.store.opening import open_database
from webapp.store.progress import ProgressStore
from webapp.store.reviews import ReviewStore, Tally
from webapp.store.sqlite import scrubbing
from webapp.store.sqlite.database import SqliteDatabase
from webapp.store.upkeep import abandoned, erasing
from webapp.store.versions import VERSION_TABLE

HEADS = (schema.tables, schema.rooms)


@pytest.fixture
def lobby(store):
    return Lobby(store, RoughOdds)


@pytest.fixture
def me(lobby):
    return Browser(lobby)


def test_the_migrations_build_the_schema(store):
    def compare(connection):
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, schema.metadata) == []

    store.database.write(compare)


def test_closing_commits_the_writes_that_wait_and_refuses_all_that_comes_later(location):
    def write(topic):
        database.write(Insertion(schema.progress, {"owner": "me", "topic": topic, "state": ""}))

    database = open_database(location)
    waiting = gevent.spawn(write, "waiting")
    gevent.sleep(0)
    database.close()
    waiting.get()
    for use in lambda: write("late"), database.check:
        with pytest.raises(StorageError, match="closed"):
            use()
    assert sql(location, "SELECT topic FROM progress") == [("waiting",)]


def test_a_write_is_stored_whole_or_not_at_all_among_hundreds_in_one_commit(store):
    def write(number):
        second = "taken" if number % 100 == 0 else f"{number} too"
        try:
            store.database.write(
                *(Insertion(schema.chores, {"name": name}) for name in (str(number), second))
            )
        except ConflictError:
            return number
        return None

    writes = gevent.joinall([gevent.spawn(write, number) for number in range(250)])
    assert {write.get() for write in writes} == {None, 100, 200}
    stored = {name for (name,) in store.database.read(select(schema.chores))}
    assert len(stored) == 2 * 248
    assert not stored & {"100", "200"}


@pytest.mark.parametrize("text", ["\x00", "a\x00b\x01\x02\x01\x03", "%s ? :name '", "\\x00", "😀 מאיה"])
def test_any_text_comes_back_as_it_was(me, store, text):
    table = me.sit(seed=text)
    table.table.handle(table.watcher, Request(text, 1, "bet", 100))
    assert store.find(table.id).seed == text
    assert store.has_played(table.id, 0, text)
    assert not store.has_played(table.id, 0, text + "\x00")
    assert store.find(text) is None


def test_times_go_on_after_2038(me, store, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 2**33)
    assert store.played_at(me.sit().id, 1) == 2**33
    assert me.rooms.store.find(me.rooms.open_room(DEFAULT_RULES, me.owner).id).created_at == 2**33


def test_progress_is_saved_only_over_what_was_loaded(store):
    progress = ProgressStore(store.database, "owner")
    progress.save("drill", "1", None)
    for stale in None, "0":
        with pytest.raises(ConflictError):
            progress.save("drill", "2", stale)
    progress.save("drill", "3", "1")
    assert progress.load("drill") == "3"


def test_two_coaches_add_each_review_to_the_totals_once(me, store):
    books = ReviewStore(store.database, me.sit(settings=Settings()).id)
    me.lobby.store.database.write(*(books.filing(seq, 1, "bet", "{}") for seq in (2, 3)))
    tallies = [Tally(review.seq, review.seat, {"rounds": 1, "cost": 0.25}) for review in books.between(2, 3)]
    for _coach in range(2):
        books.tally(tallies)
    assert (books.totals(1), books.untallied()) == ({"rounds": 2, "cost": 0.5}, [])


def test_a_history_is_indexed_and_then_erased_to_the_last_row(me, lobby, store, monkeypatch):
    monkeypatch.setattr(erasing, "ROWS_A_COMMIT", 50)
    Browser(lobby).sit(home=True, settings=Settings()).play("bet")
    others = contents(store.database)
    table = me.sit(home=True, seed="1").play_until(lambda view: view.round == 50)
    me.rooms.running(me.rooms.open_room(DEFAULT_RULES, me.owner)).join(me.owner, "Al", from_elsewhere=False)

    history = me.history(table.id)
    assert history["over_time"][-1][0] == 50
    assert sum(cell["mistakes"] for cell in history["cells"]) > 10
    me.ask("erase", confirmed=True)
    if isinstance(store.database, SqliteDatabase):
        scrubbing.scrub(store.database, playing=True)
    assert contents(store.database) == others


def test_only_what_was_never_used_is_cleared_and_only_when_old_and_too_many(me, store, monkeypatch):
    monkeypatch.setattr(abandoned, "_ROWS_A_TURN", 3)
    database, rooms = store.database, me.rooms
    played, joined = me.sit(settings=Settings()).play("bet").id, rooms.open_room(DEFAULT_RULES, "teacher")
    rooms.running(joined).join("student", "Al", from_elsewhere=False)
    unused = {me.lobby.open_table(NewTable(), f"visitor {number}", home=True) for number in range(10)}
    me.lobby.indexer.catch_up(min(unused), None)
    for _ in range(5):
        rooms.open_room(DEFAULT_RULES, "teacher")
    everything = contents(database)

    monkeypatch.setattr(abandoned, "NEWEST_KEPT", 2)
    abandoned.clear(database)
    assert contents(database) == everything

    database.write(*(lambda c, kind=kind: c.execute(update(kind).values(created_at=1)) for kind in HEADS))
    abandoned.clear(database)
    left = contents(database)
    assert {row.id for row in left["tables"]} == {played, *sorted(unused)[-2:]}
    assert (len(left["rooms"]), len(left["homes"]), store.load(played).seq) == (3, 2, 2)
    assert list(rooms.store.names(joined.id).values()) == ["Al"]


def test_a_table_that_is_played_just_as_it_is_cleared_is_kept(me, store):
    table = me.sit(settings=Settings()).play("bet")
    with pytest.raises(ConflictError):
        store.database.write(lambda connection: abandoned._delete(connection, abandoned._TABLES, [table.id]))
    assert store.load(table.id).seq == 2


@pytest.mark.parametrize("short_of", ["--max-gb", "disk"])
def test_short_of_space_new_tables_stop_then_new_rooms_and_play_goes_on(me, store, monkeypatch, short_of):
    monkeypatch.setattr(space, "_TRUSTED_SECONDS", -1)
    database, table = store.database, me.sit(settings=Settings(), seed="1")

    def leave(share):
        if short_of == "disk":
            monkeypatch.setattr(database, "bytes_free", lambda: share * space.SPARE_BYTES)
        else:
            database.space.most_bytes = database.bytes_in_use() * (share + 0.3)

    leave(0.78)
    for something_new in me.sit, lambda: ProgressStore(database, "visitor").save("drill", "{}", None):
        with pytest.raises(StorageError, match=short_of):
            something_new()
    me.rooms.open_room(DEFAULT_RULES, me.owner)
    leave(0.1)
    with pytest.raises(StorageError, match=short_of):
        me.rooms.open_room(DEFAULT_RULES, me.owner)
    assert table.play("bet").state.seq == 2
    leave(2)
    assert me.sit().state.seq == 1
