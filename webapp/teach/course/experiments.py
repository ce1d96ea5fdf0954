"""Exercises in which the learner tries things and sees what comes of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from webapp.engine.text import Text
from webapp.teach.course.boards import TEN_RANKS
from webapp.teach.course.lesson import Moves, not_on_offer
from webapp.teach.course.screen import Board, Controls, Feedback, Key, Label, Screen
from webapp.teach.misconceptions import Misconception

UNDO = "undo"
RANK_OPTIONS: Mapping[str, Label] = {rank: rank for rank in TEN_RANKS}


@dataclass(frozen=True, slots=True)
class Finding:
    board: Board
    remark: Text | None
    reached: bool
    """Whether the learner has now found what was asked for."""


@dataclass(frozen=True, slots=True)
class Note:
    """The opening or the close of a lesson. There is nothing to answer."""

    board: Board
    lines: tuple[Text, ...]

    def take(self, moves: Moves, move: str) -> Moves:
        raise not_on_offer()

    def screen(self, moves: Moves) -> Screen:
        return Screen(self.board, None, None, Feedback(self.lines), done=True)


@dataclass(frozen=True, slots=True)
class Builder:
    """Cards are added one at a time, and can be taken back, until a goal is reached."""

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


@dataclass(frozen=True, slots=True)
class Explorer:
    """Options are tried in any order, and stay open afterwards. The last move is the one on show."""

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
