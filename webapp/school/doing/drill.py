"""An assigned drill. A question's key is its item's and its turn, as in "hard 16:T:hit#7"."""

from webapp.drills.catalogue import DRILLS
from webapp.school.tasks import DrillTask
from webapp.text import Text


def question_title(task: DrillTask, key: str) -> Text:
    item, _, _turn = key.rpartition("#")
    return DRILLS[task.drill].label(task.setup, item)
