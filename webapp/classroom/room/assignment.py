"""A lesson's exercise as a room has set it: its questions, or everyone's moves in it."""

from dataclasses import dataclass, field

from msgspec import Struct

from webapp.classroom.room.events import TEACHER, Worked
from webapp.classroom.supplies import Supplies
from webapp.exercises.catalogue import ExerciseName
from webapp.exercises.model import Moves, retaken
from webapp.questions.kinds.written import Written


class Work(Struct, frozen=True):
    moves: Moves = ()
    turn: int = 0
    """How many moves have been made, including those that were not kept."""
    finished: bool = False
    """Whether it was finished before the latest move. Only the screen after that move says if it is now."""


@dataclass(slots=True)
class Assignment:
    name: ExerciseName
    questions: tuple[Written, ...]
    """If there are none, it is worked move by move."""
    open: bool = True
    """Until the class goes through it together."""
    teachers: Work = field(default_factory=Work)
    players: dict[int, Work] = field(default_factory=dict)
    """Whoever has waited longest since their move comes first."""

    def work_of(self, who: int) -> Work:
        return self.teachers if who == TEACHER else self.players.get(who) or Work()

    def decide(self, who: int, move: str | None, supplies: Supplies, finished: bool = False) -> Worked:
        """A move of None starts the exercise again. Raises InputError or NotMadeError."""
        if move is None:
            return Worked(who, (), finished)
        exercise = supplies.exercise(self.name)
        return Worked(who, exercise.take(retaken(exercise, self.work_of(who).moves)[0], move), finished)

    def apply(self, worked: Worked) -> None:
        work = Work(worked.moves, self.work_of(worked.student).turn + 1, worked.finished)
        if worked.student == TEACHER:
            self.teachers = work
        else:
            self.players.pop(worked.student, None)
            self.players[worked.student] = work
