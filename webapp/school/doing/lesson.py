"""An assigned lesson. A question's key is its step's name, and its number if there are several: "tags#2"."""

from functools import cache, lru_cache, partial

from webapp.classroom.activities.own_questions import OwnChoice, OwnNumber
from webapp.classroom.lesson import Lesson
from webapp.classroom.stored_lessons import copy_of
from webapp.exercises.model import Materials
from webapp.lessons.catalogue import BUILT_IN, STUDY_SLUGS
from webapp.lessons.progress import LESSON_PROGRESS, Progress, current, how_far, last_answer
from webapp.lessons.self_study import study_of
from webapp.lessons.study import StepReply, StepRequest, advance
from webapp.lessons.study_steps import SelfStudy
from webapp.school.tasks import LessonTask
from webapp.school.work import Work
from webapp.store.database import Write
from webapp.store.school.tries import Attempt, Role, recording
from webapp.text import InputError, Text, Words

_NO_RESTART = Text("An assignment cannot be started again. Once it is handed in, you can have another try.")


@lru_cache(maxsize=32)
def laid_out(lesson: Lesson) -> SelfStudy:
    """A try holds one lesson, so all go by the same name."""
    return study_of("assigned", lesson)


def is_built_in_study(lesson: Lesson) -> bool:
    """Word for word, so each of its steps is known to fit a phone's screen."""
    return lesson in _built_in_studies()


@cache
def _built_in_studies() -> list[Lesson]:
    return [copy_of(BUILT_IN[key]) for key in STUDY_SLUGS]


def carry_out(work: Work, lesson: SelfStudy, materials: Materials, asked: StepRequest) -> StepReply:
    """Raises InputError, StorageError or WorkerError."""
    if asked.command == "restart":
        raise InputError("bad_move", _NO_RESTART)
    if len(lesson.steps) == 1 and not work.current.finished_at:
        # There is nothing to press, so seeing its one page hands it in.
        asked = StepRequest("open", lesson.steps[0].name)
    store = work.progress(partial(_record, work.current.id, lesson, materials, asked.command == "move"))
    return advance(store, lesson, materials, asked)


def question_title(task: LessonTask, key: str) -> Text:
    name, _, number = key.partition("#")
    if not (step := laid_out(task.lesson).step_with_id(name)):
        return task.title
    activity = next((each.activity for each in task.lesson.steps if each.id == name), None)
    if isinstance(activity, OwnChoice | OwnNumber):
        # Its title is often just the name of its kind.
        return Words(activity.prompt)
    title = Text("%(title)s %(part)s", title=step.title, part=step.part) if step.part else step.title
    return Text("%(title)s, question %(number)s", title=title, number=int(number)) if number else title


def _record(
    try_id: str,
    lesson: SelfStudy,
    materials: Materials,
    is_move: bool,
    _topic: str,
    old: str | None,
    new: str,
) -> Write:
    """The states alone cannot tell a move, since the same wrong answer given twice changes nothing."""
    before, after = LESSON_PROGRESS.decode(old) if old else Progress(), LESSON_PROGRESS.decode(new)
    attempts, step = [], current(lesson, before)
    if is_move and (answer := last_answer(step, after, materials)) and (verdict := answer.given.verdict):
        key = f"{step.name}#{answer.number}" if answer.number else step.name
        # After Redo, other plays can lead to more decisions than the first go had.
        role: Role = "again" if step.name in before.done else "scored" if step.kind == "exercise" else "check"
        belief = answer.given.misconception
        attempts.append(Attempt(key, answer.given.key, verdict, belief.key if belief else None, role))
    done, length = how_far(lesson, after)
    return recording(try_id, attempts, done, length, done == length)
