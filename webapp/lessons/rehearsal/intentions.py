"""What each robot of a rehearsal will send next."""

from random import Random

from webapp.classroom.room import requests
from webapp.classroom.room.contest import Contest
from webapp.classroom.room.handout import Handout
from webapp.classroom.room.polls import Poll
from webapp.classroom.room.state import Room
from webapp.classroom.supplies import Supplies
from webapp.exercises.catalogue import ExerciseName
from webapp.lessons.rehearsal import robots
from webapp.lessons.rehearsal.robots import ROBOTS

_ID = "robot"
_Due = dict[int, requests.StudentRequest]


class Intentions:
    def __init__(self, room: Room, supplies: Supplies, dice: Random) -> None:
        self._room = room
        self._supplies = supplies
        self._dice = dice
        self._answers: dict[int, dict[int, str]] = {}
        self._ways: dict[ExerciseName, list[str]] = {}

    def due(self) -> _Due:
        """The room may move on meanwhile, and then refuses them. Raises InputError or WorkerError."""
        room, work = self._room, self._room.own_work
        if not room.running or room.switches.paused or room.switches.phoneless:
            return {}
        if work and work.open:
            return self._plays(work) if isinstance(work, Contest) else self._moves(work, room.running.number)
        return self._votes(room.poll) if room.poll and room.poll.open else {}

    def _votes(self, poll: Poll) -> _Due:
        if poll.number not in self._answers:
            self._answers[poll.number] = robots.answers_to(poll, self._dice)
        return {
            robot: requests.Answer(_ID, poll.number, key)
            for robot, key in self._answers[poll.number].items()
            if robot not in poll.answers
        }

    def _plays(self, contest: Contest) -> _Due:
        charts = self._supplies.odds.chart
        return {
            robot: requests.Move(
                _ID,
                contest.player(robot).turn,
                robots.play_at(contest.table_of(robot), robot, charts, self._dice),
            )
            for robot in ROBOTS
            if not contest.has_finished(robot)
        }

    def _moves(self, handout: Handout, step: int) -> _Due:
        """All take the same way, so that each screen is worked out once."""
        if (name := handout.name) not in self._ways:
            self._ways[name] = robots.way_through(self._supplies.make(name))
        way, turns = self._ways[name], {robot: handout.work_of(robot).turn for robot in ROBOTS}
        return {
            robot: requests.ExerciseMove(_ID, step, turn, way[turn])
            for robot, turn in turns.items()
            if turn < len(way)
        }
