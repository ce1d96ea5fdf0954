"""The lessons that a teacher can assign, or have a room follow."""

from collections.abc import Iterable
from dataclasses import dataclass

from webapp.classroom.room.stored.following import Following
from webapp.lessons.library import PLAN_ENTRIES, STUDY_ENTRIES, Entry, Library
from webapp.store.pacing import paced
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class Choices:
    label: Text
    titles: dict[str, Text]
    """By key."""
    is_own: bool = False


def choices_in(library: Library) -> list[Choices]:
    """Raises StorageError."""
    return [
        Choices(Text("Lesson plans"), _titles(PLAN_ENTRIES)),
        Choices(Text("Your lessons"), _titles(each for each in paced(library.own()) if each.is_ready), True),
        Choices(Text("Self-study lessons"), _titles(STUDY_ENTRIES)),
    ]


def choices_for(library: Library, room: Following) -> list[Choices]:
    """Of another teacher's lessons, only those that the room has a copy of. Raises StorageError."""
    groups = choices_in(library)
    offered = {key for group in groups for key in group.titles}
    copies = {key: lesson.title for key, lesson in room.lessons.items() if key not in offered}
    return [*groups, Choices(Text("Kept in this room"), copies)]


def _titles(entries: Iterable[Entry]) -> dict[str, Text]:
    return {entry.key: entry.lesson.title for entry in entries}
