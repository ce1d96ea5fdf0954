"""Erase my data."""

import json
import sqlite3
from contextlib import closing, contextmanager

import gevent
import pytest
import websocket
from gevent.event import Event
from sqlalchemy import insert, select

from tests.support.background import finish, greenlets_started
from tests.support.coaching import LocalOdds
from tests.support.files import files_holding
from tests.support.histories import COACHED, Browser, RoughOdds, Sitting, long_game, open_lobby
from tests.support.school.taught_class import TaughtClass
from tests.support.servers import ROOT
from tests.support.stored_lessons import store_lesson
from webapp.engine.events import SeatTaken
from webapp.engine.notation import parse_cards
from webapp.engine.rules import DEFAULT_RULES
from webapp.live.lobby import NewTable
from webapp.school.erasing import erase_browser
from webapp.store import schema
from webapp.store.access.moving import Moving
from webapp.store.database import Insertion
from webapp.store.history_index import HistoryIndex
from webapp.store.own_lessons.lessons import LessonStore
from webapp.store.progress import ProgressStore
from webapp.store.sqlite import scrubbing
from webapp.store.table_log import Entry
from webapp.store.upkeep import erasing
from webapp.store.versions import VERSION_TABLE

BOOKKEEPING = {"erasures", "chores"}


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {
            name: set(database.execute(f"SELECT * FROM {name}")) for name in names if name != VERSION_TABLE
        }


@contextmanager
def to_the_end():
    """Waits for the coaches and whatever else was started inside it."""
    with greenlets_started() as started:
        yield
        finish(started)


@to_the_end()
def leave_a_row_everywhere(browser):
    """The words that are now stored for this browser."""
    database = browser.lobby.store.database
    tables = [
        browser.sit(home=True, seed="1").play_until(lambda view: view.round == 50),
        browser.sit().play("bet"),
    ]
    ProgressStore(database, browser.owner).save("drills", "{}", None)
    room = browser.rooms.open_room(DEFAULT_RULES, browser.owner)
    browser.rooms.running(room).join(browser.owner, name := browser.owner[:12].upper(), from_elsewhere=False)
    browser.rooms.store.rename(room.id, room_name := f"Period {browser.owner[12:24].upper()}")
    lesson = store_lesson(database, browser.owner, title := f"About {browser.owner[24:36].upper()}")
    browser.history(tables[0].id)
    Moving(database, browser.owner).offer(link := browser.owner[36:].upper(), 3600)
    database.write(
        Insertion(schema.arrivals, {"giver": browser.owner, "owner": "school", "arrived_at": 0}),
        Insertion(schema.arrivals, {"giver": "home", "owner": browser.owner, "arrived_at": 0}),
        Insertion(schema.room_snapshots, {"room_id": room.id, "version": "", "state": ""}),
        Insertion(schema.aliases, {"alias": browser.owner[::-1], "owner": browser.owner}),
        Insertion(
            schema.handovers, {"room_id": room.id, "link": "", "owner": browser.owner, "expires_at": 0}
        ),
    )
    group = TaughtClass(
        database, browser.owner[2:14].upper(), token=browser.client.get_cookie("soft17").value
    )
    of_the_class = group.id, group.record.name, group.members[0].code
    return (
        browser.owner,
        room.id,
        name,
        room_name,
        lesson.id,
        title,
        link,
        *of_the_class,
        *(table.id for table in tables),
    )


def test_every_row_and_byte_goes_and_nobody_elses(me, lobby, tmp_path):
    path = lobby.store.database.path
    leave_a_row_everywhere(Browser(lobby))
    others = contents(path)
    words = leave_a_row_everywhere(me)
    # A new database table fails here until it is filled above, and below until it is erased.
    assert {name for name, rows in contents(path).items() if rows == others[name]} == BOOKKEEPING
    assert files_holding(tmp_path, *words)

    me.ask("erase", confirmed=True)
    scrubbing.scrub(lobby.store.database, playing=True)

    assert contents(path) == others
    assert files_holding(tmp_path, *words) == []
    assert me.client.get_cookie("soft17") is None


def test_nothing_goes_without_confirmation(me, lobby):
    table = me.sit()
    assert me.client.post("/api/page/history/erase").json["error"]["code"] == "not_confirmed"
    assert lobby.store.find(table.id)


def test_a_round_that_is_erased_while_its_replay_is_read_is_not_found(me, monkeypatch):
    with to_the_end():
        table = me.sit(seed="1").play_until(lambda view: view.round == 3)
    me.history(table.id)
    bookmark = HistoryIndex.bookmark

    def erase_first(index, before=None):
        if before:
            gevent.spawn(me.ask, "erase", confirmed=True).get()
        return bookmark(index, before)

    monkeypatch.setattr(HistoryIndex, "bookmark", erase_first)
    reply = me.client.post(f"/api/page/history/{table.id}/rounds/2", json={})
    assert reply.json["error"]["code"] == "no_such_round"


def test_neither_a_connection_nor_a_late_coach_writes_anything_back(me, lobby, monkeypatch, caplog):
    answer = Event()
    monkeypatch.setattr(RoughOdds, "hand", lambda *question: answer.wait() and LocalOdds.hand(*question))
    with to_the_end():
        table = me.sit(seed="1").play_until(lambda view: view.round == 3)
        assert not lobby.indexer.catch_up(table.id, patience=0.05)
        moving = gevent.spawn(table.send, "set_settings", settings={"hide_count": True})

        lobby.erase(me.owner)
        answer.set()
        moving.get()
        table.play("bet")

    assert table.hung_up
    scrubbing.scrub(lobby.store.database, playing=True)
    assert not any(contents(lobby.store.database.path).values())
    assert caplog.records == []


def test_a_socket_is_closed_cleanly(server):
    player = server.sit(coach=True).play("bet")
    cookie = f"soft17={player.table['token']}"
    assert (
        server.request("POST", "/api/page/history/erase", '{"confirmed": true}', Cookie=cookie).status == 200
    )
    while (frame := player.socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    assert int.from_bytes(frame.data[:2]) == 1000
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        server.sit(player.table)


def test_a_shared_table_goes_with_its_last_person(me, lobby):
    friend, store = Browser(lobby), lobby.store
    table_id = lobby.open_table(
        NewTable(stack=parse_cards("10S 10H 6D 9S 9H", 6), settings=COACHED), me.owner
    )
    entry = Entry(2, [SeatTaken(5000)])
    seat = insert(schema.seats).values(table_id=table_id, seat=1, owner=friend.owner, settings="{}")
    store.log_of(table_id).append(store.load(table_id), entry, lambda connection: connection.execute(seat))
    mine, theirs = (Sitting(lobby, table_id, seat) for seat in (0, 1))
    for action in "bet", "stand":
        for sitting in mine, theirs:
            sitting.play(action)
    before = friend.history(table_id), friend.ask(f"{table_id}/rounds/1")

    me.ask("erase", confirmed=True)

    assert (mine.hung_up, theirs.hung_up) == (True, False)
    assert (friend.history(table_id), friend.ask(f"{table_id}/rounds/1")) == before
    for kind in erasing.OF_A_SEAT:
        assert set(store.database.read(select(kind.c.seat))) == {(1,)}
    friend.ask("erase", confirmed=True)
    scrubbing.scrub(store.database, playing=True)
    assert not any(contents(store.database.path).values())


@pytest.mark.slow
def test_others_play_on_between_its_commits(me, lobby):
    long_game(me, 600)
    other, moves = Browser(lobby).sit(), 0
    erasure = gevent.spawn(lobby.erase, me.owner)
    while not erasure.ready():
        other.send("set_bots", bots=0)
        moves += 1
    assert moves >= 600 * 4 // erasing.ROWS_A_COMMIT
    erasure.get()


@pytest.mark.parametrize("stopped", [True, False], ids=["stopped halfway", "too large to rewrite in play"])
def test_the_next_start_finishes_it(tmp_path, monkeypatch, stopped):
    monkeypatch.setattr(scrubbing, "MOST_BYTES_TO_REWRITE", 0)
    with open_lobby(tmp_path / "soft17.db") as lobby:
        me = Browser(lobby)
        words = leave_a_row_everywhere(me)
        erase_browser(me.rooms, me.owner)
        me.rooms.erase(me.owner)
        LessonStore(lobby.store.database).erase(me.owner)
        if stopped:
            assert erasing.disown(lobby.store.database, me.owner)
        else:
            lobby.erase(me.owner)
            scrubbing.scrub(lobby.store.database, playing=True)
    with open_lobby(tmp_path / "soft17.db"):
        assert not any(contents(tmp_path / "soft17.db").values())
        assert files_holding(tmp_path, *words) == []


def test_backups_are_erased_too_and_one_that_cannot_be_is_deleted(tmp_path, caplog):
    dump = ROOT / "tests/data/stored/0008.sql"
    table = json.loads(dump.with_suffix(".json").read_text("utf-8"))["table"]
    with closing(sqlite3.connect(tmp_path / "soft17.db")) as database:
        database.executescript(dump.read_text("utf-8"))
    backup = tmp_path / "soft17.db.0008.bak"
    with open_lobby(tmp_path / "soft17.db") as lobby:
        kept = contents(backup)
        stranger = Browser(lobby)
        stranger.sit()
        stranger.ask("erase", confirmed=True)
        scrubbing.scrub(lobby.store.database, playing=True)
        assert contents(backup) == kept
        assert backup.name in files_holding(tmp_path, table["id"])
        (tmp_path / "soft17.db.0001.bak").write_text(f"damaged {table['id']}")

        me = Browser(lobby, table["token"])
        me.ask("erase", confirmed=True)
        scrubbing.scrub(lobby.store.database, playing=True)
        assert backup.exists()
        assert "soft17.db.0001.bak was deleted" in caplog.text
        assert files_holding(tmp_path, table["id"], me.owner) == []
