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


def upcoming(room: Room) -> tuple[NextKind, Text]:
    if room.ended:
        return "reopen", Text("Reopen the room")
    if room.switches.paused:
        return "resume", Text("Resume")
    if room.running and (within := _within_step(room, room.running)):
        return within
    if not (following := following_step(room)):
        return "end", Text("End the lesson")
    if not room.running or not (room.plan or room.activity):
        return "begin", Text("Start: %(step)s", step=following[0].title)
    return "begin", Text("Next: %(step)s", step=following[0].title) if room.plan else Text("Once more")


def following_step(room: Room) -> tuple[PlanStep, int | None] | None:
    """With its place in the plan."""
    if room.plan is None:
        return on_its_own(room.activity or Demo()), None
    steps, place = PLANS[room.plan].steps, 0 if room.place is None else room.place + 1
    return (steps[place], place) if place < len(steps) else None


def slide_before(room: Room) -> tuple[PlanStep, int] | None:
    """Where Back leads after one press too many, for as long as that throws nothing away."""
    running, poll, contest = room.running, room.poll, room.contest
    if not (room.plan and running and running.place):
        return None
    under_way = (
        running.rounds or running.asked > 1 or (poll and poll.answers) or (contest and contest.players)
    )
    step = PLANS[room.plan].steps[running.place - 1]
    return None if under_way or step.activity else (step, running.place - 1)


def is_in_mid_plan_step(room: Room) -> bool:
    return bool(room.running and room.running.place is not None and _within_step(room, room.running))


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
    if poll and poll.open and not poll.question.secret:
        return "reveal", Text("Reveal")
    if running.contest:
        return ("reveal", Text("Show the board")) if running.contest.open else None
    if isinstance(activity, Questions | Checks):
        return ("ask", Text("Next question")) if (running.asked,) * 2 != progress(running) else None
    if not (activity and room.reel):
        return None
    if isinstance(activity, ClassPlays):
        return _class_plays(room, running, activity, room.reel, poll)
    assert isinstance(activity, Demo | CountCheck)
    if room.reel.shown.in_round:
        return "deal", Text("Next card") if activity.by_card else Text("Finish the round")
    return _between_rounds(running, activity, room.reel)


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
