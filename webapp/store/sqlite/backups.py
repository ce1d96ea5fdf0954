"""The copies that are made before a migration."""

import glob
import logging
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Table

from webapp.store.schema import classes, homes, lessons, rooms, seats, students, tables
from webapp.store.sqlite import class_copies, private, traces
from webapp.store.sqlite.sqlite_file import connect_driver, flush
from webapp.store.upkeep.erasing import OF_A_GIVER, OF_A_LESSON, OF_A_ROOM, OF_A_SEAT, OF_A_TABLE, OF_AN_OWNER

logger = logging.getLogger(__name__)

# Only in rooms that both have: a database that was started afresh must not empty an earlier one's copy.
_IN_SHARED_ROOMS = "room_id IN (SELECT id FROM live.rooms)"
_NAME_TODAY = (
    "(SELECT name FROM live.students today "
    "WHERE today.room_id = students.room_id AND today.student = students.student)"
)
_ROOM_NAME_TODAY = "(SELECT name FROM live.rooms today WHERE today.id = rooms.id)"


class Gone(NamedTuple):
    rooms: Sequence[str]
    tables: Sequence[str]
    lessons: Sequence[str]
    owners: Sequence[str]
    classes: Sequence[str]


def back_up(path: Path, version: str) -> None:
    copy, partial = (path.with_name(f"{path.name}.{version}.{end}") for end in ("bak", "bak-partial"))
    partial.unlink(missing_ok=True)
    private.create(partial, owned_like=path)
    try:
        with closing(connect_driver(path)) as source:
            source.execute("VACUUM INTO ?", [str(partial)])
        _delete(copy)
        partial.rename(copy)
    finally:
        partial.unlink(missing_ok=True)
    flush(copy)


def copies_of(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{glob.escape(path.name)}.[0-9][0-9][0-9][0-9].bak"))


def erase_from_copies(path: Path, gone: Gone, whole: bool) -> None:
    """Those go, and so does every student's or room's name that has since gone or changed."""
    for copy in copies_of(path):
        try:
            with closing(traces.connect(copy)) as backup:
                backup.execute("PRAGMA journal_mode = DELETE")
                backup.execute("ATTACH ? AS live", [str(path)])
                with backup:
                    backup.execute("BEGIN")
                    for room_id in gone.rooms:
                        _remove(backup, OF_A_ROOM, "room_id = ?", room_id)
                        _remove(backup, [rooms], "id = ?", room_id)
                    for table_id in gone.tables:
                        _erase_table(backup, table_id)
                    for lesson_id in gone.lessons:
                        _remove(backup, OF_A_LESSON, "lesson_id = ?", lesson_id)
                        _remove(backup, [lessons], "id = ?", lesson_id)
                    for owner in gone.owners:
                        _erase_owner(backup, owner)
                    _follow_names(backup)
                    if traces.has(backup, classes):
                        class_copies.follow(backup, gone.classes)
                    if backup.total_changes:
                        traces.rewrite_names(backup)
                if backup.total_changes and whole:
                    # The names are gone, so a disk too full for this is no reason to lose the copy.
                    with suppress(sqlite3.OperationalError):
                        backup.execute("VACUUM")
        except sqlite3.Error as error:
            _delete(copy)
            logger.error("%s was deleted, since erased names could not be taken out of it: %s", copy, error)


def _delete(copy: Path) -> None:
    for suffix in "-journal", "-wal", "-shm", "":
        Path(f"{copy}{suffix}").unlink(missing_ok=True)


def _erase_owner(backup: sqlite3.Connection, owner: str) -> None:
    owned = backup.execute("SELECT table_id, seat FROM main.seats WHERE owner = ?", [owner]).fetchall()
    _remove(backup, OF_AN_OWNER, "owner = ?", owner)
    _remove(backup, OF_A_GIVER, "giver = ?", owner)
    for table_id, seat in owned:
        _remove(backup, OF_A_SEAT, "table_id = ? AND seat = ?", table_id, seat)
        if not backup.execute("SELECT 1 FROM main.seats WHERE table_id = ?", [table_id]).fetchall():
            _erase_table(backup, table_id)


def _erase_table(backup: sqlite3.Connection, table_id: str) -> None:
    _remove(backup, (homes, seats, *OF_A_TABLE), "table_id = ?", table_id)
    _remove(backup, [tables], "id = ?", table_id)


def _follow_names(backup: sqlite3.Connection) -> None:
    if traces.has(backup, students):
        backup.execute(f"DELETE FROM main.students WHERE {_IN_SHARED_ROOMS} AND {_NAME_TODAY} IS NULL")
        backup.execute(f"UPDATE main.students SET name = {_NAME_TODAY} WHERE name != {_NAME_TODAY}")
    # Rooms got their names in the format that brought lessons.
    if traces.has(backup, lessons):
        renamed = f"id IN (SELECT id FROM live.rooms) AND name IS NOT {_ROOM_NAME_TODAY}"
        backup.execute(f"UPDATE main.rooms SET name = {_ROOM_NAME_TODAY} WHERE {renamed}")


def _remove(backup: sqlite3.Connection, kinds: Iterable[Table], where: str, *values: object) -> None:
    for kind in kinds:
        if traces.has(backup, kind):
            backup.execute(f"DELETE FROM main.{kind.name} WHERE {where}", values)
