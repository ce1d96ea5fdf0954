"""Exercises with right answers: one question, a typed number, and a run of quick questions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from webapp.engine.numbers import read_number, signed
from webapp.engine.text import Text
from webapp.teach.course.lesson import Moves, not_on_offer
from webapp.teach.course.screen import Board, Controls, Feedback, Key, Label, Screen
from webapp.teach.misconceptions import Misconception


def choice_keys(choices: Mapping[str, Label]) -> Controls:
    return Controls("choices", tuple(Key(move, label) for move, label in choices.items()))


def marked(right: bool, answer: Label, *why: Text, misconception: Misconception | None = None) -> Feedback:
    if right:
        return Feedback((Text("Right: %(answer)s.", answer=answer), *why), "right", misconception)
    return Feedback((Text("Not quite. Answer: %(answer)s.", answer=answer), *why), "mistake", misconception)


def only_answer(moves: Moves, move: str, choices: Collection[str]) -> Moves:
    if moves or move not in choices:
        raise not_on_offer()
    return (move,)


def follow(line: Sequence[str], moves: Moves) -> tuple[int, str | None]:
    """How far the moves have come along a line of right ones, and the slip that they end in, if any."""
    slipped = bool(moves) and moves[-1] != line[len(moves) - 1]
    return (len(moves) - 1, moves[-1]) if slipped else (len(moves), None)


@dataclass(frozen=True, slots=True)
class Question:
    """Predict, then see."""

    board: Board
    prompt: Text
    choices: Mapping[str, Label]
    right: str
    reveal: Board
    why: Text
    misconception: Misconception | None = None

    def take(self, moves: Moves, move: str) -> Moves:
        return only_answer(moves, move, self.choices)

    def screen(self, moves: Moves) -> Screen:
        if not moves:
            return Screen(self.board, self.prompt, choice_keys(self.choices))
        answer = self.choices[self.right]
        feedback = marked(moves[0] == self.right, answer, self.why, misconception=self.misconception)
        return Screen(self.reveal, self.prompt, None, feedback, done=True)


@dataclass(frozen=True, slots=True)
class Sum:
    """A question whose answer is typed. What is not a number is asked again."""

    board: Board
    prompt: Text
    right: float
    reveal: Board
    why: Text

    def take(self, moves: Moves, move: str) -> Moves:
        if moves:
            raise not_on_offer()
        return (f"{read_number(move):.12f}".rstrip("0").rstrip("."),)

    def screen(self, moves: Moves) -> Screen:
        if not moves:
            return Screen(self.board, self.prompt, Controls("number"))
        feedback = marked(float(moves[0]) == self.right, signed(self.right), self.why)
        return Screen(self.reveal, self.prompt, None, feedback, done=True)


@dataclass(frozen=True, slots=True)
class Beat:
    board: Board
    prompt: Text
    choices: Mapping[str, Label]
    right: str
    why: Text
    """Said after a slip, and again once the beat is passed."""


@dataclass(frozen=True, slots=True)
class Series:
    """Each beat is asked until it is right."""

    beats: tuple[Beat, ...]
    reveal: Board
    moral: Text

    def take(self, moves: Moves, move: str) -> Moves:
        passed, _slip = follow([beat.right for beat in self.beats], moves)
        if passed == len(self.beats) or move not in self.beats[passed].choices:
            raise not_on_offer()
        return (*moves[:passed], move)

    def screen(self, moves: Moves) -> Screen:
        passed, slip = follow([beat.right for beat in self.beats], moves)
        if passed == len(self.beats):
            return Screen(self.reveal, None, None, Feedback((self.beats[-1].why, self.moral), "right"), True)
        beat = self.beats[passed]
        feedback = None
        if slip:
            feedback = Feedback((Text("Not quite. %(reason)s", reason=beat.why),), "mistake")
        elif passed:
            # The next cards are already on show, so it must say which ones it is about.
            praise = Text("You got the last one right. %(reason)s", reason=self.beats[passed - 1].why)
            feedback = Feedback((praise,), "right")
        return Screen(beat.board, beat.prompt, choice_keys(beat.choices), feedback)
