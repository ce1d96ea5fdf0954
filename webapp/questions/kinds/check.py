"""A question of the check before a lesson, or of the check after it."""

from typing import Literal

from webapp.questions.checks import CHECKS, CheckTopic
from webapp.questions.model import Case, Question


class Check(Case, frozen=True, tag="check"):
    topic: CheckTopic
    key: str
    when: Literal["before", "after"]

    def ask(self) -> Question:
        pair = next(pair for pair in CHECKS[self.topic] if pair.key == self.key)
        return pair.before if self.when == "before" else pair.after
