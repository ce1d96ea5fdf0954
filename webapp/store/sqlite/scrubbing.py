"""Removes what was erased from an SQLite file, its `-wal` and its copies, within a minute.

Each erasure stores a chore in its own commit, so neither a kill nor another process can leave one unnoticed.
Only the holder of the file's lock scrubs.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

import gevent
from gevent.event import Event
from sqlalchemy import Connection, delete, select

from webapp.store.errors import StorageError
from webapp.store.rooms import ROOM_LOG
from webapp.store.schema import chores
from webapp.store.sqlite.backups import Gone, erase_from_copies
from webapp.store.sqlite.database import SqliteDatabase
from webapp.store.sqlite.sqlite_file import explained
from webapp.store.upkeep.erasing import add_chore

logger = logging.getLogger(__name__)

GATHERING_SECONDS = 20.0
"""Erasures this close together share one rewrite. It leaves time for a second try within the minute."""
MOST_BYTES_TO_REWRITE = 32 * 2**20
"""Every move waits for a rewrite, so in a larger file it takes only the tables with names."""
_LOOK_SECONDS = 1
# What is left once the copies are done. In a large file, the second waits for the next start.
_NAMES, _EVERYTHING = "rewrite", "vacuum"


@contextmanager
def in_the_background(database: SqliteDatabase) -> Iterator[None]:
    """It scrubs once more as it ends."""
    stopping = Event()
    watcher = gevent.spawn(_watch, database, stopping)
    try:
        yield
    finally:
        stopping.set()
        watcher.join()


def is_due(database: SqliteDatabase) -> bool:
    return bool(_pending(database) - {_EVERYTHING})


def scrub(database: SqliteDatabase, playing: bool) -> None:
    """Raises StorageError. Whatever it does not finish stays due."""
    pending = _pending(database)
    whole = not playing or database.bytes_in_use() <= MOST_BYTES_TO_REWRITE
    stages = {_NAMES, _EVERYTHING} if whole else {_NAMES}
    if asked := pending - {_NAMES, _EVERYTHING}:
        _scrub_copies(database, asked, whole)
    if (asked or pending & stages) and database.remove_traces(whole):
        database.write(lambda connection: connection.execute(delete(chores).where(chores.c.name.in_(stages))))


def _watch(database: SqliteDatabase, stopping: Event) -> None:
    noticed, last = None, False
    while not last:
        last = stopping.wait(_LOOK_SECONDS)
        try:
            if is_due(database):
                noticed = noticed or time.monotonic()
                if last or time.monotonic() >= noticed + GATHERING_SECONDS:
                    noticed = None
                    scrub(database, playing=True)
        except StorageError as error:
            logger.error("An erasure could not be finished, and will be tried again: %s", error)
            stopping.wait(GATHERING_SECONDS)


def _pending(database: SqliteDatabase) -> set[str]:
    pending = {name for (name,) in database.read(select(chores))}
    # This is how a server learns that a command has deleted a room.
    for room_id in _keys(pending, "room"):
        database.followers.wake(ROOM_LOG.topic(room_id))
    return pending


def _keys(asked: set[str], kind: str) -> list[str]:
    return [chore.partition(" ")[2] for chore in asked if chore.startswith(f"{kind} ")]


def _scrub_copies(database: SqliteDatabase, asked: set[str], whole: bool) -> None:
    def move_on(connection: Connection) -> None:
        for chore in asked:
            connection.execute(delete(chores).filter_by(name=chore))
        for stage in _NAMES, _EVERYTHING:
            add_chore(connection, stage)

    with explained(database.path):
        gone = Gone(*(_keys(asked, kind) for kind in ("room", "table", "lesson", "owner", "group")))
        gevent.get_hub().threadpool.apply(erase_from_copies, (database.path, gone, whole))
    database.write(move_on)
