"""Options are tried in any order, and stay open afterwards. The last move is the one on show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from webapp.exercises.boards import TEN_RANKS
from webapp.exercises.model import Moves, Unmarked, not_on_offer
from webapp.exercises.screen import Feedback, Finding, Screen
from webapp.questions.controls import Controls, Key
from webapp.questions.model import Label
from webapp.text import Text

RANK_OPTIONS: Mapping[str, Label] = {rank: rank for rank in TEN_RANKS}


@dataclass(frozen=True, slots=True)
class Explorer(Unmarked):
    prompt: Text
    options: Mapping[str, Label]
    look: Callable[[Moves], Finding]
    moral: Text

    def take(self, moves: Moves, move: str) -> Moves:
        if move not in self.options:
            raise not_on_offer()
        return (*(tried for tried in moves if tried != move), move)

    def screen(self, moves: Moves) -> Screen:
        found = self.look(moves)
        keys = tuple(Key(move, label, used=move in moves) for move, label in self.options.items())
        lines = tuple(line for line in (found.remark, self.moral if found.reached else None) if line)
        return Screen(found.board, self.prompt, Controls("keypad", keys), Feedback(lines), found.reached)
