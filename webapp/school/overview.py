"""What one student has to do for a class, and what they have done."""

from dataclasses import dataclass
from math import inf

from webapp.classroom.room.rooms import Rooms
from webapp.school.assignments import Source, sources_of
from webapp.school.results import Result, ResultIndex
from webapp.school.room_results import catch_up
from webapp.store.errors import StorageError
from webapp.store.rooms import RoomRecord
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.classes import ClassRecord
from webapp.store.school.members import Member
from webapp.store.school.tries import TryStore

_A_DAY = 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class WorkOverview:
    member: Member
    group: ClassRecord
    room: tuple[RoomRecord, Source] | None
    """The one that is open now."""
    to_do: list[Result]
    """The soonest due first."""
    done: list[Result]
    """The newest first, with the rooms that they were in."""


def overview_of(rooms: Rooms, group: ClassRecord, member: Member, now: float) -> WorkOverview:
    """Raises StorageError."""
    database = rooms.store.database
    catch_up(rooms, group.id)
    sources = sources_of(AssignmentStore(database), group, for_students=True)
    results = ResultIndex(TryStore(database).scored(group.id, member.id))
    to_do, done = [], []
    for result in (results.of(member.id, source) for source in sources):
        if result.source.kind != "room" and result.state != "finished":
            to_do.append(result)
        elif result.first:
            done.append(result)
    to_do.sort(key=lambda result: result.source.due_at or inf)
    return WorkOverview(member, group, _open_room(rooms, sources, now), to_do, done[::-1])


def _open_room(rooms: Rooms, sources: list[Source], now: float) -> tuple[RoomRecord, Source] | None:
    """Only the newest, and only for a day, since many a room is left without being ended."""
    newest = next((source for source in reversed(sources) if source.kind == "room"), None)
    if not (newest and now - newest.given_at < _A_DAY and (record := rooms.store.find(newest.id))):
        return None
    room = rooms.running(record)
    try:
        room.catch_up()
    except StorageError:
        # A room whose log is damaged must not keep a student from their assignments.
        return None
    return None if room.state.ended else (record, newest)
