"""A teacher's own lesson, put straight into a database."""

from webapp.classroom.lesson import Lesson, LessonStep
from webapp.classroom.stored_lessons import LESSON
from webapp.store import schema
from webapp.store.database import Insertion
from webapp.store.own_lessons.history import LessonHistory
from webapp.store.own_lessons.lessons import LessonStore
from webapp.text import Words

AWKWARD = "43% of <b>hands</b> {0} %(x)s"


def document(title, steps=1):
    slides = (LessonStep(Words(f"{title} {number}"), id=f"s{number}") for number in range(steps))
    return LESSON.encode(Lesson(Words(title), Words(""), tuple(slides)))


def store_lesson(database, owner, title, steps=1):
    """With a change to undo, and an edition that a learner has begun."""
    store = LessonStore(database)
    record = store.create(owner, document(f"{title} in draft", steps))
    LessonHistory(database).change(record, latest := document(title, steps))
    database.write(
        Insertion(schema.lesson_editions, {"lesson_id": record.id, "edition": "1", "document": latest})
    )
    return store.find(record.id, owner)
