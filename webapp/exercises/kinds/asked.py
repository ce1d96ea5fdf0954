"""A question that a room would put to a class, answered by one learner."""

from dataclasses import dataclass, replace

from webapp.engine.chips import CHIP
from webapp.exercises.boards import rows_for, totalled
from webapp.exercises.kinds.prediction import Prediction, verdict_on
from webapp.exercises.model import Moves
from webapp.exercises.screen import Board, Column, Columns, Feedback, Screen
from webapp.questions.marking import mark
from webapp.questions.model import Question
from webapp.text.numbers import signed


@dataclass(frozen=True, slots=True)
class Asked(Prediction):
    def screen(self, moves: Moves) -> Screen:
        screen = Prediction.screen(self, moves)
        return replace(screen, feedback=verdict_for(self.question, moves[0])) if moves else screen


def of_question(question: Question, is_a_hand: bool = True) -> Asked:
    """The reveal shows what each play is worth, and the total if the cards are a hand."""
    rows = shown = rows_for(question)
    if rows and is_a_hand:
        shown = (totalled(rows[0].cards, rows[0].label), *rows[1:])
    return Asked(Board(rows), question, Board(shown, bars=_values(question)))


def verdict_for(question: Question, given: str) -> Feedback:
    """It speaks only of the error that this learner made."""
    option = mark(question, given)
    remarks = (option.remark,) if option.remark else ()
    return verdict_on(question, given, (*remarks, *question.reasons), option.misconception)


def _values(question: Question) -> Columns | None:
    bars = tuple(
        Column(option.label, option.value, signed(option.value / CHIP, 2), option == question.answer)
        for option in question.options
        if option.value is not None
    )
    return Columns(question.values_are, bars) if question.values_are else None
