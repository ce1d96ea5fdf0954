"""Saves a review lesson on a class's commonest misconceptions among the teacher's own."""

from gevent.lock import Semaphore
from msgspec.structs import replace

from webapp.lessons.library import Entry, Library
from webapp.lessons.plain_form import LONGEST_TITLE, to_plain
from webapp.school.gradebook.trends import Trends
from webapp.school.review import review_lesson
from webapp.text import Language, Words

_saving = Semaphore()


def save_review(library: Library, trends: Trends, title: str, language: Language) -> Entry:
    """A second press finds the lesson that the first made. Raises InputError or StorageError."""
    lesson = review_lesson(trend.misconception.key for trend in trends.commonest)
    lesson = replace(lesson, title=Words(title[:LONGEST_TITLE]))
    wanted = to_plain(lesson, language)
    with _saving:
        for entry in library.own():
            # One whose title was taken has been marked as a copy.
            is_named_so = str(entry.lesson.title).startswith(str(lesson.title))
            if is_named_so and to_plain(replace(entry.lesson, title=lesson.title), language) == wanted:
                return entry
        return library.add_copy(lesson, language)
