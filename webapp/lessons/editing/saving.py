"""Makes a change to the newest revision of a lesson, whoever else is changing it."""

from typing import Literal

from webapp.classroom.lesson import NO_SUCH_LESSON, Lesson
from webapp.classroom.stored_lessons import LESSON
from webapp.lessons.editing.changes import Change, Edit, Obstacle, Redo, Reword, Undo
from webapp.lessons.files import MAX_FILE_BYTES, write_file
from webapp.lessons.library import Library
from webapp.store.errors import ConflictError
from webapp.store.own_lessons.history import LessonHistory
from webapp.store.own_lessons.lessons import LessonRecord
from webapp.text import InputError, Language, Text

Outcome = Literal["saved", "same", "stale"] | Obstacle
"""`same` had nothing to change. `stale` is an Undo or Redo from a tab that is behind."""

MOST_BYTES = MAX_FILE_BYTES - 8 * 1024
"""The titles that are filled in for the teacher may be longer in the language of a download."""
_TRIES = 20
_FULL = Text("This lesson is as long as its file can hold. Shorten a text, or remove a step.")


def save(library: Library, key: str, change: Change, language: Language) -> Outcome:
    """Raises InputError or StorageError."""
    history = LessonHistory(library.store.database)
    for _ in range(_TRIES):
        entry = library.find(key)
        if not entry or not entry.record:
            raise InputError("no_such_lesson", NO_SUCH_LESSON)
        try:
            if isinstance(change, Undo):
                return _travel(history, entry.record, change)
            return _edit(history, entry.record, entry.lesson, change, language)
        except ConflictError:
            continue
    raise ConflictError(f"lesson {key} keeps changing")


def _travel(history: LessonHistory, record: LessonRecord, change: Undo) -> Outcome:
    if change.revision != record.revision:
        return "stale"
    ways = history.ways(record.id)
    way, go = (ways.redo, history.redo) if isinstance(change, Redo) else (ways.undo, history.undo)
    if not way:
        return "same"
    go(record)
    return "saved"


def _edit(
    history: LessonHistory, record: LessonRecord, lesson: Lesson, change: Edit, language: Language
) -> Outcome:
    changed = change.applied(lesson, language)
    if isinstance(changed, str):
        return changed
    if changed == lesson:
        return "same"
    # One that was uploaded at the very limit can still be shortened.
    if (size := _size(changed, language)) > MOST_BYTES and size > _size(lesson, language):
        raise InputError("lesson_full", _FULL)
    joins_last = isinstance(change, Reword) and change.joins == record.revision
    history.change(record, LESSON.encode(changed), joins_last)
    return "saved"


def _size(lesson: Lesson, language: Language) -> int:
    return len(write_file(lesson, language).encode())
