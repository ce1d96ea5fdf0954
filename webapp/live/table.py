"""One running table. Memory changes, and anyone hears of a move, only after it is committed."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from gevent.lock import Semaphore
from msgspec import Struct
from msgspec.structs import replace

from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.decide import Act, Command, SeatBots, SetAway, Sit
from webapp.engine.events import Event
from webapp.engine.evolve import Course, events_of, retrace
from webapp.engine.legal import ACTIONS, Refusal
from webapp.engine.names import is_called
from webapp.engine.steps import steps_along
from webapp.engine.table import MAX_SEATS, Table
from webapp.engine.text import InputError, Text
from webapp.engine.view import view
from webapp.jobs.odds import Odds
from webapp.jobs.worker import WorkerError
from webapp.live.bots import unfold_with_bots
from webapp.live.commands import command_for
from webapp.live.messages import Company, CountChecked, Refused, Request, State
from webapp.live.roll_call import RollCall
from webapp.live.seats import LiveSeat, Watcher
from webapp.live.shuffling import Shuffler
from webapp.live.turns import TurnClock, after_time_out, awaited, host_of
from webapp.store.database import ConflictError, StorageError, Write
from webapp.store.ledger import Entry
from webapp.store.tables import SeatRecord, TableRecord, TableStore
from webapp.teach.count_checks import Marking

logger = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")

SEAT_KEPT_SECONDS = 600
"""How long after its last move a seat is safe from a newcomer at a full table."""
_RACES = 20
_ENTRIES_ANIMATED = 8

_STALE = Refusal("stale", Text("The table had already moved on, so that was not played."))
_NOT_SAVED = Refusal("storage_failed", Text("That could not be saved, so it was not played. Try again."))
_NO_CHART = Refusal("odds_failed", Text("The bots could not work out their strategy. Try again."))


class _Change(Struct, frozen=True):
    before: Table
    course: Course = []


class LiveTable:
    def __init__(
        self, store: TableStore, record: TableRecord, odds: Odds, on_move: Callable[[int], None]
    ) -> None:
        """`on_move` is told each new `seq`, and must not block."""
        self._store = store
        self._record = record
        self._odds = odds
        self._on_move = on_move
        self._shuffler = Shuffler(record.seed)
        self._ledger = store.load(record.id)
        self._lock = Semaphore()
        self._clock = TurnClock()
        self._roll_call = RollCall(store.database, record.id)
        self._seats: dict[int, LiveSeat] = {}
        self._refresh_seats(self._ledger.table)

    @property
    def shared(self) -> bool:
        return self._ledger.table.shared

    def catch_up(self) -> None:
        with self._lock:
            self._catch_up()

    def watch(self, watcher: Watcher) -> None:
        self.catch_up()
        if watcher.seat not in self._seats:
            watcher.hang_up()
            return
        seat = self._seats[watcher.seat]
        if self.shared:
            self._roll_call.arrive(seat.index, self._roll, self._absences_changed)
        seat.watchers.append(watcher)
        if self._clock.seconds_left is None:
            self._start_clock()
        watcher.send(self._state(seat))
        self._wake_coaches()

    def unwatch(self, watcher: Watcher) -> None:
        if seat := self._seat_of(watcher):
            seat.watchers.remove(watcher)
        if not self._is_watched():
            self._clock.stop()

    def dismiss(self, seat: int) -> None:
        """Ends the seat's connections. Once this returns, it makes no more moves."""
        with self._lock:
            self._dismiss(seat)

    def join(self, owner: str, name: str, settings: str) -> None:
        """Seats a newcomer, unless the owner has a seat of that name. Raises InputError or StorageError."""

        def sit() -> _Change | Refusal | None:
            if any(is_called(seat.name or "", name) for seat in self.seats_of(owner)):
                return None
            self._make_room()
            seat = SeatRecord(len(self._ledger.table.seats), owner, settings, name)
            seating = self._store.seating(self._record.id, seat)
            return self._carry_out(Sit(STANDARD_BUY_IN), seat.seat, also=seating)

        with self._lock:
            change = self._up_to_date(sit)
            if isinstance(change, Refusal):
                raise InputError(change.code, change.text)
            self._refresh_seats(self._ledger.table)
            if change:
                self._publish(change)
            self._stand_up_others(owner)

    def seats_of(self, owner: str) -> list[SeatRecord]:
        """A shared browser has several."""
        stored = self._store.seats_at(self._record.id)
        return sorted((seat for seat in stored if seat.owner == owner), key=lambda seat: seat.seat)

    def return_to(self, seat: SeatRecord) -> None:
        """Its owner plays this seat from now on. Raises StorageError."""
        with self._lock:
            self._store.choose(self._record.id, seat)
            self._stand_up_others(seat.owner)
            self._set_away(seat.seat, False)

    def _stand_up_others(self, owner: str) -> None:
        """So that the table does not wait for seats that nobody plays. Their chips wait for their return."""
        for seat in self.seats_of(owner):
            if not seat.active:
                self._set_away(seat.seat, True)

    def _set_away(self, seat: int, away: bool) -> None:
        """If it can be done: a seat with chips at stake stays, and a full table takes nobody back."""

        def attempt() -> _Change | Refusal | None:
            is_so = self._ledger.table.seats[seat].away == away
            return None if is_so else self._carry_out(SetAway(seat, away), None)

        if isinstance(change := self._up_to_date(attempt), _Change):
            self._publish(change)

    def handle(self, watcher: Watcher, request: Request) -> None:
        """Sends the watcher exactly one reply that carries the request's id."""
        with self._lock:
            if not (seat := self._seat_of(watcher)):
                return
            outcome = self._outcome(seat, request)
        # Nothing below yields, so every watcher hears of moves in the order in which they were played.
        if isinstance(outcome, Refusal):
            watcher.send(Refused(request.id, outcome.code, outcome.text))
        elif isinstance(outcome, Marking):
            watcher.send(CountChecked(request.id, outcome))
        elif outcome:
            self._publish(outcome, (watcher, request.id))
        else:
            watcher.send(self._state(seat, ack=request.id))

    def _outcome(self, seat: LiveSeat, request: Request) -> _Change | Marking | Refusal | None:
        """None for a request that has been played before."""
        try:
            if request.action == "set_settings":
                seat.change_settings(request.settings or {}, self._ledger.table)
                return _Change(self._ledger.table)
            if request.action == "check_count":
                if request.seq < self._ledger.last_moves.get(seat.index, 0):
                    return _STALE
                return seat.checks.mark(self._ledger.table, seat.settings, str(request.answer))
            # Nearly every move is new and legal, so it is tried from memory. The log's keys catch the rest.
            if request.action in ACTIONS:
                with suppress(ConflictError, InputError):
                    if isinstance(change := self._play(seat, request), _Change):
                        return change
            return self._up_to_date(partial(self._play_if_new, seat, request))
        except InputError as error:
            return Refusal(error.code, error.text)
        except StorageError as error:
            logger.error("A move could not be saved: %s", error)
            return _NOT_SAVED
        except WorkerError:
            return _NO_CHART

    def _up_to_date(self, attempt: Callable[[], Outcome]) -> Outcome:
        """Catches up and tries, again whenever another server gets there first."""
        for _ in range(_RACES):
            self._catch_up()
            with suppress(ConflictError):
                return attempt()
        raise StorageError(f"Table {self._record.id} kept moving on.")

    def _play_if_new(self, seat: LiveSeat, request: Request) -> _Change | Refusal | None:
        if seat.index not in self._seats:
            return _STALE
        if self._store.has_played(self._record.id, seat.index, request.id):
            self._catch_up()
            return None
        return self._play(seat, request)

    def _play(self, seat: LiveSeat, request: Request) -> _Change | Refusal:
        before = self._ledger
        if not before.last_moves.get(seat.index, 0) <= request.seq <= before.seq:
            return _STALE
        command, review = command_for(before.table, seat.index, request, self._host), None
        if isinstance(command, Act) and seat.coach:
            review = seat.coach.filing(before.table, before.seq + 1, command.action, command.amount)
        elif isinstance(command, SeatBots) and command.count:
            # Any wait for a worker comes now, and not in the middle of their first hand.
            self._odds.chart(before.table.rules)
        elif request.action == "return":
            self._make_room()
        return self._carry_out(command, seat.index, request.id, review)

    def _carry_out(
        self, command: Command, seat: int | None, action_id: str | None = None, also: Write | None = None
    ) -> _Change | Refusal:
        before = self._ledger
        course = unfold_with_bots(before.table, command, self._shuffler, self._odds.chart)
        if isinstance(course, Refusal):
            return course
        entry = Entry(before.seq + 1, events_of(course), seat, action_id)
        after = before.reaching(course[-1][1], entry)
        self._store.append(self._record.id, entry, after, also)
        self._ledger = after
        self._on_move(entry.seq)
        return _Change(before.table, course)

    def _time_out(self, seq: int) -> None:
        """Every server with a watcher runs a clock. The log lets the first one through."""
        with self._lock:
            table = self._ledger.table
            late, phase = awaited(table).seats if self._ledger.seq == seq else (), table.phase
            try:
                try:
                    while self._ledger.table.phase == phase and (
                        command := after_time_out(self._ledger.table, late)
                    ):
                        # Logged as the seat's own move, so that one of theirs that comes late is stale.
                        self._publish_own(command, command.seat if isinstance(command, Act) else None)
                except ConflictError:
                    self._catch_up()
            except StorageError as error:
                logger.error("A time-out could not be saved: %s", error)
                self._start_clock()

    def _make_room(self) -> None:
        """At a full table, the seat that has been idle longest is given up. Its chips wait for its return."""
        table, moves = self._ledger.table, self._ledger.last_moves
        free = [index for index in table.present if not table.seats[index].staked]
        if len(table.present) == MAX_SEATS and free:
            idlest = min(free, key=lambda index: (index in self._seats, moves.get(index, 1)))
            idle_for = time.time() - self._store.played_at(self._record.id, moves.get(idlest, 1))
            if idlest not in self._seats or idle_for > SEAT_KEPT_SECONDS:
                self._publish_own(SetAway(idlest, True), None)

    def _publish_own(self, command: Command, seat: int | None) -> None:
        change = self._carry_out(command, seat)
        assert not isinstance(change, Refusal)
        self._publish(change)

    def _catch_up(self) -> None:
        """Memory is only a cache of the log, to which another server may have written."""
        known = latest = self._ledger
        happened: list[Event] = []
        try:
            for entry, latest in self._store.follow(self._record.id, known):
                happened += entry.events if latest.seq <= known.seq + _ENTRIES_ANIMATED else ()
        except StorageError:
            # A log that is being erased is not damaged.
            if self._store.seats_at(self._record.id):
                raise
        changed = self._refresh_seats(latest.table)
        self._ledger = latest
        if latest is not known:
            self._start_clock()
        if changed or latest is not known:
            animated = latest.seq <= known.seq + _ENTRIES_ANIMATED
            self._publish(_Change(known.table, retrace(known.table, happened) if animated else []))

    def _refresh_seats(self, table: Table) -> bool:
        """True if anyone has come, gone or changed their settings."""
        stored = {seat.seat: seat for seat in self._store.seats_at(self._record.id)}
        before, changed = set(self._seats), False
        for index in before - stored.keys():
            self._dismiss(index)
        for index, seat in stored.items():
            if not seat.active:
                self._hang_up_on(index)
            if index in self._seats:
                changed |= self._seats[index].refresh(seat)
            elif index < len(table.seats):
                self._seats[index] = LiveSeat(self._store, self._record, seat, self._odds)
        return changed or before != self._seats.keys()

    def _dismiss(self, seat: int) -> None:
        self._hang_up_on(seat)
        self._seats.pop(seat, None)

    def _hang_up_on(self, seat: int) -> None:
        for watcher in list(self._seats[seat].watchers) if seat in self._seats else ():
            self.unwatch(watcher)
            watcher.hang_up()

    def _publish(self, change: _Change, reply_to: tuple[Watcher, str] | None = None) -> None:
        if change.course:
            self._start_clock()
        for seat in self._seats.values():
            if not seat.watchers:
                continue
            state = self._state(seat, change)
            for watcher in seat.watchers:
                watcher.send(
                    replace(state, ack=reply_to[1]) if reply_to and reply_to[0] is watcher else state
                )
        self._wake_coaches()

    def _start_clock(self) -> None:
        """It runs only while somebody is there to be held up."""
        if self.shared and self._is_watched():
            self._clock.start(self._allowed_seconds, partial(self._time_out, self._ledger.seq))

    @property
    def _allowed_seconds(self) -> float | None:
        return awaited(self._ledger.table, self._roll_call.gone).seconds

    @property
    def _host(self) -> int | None:
        return host_of(self._ledger.table, self._roll_call.gone)

    def _roll(self) -> dict[int, bool]:
        watched = {index for index, seat in self._seats.items() if seat.watchers}
        return {index: index in watched for index in range(len(self._ledger.table.seats))}

    def _absences_changed(self) -> None:
        if self._allowed_seconds != self._clock.seconds:
            self._start_clock()
        self._publish(_Change(self._ledger.table))

    def _is_watched(self) -> bool:
        return any(seat.watchers for seat in self._seats.values())

    def _seat_of(self, watcher: Watcher) -> LiveSeat | None:
        seat = self._seats.get(watcher.seat)
        return seat if seat and watcher in seat.watchers else None

    def _wake_coaches(self) -> None:
        for seat in self._seats.values():
            if seat.coach and seat.watchers:
                seat.coach.follow(self._ledger, seat.settings)

    def _state(self, seat: LiveSeat, change: _Change | None = None, ack: str | None = None) -> State:
        settings, table = seat.settings, self._ledger.table
        viewer, ask_count = settings.viewer(seat.index), seat.checks.is_due(table, settings)
        to_animate = steps_along(change.before, change.course, viewer) if change else []
        return State(
            self._ledger.seq,
            view(table, viewer),
            settings,
            to_animate,
            ack,
            ask_count,
            self._company(seat),
            count_start=viewer.system.start(table.rules.decks),
        )

    def _company(self, seat: LiveSeat) -> Company | None:
        table = self._ledger.table
        if table.turn_seconds is None:
            return None
        names = [
            self._seats[index].name if index in self._seats else None for index in range(len(table.seats))
        ]
        return Company(
            names,
            self._host,
            table.turn_seconds,
            awaited(table).seats,
            self._clock.seconds_left,
            offline=sorted(self._roll_call.offline),
            timed_out=self._ledger.timed_out.get(seat.index),
        )
