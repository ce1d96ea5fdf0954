"""What a lesson is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from webapp.jobs.odds import Odds
from webapp.lessons.screen import Board, Screen
from webapp.questions.model import Question
from webapp.sim.fan import Fan
from webapp.sim.model import Trips
from webapp.text import InputError, Text

Moves = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Materials:
    odds: Odds
    simulate: Callable[[Trips], Fan]
    moves: Mapping[str, Moves] = field(default_factory=dict)
    """The learner's, by step, in the order in which the steps were first tried."""


@dataclass(frozen=True, slots=True)
class BoardQuestion:
    board: Board
    question: Question
    reveal: Board


class Exercise(Protocol):
    """Its whole state is the moves that it has kept."""

    @property
    def questions(self) -> tuple[BoardQuestion, ...]:
        """If it is made of questions, which a room then asks as polls. Without any, each student works it."""

    def take(self, moves: Moves, move: str) -> Moves:
        """The moves to keep after this one. It never waits for odds. Raises InputError."""

    def screen(self, moves: Moves) -> Screen: ...


@dataclass(frozen=True, slots=True)
class LessonStep:
    name: str
    """Progress is stored under it, so it never changes and is never used for another exercise."""
    title: Text
    make: Callable[[Materials], Exercise]
    """Called only when the step is shown, so that no other step waits for its odds."""
    is_check: bool = False
    """A check is answered once."""


@dataclass(frozen=True, slots=True)
class Lesson:
    slug: str
    title: Text
    summary: Text
    steps: tuple[LessonStep, ...]
    """The first opens the lesson and the last closes it. Those between are exercises."""
    simulations: tuple[Trips, ...] = ()
    """Those that its steps will ask for, which are slow enough to start early."""

    @property
    def exercises(self) -> tuple[LessonStep, ...]:
        return self.steps[1:-1]


def retaken(exercise: Exercise, stored: Moves) -> tuple[Moves, bool]:
    """Stored moves are taken afresh, as far as they go, since the step may have been edited since.

    The flag says whether all of them could be.
    """
    moves: Moves = ()
    for move in stored:
        try:
            moves = exercise.take(moves, move)
        except InputError:
            return moves, False
    return moves, True


def not_on_offer() -> InputError:
    return InputError("bad_move", Text("That is not one of the choices in this step."))
