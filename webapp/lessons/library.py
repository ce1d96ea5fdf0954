"""The lessons that one teacher can use: the built-in ones, and their own."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count

from msgspec.structs import replace

from webapp.classroom.lesson import Lesson, no_lesson
from webapp.classroom.stored_lessons import LESSON
from webapp.lessons.catalogue import BUILT_IN, PLANS
from webapp.lessons.faults import FaultyLessonError, faults_of
from webapp.lessons.plain_form import LONGEST_TITLE, from_plain, to_plain
from webapp.store.errors import StorageError
from webapp.store.own_lessons.lessons import LessonRecord, LessonStore
from webapp.store.pacing import paced
from webapp.text import InputError, Language, Plural, Text, Words

MOST_LESSONS = 200
_TOO_MANY = Plural(
    "You have %(count)s lesson, the most that can be kept. Delete one first.",
    "You have %(count)s lessons, the most that can be kept. Delete one first.",
    count=MOST_LESSONS,
)


def in_address(key: str) -> str:
    return key.replace("/", "-")


_BUILT_IN_KEYS = {spelling: key for key in BUILT_IN for spelling in (key, in_address(key))}
_OWN_KEY = re.compile("[0-9a-f]{20}")


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    lesson: Lesson
    """One's own may be a draft, with faults."""
    record: LessonRecord | None = None
    """None if it is built in."""

    @property
    def address(self) -> str:
        return f"/lessons/{in_address(self.key)}"

    @property
    def is_ready(self) -> bool:
        return not faults_of(self.lesson)

    def ready(self) -> Lesson:
        """Raises FaultyLessonError."""
        if faults := faults_of(self.lesson):
            raise FaultyLessonError(faults)
        return self.lesson


PLAN_ENTRIES = [Entry(key, lesson) for key, lesson in PLANS.items()]
STUDY_ENTRIES = [Entry(key, lesson) for key, lesson in BUILT_IN.items() if key not in PLANS]


@dataclass(frozen=True, slots=True)
class Library:
    """Any method may raise StorageError."""

    store: LessonStore
    owner: str

    def find(self, key: str) -> Entry | None:
        """Somebody else's lesson is not found, just as one that does not exist."""
        if built_in := _BUILT_IN_KEYS.get(key):
            return Entry(built_in, BUILT_IN[built_in])
        return entry_of(record) if (record := self._record(key)) else None

    def ready(self, key: str) -> Lesson:
        """Raises InputError."""
        return entry.ready() if (entry := self.find(key)) else no_lesson(key)

    def own(self) -> list[Entry]:
        """Without any that are damaged."""
        return [entry for _record, entry in self.shelf() if entry]

    def shelf(self) -> list[tuple[LessonRecord, Entry | None]]:
        """The last to be changed first. One that is damaged has no entry."""
        return [(record, _readable(record)) for record in paced(self.store.written_by(self.owner))]

    def add(self, lesson: Lesson) -> Entry:
        """Raises InputError."""
        if self.store.count(self.owner) >= MOST_LESSONS:
            raise InputError("too_many_lessons", _TOO_MANY)
        return entry_of(self.store.create(self.owner, LESSON.encode(lesson)))

    def add_copy(self, lesson: Lesson, language: Language) -> Entry:
        """In that language, and under a title that tells it from the rest. Raises InputError."""
        copy, others = from_plain(to_plain(lesson, language))[0], [*PLAN_ENTRIES, *STUDY_ENTRIES, *self.own()]
        taken, title = {entry.lesson.title.render(language) for entry in others}, str(copy.title)
        titles = chain([title], (_title_of_copy(title, number, language) for number in count(1)))
        return self.add(replace(copy, title=Words(next(title for title in titles if title not in taken))))

    def delete(self, key: str) -> bool:
        """False unless it was one's own. It may be damaged."""
        if record := self._record(key):
            self.store.delete(record.id)
        return record is not None

    def _record(self, key: str) -> LessonRecord | None:
        return self.store.find(key, self.owner) if _OWN_KEY.fullmatch(key) else None


def _title_of_copy(title: str, number: int, language: Language) -> str:
    """A copy of a copy gets a number, and no second mark."""
    first = Text("(copy)").render(language)
    mark = first if number == 1 else Text("(copy %(number)s)", number=number).render(language)
    stem = re.sub(rf" {re.escape(first[:-1])}( \d+)?\)$", "", title)
    return f"{stem[: LONGEST_TITLE - len(mark) - 1]} {mark}".lstrip()


def _readable(record: LessonRecord) -> Entry | None:
    with suppress(StorageError):
        return entry_of(record)
    return None


def entry_of(record: LessonRecord) -> Entry:
    try:
        return Entry(record.id, LESSON.decode(record.document), record)
    except ValueError as error:
        raise StorageError(f"lesson {record.id} is damaged: {error}") from error
