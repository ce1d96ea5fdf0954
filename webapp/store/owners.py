"""Makes one owner of two. The one that is given up stays as an alias, so its token goes on working."""

from collections.abc import Callable

from sqlalchemy import Connection, Table, bindparam, delete, func, insert, select, update

from webapp.store.database import Database
from webapp.store.schema import aliases, homes, log, progress, rooms, seats, students, teachers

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
        taught = select(teachers.c.room_id).filter_by(owner=new).correlate(None)
        connection.execute(delete(teachers).filter_by(owner=old).where(teachers.c.room_id.in_(taught)))
        for kind in aliases, homes, progress, seats, students, teachers:
            connection.execute(update(kind).filter_by(owner=old).values(owner=new))
        connection.execute(update(rooms).filter_by(creator=old).values(creator=new))
        connection.execute(insert(aliases).values(alias=old, owner=new))

    database.write(work)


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
