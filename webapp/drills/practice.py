"""One learner at the drills: sets their questions, marks their answers and says how they stand."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import SystemRandom
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict

from webapp.drills.catalogue import DRILLS
from webapp.drills.drill import Drill, Marking, Obstacle
from webapp.drills.index_list import ListWanted, NoListYetError
from webapp.drills.kinds.strategy import StrategyDrill
from webapp.drills.missed import Miss, revision
from webapp.drills.record import DrillRecord, with_answer, with_clock_started, with_question
from webapp.drills.schedule import Mastery, mastery
from webapp.drills.setup import DrillSetup
from webapp.drills.storage import change_record, record_of
from webapp.drills.times import IN_A_ROW, Times
from webapp.jobs.odds import Odds
from webapp.questions.items import Item
from webapp.store.progress import ProgressStore
from webapp.text import Text

_HELD_BACK = Text(
    "Mistakes that would give away your hidden count wait until the next shuffle, "
    "or until you show the count."
)


class Streak(Struct):
    right: int
    needed: int


class Goal(Struct):
    right: int
    needed: int


class DrillStanding(Struct):
    progress: Mastery
    best_seconds: float | None
    best_is_of_one_deck: bool
    in_a_row: Streak | None
    goal: Goal | None


class OpenQuestion(DrillStanding):
    """It is sent as one object with the drill's own `Posed`."""

    id: str
    notice: Text | None


class Blocked(Struct):
    obstacle: Obstacle


class Unlisted(Struct):
    """Nothing can be asked or marked until this list of index plays is made."""

    wanted: ListWanted


class Reached(Struct):
    """The goal is reached, so there are no more questions."""

    reached: Literal[True] = True


class TimedTask(Struct):
    question: object


class Marked(DrillStanding):
    marking: Marking
    given: str
    seconds: float | None


class Stale(Struct):
    """Another question has taken the place of the one that was named."""

    stale: Literal[True] = True


@dataclass(frozen=True, slots=True)
class _Syllabus:
    items: Sequence[Item[Any]]
    """Where there is an obstacle, those of the setup that it offers instead."""
    obstacle: Obstacle | None = None
    notice: Text | None = None


@dataclass(frozen=True, slots=True)
class Practice:
    store: ProgressStore
    odds: Odds
    misses_in: Callable[[DrillSetup], Sequence[Miss]]
    """Looks up the mistakes at the table that a setup names."""
    goal: int | None = None
    """The right answers that end a drill."""

    def overview(self, setup: DrillSetup) -> dict[str, DrillStanding | None]:
        """For each drill that has been begun. None where its list of index plays is not made."""
        standings: dict[str, DrillStanding | None] = {}
        for drill in DRILLS.values():
            if (record := record_of(self.store, drill).value).answers:
                try:
                    standings[drill.name] = self._standing(self._syllabus(drill, setup).items, record)
                except NoListYetError:
                    standings[drill.name] = None
        return standings

    def ask(self, drill: Drill[Any], setup: DrillSetup) -> dict[str, object] | Blocked | Reached | Unlisted:
        try:
            offered = self._syllabus(drill, setup)
        except NoListYetError as error:
            obstacle = drill.obstacle(setup)
            return Blocked(obstacle) if obstacle else Unlisted(error.wanted)
        if offered.obstacle:
            return Blocked(offered.obstacle)
        items, dice = offered.items, SystemRandom()

        def set_question(record: DrillRecord) -> DrillRecord:
            return record if self._is_at_goal(record) else with_question(drill, record, setup, items, dice)

        if self._is_at_goal(record := change_record(self.store, drill, set_question)):
            return Reached()
        assert record.asked
        posed = drill.pose(drill.codec.from_builtins(record.asked.question))
        standing = asdict(self._standing(items, record))
        opened = OpenQuestion(**standing, id=record.asked.id, notice=offered.notice)
        return asdict(opened) | asdict(posed)

    def start(self, drill: Drill[Any], question_id: str) -> TimedTask | Stale:
        """Gives out a timed task whole, and starts its clock."""
        now = time.time()

        def start_clock(record: DrillRecord) -> DrillRecord:
            return with_clock_started(record, now) if record.awaits(question_id) else record

        record = change_record(self.store, drill, start_clock)
        return TimedTask(record.asked.question) if record.asked and record.awaits(question_id) else Stale()

    def answer(self, drill: Drill[Any], question_id: str, given: str) -> Marked | Stale | Unlisted:
        """Only the first answer counts, and a later one is sent its marking."""
        try:
            return self._answer(drill, question_id, given)
        except NoListYetError as error:
            return Unlisted(error.wanted)

    def _answer(self, drill: Drill[Any], question_id: str, given: str) -> Marked | Stale:
        now = time.time()

        def marking(stored: object, answer: str) -> Marking:
            return drill.mark(drill.codec.from_builtins(stored), answer, self.odds)

        def take_answer(record: DrillRecord) -> DrillRecord:
            if not (record.asked and record.awaits(question_id)):
                return record
            return with_answer(drill, record, given, marking(record.asked.question, given).correct, now)

        record = change_record(self.store, drill, take_answer)
        asked = record.asked
        if not asked or asked.id != question_id or asked.given is None:
            return Stale()
        standing = asdict(self._standing(self._syllabus(drill, asked.setup).items, record))
        return Marked(
            **standing, marking=marking(asked.question, asked.given), given=asked.given, seconds=asked.seconds
        )

    def _syllabus(self, drill: Drill[Any], setup: DrillSetup) -> _Syllabus:
        if setup.table and isinstance(drill, StrategyDrill):
            return self._of_mistakes(setup)
        if blocked := drill.obstacle(setup):
            return _Syllabus(self._syllabus(drill, blocked.setup).items, blocked)
        return _Syllabus(drill.items(setup, self.odds))

    def _of_mistakes(self, setup: DrillSetup) -> _Syllabus:
        found = revision(self.misses_in(setup), self.odds)
        notice = _HELD_BACK if found.held_back else None
        if found.items:
            return _Syllabus(found.items, notice=notice)
        reason = notice or Text("You have made no mistake with these hands at this table.")
        return _Syllabus([], Obstacle(reason, Text("Try again"), setup))

    def _is_at_goal(self, record: DrillRecord) -> bool:
        return self.goal is not None and record.right >= self.goal

    def _standing(self, items: Sequence[Item[Any]], record: DrillRecord) -> DrillStanding:
        # Only a timed deck has times, and it is the one item of its drill.
        key = items[0].key if items else ""
        times = record.times.get(key)
        best = (times or Times()).best
        return DrillStanding(
            mastery(items, record.memories),
            best or record.best_seconds.get(key),
            best is None and key in record.best_seconds,
            Streak(len(times.run), IN_A_ROW) if times else None,
            Goal(record.right, self.goal) if self.goal else None,
        )
