"""One question: predict, then see."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from webapp.exercises.model import BoardQuestion, MarkedMove, Moves, not_on_offer
from webapp.exercises.screen import Board, Feedback, Screen
from webapp.questions.controls import controls_for
from webapp.questions.marking import NumberEntry, choices, mark
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label, Question
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class Prediction(BoardQuestion):
    @property
    def questions(self) -> tuple[BoardQuestion, ...]:
        return (self,)

    @property
    def misconception(self) -> Misconception | None:
        """The one that the question is there to meet, which is named whatever the answer."""
        return next((option.misconception for option in self.question.options if option.misconception), None)

    def take(self, moves: Moves, move: str) -> Moves:
        if moves:
            raise not_on_offer()
        return (mark(self.question, move).key,)

    def last_answer(self, moves: Moves) -> MarkedMove:
        return MarkedMove(mark(self.question, moves[0]))

    def screen(self, moves: Moves) -> Screen:
        question = self.question
        if not moves:
            return Screen(self.board, question.prompt, controls_for(question))
        feedback = verdict_on(question, moves[0], question.reasons, self.misconception)
        return Screen(self.reveal, question.prompt, None, feedback, done=True)


def by_choice(
    board: Board,
    prompt: Text,
    labels: Mapping[str, Label],
    right: str,
    reveal: Board,
    why: Text,
    misconception: Misconception | None = None,
    leads_to: Collection[str] = (),
) -> Prediction:
    """The misconception lies behind the choices in `leads_to`, or else behind every wrong one."""
    traps = dict.fromkeys(leads_to or labels, misconception) if misconception else {}
    return Prediction(board, Question(prompt, choices(labels, right, traps), reasons=(why,)), reveal)


def by_number(board: Board, prompt: Text, right: float, reveal: Board, why: Text) -> Prediction:
    entry = NumberEntry()
    return Prediction(board, Question(prompt, (entry.option(right, "right"),), entry, reasons=(why,)), reveal)


def verdict_on(
    question: Question, given: str, why: tuple[Text, ...], misconception: Misconception | None
) -> Feedback:
    if (option := mark(question, given)).is_right:
        return Feedback((Text("Right: %(answer)s.", answer=option.label), *why), "right", misconception)
    headline = Text("Not quite. Answer: %(answer)s.", answer=question.answer.label)
    return Feedback((headline, *why), "mistake", misconception)
