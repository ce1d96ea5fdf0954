"""A lesson's exercise as a room has set it: its questions, or everyone's moves in it."""

from collections.abc import Container
from dataclasses import dataclass, field

from msgspec import Struct

from webapp.classroom.room.events import TEACHER, Worked
from webapp.classroom.supplies import Supplies
from webapp.exercises.catalogue import ExerciseName
from webapp.exercises.kinds.trials import Trials
from webapp.exercises.model import Moves, not_on_offer, retaken
from webapp.questions.kinds.written import Written


class HandoutWork(Struct, frozen=True):
    moves: Moves = ()
    turn: int = 0
    """How many moves have been made, including those that were not kept."""
    finished: bool = False
    """Whether it was finished before the latest move. Only the screen after that move says if it is now."""


@dataclass(slots=True)
class Handout:
    name: ExerciseName
    questions: tuple[Written, ...]
    """If there are none, it is worked move by move."""
    open: bool = True
    """Until the class goes through it together."""
    teachers: HandoutWork = field(default_factory=HandoutWork)
    players: dict[int, HandoutWork] = field(default_factory=dict)
    """Whoever has waited longest since their move comes first."""
    arrivals: list[tuple[int, int]] = field(default_factory=list)
    """For each move that is still kept, oldest first: who made it, and how many they then had."""

    def work_of(self, who: int) -> HandoutWork:
        return self.teachers if who == TEACHER else self.players.get(who) or HandoutWork()

    def history(self, students: Container[int]) -> list[Moves]:
        """The kept moves of whoever moved, after each move of the teacher's or of those students."""
        counted = ((who, count) for who, count in self.arrivals if who == TEACHER or who in students)
        return [self.work_of(who).moves[:count] for who, count in counted]

    def decide(self, who: int, move: str | None, supplies: Supplies, finished: bool = False) -> Worked:
        """A move of None starts the exercise again. Raises InputError or NotMadeError."""
        if who != TEACHER and isinstance(trials := supplies.made.get(self.name), Trials):
            # Whoever could start again could go on until they were lucky.
            if move is None:
                raise not_on_offer()
            kept = retaken(trials, self.work_of(who).moves)[0]
            return Worked(who, trials.take_in_class(kept, move, supplies.dice(("luck", who))), finished)
        if move is None:
            return Worked(who, (), finished)
        exercise = supplies.exercise(self.name)
        return Worked(who, exercise.take(retaken(exercise, self.work_of(who).moves)[0], move), finished)

    def apply(self, worked: Worked) -> None:
        before, count = self.work_of(worked.student), len(worked.moves)
        if count > len(before.moves):
            self.arrivals.append((worked.student, count))
        elif count < len(before.moves):
            self.arrivals = [
                (who, had) for who, had in self.arrivals if who != worked.student or had <= count
            ]
        work = HandoutWork(worked.moves, before.turn + 1, worked.finished)
        if worked.student == TEACHER:
            self.teachers = work
        else:
            self.players.pop(worked.student, None)
            self.players[worked.student] = work
