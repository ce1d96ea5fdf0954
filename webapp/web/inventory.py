"""What a browser has on the server, worded for a list."""

from collections.abc import Iterable

from msgspec import Struct

from webapp.classroom.room.stored.following import following_in
from webapp.lessons.library import Entry
from webapp.lessons.study import begun
from webapp.store.access.holdings import HOLDINGS
from webapp.store.access.moving import Moving
from webapp.store.pacing import paced
from webapp.store.progress import ProgressStore
from webapp.store.rooms import RoomRecord
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.browsers import ClassTies
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.members import MemberStore
from webapp.text import Plural, Text
from webapp.web.pages.lessons.access import library_of
from webapp.web.services import database, services


class Item(Struct):
    name: Text | str
    notes: list[Text]


class Group(Struct):
    heading: Text
    items: list[Item]


class ErasurePlan(Struct):
    groups: list[Group]


def brought_by(giver: str, owner: str) -> list[Group]:
    """What both of them hold."""
    store = services().rooms.store
    given = {key for kind in HOLDINGS for (key,) in store.database.read(kind.of(giver))}
    lessons = (Item(_title(entry), []) for record, entry in library_of(owner).shelf() if record.id in given)
    rooms = (_room(record) for record in paced(store.taught_by(owner)) if record.id in given)
    classes = (_class(group) for group in paced(ClassStore(database()).taught_by(owner)) if group.id in given)
    return _groups(
        (Text("Your classes"), classes), (Text("Your lessons"), lessons), (Text("Your rooms"), rooms)
    )


def rooms_open_to(owner: str) -> set[str]:
    """The ids of those in which the owner teaches, or answers for a student of a class."""
    taught = services().rooms.store.taught_by(owner)
    return {record.id for record in taught} | ClassTies(database(), owner).rooms()


def contents_of(group: ClassRecord) -> list[Text]:
    """What would be deleted with it."""
    given, students = AssignmentStore(database()), MemberStore(database()).size(group.id)
    return [
        Plural("%(count)s student", "%(count)s students", count=students),
        Plural("%(count)s assignment", "%(count)s assignments", count=len(given.of_class(group.id))),
        Plural("%(count)s room", "%(count)s rooms", count=len(given.rooms_of(group.id))),
    ]


def erasure_plan(owner: str) -> ErasurePlan:
    store = services().rooms.store
    opened = {record.id for record in store.created_by(owner)}
    elsewhere = {key for kind in HOLDINGS for (key,) in store.database.read(kind.with_guests(owner))}
    class_rooms = ClassTies(store.database, owner).rooms_taught()
    classes: list[Item] = []
    lessons: list[Item] = []
    rooms: list[Item] = []
    kept: list[Item] = []

    def file(item: Item, key: str, goes: bool, among: list[Item]) -> None:
        if goes and key in elsewhere:
            item.notes.append(Text("Other browsers lose it too"))
        (among if goes else kept).append(item)

    for group in paced(ClassStore(store.database).taught_by(owner)):
        file(_class(group), group.id, group.creator == owner, classes)
    for lesson, entry in library_of(owner).shelf():
        goes = lesson.creator == owner
        notes = [Text("Its link for self-study stops working")] if goes and lesson.is_shared else []
        file(Item(_title(entry), notes), lesson.id, goes, lessons)
    for room in paced(store.taught_by(owner)):
        # A class's rooms go or stay with it, and are counted there.
        if room.id not in class_rooms:
            file(_room(room), room.id, room.id in opened, rooms)
    places = (Item(place.name, [_code(place.room)]) for place in store.places_of(owner))
    groups = _groups(
        (Text("Not erased: class work is your teacher’s to erase"), _sign_ins(owner)),
        (Text("Your classes, with every name and result"), classes),
        (Text("Your lessons"), lessons),
        (Text("Your rooms, with every name and answer"), rooms),
        (Text("Names in rooms that this browser joined"), places),
        (Text("Games and settings"), (Item(text, []) for text in _the_rest(owner))),
        (Text("Not erased, but no longer in this browser"), kept),
    )
    return ErasurePlan(groups)


def _sign_ins(owner: str) -> Iterable[Item]:
    for member in MemberStore(database()).signed_in(owner):
        if (group := ClassStore(database()).find(member.class_id)) and group.creator != owner:
            yield Item(group.name, [Text("%(name)s is signed out of this device", name=member.name)])


def _the_rest(owner: str) -> Iterable[Text]:
    store = services().lobby.store
    if tables := store.count_tables_of(owner):
        yield Plural(
            "%(count)s table, with its chips, rounds and grades",
            "%(count)s tables, with their chips, rounds and grades",
            count=tables,
        )
    progress = ProgressStore(store.database, owner)
    if begun(progress):
        yield Text("Your progress in lessons")
    if any(topic.startswith("drills/") for topic in progress.topics()):
        yield Text("Your progress in drills")
    if any(topic.startswith("challenge/") for topic in progress.topics()):
        yield Text("Your challenges, with their scorecards and personal bests")
    if Moving(store.database, owner).offered_until():
        yield Text("Your link for another browser")
    yield Text("This browser’s cookie and preferences")


def _groups(*groups: tuple[Text, Iterable[Item]]) -> list[Group]:
    return [Group(heading, listed) for heading, items in groups if (listed := list(items))]


def _title(entry: Entry | None) -> Text:
    if not entry:
        return Text("A damaged lesson")
    return entry.lesson.title if str(entry.lesson.title) else Text("Untitled lesson")


def _class(group: ClassRecord) -> Item:
    return Item(group.name, contents_of(group))


def _room(record: RoomRecord) -> Item:
    store = services().rooms.store
    name = record.name or following_in(store, record.id).title or Text("Without a plan")
    students = Plural("%(count)s student", "%(count)s students", count=store.size(record.id))
    return Item(name, [_code(record), students])


def _code(record: RoomRecord) -> Text:
    return Text("Room %(code)s", code=record.code)
