"""What an exercise is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from webapp.exercises.screen import Board, Screen
from webapp.jobs.odds import Odds
from webapp.questions.model import Label, Option, Question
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


@dataclass(frozen=True, slots=True)
class Blank:
    label: Label
    answer: Label


@dataclass(frozen=True, slots=True)
class FillIn:
    """A task on paper, with lines to write on. Without any, the board has the gaps."""

    board: Board
    prompt: Text
    blanks: tuple[Blank, ...]
    reveal: Board
    reasons: tuple[Text, ...]


OnPaper = BoardQuestion | FillIn


@dataclass(frozen=True, slots=True)
class MarkedMove:
    given: Option
    number: int = 0
    """Of its question, from 1, in an exercise that asks several."""


class Exercise(Protocol):
    """Its whole state is the moves that it has kept."""

    @property
    def questions(self) -> tuple[BoardQuestion, ...]:
        """If it is made of questions, which a room then asks as polls. Without any, each student works it."""

    def take(self, moves: Moves, move: str) -> Moves:
        """The moves to keep after this one. It never waits for odds. Raises InputError."""

    def screen(self, moves: Moves) -> Screen: ...

    def last_answer(self, moves: Moves) -> MarkedMove | None:
        """What the move that has just been taken answered, if it was a question with a right answer."""


class Unmarked:
    """An exercise that asks no question."""

    __slots__ = ()

    questions = ()

    def last_answer(self, moves: Moves) -> MarkedMove | None:
        return None


Maker = Callable[[Materials], Exercise]
"""Called only when the exercise is shown, so that nothing else waits for its odds."""


@dataclass(frozen=True, slots=True)
class Named:
    """An exercise that a lesson can name. It computes its figures, so a lesson cannot change its words."""

    title: Text
    make: Maker
    simulations: tuple[Trips, ...] = ()
    """Those that it will ask for, which are slow enough to start early."""
    on_paper: Callable[[Materials], OnPaper] | None = None
    """For one whose words need a screen, or whose later questions show the answers to its earlier ones."""
    gives_away: bool = False
    """It shows the answer to an exercise that is usually set before it."""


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
