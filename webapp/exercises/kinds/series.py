"""A run of quick questions, each asked until it is right."""

from dataclasses import dataclass, replace

from webapp.exercises.kinds.prediction import Prediction
from webapp.exercises.model import BoardQuestion, MarkedMove, Moves, not_on_offer
from webapp.exercises.screen import Board, Feedback, Screen
from webapp.questions.controls import controls_for
from webapp.questions.marking import mark
from webapp.text import Text


@dataclass(frozen=True, slots=True)
class Series:
    parts: tuple[Prediction, ...]
    reveal: Board
    moral: Text

    @property
    def questions(self) -> tuple[BoardQuestion, ...]:
        *earlier, last = self.parts
        closing = replace(last.question, reasons=(*last.question.reasons, self.moral))
        return *earlier, BoardQuestion(last.board, closing, self.reveal)

    def take(self, moves: Moves, move: str) -> Moves:
        passed = self._passed(moves)
        if passed == len(self.parts):
            raise not_on_offer()
        return (*moves[:passed], mark(self.parts[passed].question, move).key)

    def last_answer(self, moves: Moves) -> MarkedMove:
        return MarkedMove(mark(self.parts[len(moves) - 1].question, moves[-1]), len(moves))

    def screen(self, moves: Moves) -> Screen:
        passed, feedback = self._passed(moves), None
        why = self.parts[len(moves) - 1].question.reasons[0]
        if passed == len(self.parts):
            return Screen(self.reveal, None, None, Feedback((why, self.moral), "right"), done=True)
        if passed < len(moves):
            feedback = Feedback((Text("Not quite. %(reason)s", reason=why),), "mistake")
        elif passed:
            # The next cards are already on show, so it must say which ones it is about.
            praise = Text("You got the last one right. %(reason)s", reason=why)
            feedback = Feedback((praise,), "right", looks_back=True)
        part = self.parts[passed]
        return Screen(part.board, part.question.prompt, controls_for(part.question), feedback)

    def _passed(self, moves: Moves) -> int:
        """Only the last move can be wrong, since the next one takes its place."""
        return sum(mark(part.question, move).is_right for part, move in zip(self.parts, moves, strict=False))
