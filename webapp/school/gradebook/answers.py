"""One try's attempts, in words."""

from dataclasses import dataclass

from webapp.questions.misconceptions import BY_KEY, Misconception
from webapp.school.doing import drill, lesson, shoe
from webapp.school.tasks import DrillTask, LessonTask, Task
from webapp.school.work import Work
from webapp.store.school.attempts import AttemptStore
from webapp.store.school.tries import Role
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class WordedAttempt:
    question: Text
    is_right: bool
    role: Role
    misconception: Misconception | None


def answers_in(work: Work) -> list[WordedAttempt]:
    """In order. Raises InputError or StorageError."""
    task = work.task()
    return [
        WordedAttempt(
            _title(task, each.question),
            each.verdict != "mistake",
            each.role,
            BY_KEY.get(each.misconception or ""),
        )
        for each in AttemptStore(work.database).of_try(work.current.id)
    ]


def _title(task: Task, key: str) -> Text:
    if isinstance(task, LessonTask):
        return lesson.question_title(task, key)
    return drill.question_title(task, key) if isinstance(task, DrillTask) else shoe.question_title(task, key)
