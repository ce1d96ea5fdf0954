"""Erases a person: first their claim to their seats, at once, and then the rows, a few in each commit.

What is left to do is itself stored, so a server that stops halfway finishes when it next starts.
`scrubbing` then removes the traces from SQLite's files.
"""

import secrets
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection, Table, delete, insert, select, text, tuple_

from webapp.store import schema
from webapp.store.database import Database
from webapp.store.schema import erasures, seats, tables
from webapp.store.table_log import TABLE_LOG

OF_AN_OWNER = (
    schema.homes,
    schema.progress,
    schema.teachers,
    schema.students,
    seats,
    schema.aliases,
    schema.handovers,
    schema.authors,
    schema.moving_links,
    schema.arrivals,
    schema.class_teachers,
    schema.sign_ins,
)
OF_A_GIVER = (schema.moving_links, schema.arrivals)
# Reviews go before totals, since a coach adds to the totals only while it finds the review.
OF_A_SEAT = (schema.reviews, schema.totals, schema.rounds, schema.cells)
OF_A_TABLE = (schema.bookmarks, schema.snapshots, schema.log)
OF_A_ROOM = (schema.room_snapshots, schema.room_log, schema.students, schema.teachers, schema.handovers)
OF_A_LESSON = (schema.lesson_history, schema.lesson_editions, schema.authors)

ROWS_A_COMMIT = 400
_ROWS_A_STATEMENT_COSTS = 10


def disown(database: Database, owner: str) -> list[tuple[str, int]] | None:
    """The tables and seats that the owner has now given up. None if nothing of theirs was stored."""
    naming = [kind.c.owner for kind in OF_AN_OWNER] + [kind.c.giver for kind in OF_A_GIVER]
    if not any(database.read(select(column).where(column == owner).limit(1)) for column in naming):
        return None
    owned = select(seats.c.table_id, seats.c.seat).filter_by(owner=owner)
    given_up: list[tuple[str, int]] = []

    def work(connection: Connection) -> None:
        given_up[:] = [(row.table_id, row.seat) for row in connection.execute(owned)]
        connection.execute(insert(erasures).from_select(["table_id", "seat"], owned))
        # In a copy from before an upgrade, the rows may stand under an earlier cookie.
        for each in owner, *connection.scalars(select(schema.aliases.c.alias).filter_by(owner=owner)):
            ask_for_scrub(connection, owner=each)
        for column in naming:
            connection.execute(delete(column.table).where(column == owner))

    database.write(work)
    database.announce(TABLE_LOG.topic(table_id) for table_id, _seat in given_up)
    return given_up


def ask_for_scrub(connection: Connection, **gone: str) -> None:
    """For any commit that drops a name. Give the `room`, `table`, `lesson`, `owner` or `group` that goes."""
    if connection.dialect.name == "sqlite":
        # A chore of its own, which a scrub that is under way cannot take for done.
        for kind, key in (gone or {"name": secrets.token_hex(8)}).items():
            add_chore(connection, f"{kind} {key}")


def add_chore(connection: Connection, name: str) -> None:
    connection.execute(text("INSERT INTO chores VALUES (:name) ON CONFLICT DO NOTHING"), {"name": name})


def finish(database: Database) -> None:
    """Deletes what has been disowned."""
    while database.read(select(erasures).limit(1)):
        database.write(_erase_some)


def clear(database: Database, kinds: Sequence[Table], table_id: str) -> None:
    """Deletes one table's rows, a few in each commit."""
    for kind in kinds:
        while database.read(select(kind.c.table_id).filter_by(table_id=table_id).limit(1)):
            database.write(partial(_delete_some, kind=kind, most=ROWS_A_COMMIT, table_id=table_id))


def _erase_some(connection: Connection) -> None:
    allowed = ROWS_A_COMMIT
    while allowed > 0 and (erasure := connection.execute(select(erasures).limit(1)).first()):
        table, seat = {"table_id": erasure.table_id}, erasure._asdict()
        # On PostgreSQL this makes other servers' moves and erasures at the table wait for our commit.
        connection.execute(select(tables.c.id).filter_by(id=erasure.table_id).with_for_update())
        deserted = not connection.execute(select(seats.c.seat).filter_by(**table)).first()
        doomed = [(kind, table if deserted else seat) for kind in OF_A_SEAT]
        if deserted:
            doomed += [(kind, table) for kind in OF_A_TABLE]
        for kind, key in doomed:
            allowed -= _delete_some(connection, kind, allowed, **key)
            if not allowed:
                return
        if deserted:
            connection.execute(delete(tables).filter_by(id=erasure.table_id))
        connection.execute(delete(erasures).filter_by(**seat))
        ask_for_scrub(connection)
        allowed -= _ROWS_A_STATEMENT_COSTS * len(doomed)


def _delete_some(connection: Connection, kind: Table, most: int, **key: object) -> int:
    rest = [column for column in kind.primary_key if column.name not in key]
    doomed = delete(kind).filter_by(**key)
    if rest:
        doomed = doomed.where(tuple_(*rest).in_(select(*rest).filter_by(**key).limit(most).correlate(None)))
    return connection.execute(doomed).rowcount
