"""The one obvious next step. The teacher's button says it, and `director` does it."""

from typing import Literal

from webapp.classroom.plans import PLANS
from webapp.classroom.question import majority, tally
from webapp.classroom.quick_questions import CHECKS
from webapp.classroom.reel import Reel
from webapp.classroom.room import Poll, Room, Running
from webapp.classroom.steps import Checks, ClassPlays, CountCheck, Demo, PlanStep, Questions, on_its_own
from webapp.engine.text import Text

NextKind = Literal["begin", "deal", "ask", "reveal", "play", "resume", "end", "reopen"]
"""The last is a request of its own, so that one press too many cannot undo the end."""

Destination = Running | tuple[PlanStep, int | None]
"""A step to go on with, or one to begin, with its place in the plan."""


def upcoming(room: Room) -> tuple[NextKind, Text]:
    if room.ended:
        return "reopen", Text("The lesson is over")
    if room.switches.paused:
        return "resume", Text("Resume")
    if room.running and (within := _within_step(room, room.running)):
        return within
    if not (following := following_step(room)):
        return "end", Text("End the lesson")
    if isinstance(following, Running):
        return "begin", Text("Go on with: %(step)s", step=following.step.title)
    if not room.running or not (room.plan or room.activity):
        return "begin", Text("Start: %(step)s", step=following[0].title)
    return "begin", Text("Next: %(step)s", step=following[0].title) if room.plan else Text("Once more")


def following_step(room: Room) -> Destination | None:
    """What the end of the lesson, an activity or another plan has interrupted comes first."""
    left = room.last_left
    if not room.running and left and left.plan == room.plan and _is_unfinished(room, left):
        return left
    if room.plan is None:
        return on_its_own(room.activity or Demo()), None
    if (current := unfinished_plan_step(room)) and current is not room.running:
        return current
    return plan_step(room, 0 if room.place is None else room.place + 1)


def plan_step(room: Room, place: int, again: bool = False) -> Destination | None:
    steps = PLANS[room.plan].steps if room.plan else ()
    if not 0 <= place < len(steps):
        return None
    run = None if again else room.latest.get((room.plan, place))
    return run if run and (run is room.running or _is_unfinished(room, run)) else (steps[place], place)


def unfinished_plan_step(room: Room) -> Running | None:
    """The one that the plan has come to, whether or not it is on show."""
    run = room.latest.get((room.plan, room.place))
    return run if run and _is_unfinished(room, run) else None


def step_before(room: Room) -> Destination | None:
    """Where Back leads after one press too many, until the class has started on the new step."""
    running = room.running
    if not running or running.plan != room.plan:
        return None
    if running.rounds or running.asked > 1 or _has_answers(running):
        return None
    if running.previous and running.previous.plan == room.plan:
        return running.previous
    if room.plan and running.place and not (step := PLANS[room.plan].steps[running.place - 1]).activity:
        return step, running.place - 1
    return None


def has_answers_at_stake(room: Room) -> bool:
    """A plan's step can be returned to, but an activity that is started on its own cannot."""
    running, poll, contest = room.running, room.poll, room.contest
    is_open = (poll and poll.open) or (contest and contest.open)
    return bool(running and running.place is None and is_open and _has_answers(running))


def may_hurry(room: Room) -> bool:
    """Whether the next press only shows one more card, and decides nothing."""
    activity, reel = room.activity, room.reel
    by_card = isinstance(activity, Demo | CountCheck) and activity.by_card
    return bool(by_card and reel and reel.shown.in_round and reel.withheld)


def _has_answers(running: Running) -> bool:
    return bool((running.poll and running.poll.answers) or (running.contest and running.contest.players))


def _is_unfinished(room: Room, running: Running) -> bool:
    # The last question of the check before has no reveal to finish it.
    poll = running.poll
    is_awaited = poll and poll.question.secret and room.present - poll.answers.keys()
    return bool(is_awaited or _within_step(room, running))


def progress(running: Running) -> tuple[int, int | None] | None:
    """The round or question that the step has come to, and how many it has."""
    match activity := running.step.activity:
        case Demo() | ClassPlays():
            return running.rounds, activity.rounds
        case CountCheck():
            return min(running.asked + (running.poll is None), activity.checks), activity.checks
        case Questions():
            return running.asked, activity.length
        case Checks():
            return running.asked, len(CHECKS[activity.topic])
    return None


def _within_step(room: Room, running: Running) -> tuple[NextKind, Text] | None:
    poll, activity = running.poll, running.step.activity
    reel = room.reel if running is room.running else running.reel
    if poll and not (poll.revealed or poll.question.secret):
        return "reveal", Text("Reveal")
    if running.contest:
        return ("reveal", Text("Show the board")) if running.contest.open else None
    if isinstance(activity, Questions | Checks):
        return ("ask", Text("Next question")) if (running.asked,) * 2 != progress(running) else None
    if not (activity and reel):
        return None
    if isinstance(activity, ClassPlays):
        return _class_plays(room, running, activity, reel, poll)
    assert isinstance(activity, Demo | CountCheck)
    if reel.shown.in_round:
        return "deal", Text("Next card") if activity.by_card else Text("Finish the round")
    return _between_rounds(running, activity, reel)


def _between_rounds(
    running: Running, activity: Demo | CountCheck, reel: Reel
) -> tuple[NextKind, Text] | None:
    if reel.round_is_withheld:
        return "deal", Text("Deal")
    if isinstance(activity, CountCheck):
        if running.asked == activity.checks:
            return None
        if running.rounds >= (running.asked + 1) * activity.rounds:
            return "ask", Text("Ask for the count")
    elif activity.rounds and running.rounds >= activity.rounds:
        return None
    return "deal", Text("Shuffle") if reel.withheld else Text("Deal")


def _class_plays(
    room: Room, running: Running, activity: ClassPlays, reel: Reel, poll: Poll | None
) -> tuple[NextKind, Text] | None:
    if poll:
        chosen = majority(poll.question, tally(poll.question, room.answers_to(poll)))
        return "play", Text("Play it: %(choice)s", choice=chosen.option.label)
    if reel.shown.in_round:
        return "ask", Text("Ask the class")
    if activity.rounds and running.rounds >= activity.rounds:
        return None
    if reel.withheld:
        return "deal", Text("Shuffle")
    return ("ask", Text("Vote on the bet")) if activity.bets else ("deal", Text("Deal"))
