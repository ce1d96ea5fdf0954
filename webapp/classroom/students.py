"""What students may do, and what they are called."""

from itertools import count

from webapp.classroom import events, requests
from webapp.classroom.director import LESSON_OVER
from webapp.classroom.events import RoomEvent
from webapp.classroom.room import Room
from webapp.engine.names import likeness, read_name
from webapp.engine.text import InputError, Text
from webapp.jobs.odds import Odds

MAX_STUDENTS = 500


def admit(room: Room, typed: str) -> str:
    """The newcomer's name. Raises InputError."""
    if room.ended:
        raise InputError("room_ended", LESSON_OVER)
    if room.switches.locked:
        raise InputError("room_locked", Text("This room is locked. Ask your teacher to unlock it."))
    if len(room.names) >= MAX_STUDENTS:
        raise InputError("room_full", Text("This room is full."))
    return distinct_name(room, typed)


def distinct_name(room: Room, typed: str, student: int | None = None) -> str:
    """A second Al becomes Al (2). Raises InputError."""
    name = read_name(typed)
    taken = {likeness(other) for number, other in room.names.items() if number != student}
    candidates = (name if copy == 1 else f"{name} ({copy})" for copy in count(1))
    return next(candidate for candidate in candidates if likeness(candidate) not in taken)


def respond(room: Room, student: int, request: requests.StudentRequest, odds: Odds) -> list[RoomEvent]:
    """No events for a request that has been carried out before. Raises InputError or WorkerError."""
    if student not in room.names:
        raise InputError("not_a_student", Text("You are no longer in this room."))
    if isinstance(request, requests.Answer):
        return _answer(room, student, request)
    contest = room.contest
    if contest and request.turn != contest.player(student).turn:
        return []
    if not (contest and contest.open):
        raise InputError("game_over", Text("The game is over."))
    if room.switches.paused:
        raise InputError("paused", Text("That move came during a pause, so it was not played."))
    return [contest.decide(student, request.move, odds)]


def _answer(room: Room, student: int, request: requests.Answer) -> list[RoomEvent]:
    if not 1 <= request.question <= len(room.polls):
        raise InputError("no_such_question", Text("That question has not been asked."))
    poll = room.polls[request.question - 1]
    key = poll.question.read_answer(request.answer)
    if poll.answers.get(student) == key:
        return []
    if not poll.open:
        raise InputError("too_late", Text("That question has closed."))
    if room.switches.paused:
        raise InputError("paused", Text("The lesson is paused."))
    return [events.Answered(student, key)]
