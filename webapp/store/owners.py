"""Makes one owner of two. The one that is given up stays as an alias, so its token goes on working."""

from collections.abc import Callable

from sqlalchemy import Column, Connection, Table, bindparam, delete, func, insert, select, tuple_, update

from webapp.store.database import Database
from webapp.store.schema import (
    aliases,
    arrivals,
    authors,
    class_teachers,
    classes,
    homes,
    lessons,
    log,
    moving_links,
    progress,
    rooms,
    seats,
    sign_ins,
    students,
    teachers,
)

Combine = Callable[[str, str, str], str]
"""Given a topic and two stored states of it, makes one."""

_OWNER = select(aliases.c.owner).filter_by(alias=bindparam("alias"))


def resolve(database: Database, hashed_token: str) -> str:
    rows = database.read(_OWNER, {"alias": hashed_token})
    return str(rows[0].owner) if rows else hashed_token


def aliases_of(database: Database, owner: str) -> list[str]:
    return [row.alias for row in database.read(select(aliases.c.alias).filter_by(owner=owner))]


def merge(database: Database, old: str, new: str, combine: Combine) -> None:
    """All that `old` owns becomes `new`'s, in one commit. Doing it twice changes nothing."""

    def work(connection: Connection) -> None:
        if old == new or connection.execute(_OWNER, {"alias": old}).first():
            return
        _keep_longer_home(connection, old, new)
        _combine_progress(connection, old, new, combine)
        _put_aside(connection, seats, "table_id", old, new)
        _put_aside(connection, students, "room_id", old, new)
        connection.execute(delete(moving_links).filter_by(owner=old))
        for kind in aliases, homes, progress, seats, students:
            connection.execute(update(kind).filter_by(owner=old).values(owner=new))
        held = (kind.c.owner for kind in (class_teachers, teachers, authors, sign_ins))
        for column in *held, moving_links.c.giver, *arrivals.primary_key:
            _pass_on(connection, column, old, new)
        connection.execute(delete(arrivals).filter_by(giver=new, owner=new))
        for kind in classes, rooms, lessons:
            connection.execute(update(kind).filter_by(creator=old).values(creator=new))
        connection.execute(insert(aliases).values(alias=old, owner=new))

    database.write(work)


def _pass_on(connection: Connection, column: Column[str], old: str, new: str) -> None:
    """The column is part of its table's key. Of a row that both have, one is kept."""
    rest = [part for part in column.table.primary_key if part is not column]
    held = select(*rest).where(column == new).correlate(None)
    connection.execute(delete(column.table).where(column == old, tuple_(*rest).in_(held)))
    connection.execute(update(column.table).where(column == old).values({column: new}))


def _keep_longer_home(connection: Connection, old: str, new: str) -> None:
    """The other game stays among the owner's tables."""
    length = select(func.max(log.c.seq)).where(log.c.table_id == homes.c.table_id).scalar_subquery()
    both = select(homes.c.owner).where(homes.c.owner.in_([old, new])).order_by(length.desc())
    for owner in connection.scalars(both).all()[1:]:
        connection.execute(delete(homes).filter_by(owner=owner))


def _combine_progress(connection: Connection, old: str, new: str, combine: Combine) -> None:
    """What each had before is kept under another topic, in case it could not be read."""
    for ours in connection.execute(select(progress).filter_by(owner=new)).all():
        theirs = {"owner": old, "topic": ours.topic}
        if (state := connection.scalar(select(progress.c.state).filter_by(**theirs))) is not None:
            for owner in old, new:
                aside = update(progress).filter_by(owner=owner, topic=ours.topic)
                connection.execute(aside.values(topic=f"merged/{old[:8]}/{owner[:8]}/{ours.topic}"))
            combined = combine(ours.topic, ours.state, state)
            connection.execute(insert(progress).values(owner=new, topic=ours.topic, state=combined))


def _put_aside(connection: Connection, kind: Table, where: str, old: str, new: str) -> None:
    """Where both have a place, the browser can choose between them, as on a shared tablet."""
    taken = select(kind.c[where]).filter_by(owner=new, active=True).correlate(None)
    connection.execute(update(kind).filter_by(owner=old).where(kind.c[where].in_(taken)).values(active=False))
