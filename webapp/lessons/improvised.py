"""Makes a lesson of what a room did. It holds nothing that a student said."""

from collections.abc import Hashable, Iterable, Iterator

from msgspec.structs import replace

from webapp.classroom.activities.count_check import CountCheck
from webapp.classroom.activities.duplicate import Duplicate
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.activity import MOST_IN_A_STEP, Activity
from webapp.classroom.lesson import Lesson, LessonStep
from webapp.classroom.shoe_activity import ShoeActivity
from webapp.lessons.faults import faults_of_step
from webapp.lessons.plain_form import MOST_MINUTES, MOST_STEPS, TOO_MANY_STEPS, with_ids
from webapp.lessons.taught import Stretch, taught_in
from webapp.store.rooms import RoomRecord, RoomStore
from webapp.text import InputError, Text, Words

_DEALT_ANEW = (ShoeActivity, CountCheck, Questions, Duplicate)
"""Any other step is the same each time that it is run."""


def lesson_of(store: RoomStore, record: RoomRecord, untitled: Text) -> Lesson:
    """It has no faults. Raises InputError or StorageError."""
    taught, room = taught_in(store, record.id)
    steps = [step for stretch in _merged(taught) for step in _steps_of(stretch) if _is_sound(step)]
    if not steps:
        problem = Text("Nothing has happened in this room yet. Run a step or an activity, and then save.")
        raise InputError("nothing_to_save", problem)
    if len(steps) > MOST_STEPS:
        raise InputError("too_many_steps", TOO_MANY_STEPS)
    followed = next((room.lessons[stretch.place[0]] for stretch in taught if stretch.place), None)
    title = Words(record.name) if record.name else followed.title if followed else untitled
    # The steps of two lessons may share an id.
    nameless = (replace(step, id="") for step in steps)
    return replace(followed or Lesson(title, Words(""), ()), title=title, steps=with_ids(nameless))


def _merged(taught: Iterable[Stretch]) -> list[Stretch]:
    """A step that was begun twice is there once, and so is an activity that went on with "Once more"."""
    merged: dict[Hashable, Stretch] = {}
    last = None
    for stretch in taught:
        activity = stretch.step.activity
        key = stretch.place or (stretch if isinstance(activity, _DEALT_ANEW) else activity)
        if first := merged.get(key):
            seconds = first.seconds + stretch.seconds
            last = merged[key] = max(stretch, first, key=lambda run: (run.rounds, len(run.questions)))
            last.seconds = seconds
        elif last and _goes_on(last, stretch):
            last.seconds += stretch.seconds
            last.rounds = stretch.rounds + (0 if isinstance(activity, Duplicate) else last.rounds)
            last.questions += stretch.questions
        else:
            last = merged[key] = stretch
    return list(merged.values())


def _goes_on(earlier: Stretch, later: Stretch) -> bool:
    activity = later.step.activity
    if earlier.place or later.place or activity != earlier.step.activity:
        return False
    if isinstance(activity, Duplicate):
        return earlier.rounds < activity.rounds
    return not (isinstance(activity, ShoeActivity) and (activity.stack is not None or activity.skip_to))


def _steps_of(stretch: Stretch) -> Iterator[LessonStep]:
    activities = list(_as_it_went(stretch))
    minutes = min(max(round(stretch.seconds / 60 / len(activities)), 1), MOST_MINUTES)
    for activity in activities:
        yield replace(stretch.step, activity=activity, minutes=minutes)


def _as_it_went(stretch: Stretch) -> Iterator[Activity | None]:
    match activity := stretch.step.activity:
        case ShoeActivity():
            first, *further = _portions(stretch.rounds)
            staged = replace(activity, stack=" ".join(stretch.staged)) if stretch.staged else activity
            # The room's own rules may have had more decks than a lesson's.
            yield replace(activity if any(staged.faults()) else staged, rounds=first)
            yield from (replace(activity, rounds=rounds, stack=None, skip_to=None) for rounds in further)
        case CountCheck():
            yield from (replace(activity, checks=checks) for checks in _portions(len(stretch.questions)))
        case Duplicate():
            yield replace(activity, rounds=stretch.rounds or activity.rounds)
        case Questions():
            hands = [" ".join(filter(None, (*asked.cards, asked.up))) for asked in stretch.questions]
            for count in _portions(len(hands)):
                asked, hands = tuple(filter(None, hands[:count])), hands[count:]
                yield replace(activity, count=count, hands=asked)
        case _:
            yield activity


def _portions(count: int) -> list[int]:
    return [min(left, MOST_IN_A_STEP) for left in range(max(count, 1), 0, -MOST_IN_A_STEP)]


def _is_sound(step: LessonStep) -> bool:
    """An old room may have run an exercise that no longer exists."""
    return not any(faults_of_step(step))
