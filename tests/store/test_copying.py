"""`soft17 backup` and `soft17 restore`, which between them also move to PostgreSQL."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.faults import OLDEST_FORMAT, gather
from tests.support.histories import contents
from tests.support.load.crowd import Crowd
from tests.support.postgresql import sql
from tests.support.servers import Server, soft17
from webapp.store.errors import StorageError
from webapp.store.opening import open_database
from webapp.store.upkeep import copying
from webapp.store.upkeep.copying import back_up, restore
from webapp.store.versions import VERSION_TABLE


@pytest.fixture
def old_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(OLDEST_FORMAT.read_text("utf-8"))
    return tmp_path / "old.db"


def test_a_backup_taken_under_load_restores_into_the_other_kind_and_play_goes_on(
    location, postgresql, tmp_path
):
    copy = tmp_path / "copy.db"
    with (
        Server(tmp_path, "--no-rate-limit", db=location) as server,
        Crowd() as crowd,
        ThreadPoolExecutor() as pool,
    ):
        gamblers, students = gather(server, tables=5, students=2)
        crowd.play(everyone := crowd.connect(server, gamblers + students), 0.1)
        before = [gambler.state["seq"] for gambler in gamblers]
        backup = pool.submit(soft17, "backup", copy, "--db", location)
        while not backup.done():
            crowd.play(everyone, 0.2, pause=0.01)
    assert backup.result().returncode == 0, backup.result().stderr
    assert sql(copy, "PRAGMA foreign_key_check") == []

    other = tmp_path / "new.db" if isinstance(location, str) else postgresql.new_database()
    assert soft17("restore", copy, "--db", other).returncode == 0
    with Server(tmp_path, db=other) as server:
        for gambler, earlier in zip(gamblers, before, strict=True):
            player = server.sit(gambler.table)
            assert earlier <= player.state["seq"] <= gambler.state["seq"]
            player.play(player.view["legal"][0])


def test_a_backup_is_of_one_moment(postgresql, tmp_path, monkeypatch, old_file):
    restore(old_file, url := postgresql.new_database())
    copy_rows, entries = copying._copy_rows, sql(url, "SELECT count(*) FROM log")
    monkeypatch.setattr(copying, "_copy_rows", lambda *all_: sql(url, "DELETE FROM log") or copy_rows(*all_))
    back_up(url, tmp_path / "copy.db")
    assert sql(tmp_path / "copy.db", "SELECT count(*) FROM log") == entries != [(0,)]


def test_every_row_survives_the_way_there_and_back_and_the_source_is_unchanged(
    old_file, postgresql, tmp_path
):
    untouched, url = old_file.read_bytes(), postgresql.new_database()
    back_up(old_file, tmp_path / "same.db")
    restore(old_file, url)
    back_up(url, tmp_path / "back.db")

    assert old_file.read_bytes() == untouched
    assert sql(tmp_path / "same.db", f"SELECT * FROM {VERSION_TABLE}") == [("0008",)]
    stored = []
    for place in old_file, url, tmp_path / "back.db":
        with closing(open_database(place)) as database:
            stored.append(contents(database))
    assert stored[0]["reviews"]
    assert stored == [stored[0]] * 3


def test_nothing_is_ever_written_over(old_file, location):
    restore(old_file, location)
    with pytest.raises(StorageError, match="There are games"):
        restore(old_file, location)
    with pytest.raises(StorageError, match="exists already"):
        back_up(location, old_file)


@pytest.mark.parametrize(
    ("content", "words"), [(None, "no database"), (b"", "empty"), (b"notes" * 99, "damaged")]
)
def test_what_is_not_a_database_is_neither_backed_up_nor_restored(tmp_path, content, words):
    if content is not None:
        (tmp_path / "source").write_bytes(content)
    for copy in back_up, restore:
        with pytest.raises(StorageError, match=words):
            copy(tmp_path / "source", tmp_path / "target")
    assert {path.name for path in tmp_path.iterdir()} <= {"source"}
