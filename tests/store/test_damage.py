"""A damaged SQLite file is refused untouched, and the advice keeps what can be kept."""

import json
import re
import shlex
import shutil

import pytest

from tests.support.classes import Classroom, Teacher
from tests.support.files import as_released, bytes_of
from tests.support.postgresql import sql
from tests.support.servers import Server, soft17
from webapp.store.errors import StorageError
from webapp.store.opening import occupy, visit
from webapp.store.schema import metadata
from webapp.store.sqlite.salvage import salvage
from webapp.store.upkeep.copying import back_up, restore
from webapp.store.versions import VERSION_TABLE

PAGE = 4096
DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "missing": lambda path: path.unlink(),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 3 * PAGE + 100]),
    "overwritten": lambda path: path.write_bytes(b"not a database. " * (path.stat().st_size // 16)),
    "first pages lost": lambda path: wipe_start(path, 2 * PAGE),
    "start of the -wal lost": lambda path: wipe_start(path.with_name("soft17.db-wal"), 512),
}


def wipe_start(file, size):
    file.write_bytes(bytes(size) + file.read_bytes()[size:])


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    """Older lessons are in the file and in a backup. The last lesson is only in the `-wal`."""
    stored = as_released(folder := tmp_path_factory.mktemp("crashed"))
    with occupy(folder / "soft17.db"):
        back_up(folder / "soft17.db", folder / "monday")
    with Server(folder) as server:
        room = Classroom(server)
        students = [room.join(f"Pupil {number}") for number in range(5)]
        room.teacher.start("questions", kind="soft-or-hard", hands=["AS 6H", "10S 7H"])
        for student, answer in zip(students, ["soft", "soft", "hard", "soft", "hard"], strict=True):
            student.answer(answer)
        room.teacher.press_until("reveal")
        room.teacher.next()
        player = server.sit(stack="AS 9D 6H 10C").play("bet")
        lesson = room, room.fetch("roster.csv"), player
    assert b"Pupil" not in (folder / "soft17.db").read_bytes()
    return folder, stored, lesson


@pytest.fixture
def path(crashed, tmp_path):
    return shutil.copytree(crashed[0], tmp_path / "my data") / "soft17.db"


def open_by(opener, path):
    with opener(path):
        pass


def rows_of(path):
    caches = {"snapshots", "room_snapshots", "bookmarks", "rounds", "cells"}
    return {kind: set(sql(path, f"SELECT * FROM {kind}")) for kind in metadata.tables.keys() - caches}


@pytest.mark.parametrize("index", [True, False], ids=["", "without its -shm"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_whatever_opens_it_refuses_and_changes_no_byte(path, crashed, tmp_path, damage, index):
    DAMAGE[damage](path)
    if not index:
        path.with_name("soft17.db-shm").unlink()
    before = bytes_of(path.parent)
    for use in (
        lambda: open_by(occupy, path),
        lambda: open_by(visit, path),
        lambda: back_up(path, tmp_path / "copy"),
        lambda: restore(path, tmp_path / "copy"),
        lambda: restore(crashed[0] / "monday", path),
    ):
        with pytest.raises(StorageError, match=r"soft17\.db-wal"):
            use()
        assert bytes_of(path.parent) == before


def test_nor_is_a_wal_touched_by_a_backup_or_for_being_of_a_newer_release(path, tmp_path):
    before = bytes_of(path.parent)
    back_up(path, tmp_path / "copy")
    assert bytes_of(path.parent) == before
    assert ("Pupil 4",) in sql(tmp_path / "copy", "SELECT name FROM students")

    with occupy(path):
        sql(path, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
        newer = shutil.copytree(path.parent, tmp_path / "newer")
    before = bytes_of(newer)
    with pytest.raises(StorageError, match="newer Soft 17"):
        open_by(occupy, newer / "soft17.db")
    assert bytes_of(newer) == before


@pytest.mark.parametrize("damage", ["emptied", "first pages lost"])
def test_following_the_advice_keeps_the_last_lesson(path, crashed, damage):
    _folder, stored, (room, roster, player) = crashed
    DAMAGE[damage](path)
    before = bytes_of(path.parent)
    refused = soft17("--no-browser", "--port", "0", "--db", path)
    assert (refused.returncode, bytes_of(path.parent)) == (2, before)

    done = soft17(*shlex.split(re.search(r'run: soft17 (.*")', refused.stderr)[1].replace("\\", "/")))

    assert done.returncode == 0, done.stderr
    [aside] = path.parent.glob("damaged-*")
    assert bytes_of(aside) == {name: before[name] for name in ("soft17.db", "soft17.db-wal", "soft17.db-shm")}
    with Server(path.parent) as server:
        assert server.request("GET", f"/class/{room.id}/roster.csv", **room.key).text == roster
        assert Teacher(server, room.teacher.path, **room.key).next()
        resumed = server.sit(player.table)
        assert resumed.view == player.view
        resumed.play("stand")
        if damage != "emptied":
            assert server.sit(stored["table"]).state["seq"] == stored["seq"]
    assert "Traceback" not in server.output


@pytest.mark.parametrize("damage", DAMAGE)
def test_with_a_backup_from_before_the_lesson_no_row_is_lost(path, crashed, tmp_path, damage):
    back_up(path, tmp_path / "whole")
    DAMAGE[damage](path)
    assert salvage(path, crashed[0] / "monday").incomplete == 0
    assert rows_of(path) == rows_of(tmp_path / "whole")


def test_a_file_of_the_release_is_salvaged_with_its_long_rows(tmp_path):
    as_released(tmp_path, "0008-full")
    long = json.dumps(list(range(5000)))
    sql(path := tmp_path / "soft17.db", f"INSERT INTO progress VALUES ('{'a' * 64}', 'long', '{long}')")
    restore(path, tmp_path / "whole")
    wipe_start(path, PAGE)
    salvage(path, None)
    assert rows_of(path) == rows_of(tmp_path / "whole")


def test_a_log_with_a_gap_is_kept_up_to_the_gap(tmp_path):
    table = as_released(tmp_path)["table"]
    sql(path := tmp_path / "soft17.db", f"DELETE FROM log WHERE table_id = '{table['id']}' AND seq = 4")
    wipe_start(path, PAGE)
    assert salvage(path, None).incomplete == 1
    with Server(tmp_path) as server:
        player = server.sit(table)
        assert player.state["seq"] == 3
        player.play(player.view["legal"][0])


def test_salvage_leaves_alone_what_is_whole_and_what_is_no_database(path):
    (notes := path.with_name("notes.db")).write_text("These are my notes. " * 500)
    before = bytes_of(path.parent)
    for file, words in (path, "not damaged"), (notes, "Nothing of Soft 17's"):
        with pytest.raises(StorageError, match=words):
            salvage(file, None)
    assert bytes_of(path.parent).items() >= before.items()
