"""Lets a newcomer into a class by name. A name alone never opens an existing student's work."""

from collections.abc import Sequence

from webapp.classroom.room.live import LiveRoom
from webapp.classroom.room.students import admit
from webapp.school.classes import newcomers
from webapp.store.school.classes import ClassRecord
from webapp.store.school.members import Member, MemberStore
from webapp.text.names import is_called, read_name, words_of


def enrol(
    store: MemberStore,
    group: ClassRecord,
    owner: str,
    typed_name: str,
    is_namesake: bool,
    room: LiveRoom | None = None,
) -> Member | None:
    """Signs the owner in. None if it takes a personal code: the class is closed, or has that name.

    A namesake has said that they are another person of that name. One who comes by way of a `room` joins
    the class only if the room would take them. Raises InputError or StorageError.
    """
    name = read_name(typed_name)
    if room:
        room.catch_up()

    def choose(present: Sequence[Member], current: Member | None) -> Member | None:
        # The first half of a double click has just signed them in.
        if current and is_called(current.name, name):
            return current
        if not is_namesake and any(_could_be(member, name) for member in present):
            return None
        if room:
            admit(room.state, name)
        return newcomers(group.id, [name], present)[0]

    return store.enrol(group.id, owner, choose) if group.is_open else None


def _could_be(member: Member, name: str) -> bool:
    """A student on the teacher's list does not know how it spells them, and types Zoe for Zoë Müller."""
    return is_called(member.name, name) or (not member.entered_at and words_of(name) <= words_of(member.name))
