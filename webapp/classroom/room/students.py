"""What students may do, and what they are called."""

from contextlib import suppress

from webapp.classroom.room import events, requests
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.polls import QUESTION_CLOSED
from webapp.classroom.room.screens import Screens
from webapp.classroom.room.state import Room
from webapp.classroom.room.teacher import EXERCISE_OVER, LESSON_OVER, handout_for
from webapp.classroom.supplies import Supplies
from webapp.questions.marking import NumberEntry, mark
from webapp.text import InputError, Text
from webapp.text.names import distinct, read_name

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
    return distinct(read_name(typed), (other for number, other in room.names.items() if number != student))


def respond(
    room: Room, student: int, request: requests.StudentRequest, supplies: Supplies, screens: Screens
) -> list[RoomEvent]:
    """No events for a request that has been carried out before. Raises InputError or WorkerError."""
    if student not in room.names:
        raise InputError("not_a_student", Text("You are no longer in this room."))
    if isinstance(request, requests.Answer):
        return _answer(room, student, request)
    if isinstance(request, requests.ExerciseMove):
        return _work(room, student, request, supplies, screens)
    contest = room.contest
    if contest and request.turn != contest.player(student).turn:
        return []
    if not (contest and contest.open):
        raise InputError("game_over", Text("The game is over."))
    if room.switches.paused:
        raise InputError("paused", Text("That move came during a pause, so it was not played."))
    return [contest.decide(student, request.move, supplies.odds)]


def _answer(room: Room, student: int, request: requests.Answer) -> list[RoomEvent]:
    if not 1 <= request.question <= room.polls_asked:
        raise InputError("no_such_question", Text("That question has not been asked."))
    if not (poll := room.poll) or poll.number != request.question:
        if _was_taken(room, student, request):
            return []
        raise InputError("too_late", QUESTION_CLOSED)
    key = mark(poll.question, request.answer).key
    if poll.answers.get(student) == key:
        return []
    if not poll.open:
        raise InputError("too_late", QUESTION_CLOSED)
    if room.switches.paused:
        raise InputError("paused", Text("The lesson is paused."))
    return [events.Answered(student, key)]


def _was_taken(room: Room, student: int, request: requests.Answer) -> bool:
    keys = [request.answer]
    with suppress(InputError):
        keys.append(NumberEntry()(request.answer).key)
    return room.last_answers.get(student) in [(request.question, key) for key in keys]


def _work(
    room: Room, student: int, request: requests.ExerciseMove, supplies: Supplies, screens: Screens
) -> list[RoomEvent]:
    handout = handout_for(room, request)
    work = handout.work_of(student)
    if request.turn != work.turn:
        return []
    if not handout.open:
        raise InputError("too_late", EXERCISE_OVER)
    if room.switches.paused:
        raise InputError("paused", Text("The lesson is paused."))
    return [handout.decide(student, request.move, supplies, screens.has_finished(work))]
