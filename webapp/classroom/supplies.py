"""What activities draw on that takes a worker's time: the odds, and the named exercises."""

from collections import defaultdict
from copy import copy
from random import Random, SystemRandom
from typing import Self

from gevent.lock import Semaphore

from webapp.exercises.catalogue import ExerciseName
from webapp.exercises.model import Exercise, Materials
from webapp.jobs.worker import WorkerError
from webapp.text import InputError, Text

NO_SUCH_EXERCISE = Text("There is no such exercise.")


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
        self.seed: str | None = None
        """Of new shoes and made-up questions. A class never has one."""
        self._materials = materials
        self._turns: defaultdict[ExerciseName, Semaphore] = defaultdict(Semaphore)

    def seeded(self, seed: str) -> Self:
        """The same supplies, with luck that repeats itself."""
        twin = copy(self)
        twin.seed = seed
        return twin

    def dice(self, purpose: object) -> Random:
        return SystemRandom() if self.seed is None else Random(f"{self.seed}:{purpose}")

    def exercise(self, name: ExerciseName) -> Exercise:
        """Does not block. Raises NotMadeError."""
        if name not in self.made:
            raise NotMadeError(name)
        return self.made[name]

    def make(self, name: ExerciseName) -> Exercise:
        """It may wait seconds for a simulation. Raises InputError or WorkerError."""
        if not (step := name.find()):
            raise InputError("no_such_exercise", NO_SUCH_EXERCISE)
        with self._turns[name]:
            if name not in self.made:
                self.made[name] = step.make(self._materials)
        return self.made[name]
