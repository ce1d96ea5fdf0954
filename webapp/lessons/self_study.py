"""Lays a lesson out for someone who studies it alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from webapp.classroom.activities.checks import Checks
from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.lesson import Lesson, LessonStep, rows_of
from webapp.exercises.kinds.note import Note
from webapp.exercises.screen import Board
from webapp.lessons import checking
from webapp.lessons.study_steps import SelfStudy, StudyStep
from webapp.questions.checks import CHECKS
from webapp.text import Text


def study_of(slug: str, lesson: Lesson) -> SelfStudy:
    """The lesson must have no faults. If it does not open or close with something to read, that is added."""
    steps = [each for place in range(len(lesson.steps)) for each in _parts(lesson.steps, place)]
    if lesson.steps[0].activity:
        lines = (lesson.summary,) if str(lesson.summary).strip() else ()
        steps.insert(0, _note("/opening", lesson.title, Board(), (*lines, *_announcing(lesson.steps, 0))))
    if steps[-1].kind != "note":
        steps.append(_note("/close", lesson.title, Board(), (Text("That is the end of the lesson."),)))
    named = (step.activity.name.find() for step in lesson.steps if isinstance(step.activity, LessonExercise))
    simulations = dict.fromkeys(trips for each in named if each for trips in each.simulations)
    return SelfStudy(slug, lesson.title, lesson.summary, tuple(steps), tuple(simulations))


def _parts(steps: Sequence[LessonStep], place: int) -> Iterator[StudyStep]:
    step = steps[place]
    if not step.activity:
        lines = (*step.points, *_announcing(steps, place + 1))
        yield replace(_note(step.id, step.title, Board(rows_of(step)), lines), link=step.link)
    elif check := _check_at(steps, place):
        yield from checking.before(check) if check.before == step.id else checking.after(check)
        if check.before and check.after == step.id:
            yield StudyStep(
                _gain_name(steps, step), Text("Before and after"), partial(checking.gain, check), "note"
            )
    elif len(makers := step.alone()) == 1:
        yield StudyStep(step.id, step.title, makers[0])
    else:
        for number, make in enumerate(makers, start=1):
            part = Text("(%(number)s of %(count)s)", number=number, count=len(makers))
            yield StudyStep(f"{step.id}/{number}", step.title, make, part=part)


def _note(name: str, title: Text, board: Board, lines: tuple[Text, ...]) -> StudyStep:
    return StudyStep(name, title, lambda _: Note(board, lines), "note")


def _announcing(steps: Sequence[LessonStep], place: int) -> list[Text]:
    check = _check_at(steps, place) if place < len(steps) else None
    is_unmarked = check and check.after and check.before == steps[place].id
    return [checking.introduction(check.pairs)] if check and is_unmarked else []


def _check_at(steps: Sequence[LessonStep], place: int) -> checking.Check | None:
    """A check before goes with the next check after on its topic, and that with the last one before it."""
    if not isinstance(here := steps[place].activity, Checks):
        return None
    befores, afters = (
        [at for at, step in enumerate(steps) if step.activity == Checks(here.topic, when)]
        for when in ("before", "after")
    )
    first = max((at for at in befores if at <= place), default=None)
    last = min((at for at in afters if at >= place), default=None)
    untaught = {
        step.id
        for at, step in enumerate(steps)
        if at <= (first or 0) or (isinstance(step.activity, Checks) and step.activity.when == "before")
    }
    before, after = (None if at is None else steps[at].id for at in (first, last))
    return checking.Check(CHECKS[here.topic], before, after, untaught)


def _gain_name(steps: Sequence[LessonStep], after: LessonStep) -> str:
    """Stored progress knows a lesson's last page as `close`."""
    is_close = after is steps[-1] and all(step.id != "close" for step in steps)
    return "close" if is_close else f"{after.id}/gain"
