"""An assigned shoe. A question's key is what was decided and its number, as in "play:hard 16:T#7".

The last move hands the try in. Its attempts wait for odds, so they follow in the scorecard's commit.
"""

import logging
from functools import partial

from webapp.challenge import grading
from webapp.challenge.challenger import RECORD_TOPIC, SHOE_TRY, Challenger
from webapp.challenge.levels import LEVELS
from webapp.challenge.shoe_try import ShoeTry
from webapp.jobs.odds import Odds
from webapp.jobs.worker import WorkerError
from webapp.questions.chart_hands import ChartPlace
from webapp.school.tasks import ShoeTask
from webapp.school.work import Work
from webapp.store.database import Database, Write
from webapp.store.errors import StorageError
from webapp.store.progress import ProgressStore
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.members import MemberStore
from webapp.store.school.tries import Attempt, TryStore, recording
from webapp.text import Text
from webapp.text.numbers import signed

logger = logging.getLogger(__name__)


def challenger_of(work: Work, odds: Odds) -> Challenger:
    return Challenger(work.progress(partial(_record, work, odds)), odds)


def dealt(work: Work, task: ShoeTask, odds: Odds) -> ShoeTry:
    """A later try gets a new shoe, since the student knows the cards of the first."""
    return challenger_of(work, odds).start_once(task.level, task.shoe if work.current.number == 1 else None)


def grade_shoes(database: Database, odds: Odds, class_id: str, member_id: str | None = None) -> None:
    """Call it before reading results. It is one query, unless a page was closed before it was graded.

    A try that cannot be graded now stays handed in, without a score, until the next call.
    """
    try:
        for each in TryStore(database).ungraded_shoes(class_id, member_id):
            member = MemberStore(database).find(each.member_id)
            if member and (assignment := AssignmentStore(database).find(each.source)):
                challenger_of(Work(database, member, assignment, each), odds).settle()
    except (WorkerError, StorageError) as error:
        logger.warning("A shoe that was handed in cannot be graded yet: %s", error)


def question_title(task: ShoeTask, key: str) -> Text:
    match key.partition("#")[0].split(":"):
        case ["play", hand, up]:
            return ChartPlace(hand, up).label
        case ["bet", count]:
            return Text("A bet at a true count of %(count)s", count=signed(int(count)))
        case ["count"]:
            return Text("Running count")
    return task.title


def _record(work: Work, odds: Odds, topic: str, _before: str | None, after: str) -> Write:
    if topic.startswith(RECORD_TOPIC):
        # The record of one try is saved once, with its scorecard.
        finished = Challenger(ProgressStore(work.database, work.current.id), odds).latest().value
        return recording(
            work.current.id, _attempts(finished, odds), 1, 1, is_finished=True, is_graded_afterwards=True
        )
    shoe_try = SHOE_TRY.decode(after)
    table = shoe_try.table()
    if shoe_try.stage(table) == "over":
        return recording(work.current.id, (), 1, 1, is_finished=True)
    if LEVELS[shoe_try.level].is_test or not shoe_try.moves:
        # In a test, how far the shoe has come is for the student to judge from the tray.
        return recording(work.current.id, (), len(shoe_try.moves), 0, is_finished=False)
    length = table.size - table.cut + 1
    return recording(
        work.current.id, (), min(table.size - table.shoe.left, length - 1), length, is_finished=False
    )


def _attempts(finished: ShoeTry, odds: Odds) -> list[Attempt]:
    return [
        Attempt(
            f"{each.about}#{number}",
            each.answer,
            each.verdict,
            belief.key if (belief := each.misconception) else None,
        )
        for number, each in enumerate(grading.decisions(finished, odds), 1)
    ]
