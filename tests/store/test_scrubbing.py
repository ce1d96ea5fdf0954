"""An erased name leaves the SQLite file, its `-wal` and the copy from before the upgrade."""

import signal
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from tests.support.classes import Classroom, Teacher
from tests.support.files import as_released, files_holding, scrubbing_with
from tests.support.postgresql import sql
from tests.support.servers import Server, eventually
from webapp.classroom.room.stored.log import RoomLog
from webapp.store.opening import occupy, open_database, visit
from webapp.store.rooms import RoomRecord, RoomStore
from webapp.store.sqlite import scrubbing
from webapp.store.upkeep import abandoned
from webapp.store.upkeep.erasing import ask_for_scrub

AT_ONCE, NEVER = 0, 10**6
ERASE = "POST", "/api/page/history/erase", '{"confirmed": true}'
COPY = "soft17.db.0008.bak"
NAMES = {"Al": "Aloysius", "Zoë": "Zenobia", "Bo": "Bonifacio", "Cy": "Cyprianus", "מאיה": "Maximiliane"}
FRIEND = "Fridolin"


@pytest.fixture
def released(tmp_path):
    """With names too long to occur by chance."""
    stored = as_released(tmp_path)
    for short, long in NAMES.items():
        sql(tmp_path / "soft17.db", f"UPDATE students SET name = '{long}' WHERE name = '{short}'")
    sql(
        tmp_path / "soft17.db",
        f"UPDATE seats SET name = '{FRIEND}' WHERE table_id = '{stored['table']['id']}'",
    )
    return stored


def teacher_of(server, room):
    return Teacher(server, room["socket"], **room["key"])


def id_of(room):
    return room["socket"].split("/")[4]


def leaves(folder, name):
    return eventually(lambda: not files_holding(folder, name))


def test_there_is_time_for_a_second_try_within_the_minute():
    assert 2 * scrubbing.GATHERING_SECONDS < 50


@pytest.mark.parametrize("most_bytes", [2**30, 0], ids=["small", "large"])
def test_every_kind_of_erasure_takes_its_name_and_no_other(released, tmp_path, most_bytes):
    first, second = released["rooms"]
    with Server(
        tmp_path, prelude=scrubbing_with(GATHERING_SECONDS=AT_ONCE, MOST_BYTES_TO_REWRITE=most_bytes)
    ) as server:
        teacher = teacher_of(server, first)
        erasures = {
            "Aloysius": lambda: teacher.send("remove", student=2),
            "Maximiliane": lambda: teacher.send("rename", student=3, name="Renata"),
            "Zenobia": lambda: server.request(*ERASE, **first["students"][2]["cookie"]),
            FRIEND: lambda: server.request(*ERASE, Cookie=f"soft17={released['table']['token']}"),
            "Bonifacio": lambda: server.request(
                "POST", f"/api/page/rooms/{id_of(second)}/delete", "{}", **second["key"]
            ),
        }
        for name, erase in erasures.items():
            assert {COPY, "soft17.db"} <= set(files_holding(tmp_path, name))
            erase()
            assert leaves(tmp_path, name)
    for file in "soft17.db", COPY:
        assert sql(tmp_path / file, "SELECT name FROM students") == [("Renata",)]
    assert server.output.count("\n") == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's signals")
@pytest.mark.parametrize("end", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_neither_a_stop_nor_a_closed_window_nor_a_kill_leaves_it(released, tmp_path, end):
    without_nohup = "; import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"
    with Server(tmp_path, prelude=scrubbing_with(GATHERING_SECONDS=NEVER) + without_nohup) as server:
        teacher_of(server, released["rooms"][0]).send("remove", student=2)
        assert COPY in files_holding(tmp_path, "Aloysius")
        server.process.send_signal(signal.Signals[end])
        server.process.wait()
        if end == "SIGKILL":
            server.start()
        assert files_holding(tmp_path, "Aloysius") == []


def test_a_room_that_a_command_deletes_goes_with_or_without_a_server(released, tmp_path):
    def delete(room):
        with visit(tmp_path / "soft17.db") as database:
            RoomStore(database).delete(id_of(room))

    delete(released["rooms"][0])
    assert files_holding(tmp_path, "Aloysius") == []
    with Server(tmp_path, prelude=scrubbing_with(GATHERING_SECONDS=AT_ONCE)) as server:
        teacher = teacher_of(server, released["rooms"][1])
        assert COPY in files_holding(tmp_path, "Bonifacio")
        delete(released["rooms"][1])
        with pytest.raises(ConnectionError):
            teacher.wait_for(lambda message: False)
        assert leaves(tmp_path, "Bonifacio")


def test_a_table_that_is_cleared_away_takes_its_hosts_name(released, tmp_path, monkeypatch):
    monkeypatch.setattr(abandoned, "NEWEST_KEPT", 0)
    for row in (
        "tables (id, coached, created_at) VALUES ('unused', 0, 0)",
        "seats (table_id, seat, owner, settings, name) VALUES ('unused', 0, 'host', '{}', 'Hildegard')",
    ):
        sql(tmp_path / "soft17.db", f"INSERT INTO {row}")
    with occupy(tmp_path / "soft17.db") as database:
        assert COPY in files_holding(tmp_path, "Hildegard")
        abandoned.clear(database)
    assert files_holding(tmp_path, "Hildegard") == []
    assert COPY in files_holding(tmp_path, FRIEND)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's count of bytes written")
def test_erasures_close_together_share_one_rewrite(tmp_path):
    open_database(path := tmp_path / "soft17.db").close()
    sql(path, "INSERT INTO progress VALUES ('somebody', 'ballast', hex(randomblob(4000000)))")
    with Server(tmp_path, "--no-rate-limit", prelude=scrubbing_with(GATHERING_SECONDS=NEVER)) as server:
        room = Classroom(server)
        cookies = [room.knock(f"Pupil number {number}")[1] for number in range(29)]
        # What a child wrote is added to its parent's count once it has ended.
        before = psutil.Process().io_counters().write_chars
        for cookie in cookies:
            assert server.request(*ERASE, Cookie=cookie).status == 200
        server.process.terminate()
        server.process.wait()
    assert files_holding(tmp_path, "Pupil number") == []
    # One rewrite is a temporary copy, the -wal and the file.
    assert 2 < (psutil.Process().io_counters().write_chars - before) / path.stat().st_size < 6


def test_a_backup_under_way_only_puts_it_off(tmp_path):
    with closing(open_database(path := tmp_path / "soft17.db")) as database:
        rooms, first_entry = RoomStore(database), RoomLog(database, "room").inserting(1, [])
        rooms.create(RoomRecord("room", "CODE", 0), "teacher", first_entry)
        database.write(rooms.enrolling("room", 2, "pupil", "Aloysius"))
        with closing(sqlite3.connect(path)) as reader:
            reader.executescript("BEGIN; SELECT * FROM students")
            database.write(rooms.removing("room", 2))
            scrubbing.scrub(database, playing=True)
        assert scrubbing.is_due(database)
        scrubbing.scrub(database, playing=True)
        assert files_holding(tmp_path, "Aloysius") == []


def test_a_large_file_keeps_no_stray_copy_of_a_name(released, tmp_path, monkeypatch):
    """SQLite leaves one only now and then, as it moves rows, so this one is planted."""
    monkeypatch.setattr(scrubbing, "MOST_BYTES_TO_REWRITE", 0)
    with closing(open_database(tmp_path / "soft17.db")) as database:
        with closing(sqlite3.connect(tmp_path / "soft17.db")) as careless:
            careless.executescript("PRAGMA secure_delete = OFF; DELETE FROM students WHERE name = 'Zenobia'")
        database.write(ask_for_scrub)
        scrubbing.scrub(database, playing=True)
        assert files_holding(tmp_path, "Zenobia") == []


def test_a_fresh_start_does_not_empty_the_copy_of_an_earlier_database(released, tmp_path):
    open_database(path := tmp_path / "soft17.db").close()
    path.unlink()
    with closing(open_database(path)) as database:
        database.write(RoomStore(database).removing("another room", 2))
        scrubbing.scrub(database, playing=True)
    assert len(sql(tmp_path / COPY, "SELECT * FROM students")) == len(NAMES)
