"""What a room's console and report say of its class."""

from webapp.store.rooms import RoomRecord
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.earlier_rooms import EarlierRoom
from webapp.web.identity import program_or_browser
from webapp.web.room_access import teachers_of
from webapp.web.services import database


def class_facts(record: RoomRecord) -> dict[str, object]:
    """For a template."""
    store = ClassStore(database())
    group = store.of_room(record.id)
    return {"group": group, "teaches_group": group and store.is_taught_by(group.id, program_or_browser())}


def may_add(record: RoomRecord, group: ClassRecord) -> bool:
    """For a teacher of both. Having been handed a colleague's console is not enough."""
    if present := ClassStore(database()).of_room(record.id):
        return present.id == group.id
    return any(map(teachers_of(record).opened_by, (program_or_browser(), group.creator)))


def classes_to_match(record: RoomRecord) -> list[ClassRecord]:
    """Those of the asker's classes to which the room's names can be matched."""
    groups = [
        each for each in ClassStore(database()).taught_by(program_or_browser()) if may_add(record, each)
    ]
    seating = EarlierRoom(database(), record.id, groups[0].id).seating() if groups else None
    return groups if seating and seating.typed else []
