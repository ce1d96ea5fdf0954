"""What a teacher does to the list of a class's students."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from webapp.classroom.room.codes import with_free_code
from webapp.classroom.room.rooms import Rooms
from webapp.school.classes import newcomers, require_space
from webapp.school.codes import PERSONAL_CODE_LENGTH
from webapp.store.errors import StorageError
from webapp.store.pacing import paced
from webapp.store.school.members import Member, MemberStore
from webapp.store.school.roster import RosterStore
from webapp.text import InputError, Text
from webapp.text.names import each_distinct, likeness, read_name, tidied


def sort_out(names: Sequence[str], present: Sequence[Member]) -> tuple[list[str], list[str]]:
    """Those who are new, and those who are in the class. Raises InputError if the new ones do not fit.

    A list's second Al is Al (2), so both are added once and neither is added again.
    """
    taken = {likeness(member.name) for member in present}
    new: list[str] = []
    known: list[str] = []
    for label in each_distinct(names, ()):
        (known if likeness(label) in taken else new).append(label)
    require_space(len(present) + len(new))
    return new, known


def add_names(store: MemberStore, class_id: str, typed: Sequence[str]) -> Sequence[Member]:
    """Only those who are new. Raises InputError or StorageError."""
    require_space(len(typed))
    names = [read_name(name) for name in paced(typed)]
    return store.add(class_id, lambda present: newcomers(class_id, sort_out(names, present)[0], present))


def rename_member(rooms: Rooms, member: Member, typed: str) -> None:
    """Raises InputError or StorageError."""
    if not tidied(typed):
        raise InputError("bad_name", Text("Type a name for the student."))
    _show_names(rooms, RosterStore(rooms.store.database).rename(member, read_name(typed)))


def renew_code(store: RosterStore, member: Member) -> None:
    """Raises InputError or StorageError."""
    with_free_code(partial(store.renew, member), PERSONAL_CODE_LENGTH)


def merge_members(rooms: Rooms, kept: Member, given_up: Member) -> None:
    """Raises InputError or StorageError."""
    _show_names(rooms, RosterStore(rooms.store.database).merge(kept, given_up))


def _show_names(rooms: Rooms, room_ids: Iterable[str]) -> None:
    for room_id in paced(room_ids):
        # The names are saved. A room that cannot be told reads them when it is next opened.
        with suppress(InputError, StorageError):
            if record := rooms.store.find(room_id):
                rooms.running(record).show_new_names()
