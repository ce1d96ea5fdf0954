"""Where SQLite keeps bytes of deleted rows, and how each is removed.

`secure_delete` overwrites a deleted row and a freed page. But old pages stay in the `-wal`, and a row that
was once moved leaves a stray copy in a page of its own table.
"""

import sqlite3
from contextlib import closing
from itertools import accumulate
from pathlib import Path

from sqlalchemy import Table

from webapp.store import schema
from webapp.store.sqlite.sqlite_file import connect_driver

_WITH_NAMES = (
    schema.students,
    schema.seats,
    schema.rooms,
    schema.classes,
    schema.members,
    schema.class_rooms,
)
_WITH_LESSONS = (schema.lessons, schema.lesson_editions, schema.lesson_history, schema.assignments)
MOST_LESSON_BYTES = 32 * 2**20
"""Every move waits for a rewrite, so a larger table of lessons is left until the whole file is rewritten."""


def connect(path: Path) -> sqlite3.Connection:
    driver = connect_driver(path)
    # Only without foreign keys does emptying a table wipe its pages. What is rewritten may not fit in memory.
    driver.executescript("PRAGMA foreign_keys = OFF; PRAGMA temp_store = FILE")
    return driver


def has(driver: sqlite3.Connection, kind: Table) -> bool:
    """A copy keeps its older format, so it may lack any of today's tables."""
    return bool(driver.execute("SELECT 1 FROM main.sqlite_master WHERE name = ?", [kind.name]).fetchall())


def rewrite_names(driver: sqlite3.Connection) -> None:
    """In the caller's transaction. Unlike VACUUM, it costs no more where much has been played."""
    for kind in *_WITH_NAMES, *_WITH_LESSONS:
        if has(driver, kind) and (kind in _WITH_NAMES or _is_small(driver, kind)):
            driver.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM main.{kind.name}")
            driver.execute(f"DELETE FROM main.{kind.name}")
            driver.execute(f"INSERT INTO main.{kind.name} SELECT * FROM kept")
            driver.execute("DROP TABLE kept")


def _is_small(driver: sqlite3.Connection, kind: Table) -> bool:
    with closing(driver.execute(f"SELECT length(document) FROM main.{kind.name}")) as sizes:
        return all(so_far <= MOST_LESSON_BYTES for so_far in accumulate(size for (size,) in sizes))


def empty_wal(driver: sqlite3.Connection) -> bool:
    """False if a reader is in the way. Writes wait for it too, so it is not given long."""
    [(usual,)] = driver.execute("PRAGMA busy_timeout")
    driver.execute("PRAGMA busy_timeout = 500")
    [(busy, *_)] = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    driver.execute(f"PRAGMA busy_timeout = {usual}")
    return not busy
