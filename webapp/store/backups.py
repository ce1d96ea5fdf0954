"""The copies that are made before a migration."""

import glob
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import gevent

from webapp.store.erasing import OF_A_SEAT, OF_A_TABLE, OF_AN_OWNER

logger = logging.getLogger(__name__)


def back_up(path: Path, version: str) -> None:
    copy = path.with_name(f"{path.name}.{version}.bak")
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


def erase_from_backups(path: Path | None, owner: str) -> list[str]:
    """The names of the copies from which the owner could not be erased."""
    copies = sorted(path.parent.glob(f"{glob.escape(path.name)}.[0-9][0-9][0-9][0-9].bak")) if path else []
    failed = []
    for copy in copies:
        if error := gevent.get_hub().threadpool.apply(_erase, (copy, owner)):
            logger.error("A player could not be erased from %s: %s. Delete that file.", copy, error)
            failed.append(copy.name)
    return failed


def _erase(copy: Path, owner: str) -> sqlite3.Error | None:
    """A copy keeps its older format, so it may lack any of today's tables."""
    try:
        with closing(sqlite3.connect(copy)) as backup:
            backup.execute("PRAGMA secure_delete = ON")
            present = {name for (name,) in backup.execute("SELECT name FROM sqlite_master")}

            def remove(names: list[str], where: str, *values: object) -> None:
                for name in present.intersection(names):
                    backup.execute(f"DELETE FROM {name} WHERE {where}", values)

            with backup:
                owned = backup.execute("SELECT table_id, seat FROM seats WHERE owner = ?", [owner]).fetchall()
                remove([kind.name for kind in OF_AN_OWNER], "owner = ?", owner)
                for table_id, seat in owned:
                    remove([kind.name for kind in OF_A_SEAT], "table_id = ? AND seat = ?", table_id, seat)
                    if not backup.execute("SELECT 1 FROM seats WHERE table_id = ?", [table_id]).fetchall():
                        remove([kind.name for kind in OF_A_TABLE], "table_id = ?", table_id)
                        remove(["tables"], "id = ?", table_id)
            if backup.total_changes:
                backup.execute("VACUUM")
    except sqlite3.Error as error:
        return error
    return None
