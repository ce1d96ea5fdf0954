"""Stores a lesson whole. A built-in text goes with its translations, so rewording it changes no copy."""

from webapp import paths
from webapp.classroom.activity import Activity
from webapp.classroom.catalogue import ACTIVITY
from webapp.classroom.lesson import Lesson
from webapp.store.codec import Codec
from webapp.store.shapes.activities import ActivityJson
from webapp.store.shapes.lessons import LessonV1, WordsV1
from webapp.text import Text, Words
from webapp.text.catalogues import SOURCE, offers


def stored_activity(activity: Activity) -> ActivityJson:
    stored: ActivityJson = ACTIVITY.to_builtins(activity)
    return stored


def read_activity(stored: ActivityJson) -> Activity:
    return ACTIVITY.from_builtins(stored)


def _stored_words(text: Text) -> WordsV1:
    if isinstance(text, Words) and not text.values:
        return str(text)
    return {code: text.render(offered.language) for code, offered in offers(paths.TRANSLATIONS).items()}


def _read_words(stored: str) -> Text:
    return Words(stored)


def _read_translated(stored: dict[str, str]) -> Text:
    return Words(stored[SOURCE], **stored)


LESSON = Codec[Lesson](
    Lesson, LessonV1, stored_activity, read_activity, _stored_words, _read_words, _read_translated
)
WORDS = Codec[Text](Text, WordsV1, _stored_words, _read_words, _read_translated)


def stored_lesson(lesson: Lesson) -> LessonV1:
    stored: LessonV1 = LESSON.to_shape(lesson)
    return stored


def read_lesson(stored: LessonV1) -> Lesson:
    lesson: Lesson = LESSON.from_shape(stored)
    return lesson


def copy_of(lesson: Lesson) -> Lesson:
    """As it will be read back."""
    return read_lesson(stored_lesson(lesson))
