"""A question of the check before a lesson or after it. It is answered once."""

from dataclasses import dataclass, replace

from webapp.exercises.boards import rows_for
from webapp.exercises.kinds.prediction import Prediction, verdict_on
from webapp.exercises.model import Moves
from webapp.exercises.screen import Board, Feedback, Screen
from webapp.questions.marking import mark
from webapp.questions.model import Option, Question
from webapp.text import Text

_UNSURE = Option("unsure", Text("I don’t know"))


@dataclass(frozen=True, slots=True)
class CheckStep(Prediction):
    tells: bool
    """A question before the lesson is not marked until its twin, which it would give away, is answered."""

    @property
    def _working(self) -> list[Text]:
        """Its reasons, less the corrections of errors that this learner may not have made."""
        corrections = [each.misconception.correction for each in self.question.options if each.misconception]
        return [reason for reason in self.question.reasons if reason not in corrections]

    def screen(self, moves: Moves) -> Screen:
        if not moves:
            return Prediction.screen(self, moves)
        given = mark(self.question, moves[0])
        if self.tells and (trap := given.misconception or self.misconception):
            feedback = verdict_on(
                self.question, given.key, (*self._working, trap.correction), given.misconception
            )
        else:
            feedback = Feedback(
                (Text("You chose: %(answer)s. It is marked at the end.", answer=given.label),)
            )
        return Screen(self.board, self.question.prompt, None, feedback, done=True)


def check_step(check: Question, tells: bool = True) -> CheckStep:
    rows = rows_for(check)
    return CheckStep(Board(rows), replace(check, options=(*check.options, _UNSURE)), Board(rows), tells)
