"""Where a learner is in a lesson, and how each request moves them on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from webapp.exercises.model import Exercise, MarkedMove, Materials, Moves, not_on_offer, retaken
from webapp.exercises.screen import Screen
from webapp.lessons.study_steps import SelfStudy, StudyStep
from webapp.store.codec import Codec
from webapp.store.shapes.progress import LessonProgressV1


@dataclass(frozen=True, slots=True)
class Progress:
    """Names that the lesson no longer has are kept, and passed over."""

    at: str = ""
    moves: Mapping[str, Moves] = field(default_factory=dict)
    done: tuple[str, ...] = ()
    revision: int = 0
    """How many times it has been saved."""
    set_aside: tuple[tuple[str, Moves], ...] = ()
    """A step's moves that it could not take again, as they stood before the learner went on."""
    edition: str = ""
    """Of a shared lesson: the one that the learner began."""


LESSON_PROGRESS = Codec[Progress](Progress, LessonProgressV1)


def current(lesson: SelfStudy, progress: Progress) -> StudyStep:
    """If the learner's step has left the lesson, the first that they have not done takes its place."""
    named = (step for step in lesson.steps if step.name == (progress.at or lesson.steps[0].name))
    undone = (step for step in lesson.exercises if step.name not in progress.done)
    return next(named, None) or next(undone, lesson.steps[-1])


def done_count(lesson: SelfStudy, progress: Progress) -> int:
    return sum(step.name in progress.done for step in lesson.exercises)


def how_far(lesson: SelfStudy, progress: Progress) -> tuple[int, int]:
    """The exercises done and how many there are. In a lesson without any, the pages."""
    if lesson.exercises:
        return done_count(lesson, progress), len(lesson.exercises)
    return lesson.steps.index(current(lesson, progress)) + 1, len(lesson.steps)


def screen_of(lesson: SelfStudy, progress: Progress, materials: Materials) -> Screen:
    exercise, moves, _ = _resumed(current(lesson, progress), progress, materials)
    return exercise.screen(moves)


def moved(lesson: SelfStudy, progress: Progress, materials: Materials, move: str) -> Progress:
    step = current(lesson, progress)
    exercise, moves, is_whole = _resumed(step, progress, materials)
    unread = () if is_whole else ((step.name, progress.moves[step.name]),)
    moves = exercise.take(moves, move)
    finished = exercise.screen(moves).done and step.name not in progress.done
    # With no feedback to read, there is nothing to stay for.
    at = lesson.steps[lesson.steps.index(step) + 1] if step.kind == "unmarked" else step
    return replace(
        progress,
        at=at.name,
        moves={**progress.moves, step.name: moves},
        done=(*progress.done, step.name) if finished else progress.done,
        set_aside=(*progress.set_aside, *unread),
    )


def last_answer(step: StudyStep, progress: Progress, materials: Materials) -> MarkedMove | None:
    """Straight after a move in that step."""
    exercise, moves, _ = _resumed(step, progress, materials)
    return exercise.last_answer(moves)


def gone_to(lesson: SelfStudy, progress: Progress, name: str) -> Progress:
    if not any(step.name == name for step in lesson.steps):
        raise not_on_offer()
    return replace(progress, at=name)


def can_repeat(lesson: SelfStudy, progress: Progress) -> bool:
    step = current(lesson, progress)
    return step.kind == "exercise" and bool(progress.moves.get(step.name))


def repeated(lesson: SelfStudy, progress: Progress) -> Progress:
    if not can_repeat(lesson, progress):
        raise not_on_offer()
    return replace(progress, moves={**progress.moves, current(lesson, progress).name: ()})


def _resumed(step: StudyStep, progress: Progress, materials: Materials) -> tuple[Exercise, Moves, bool]:
    exercise = step.make(replace(materials, moves=progress.moves))
    return exercise, *retaken(exercise, progress.moves.get(step.name, ()))


def merged_progress(one: Progress, other: Progress) -> Progress:
    """For a browser that was known under two cookies. The one that has come further counts."""
    behind, ahead = sorted((other, one), key=lambda progress: (len(progress.done), progress.revision))
    if behind.edition != ahead.edition:
        # The same step may have other cards or choices there.
        return ahead
    only_behind = tuple(step for step in behind.done if step not in ahead.done)
    moves = {**behind.moves, **ahead.moves, **{s: m for s, m in behind.moves.items() if s in only_behind}}
    return replace(ahead, moves=moves, done=ahead.done + only_behind)
