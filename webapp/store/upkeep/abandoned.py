"""Clears away tables and rooms that were opened and never used, once there are very many.

Nothing is lost with them: their logs hold only the opening. One that is used, named or a class's stays.
"""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import gevent
from sqlalchemy import Column, ColumnElement, Connection, Table, delete, exists, false, select, tuple_

from webapp.store import schema
from webapp.store.database import Database
from webapp.store.errors import ConflictError, StorageError
from webapp.store.upkeep.erasing import ask_for_scrub

logger = logging.getLogger(__name__)

NEWEST_KEPT = 10_000
YOUNGEST_CLEARED_SECONDS = 24 * 3600
_EVERY_SECONDS = 3600
_ROWS_A_TURN = 100
_PAUSE_SECONDS = 0.01


@dataclass(frozen=True, slots=True)
class _Kind:
    name: str
    heads: Table
    log: Column[str]
    """The column in which its log names it."""
    belongings: tuple[Column[str], ...]
    is_wanted: ColumnElement[bool]


_TABLES = _Kind(
    "table",
    schema.tables,
    schema.log.c.table_id,
    tuple(kind.c.table_id for kind in (schema.homes, schema.seats, schema.bookmarks)),
    false(),
)
_ROOMS = _Kind(
    "room",
    schema.rooms,
    schema.room_log.c.room_id,
    (schema.teachers.c.room_id, schema.handovers.c.room_id),
    schema.rooms.c.name.is_not(None) | exists().where(schema.class_rooms.c.room_id == schema.rooms.c.id),
)


def keep_clearing(database: Database) -> None:
    while True:
        try:
            clear(database)
        except StorageError as error:
            logger.error("Unused tables could not be cleared away: %s", error)
        gevent.sleep(_EVERY_SECONDS)


def clear(database: Database) -> None:
    for kind in _TABLES, _ROOMS:
        _clear(database, kind)


def _clear(database: Database, kind: _Kind) -> None:
    age = kind.heads.c.created_at, kind.heads.c.id
    used = exists().where(kind.log == kind.heads.c.id, kind.log.table.c.seq > 1) | kind.is_wanted
    newest_first = select(*age, used).order_by(*(column.desc() for column in age)).limit(_ROWS_A_TURN)
    query, unused_seen = newest_first, 0
    while rows := database.read(query):
        doomed = []
        for created_at, key, is_used in rows:
            unused_seen += not is_used
            if (
                not is_used
                and unused_seen > NEWEST_KEPT
                and created_at < time.time() - YOUNGEST_CLEARED_SECONDS
            ):
                doomed.append(key)
        if doomed:
            # If one has just been used after all, its second entry refers to it and stops the commit.
            with suppress(ConflictError):
                database.write(partial(_delete, kind=kind, keys=doomed))
        query = newest_first.where(tuple_(*age) < tuple(rows[-1][:2]))
        gevent.sleep(_PAUSE_SECONDS)


def _delete(connection: Connection, kind: _Kind, keys: list[str]) -> None:
    # Naming one adds no entry to its log, so it would not stop the commit.
    unwanted = select(kind.heads.c.id).where(kind.heads.c.id.in_(keys), ~kind.is_wanted)
    keys = list(connection.scalars(unwanted.with_for_update()))
    connection.execute(delete(kind.log.table).where(kind.log.in_(keys), kind.log.table.c.seq == 1))
    for column in (*kind.belongings, kind.heads.c.id):
        connection.execute(delete(column.table).where(column.in_(keys)))
    for key in keys:
        ask_for_scrub(connection, **{kind.name: key})
