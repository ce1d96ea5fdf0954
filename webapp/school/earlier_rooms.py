"""Adds an earlier room to a class, by matching the names that were typed there to the class's students."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from webapp.classroom.reports.filing import WITHOUT_A_PLAN
from webapp.classroom.room.rooms import Rooms
from webapp.classroom.stored_lessons import WORDS
from webapp.school.classes import newcomers
from webapp.school.room_results import catch_up
from webapp.store.database import Database
from webapp.store.pacing import paced
from webapp.store.rooms import RoomRecord
from webapp.store.school.classes import ClassRecord
from webapp.store.school.earlier_rooms import CHANGED, EarlierRoom, Seating, TakenPlace
from webapp.store.school.members import Member, MemberStore
from webapp.text import InputError
from webapp.text.names import alphabetical, words_of

NEW, LEFT_OUT = "new", ""
_KEY_LENGTH = 12
"""Of a member's id, so that a full room's choices fit in one request."""


@dataclass(frozen=True, slots=True)
class Matching:
    seating: Seating
    members: Mapping[str, Member]
    """By the choice that stands for each."""
    choices: Sequence[tuple[TakenPlace, str]]


def matching_for(database: Database, group: ClassRecord, record: RoomRecord) -> Matching:
    """As it stands, or else as it seems likely."""
    seating = EarlierRoom(database, record.id, group.id).seating()
    members = _by_key(MemberStore(database).of_class(group.id))
    places = sorted(seating.typed, key=lambda place: alphabetical(place.name))
    if seating.class_id:
        choices = [(place.member_id or LEFT_OUT)[:_KEY_LENGTH] for place in places]
    else:
        guesses = guess([place.name for place in places], {key: each.name for key, each in members.items()})
        # In a class that has its list, a nickname would make a second entry of one student.
        choices = [key or (LEFT_OUT if members else NEW) for key in guesses]
    return Matching(seating, members, list(zip(places, choices, strict=True)))


def guess(typed: Sequence[str], known: Mapping[str, str]) -> list[str | None]:
    """For each name, the key of the same one, or else of the only one that has all its words.

    Where there is any doubt it gives none, since a wrong match shows a student somebody else's result.
    """
    words = {key: words_of(name) for key, name in known.items()}
    guesses = []
    for name in paced(typed):
        own = words_of(name)
        same = [key for key in known if known[key] == name] or [key for key in known if words[key] == own]
        alike = same or [key for key in known if words[key] > own]
        guesses.append(alike[0] if len(alike) == 1 else None)
    claims = Counter(guesses)
    pairs = zip(typed, guesses, strict=True)
    return [key if key and (claims[key] == 1 or known[key] == name) else None for name, key in pairs]


def add_room(
    rooms: Rooms, group: ClassRecord, record: RoomRecord, seen: str, choices: Mapping[str, str]
) -> None:
    """Or matches it anew. A request sent twice adds nobody twice. Raises InputError or StorageError."""

    def decide(seating: Seating, present: Sequence[Member]) -> tuple[dict[int, str | None], list[Member]]:
        members = _by_key(present)
        chosen = {place: choices.get(str(place.student)) for place in seating.typed}
        if seen != seating.version or not set(chosen.values()) <= {NEW, LEFT_OUT, *members}:
            raise InputError("changed", CHANGED)
        matches = {
            place.student: members[key].id if key in members else None for place, key in chosen.items()
        }
        strangers = [place for place, key in chosen.items() if key == NEW]
        added = newcomers(group.id, [place.name for place in strangers], present)
        return matches | {place.student: new.id for place, new in zip(strangers, added, strict=True)}, added

    EarlierRoom(rooms.store.database, record.id, group.id).match(WORDS.encode(WITHOUT_A_PLAN), decide)
    catch_up(rooms, group.id)


def _by_key(members: Sequence[Member]) -> dict[str, Member]:
    return {member.id[:_KEY_LENGTH]: member for member in members}
