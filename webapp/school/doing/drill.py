"""An assigned drill. A question's key is its item's and its turn, as in "hard 16:T:hit#7"."""

from functools import partial

from webapp.drills.catalogue import DRILLS
from webapp.drills.practice import Practice
from webapp.drills.record import DRILL_RECORD, DrillRecord
from webapp.jobs.odds import Odds
from webapp.school.tasks import DrillTask
from webapp.school.work import Work
from webapp.store.database import Write
from webapp.store.school.tries import Attempt, recording
from webapp.text import Text


def practice_of(work: Work, task: DrillTask, odds: Odds) -> Practice:
    return Practice(
        work.progress(partial(_record, work.current.id, task, odds)), odds, lambda _setup: (), task.goal
    )


def question_title(task: DrillTask, key: str) -> Text:
    item, _, _turn = key.rpartition("#")
    return DRILLS[task.drill].label(task.setup, item)


def _record(try_id: str, task: DrillTask, odds: Odds, _topic: str, before: str | None, after: str) -> Write:
    earlier, record = DRILL_RECORD.decode(before) if before else DrillRecord(), DRILL_RECORD.decode(after)
    made = [_latest_attempt(task, odds, record)] if record.answers > earlier.answers else []
    return recording(try_id, made, record.right, task.goal, record.right >= task.goal)


def _latest_attempt(task: DrillTask, odds: Odds, record: DrillRecord) -> Attempt:
    drill, asked = DRILLS[task.drill], record.asked
    assert asked
    assert asked.given is not None
    marking = drill.mark(drill.codec.from_builtins(asked.question), asked.given, odds)
    return Attempt(f"{asked.item}#{record.answers}", marking.answer, marking.verdict, marking.misconception)
