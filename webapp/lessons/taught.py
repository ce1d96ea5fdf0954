"""Reads from a room's log what the class really did, and for how long."""

import time
from collections import Counter
from dataclasses import dataclass, field

from msgspec import Raw
from msgspec.structs import replace

from webapp.classroom.activity import HIGHEST_SKIP
from webapp.classroom.lesson import LessonStep
from webapp.classroom.room import events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.room.stored.log import RoomLog
from webapp.classroom.shoe_activity import ShoeActivity
from webapp.engine.cards import Cards
from webapp.engine.count import HI_LO, true_count
from webapp.engine.events import BetPlaced
from webapp.engine.table import Table
from webapp.questions.model import Question
from webapp.store.rooms import RoomStore

_A_GLANCE_SECONDS = 30
"""A step that is on show for longer was meant, even if nothing is pressed."""
_A_BREAK_SECONDS = 30 * 60
_NO_TEACHING = (
    *(events.Heard, events.Joined, events.NamesChanged, events.Switched, events.Paced, events.Followed),
    *(events.Resumed, events.Ended, events.Reopened, events.Withheld),
)


@dataclass(slots=True, eq=False)
class Stretch:
    """One run of a step. Each shoe that the teacher stages or skips to begins another."""

    step: LessonStep
    place: tuple[str, int] | None = None
    """The lesson's key, and the step's index there."""
    seconds: int = 0
    rounds: int = 0
    questions: list[Question] = field(default_factory=list)
    staged_in: int | None = None
    """The number of the shoe that the teacher staged."""
    staged: Cards = ()
    """The log does not say where the staged cards end, so these are all that were dealt from that shoe."""


def taught_in(store: RoomStore, room_id: str) -> tuple[list[Stretch], Room]:
    """In order, without any step that was only passed through. Raises StorageError."""
    now, times, reader = int(time.time()), store.entry_times(room_id), _Reader()
    for entry, room in RoomLog(store.database, room_id).follow(reader.room):
        reader.read(entry)
        reader.spend(times.get(room.seq + 1, now) - times.get(room.seq, now))
    return reader.finish(), reader.room


class _Reader:
    def __init__(self) -> None:
        self.room = Room()
        self._taught: list[Stretch] = []
        self._latest: dict[int, Stretch] = {}
        """For each step that was begun, by its number."""
        self._rounds_played = Counter[tuple[int, int]]()
        """In Duplicate, by the step's number and the player."""
        self._shown: Running | None = None

    def read(self, entry: list[RoomEvent]) -> None:
        """Once the room has applied it."""
        left, running = self._shown, self.room.running
        self._shown = running
        if left and left is not running and not left.step.activity and not _leads_back(left, running):
            self._keep(self._latest[left.number])
        if not running:
            return
        if running.number not in self._latest:
            place = (running.plan, running.place) if running.plan and running.place is not None else None
            self._latest[running.number] = Stretch(running.step, place)
        elif any(isinstance(event, events.Seated | events.Skipped) for event in entry):
            self._change_shoe(running)
        elif not all(isinstance(event, _NO_TEACHING) for event in entry):
            self._keep(self._latest[running.number])
        self._count(self._latest[running.number], running, entry)

    def spend(self, seconds: int) -> None:
        if self._shown and not self.room.switches.paused and 0 < seconds < _A_BREAK_SECONDS:
            stretch = self._latest[self._shown.number]
            stretch.seconds += seconds
            if stretch.seconds >= _A_GLANCE_SECONDS and not self._is_bare_table():
                self._keep(stretch)

    def finish(self) -> list[Stretch]:
        """What is still on show counts, unless it is the last step once more."""
        if self._shown and not self._is_bare_table():
            stretch = self._latest[self._shown.number]
            if stretch.place or not self._taught or self._taught[-1].step.activity != stretch.step.activity:
                self._keep(stretch)
        return self._taught

    def _is_bare_table(self) -> bool:
        return bool(self.room.activity and self.room.activity.table)

    def _keep(self, stretch: Stretch) -> None:
        """A step begins with the switches that the teacher had set by the time that it got going."""
        if stretch in self._taught:
            return
        self._taught.append(stretch)
        if stretch.step.activity:
            on = self.room.switches
            stretch.step = replace(
                stretch.step, count=on.count, tags=on.tags, odds=on.odds, shoe=on.shoe and on.count
            )

    def _change_shoe(self, running: Running) -> None:
        table, activity = self.room.playback_of(running).actual, running.step.activity
        if not isinstance(activity, ShoeActivity):
            return
        if running.skipped:
            activity = replace(activity, stack=None, skip_to=_count_reached(table))
        else:
            activity = replace(activity, stack="", skip_to=None)
        before = self._latest[running.number]
        if before in self._taught:
            stretch = Stretch(activity.on_its_own())
        else:
            stretch = Stretch(replace(before.step, activity=activity), before.place, before.seconds)
        stretch.staged_in = table.shoe.number if table.staged and not running.skipped else None
        self._latest[running.number] = stretch

    def _count(self, stretch: Stretch, running: Running, entry: list[RoomEvent]) -> None:
        for event in entry:
            match event:
                case events.Asked(case):
                    stretch.questions.append(case.question)
                case events.Played(player, moves):
                    self._rounds_played[running.number, player] += _begins_a_round(moves)
                    stretch.rounds = max(stretch.rounds, self._rounds_played[running.number, player])
                case events.Dealt(moves):
                    stretch.rounds += _begins_a_round(moves)
                    shoe = self.room.playback_of(running).actual.shoe
                    if shoe.number == stretch.staged_in:
                        stretch.staged = shoe.order[: shoe.drawn]


def _begins_a_round(moves: Raw) -> bool:
    return any(isinstance(move, BetPlaced) for move in events.unpacked(moves))


def _leads_back(left: Running, shown: Running | None) -> bool:
    if not shown or shown.plan != left.plan:
        return False
    return shown.number == left.previous or (shown.place is not None and shown.place < (left.place or 0))


def _count_reached(table: Table) -> int:
    count = true_count(HI_LO.running(table.shoe.shown, table.rules.decks), table.shoe.left)
    return min(max(int(count), 1), HIGHEST_SKIP)
