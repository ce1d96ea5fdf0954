"""Turns the teacher's requests into events. It changes nothing itself."""

from dataclasses import replace
from typing import assert_never

from webapp.classroom.lesson import FindLesson, LessonStep
from webapp.classroom.room import dealing, events, requests
from webapp.classroom.room.events import TEACHER, RoomEvent, packed
from webapp.classroom.room.handout import Handout
from webapp.classroom.room.playback import Playback
from webapp.classroom.room.running_order import (
    Destination,
    following_step,
    next_press,
    plan_step,
    step_before,
    unfinished_plan_step,
)
from webapp.classroom.room.state import Room, Running
from webapp.classroom.room.tallies import read_tally
from webapp.classroom.stored_lessons import copy_of
from webapp.classroom.supplies import Supplies
from webapp.engine.legal import Action
from webapp.text import InputError, Text

LESSON_OVER = Text("This lesson is over.")
EXERCISE_OVER = Text("That exercise is over.")


def direct(room: Room, request: requests.Direction, supplies: Supplies, find: FindLesson) -> list[RoomEvent]:
    """Raises InputError, StorageError or WorkerError."""
    if _is_stale(room, request):
        raise InputError("stale", Text("The lesson had already moved on."))
    if room.ended and not isinstance(request, requests.Reopen | requests.Switch):
        raise InputError("room_ended", LESSON_OVER)
    match request:
        case requests.Next():
            return _next(room, supplies)
        case requests.Back():
            return _back(room, supplies)
        case requests.Onward():
            return _onward(room, supplies)
        case requests.Play():
            if request.move not in teachers_moves(room) or not room.activity:
                raise InputError("not_now", Text("The table is not waiting for that play."))
            return room.activity.play(room, request.move, supplies)
        case requests.Tally():
            return [read_tally(room.poll, request)]
        case requests.ExerciseMove():
            handout = handout_for(room, request)
            is_due = request.turn == handout.teachers.turn
            return [handout.decide(TEACHER, request.move, supplies)] if is_due else []
        case requests.Start():
            return _begin(room, request.activity.on_its_own(), None, supplies)
        case requests.Follow():
            return [_follow(room, request.plan or None, find)]
        case requests.Go():
            if not (destination := plan_step(room, request.step, request.again)):
                raise InputError("no_such_step", Text("The plan has no such step."))
            return _go(room, destination, supplies)
        case requests.Stage():
            _steered_playback(room)
            return [events.Seated(packed(dealing.opening(room.rules, request.cards)))]
        case requests.Skip():
            return dealing.skip_ahead(_steered_playback(room).actual, request.true_count, supplies.odds.chart)
        case requests.SetPace():
            return [events.Paced(request.seconds)]
        case requests.Switch(name="shoe", on=True):
            return [events.Switched("count", True), events.Switched("shoe", True)]
        case requests.Switch(name="count", on=False):
            return [events.Switched("count", False), events.Switched("shoe", False)]
        case requests.Switch():
            return [events.Switched(request.name, request.on)]
        case requests.End():
            return [events.Ended()]
        case requests.Reopen():
            return [events.Reopened()] if room.ended else []
        case _:
            assert_never(request)


def _follow(room: Room, key: str | None, find: FindLesson) -> events.Followed:
    """Until the room has begun a lesson, choosing it again brings the author's latest changes, if it can."""
    place = room.places.get(key or "")
    is_begun = place is not None or any(step.plan == key for step in room.steps)
    try:
        return events.Followed(key, place, copy_of(find(key)) if key and not is_begun else None)
    except InputError:
        if key not in room.lessons:
            raise
        return events.Followed(key, place)


def _is_stale(room: Room, request: requests.Direction) -> bool:
    if isinstance(request, requests.Jump):
        return request.cue is not None and request.cue < room.jump_cue
    if isinstance(request, requests.Back) and room.pace and room.table_use.pace:
        # The pace deals on while Back is on its way. Back ends the pace, so a second one is still stale.
        return request.cue < room.jump_cue
    return isinstance(request, requests.Cued) and request.cue != room.cue


def handout_for(room: Room, move: requests.ExerciseMove) -> Handout:
    if not (room.running and room.running.number == move.step and isinstance(room.own_work, Handout)):
        raise InputError("too_late", EXERCISE_OVER)
    return room.own_work


def can_go_back(room: Room) -> bool:
    return _back_stop(room) is not None or _is_cut_short(room) or step_before(room) is not None


def _back(room: Room, supplies: Supplies) -> list[RoomEvent]:
    if room.playback and (stop := _back_stop(room)) is not None:
        return [events.Paced(None), events.Withheld(room.playback.end - stop)]
    if _is_cut_short(room):
        return [events.PlayedOn()]
    if destination := step_before(room):
        return _go(room, destination, supplies)
    raise InputError("no_step_back", Text("There is no card to step back through."))


def _back_stop(room: Room) -> int | None:
    return room.playback.previous_stop if room.playback and room.table_use.explain else None


def _is_cut_short(room: Room) -> bool:
    if not room.own_work or room.own_work.open:
        return False
    if room.switches.phoneless:
        return bool(room.contest and not room.contest.has_finished(TEACHER))
    return not (room.contest and all(map(room.contest.has_finished, room.present)))


def teachers_moves(room: Room) -> tuple[Action, ...]:
    if game := room.shared_game:
        return dealing.decision_at(game.playback.actual).legal if game.together.table.in_round else ()
    playback, poll = room.playback, room.poll
    if not (playback and room.table_use.steer and playback.shown.in_round):
        return ()
    return () if playback.withheld or (poll and poll.open) else dealing.decision_at(playback.actual).legal


def _steered_playback(room: Room) -> Playback:
    if not (room.playback and room.table_use.steer):
        raise InputError("no_table", Text("That needs the table. Start a demo, or let the class play."))
    return room.playback


def _next(room: Room, supplies: Supplies) -> list[RoomEvent]:
    if room.switches.paused:
        return [events.Switched("paused", False)]
    press = next_press(room)
    return press.events(supplies) if press else _onward(room, supplies)


def _onward(room: Room, supplies: Supplies) -> list[RoomEvent]:
    following = following_step(room)
    return _go(room, following, supplies) if following else [events.Ended()]


def _go(room: Room, destination: Destination, supplies: Supplies) -> list[RoomEvent]:
    if isinstance(destination, Running):
        return [] if destination is room.running else [events.Resumed(destination.number)]
    return _begin(room, *destination, supplies)


def _begin(room: Room, step: LessonStep, place: int | None, supplies: Supplies) -> list[RoomEvent]:
    # A step that is to go on later keeps its shoe to itself, or the class would see its cards twice.
    if (waiting := unfinished_plan_step(room)) and waiting.step.activity and waiting.step.activity.table:
        room = replace(room, playback=None)
    return [
        events.Began(step.activity, place),
        *(step.activity.begin(room, supplies) if step.activity else ()),
    ]
