"""Where a learner is in a lesson, and how each request moves them on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from webapp.engine.text import InputError
from webapp.teach.course.checking import is_unmarked
from webapp.teach.course.lesson import Exercise, Lesson, Materials, Moves, Step, not_on_offer
from webapp.teach.course.screen import Screen


@dataclass(frozen=True, slots=True)
class Progress:
    """This is what is stored. Names that the lesson no longer has are kept, and passed over."""

    at: str = ""
    moves: Mapping[str, Moves] = field(default_factory=dict)
    done: tuple[str, ...] = ()
    revision: int = 0
    """How many times it has been saved."""
    set_aside: tuple[tuple[str, Moves], ...] = ()
    """A step's moves that it could not take again, as they stood before the learner went on."""


def current(lesson: Lesson, progress: Progress) -> Step:
    """If the learner's step has left the lesson, the first that they have not done takes its place."""
    named = (step for step in lesson.steps if step.name == (progress.at or lesson.steps[0].name))
    undone = (step for step in lesson.exercises if step.name not in progress.done)
    return next(named, None) or next(undone, lesson.steps[-1])


def done_count(lesson: Lesson, progress: Progress) -> int:
    return sum(step.name in progress.done for step in lesson.exercises)


def screen(lesson: Lesson, progress: Progress, materials: Materials) -> Screen:
    exercise, moves, _ = _resumed(current(lesson, progress), progress, materials)
    return exercise.screen(moves)


def moved(lesson: Lesson, progress: Progress, materials: Materials, move: str) -> Progress:
    step = current(lesson, progress)
    exercise, moves, is_whole = _resumed(step, progress, materials)
    unread = () if is_whole else ((step.name, progress.moves[step.name]),)
    moves = exercise.take(moves, move)
    finished = exercise.screen(moves).done and step.name not in progress.done
    # With no feedback to read, there is nothing to stay for.
    at = lesson.steps[lesson.steps.index(step) + 1] if is_unmarked(step) else step
    return replace(
        progress,
        at=at.name,
        moves={**progress.moves, step.name: moves},
        done=(*progress.done, step.name) if finished else progress.done,
        set_aside=(*progress.set_aside, *unread),
    )


def gone_to(lesson: Lesson, progress: Progress, name: str) -> Progress:
    if not any(step.name == name for step in lesson.steps):
        raise not_on_offer()
    return replace(progress, at=name)


def can_repeat(lesson: Lesson, progress: Progress) -> bool:
    step = current(lesson, progress)
    return not step.is_check and bool(progress.moves.get(step.name))


def repeated(lesson: Lesson, progress: Progress) -> Progress:
    if not can_repeat(lesson, progress):
        raise not_on_offer()
    return replace(progress, moves={**progress.moves, current(lesson, progress).name: ()})


def _resumed(step: Step, progress: Progress, materials: Materials) -> tuple[Exercise, Moves, bool]:
    """Stored moves are taken afresh, as far as they go, since the step may have been edited since.

    The flag says whether all of them could be.
    """
    exercise = step.make(replace(materials, moves=progress.moves))
    moves: Moves = ()
    for move in progress.moves.get(step.name, ()):
        try:
            moves = exercise.take(moves, move)
        except InputError:
            return exercise, moves, False
    return exercise, moves, True
