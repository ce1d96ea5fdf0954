"""The steps that open and close every plan."""

from webapp.classroom.activities.checks import Checks
from webapp.classroom.steps import PlanStep
from webapp.questions.checks import CheckTopic
from webapp.text import Text


def check_before(topic: CheckTopic) -> PlanStep:
    notes = (
        Text("Say that this is not a test, and that a guess is fine."),
        Text("No answers are shown now. The report compares them with the check at the end."),
    )
    return PlanStep(Text("What do you think?"), Checks(topic, "before"), notes=notes, minutes=4)


def check_after(topic: CheckTopic, minutes: int) -> PlanStep:
    notes = (Text("These are the opening questions again, on other cards. This time each answer is shown."),)
    return PlanStep(Text("What do you think now?"), Checks(topic, "after"), notes=notes, minutes=minutes)
