"""The copies that are made before a migration."""

import glob
import logging
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

import gevent
from sqlalchemy import Table

from webapp.store.erasing import OF_A_ROOM, OF_A_SEAT, OF_A_TABLE, OF_AN_OWNER
from webapp.store.schema import rooms, tables

logger = logging.getLogger(__name__)


def back_up(path: Path, version: str) -> None:
    copy = path.with_name(f"{path.name}.{version}.bak")
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


def erase_from_backups(path: Path | None, owner: str) -> list[str]:
    """The names of the copies from which the owner could not be erased."""

    def erase(backup: sqlite3.Connection) -> None:
        owned = backup.execute("SELECT table_id, seat FROM seats WHERE owner = ?", [owner]).fetchall()
        _remove(backup, OF_AN_OWNER, "owner = ?", owner)
        for table_id, seat in owned:
            _remove(backup, OF_A_SEAT, "table_id = ? AND seat = ?", table_id, seat)
            if not backup.execute("SELECT 1 FROM seats WHERE table_id = ?", [table_id]).fetchall():
                _remove(backup, OF_A_TABLE, "table_id = ?", table_id)
                _remove(backup, [tables], "id = ?", table_id)

    return _in_each_copy(path, erase)


def erase_room_from_backups(path: Path | None, room_id: str) -> list[str]:
    """The names of the copies from which the room could not be erased."""

    def erase(backup: sqlite3.Connection) -> None:
        _remove(backup, OF_A_ROOM, "room_id = ?", room_id)
        _remove(backup, [rooms], "id = ?", room_id)

    return _in_each_copy(path, erase)


def _in_each_copy(path: Path | None, erase: Callable[[sqlite3.Connection], None]) -> list[str]:
    copies = sorted(path.parent.glob(f"{glob.escape(path.name)}.[0-9][0-9][0-9][0-9].bak")) if path else []
    failed = []
    for copy in copies:
        if error := gevent.get_hub().threadpool.apply(_attempt, (copy, erase)):
            logger.error("Data could not be erased from %s: %s. Delete that file.", copy, error)
            failed.append(copy.name)
    return failed


def _attempt(copy: Path, erase: Callable[[sqlite3.Connection], None]) -> sqlite3.Error | None:
    try:
        with closing(sqlite3.connect(copy)) as backup:
            backup.execute("PRAGMA secure_delete = ON")
            with backup:
                erase(backup)
            if backup.total_changes:
                backup.execute("VACUUM")
    except sqlite3.Error as error:
        return error
    return None


def _remove(backup: sqlite3.Connection, kinds: Iterable[Table], where: str, *values: object) -> None:
    """A copy keeps its older format, so it may lack any of today's tables."""
    for kind in kinds:
        if backup.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [kind.name]).fetchall():
            backup.execute(f"DELETE FROM {kind.name} WHERE {where}", values)
