"""What activities draw on that takes a worker's time: the odds, and the lessons' exercises."""

from collections import defaultdict

from gevent.lock import Semaphore
from msgspec import Struct

from webapp.jobs.worker import WorkerError
from webapp.lessons.catalogue import LESSONS
from webapp.lessons.lesson import Exercise, LessonStep, Materials
from webapp.text import InputError, Text


class ExerciseName(Struct, frozen=True):
    lesson: str
    step: str

    def find(self) -> LessonStep | None:
        """Never a check, whose screens would give its answers away."""
        steps = LESSONS[self.lesson].exercises if self.lesson in LESSONS else ()
        return next((step for step in steps if step.name == self.step and not step.is_check), None)


class NotMadeError(WorkerError):
    """Let go of the room, have the exercise made, and try again."""

    def __init__(self, name: ExerciseName) -> None:
        super().__init__(name)
        self.name = name


class Supplies:
    """One serves all of a server's rooms, so that each exercise is made once."""

    def __init__(self, materials: Materials) -> None:
        self.odds = materials.odds
        self.made: dict[ExerciseName, Exercise] = {}
        self._materials = materials
        self._turns: defaultdict[ExerciseName, Semaphore] = defaultdict(Semaphore)

    def exercise(self, name: ExerciseName) -> Exercise:
        """Does not block. Raises NotMadeError."""
        if name not in self.made:
            raise NotMadeError(name)
        return self.made[name]

    def make(self, name: ExerciseName) -> Exercise:
        """It may wait seconds for a simulation. Raises InputError or WorkerError."""
        if not (step := name.find()):
            raise InputError("no_such_exercise", Text("There is no such exercise."))
        with self._turns[name]:
            if name not in self.made:
                self.made[name] = step.make(self._materials)
        return self.made[name]
