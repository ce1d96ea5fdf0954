"""The one obvious next step. The teacher's button says it, and `teacher` does it."""

from webapp.classroom.activities.demo import Demo
from webapp.classroom.activity import Press, PressKind
from webapp.classroom.lesson import LessonStep
from webapp.classroom.room import events
from webapp.classroom.room.polls import Poll
from webapp.classroom.room.state import Room, Running
from webapp.text import Text

Destination = Running | tuple[LessonStep, int | None]
"""A step to go on with, or one to begin, with its place in the plan."""


def upcoming(room: Room) -> tuple[PressKind, Text]:
    if room.ended:
        return "reopen", Text("The lesson is over")
    if room.switches.paused:
        return "resume", Text("Resume")
    if press := next_press(room):
        return press.kind, press.label
    if not (following := following_step(room)):
        return "end", Text("End the lesson")
    if isinstance(following, Running):
        return "begin", Text("Go on with: %(step)s", step=following.step.title)
    if not room.running or not (room.plan or room.activity):
        return "begin", Text("Start: %(step)s", step=following[0].title)
    return "begin", Text("Next: %(step)s", step=following[0].title) if room.plan else Text("Once more")


def following_step(room: Room) -> Destination | None:
    """What the end of the lesson, an activity or another plan has interrupted comes first."""
    left = room.steps[-1] if room.steps else None
    if not room.running and left and left.plan == room.plan and _is_unfinished(room, left):
        return left
    if room.plan is None:
        return (room.activity or Demo()).on_its_own(), None
    if (current := unfinished_plan_step(room)) and current is not room.running:
        return current
    return plan_step(room, 0 if room.place is None else room.place + 1)


def plan_step(room: Room, place: int, again: bool = False) -> Destination | None:
    steps = room.lesson.steps if room.lesson else ()
    if not 0 <= place < len(steps):
        return None
    run = None if again else room.latest_run(place)
    return run if run and (run is room.running or _is_unfinished(room, run)) else (steps[place], place)


def unfinished_plan_step(room: Room) -> Running | None:
    """The one that the plan has come to, whether or not it is on show."""
    run = room.latest_run(room.place)
    return run if run and _is_unfinished(room, run) else None


def step_before(room: Room) -> Destination | None:
    """Where Back leads after one press too many, until the class has started on the new step."""
    running = room.running
    if not running or running.plan != room.plan:
        return None
    if running.rounds or running.asked > 1 or _has_answers(running):
        return None
    if (previous := room.step_numbered(running.previous)) and previous.plan == room.plan:
        return previous
    if room.lesson and running.place and not (step := room.lesson.steps[running.place - 1]).activity:
        return step, running.place - 1
    return None


def has_answers_at_stake(room: Room) -> bool:
    """A plan's step can be returned to, but an activity that is started on its own cannot."""
    running, poll, own_work = room.running, room.poll, room.own_work
    is_open = (poll and poll.open) or (own_work and own_work.open)
    return bool(running and running.place is None and is_open and _has_answers(running))


def next_press(room: Room) -> Press | None:
    """Within the step on show."""
    return _press_within(room, room.running) if room.running else None


def _has_answers(running: Running) -> bool:
    return bool(running.poll and running.poll.is_answered) or running.has_moves


def _is_unfinished(room: Room, running: Running) -> bool:
    # The last question of the check before has no reveal to finish it.
    poll = running.poll
    return bool(
        (poll and poll.question.is_secret and _is_awaited(room, poll)) or _press_within(room, running)
    )


def _is_awaited(room: Room, poll: Poll) -> bool:
    return not poll.is_answered if room.switches.phoneless else bool(room.present - poll.answers.keys())


def _press_within(room: Room, running: Running) -> Press | None:
    """None once the step is over."""
    poll, activity = running.poll, running.step.activity
    if poll and not (poll.revealed or poll.question.is_secret):
        return Press("reveal", Text("Reveal"), lambda _: [events.Closed()])
    return activity.next(room, running) if activity else None
