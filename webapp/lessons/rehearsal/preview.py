"""One step as a class will see it. A room is run up to each moment worth showing, and then forgotten."""

import zlib
from collections.abc import Callable, Iterator

import gevent
from msgspec import Struct
from msgspec.structs import replace

from webapp.classroom.lesson import Lesson, LessonStep, no_lesson
from webapp.classroom.room import requests
from webapp.classroom.room.commentary import Commentary
from webapp.classroom.room.contest import Contest
from webapp.classroom.room.messages import Role, RoomView, You
from webapp.classroom.room.running_order import next_press
from webapp.classroom.room.screens import Screens
from webapp.classroom.room.state import Room
from webapp.classroom.room.students import respond
from webapp.classroom.room.teacher import direct
from webapp.classroom.room.views import own_view, playback_on_show, room_view, table_view
from webapp.classroom.supplies import NotMadeError, Supplies
from webapp.lessons.faults import faults_of_step
from webapp.lessons.rehearsal import robots
from webapp.lessons.rehearsal.robots import ROBOTS
from webapp.text import InputError, Text

_ON_THE_PHONE = ROBOTS[0]
_ID = "preview"


class Moment(Struct):
    label: Text
    projector: RoomView
    phone: RoomView
    you: You
    is_simulated: bool
    """Whether it shows what the robots did."""


class Preview(Struct):
    moments: list[Moment]
    """There are none for a step that has problems, or is not in the lesson."""
    problems: list[Text] = []
    question: int = 1
    questions: int = 1
    """How many the step has to leaf through."""


def preview(
    lesson: Lesson, step_id: str, question: int, supplies: Supplies, names: dict[int, str]
) -> Preview:
    """The same step always gets the same cards. Raises WorkerError."""
    if not (step := next((step for step in lesson.steps if step.id == step_id), None)):
        return Preview([])
    if problems := [problem for _field, problem in faults_of_step(step)]:
        return Preview([], problems)
    run = _Run(lesson, step, supplies.seeded(step.id), names)
    try:
        run.direct(requests.Go(_ID, 0))
        questions = run.count_questions()
        question = min(question, questions)
        return Preview(list(run.moments(question)), [], question, questions)
    except InputError as error:
        return Preview([], [error.text])


class _Run:
    def __init__(self, lesson: Lesson, step: LessonStep, supplies: Supplies, names: dict[int, str]) -> None:
        # A page draws a question or an exercise afresh only if its number is new.
        self._offset = zlib.crc32(repr((step.id, step.activity)).encode())
        self._room = room = Room(steps_begun=self._offset)
        for entry in robots.opening(replace(lesson, steps=(step,))):
            room.apply(entry)
        room.names = {robot: names[robot] for robot in ROBOTS}
        self._supplies = supplies
        self._screens = Screens(room, supplies, lambda _moves: None, lambda: False)
        self._commentary = Commentary(room, supplies.odds, lambda: None)

    def direct(self, request: requests.Direction) -> None:
        try:
            self._room.apply(direct(self._room, request, self._supplies, no_lesson))
        except NotMadeError as missing:
            self._supplies.make(missing.name)
            self.direct(request)

    def count_questions(self) -> int:
        """Those at a table are left out, since each would take all the dealing before it."""
        room = self._room
        shown = room.activity.view(room, room.running) if room.activity and room.running else None
        return (room.poll and shown and shown.progress and shown.progress[1]) or 1

    def moments(self, question: int) -> Iterator[Moment]:
        room = self._room
        if room.contest:
            yield from self._game(room.contest)
            return
        self._press_until(lambda: self._has_come_to(question))
        if not (poll := room.poll):
            yield self._moment(Text("Step"))
            yield from self._pile()
            return
        yield self._moment(Text("Question"))
        if not poll.question.is_secret:
            self._answer()
            self._press()
            yield self._moment(Text("Answer"), is_simulated=True)

    def _has_come_to(self, question: int) -> bool:
        room, playback = self._room, playback_on_show(self._room)
        assert room.running
        if not playback:
            return not room.poll or room.running.asked >= question
        if room.table_use.explain:
            return playback.shows_a_decision or bool(room.running.rounds and not playback.has_round_to_show)
        # A vote on the bet has no cards to show.
        return bool(room.poll and room.poll.right)

    def _game(self, contest: Contest) -> Iterator[Moment]:
        self._move(contest, _ON_THE_PHONE)
        yield self._moment(Text("Playing"))
        for robot in ROBOTS:
            while not contest.has_finished(robot):
                self._move(contest, robot)
            gevent.sleep(0)
        self._press()
        yield self._moment(Text("Results"), is_simulated=True)

    def _pile(self) -> Iterator[Moment]:
        if not ((trials := self._screens.pile.trials) and self._room.running):
            return
        for turn, move in enumerate(trials.whole):
            for robot in ROBOTS:
                self._respond(robot, requests.ExerciseMove(_ID, self._room.running.number, turn, move))
        yield self._moment(Text("Results"), is_simulated=True)

    def _press(self) -> None:
        self.direct(requests.Next(_ID, self._room.cue))

    def _press_until(self, is_there: Callable[[], bool]) -> None:
        while not is_there() and next_press(self._room):
            self._press()
            gevent.sleep(0)

    def _answer(self) -> None:
        poll = self._room.poll
        assert poll
        for robot, key in robots.answers_to(poll, self._supplies.dice("answers")).items():
            self._respond(robot, requests.Answer(_ID, poll.number, key))

    def _move(self, contest: Contest, robot: int) -> None:
        turn = contest.player(robot).turn
        dice = self._supplies.dice((robot, turn))
        move = robots.play_at(contest.table_of(robot), robot, self._supplies.odds.chart, dice)
        self._respond(robot, requests.Move(_ID, turn, move))

    def _respond(self, robot: int, request: requests.StudentRequest) -> None:
        self._room.apply(respond(self._room, robot, request, self._supplies, self._screens))

    def _moment(self, label: Text, is_simulated: bool = False) -> Moment:
        room, contest = self._room, self._room.contest
        self._screens.work_out()
        self._commentary.work_out()
        standings = contest.standings(room.names) if contest and not contest.open else []
        standing = next((each for each in standings if each.student == _ON_THE_PHONE), None)
        you = own_view(room, self._screens, _ON_THE_PHONE, standing)
        you.question = you.question and you.question + self._offset
        return Moment(label, self._view("projector"), self._view("student"), you, is_simulated)

    def _view(self, role: Role) -> RoomView:
        room, odds = self._room, self._commentary
        view = room_view(
            room, self._screens, role, table_view(room, None), odds.outlook(), odds.explanation()
        )
        if view.question:
            view.question.number += self._offset
        return view
