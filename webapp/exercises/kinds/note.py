"""A page to read. There is nothing to answer."""

from dataclasses import dataclass

from webapp.exercises.model import Moves, Unmarked, not_on_offer
from webapp.exercises.screen import Board, Feedback, Screen
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class Note(Unmarked):
    board: Board
    lines: tuple[Text, ...]

    def take(self, moves: Moves, move: str) -> Moves:
        raise not_on_offer()

    def screen(self, moves: Moves) -> Screen:
        return Screen(self.board, None, None, Feedback(self.lines), done=True)
