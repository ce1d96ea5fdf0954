"""What a lesson is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from webapp.engine.cards import Composition
from webapp.engine.rules import Rules
from webapp.engine.text import InputError, Text
from webapp.odds.model import HandOdds, Position
from webapp.sim.fan import Fan
from webapp.sim.model import Trips
from webapp.teach.course.screen import Screen

Moves = tuple[str, ...]


class Odds(Protocol):
    def hand(self, rules: Rules, position: Position) -> HandOdds: ...

    def edge(self, rules: Rules, unseen: Composition | None = None) -> float: ...


@dataclass(frozen=True, slots=True)
class Materials:
    odds: Odds
    simulate: Callable[[Trips], Fan]
    moves: Mapping[str, Moves] = field(default_factory=dict)
    """The learner's, by step, in the order in which the steps were first tried."""


class Exercise(Protocol):
    """Its whole state is the moves that it has kept."""

    def take(self, moves: Moves, move: str) -> Moves:
        """The moves to keep after this one. Raises InputError if it is not on offer."""

    def screen(self, moves: Moves) -> Screen: ...


@dataclass(frozen=True, slots=True)
class Step:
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
    steps: tuple[Step, ...]
    """The first opens the lesson and the last closes it. Those between are exercises."""
    simulations: tuple[Trips, ...] = ()
    """Those that its steps will ask for, which are slow enough to start early."""

    @property
    def exercises(self) -> tuple[Step, ...]:
        return self.steps[1:-1]


def not_on_offer() -> InputError:
    return InputError("bad_move", Text("That is not one of the choices in this step."))
