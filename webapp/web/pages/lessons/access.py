"""Which lessons the asker may open, and how much may be sent for one."""

import gevent
from flask import request

from webapp.classroom.lesson import NO_SUCH_LESSON, Lesson
from webapp.lessons.faults import FaultyLessonError
from webapp.lessons.files import TOO_LARGE, read_file
from webapp.lessons.library import Entry, Library
from webapp.store.own_lessons.lessons import LessonStore
from webapp.web.errors import RequestError
from webapp.web.identity import program_or_browser
from webapp.web.limits import MAX_LESSON_BODY_BYTES
from webapp.web.services import database


def library_of(owner: str) -> Library:
    return Library(LessonStore(database()), owner)


def lesson_at(key: str) -> Entry:
    """A built-in lesson, or one of the asker's own. Raises RequestError."""
    if not (entry := library_of(program_or_browser()).find(key)):
        raise RequestError(404, "no_such_lesson", NO_SUCH_LESSON)
    return entry


def make_room_for_a_lesson() -> None:
    """Call it before the request's body is read."""
    if (request.content_length or 0) > MAX_LESSON_BODY_BYTES:
        raise FaultyLessonError([TOO_LARGE], "too_large")
    request.max_content_length = MAX_LESSON_BODY_BYTES


def read_sent_file(content: bytes) -> Lesson:
    """In a thread, since the largest files take half a second. Raises FaultyLessonError."""

    def read() -> Lesson | FaultyLessonError:
        # The pool would print whatever is raised.
        try:
            return read_file(content)
        except FaultyLessonError as error:
            return error

    found: Lesson | FaultyLessonError = gevent.get_hub().threadpool.apply(read)
    if isinstance(found, FaultyLessonError):
        raise found
    return found
