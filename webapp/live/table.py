"""One running table: its moves, time-outs and arrivals. Nobody hears of one before it is committed."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.decide import Act, Command, SeatBots, SetAway, Sit
from webapp.engine.driver import drive
from webapp.engine.evolve import end_of, events_of, retrace
from webapp.engine.legal import ACTIONS, Refusal
from webapp.engine.table import MAX_SEATS, Table
from webapp.jobs.odds import Odds
from webapp.jobs.worker import WorkerError
from webapp.live.audience import Change, TableAudience
from webapp.live.bots import bot_move
from webapp.live.commands import command_for
from webapp.live.log import LiveLog
from webapp.live.messages import CountChecked, Refused, Request
from webapp.live.seats import LiveSeat, Watcher
from webapp.live.shuffling import Shuffler
from webapp.live.turns import after_time_out, awaited, dealing_seconds, host_of
from webapp.questions.count_checks import CountMarking
from webapp.store.database import Write
from webapp.store.errors import ConflictError, StorageError
from webapp.store.table_log import Entry, TableState
from webapp.store.tables import SeatRecord, TableRecord, TableStore
from webapp.text import InputError, Text
from webapp.text.names import is_called

logger = logging.getLogger(__name__)

SEAT_KEPT_SECONDS = 600
"""How long after its last move a seat is safe from a newcomer at a full table."""
_ENTRIES_ANIMATED = 8

_STALE = Refusal("stale", Text("The table had already moved on, so that was not played."))
_NOT_SAVED = Refusal("storage_failed", Text("That could not be saved, so it was not played. Try again."))
_NO_CHART = Refusal("odds_failed", Text("The bots could not work out their strategy. Try again."))


class LiveTable(LiveLog[TableState, Entry]):
    def __init__(
        self, store: TableStore, record: TableRecord, odds: Odds, on_move: Callable[[int], None]
    ) -> None:
        """`on_move` is told each new `seq`, and must not block."""
        super().__init__(store.log_of(record.id))
        self._store = store
        self._record = record
        self._odds = odds
        self._on_move = on_move
        self._shuffler = Shuffler(record.seed)
        self._audience = TableAudience(store, record, odds)
        self.catch_up()

    @property
    def shared(self) -> bool:
        return self.state.table.shared

    def watch(self, watcher: Watcher) -> None:
        self.catch_up()
        audience = self._audience
        if not (seat := audience.seats.get(watcher.seat)):
            watcher.hang_up()
            return
        if self.shared:
            audience.roll_call.arrive(seat.index, self._roll, self._absences_changed)
        seat.watchers.append(watcher)
        if audience.clock.seconds_left is None:
            self._start_clock()
        watcher.send(audience.message(self.state, seat))
        audience.wake_coaches(self.state)

    def unwatch(self, watcher: Watcher) -> None:
        self._audience.forget(watcher)

    def dismiss(self, seat: int) -> None:
        """Ends the seat's connections. Once this returns, it makes no more moves."""
        with self._lock:
            self._audience.dismiss(seat)

    def join(self, owner: str, name: str, settings: str) -> None:
        """Seats a newcomer, unless the owner has a seat of that name. Raises InputError or StorageError."""

        def sit() -> Change | Refusal | None:
            if any(is_called(seat.name or "", name) for seat in self.seats_of(owner)):
                return None
            self._make_room()
            seat = SeatRecord(len(self.state.table.seats), owner, settings, name)
            seating = self._store.seating(self._record.id, seat)
            return self._carry_out(Sit(STANDARD_BUY_IN), seat.seat, also=seating)

        with self._lock:
            change = self._up_to_date(sit)
            if isinstance(change, Refusal):
                raise InputError(change.code, change.text)
            self._audience.refresh(self.state.table)
            if change:
                self._publish(change)
            self._stand_up_others(owner)

    def seats_of(self, owner: str) -> list[SeatRecord]:
        """A shared browser has several."""
        stored = self._store.seats_at(self._record.id)
        return sorted((seat for seat in stored if seat.owner == owner), key=lambda seat: seat.seat)

    def return_to(self, seat: SeatRecord) -> None:
        """Its owner plays this seat from now on. Raises StorageError."""
        if seat.active:
            return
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

        def attempt() -> Change | Refusal | None:
            is_so = self.state.table.seats[seat].away == away
            return None if is_so else self._carry_out(SetAway(seat, away), None)

        if isinstance(change := self._up_to_date(attempt), Change):
            self._publish(change)

    def handle(self, watcher: Watcher, request: Request) -> None:
        """Sends the watcher exactly one reply that carries the request's id."""
        with self._lock:
            if not (seat := self._audience.seat_of(watcher)):
                return
            outcome = self._outcome(seat, request)
        # Nothing below yields, so every watcher hears of moves in the order in which they were played.
        if isinstance(outcome, Refusal):
            watcher.send(Refused(request.id, outcome.code, outcome.text))
        elif isinstance(outcome, CountMarking):
            watcher.send(CountChecked(request.id, outcome))
        elif outcome:
            self._publish(outcome, (watcher, request.id))
        else:
            watcher.send(self._audience.message(self.state, seat, ack=request.id))

    def _outcome(self, seat: LiveSeat, request: Request) -> Change | CountMarking | Refusal | None:
        """None for a request that changes nothing, such as one that has been played before."""
        try:
            if request.action == "set_settings":
                seat.change_settings(request.settings or {}, self.state.table)
                return Change(self.state.table)
            if request.action == "make_list":
                if seat.coach:
                    seat.coach.make_list()
                return None
            if request.action == "check_count":
                if request.seq < self.state.last_moves.get(seat.index, 0):
                    return _STALE
                return seat.checks.mark(self.state.table, seat.settings, str(request.answer))
            # Nearly every move is new and legal, so it is tried from memory. The log's keys catch the rest.
            if request.action in ACTIONS:
                with suppress(ConflictError, InputError):
                    if isinstance(change := self._play(seat, request), Change):
                        return change
            return self._up_to_date(partial(self._play_if_new, seat, request))
        except InputError as error:
            return Refusal(error.code, error.text)
        except StorageError as error:
            logger.error("A move could not be saved: %s", error)
            return _NOT_SAVED
        except WorkerError:
            return _NO_CHART

    def _play_if_new(self, seat: LiveSeat, request: Request) -> Change | Refusal | None:
        if seat.index not in self._audience.seats:
            return _STALE
        if self._store.has_played(self._record.id, seat.index, request.id):
            self._catch_up()
            return None
        return self._play(seat, request)

    def _play(self, seat: LiveSeat, request: Request) -> Change | Refusal:
        before = self.state
        if not before.last_moves.get(seat.index, 0) <= request.seq <= before.seq:
            return _STALE
        host = host_of(before.table, self._audience.roll_call.gone)
        command, coach = command_for(before.table, seat.index, request, host), seat.coach
        if isinstance(command, Act) and coach and (move := coach.move_of(before.table, command)):
            outcome = self._carry_out(command, seat.index, request.id, coach.filing(before, move))
            if isinstance(outcome, Change):
                coach.filed(before, move)
            return outcome
        if isinstance(command, SeatBots) and command.count:
            # Any wait for a worker comes now, and not in the middle of their first hand.
            self._odds.chart(before.table.rules)
        elif request.action == "return":
            self._make_room()
        return self._carry_out(command, seat.index, request.id)

    def _carry_out(
        self, command: Command, seat: int | None, action_id: str | None = None, also: Write | None = None
    ) -> Change | Refusal:
        before = self.state
        trail = drive(before.table, command, self._shuffler, partial(bot_move, self._odds.chart))
        if isinstance(trail, Refusal):
            return trail
        entry = Entry(before.seq + 1, events_of(trail), seat, action_id)
        self._commit(entry, also, before.reaching(end_of(trail), entry))
        self._on_move(entry.seq)
        return Change(before.table, trail)

    def _time_out(self, seq: int) -> None:
        """Every server with a watcher runs a clock. The log lets the first one through."""
        with self._lock:
            table = self.state.table
            late, phase = awaited(table).seats if self.state.seq == seq else (), table.phase
            try:
                try:
                    while self.state.table.phase == phase and (
                        command := after_time_out(self.state.table, late)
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
        table, moves = self.state.table, self.state.last_moves
        free = [index for index in table.present if not table.seats[index].staked]
        if len(table.present) == MAX_SEATS and free:
            idlest = min(free, key=lambda index: (index in self._audience.seats, moves.get(index, 1)))
            idle_for = time.time() - self._store.played_at(self._record.id, moves.get(idlest, 1))
            if idlest not in self._audience.seats or idle_for > SEAT_KEPT_SECONDS:
                self._publish_own(SetAway(idlest, True), None)

    def _publish_own(self, command: Command, seat: int | None) -> None:
        change = self._carry_out(command, seat)
        assert not isinstance(change, Refusal)
        self._publish(change)

    def _caught_up(self, before: TableState, news: list[Entry]) -> None:
        if self._audience.refresh(self.state.table) or news:
            animated = news if len(news) <= _ENTRIES_ANIMATED else []
            if news:
                self._start_clock()
            happened = [event for entry in animated for event in entry.events]
            self._publish(Change(before.table, retrace(before.table, happened)))

    def _publish(self, change: Change, reply_to: tuple[Watcher, str] | None = None) -> None:
        if change.trail:
            self._start_clock(change.before)
        self._audience.tell_all(self.state, change, reply_to)

    def _start_clock(self, before: Table | None = None) -> None:
        if self.shared and self._audience.watched:
            allowed = self._allowed_seconds
            extra = dealing_seconds(before, self.state.table, allowed) if before else 0
            self._audience.clock.start(allowed, partial(self._time_out, self.state.seq), extra)

    @property
    def _allowed_seconds(self) -> float | None:
        return awaited(self.state.table, self._audience.roll_call.gone).seconds

    def _roll(self) -> dict[int, bool]:
        return {index: index in self._audience.watched for index in range(len(self.state.table.seats))}

    def _absences_changed(self) -> None:
        if self._allowed_seconds != self._audience.clock.seconds:
            self._start_clock()
        self._publish(Change(self.state.table))
