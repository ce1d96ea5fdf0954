"""Whether anything has happened in a class lately."""

from sqlalchemy import or_, select

from webapp.store.access.holdings import rooms_in
from webapp.store.database import Database
from webapp.store.schema import assignments, attempts, members, room_log, tries
from webapp.store.school.classes import ClassRecord


def was_used_since(database: Database, group: ClassRecord, time: int) -> bool:
    """It needs no query for a class that has been started, kept or signed in to since then."""
    if group.kept_at >= time:
        return True
    students = select(members.c.id).filter_by(class_id=group.id)
    begun = select(tries.c.id).where(tries.c.member_id.in_(students))
    rooms = rooms_in([group.id])
    signs = (
        students.where(members.c.added_at >= time),
        select(assignments.c.id).filter_by(class_id=group.id).where(assignments.c.given_at >= time),
        begun.where(tries.c.started_at >= time),
        select(attempts.c.number).where(attempts.c.try_id.in_(begun), attempts.c.answered_at >= time),
        select(room_log.c.seq).where(room_log.c.room_id.in_(rooms), room_log.c.played_at >= time),
    )
    return bool(database.read(select(or_(*(sign.exists() for sign in signs))))[0][0])
