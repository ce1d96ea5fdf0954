"""Cards are added one at a time, and can be taken back, until a goal is reached."""

from collections.abc import Callable
from dataclasses import dataclass

from webapp.exercises.boards import TEN_RANKS
from webapp.exercises.model import Moves, Unmarked, not_on_offer
from webapp.exercises.screen import Feedback, Finding, Screen
from webapp.questions.controls import Controls, Key
from webapp.questions.misconceptions import Misconception
from webapp.text import Text

UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Builder(Unmarked):
    prompt: Text
    look: Callable[[Moves], Finding]
    has_room: Callable[[Moves], bool]
    moral: Text
    misconception: Misconception | None = None

    def take(self, moves: Moves, move: str) -> Moves:
        if move == UNDO and moves:
            return moves[:-1]
        if move not in TEN_RANKS or not self.has_room(moves):
            raise not_on_offer()
        return (*moves, move)

    def screen(self, moves: Moves) -> Screen:
        found = self.look(moves)
        remarks = (found.remark,) if found.remark else ()
        if found.reached:
            feedback = Feedback((*remarks, self.moral), "right", self.misconception)
            return Screen(found.board, self.prompt, None, feedback, done=True)
        ranks = (Key(rank, rank, self.has_room(moves)) for rank in TEN_RANKS)
        controls = Controls("keypad", (*ranks, Key(UNDO, Text("Undo"), bool(moves))))
        return Screen(found.board, self.prompt, controls, Feedback(remarks))
