"""One running table. Memory changes, and anyone hears of a move, only after it is committed."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import msgspec
from gevent.lock import Semaphore

from webapp.engine.decide import Act, ChangeRules, Command, SeatBots
from webapp.engine.events import Event
from webapp.engine.legal import Refusal
from webapp.engine.rules import read_rules
from webapp.engine.steps import steps
from webapp.engine.table import Table
from webapp.engine.text import InputError, Text
from webapp.engine.view import view
from webapp.jobs.odds import Odds
from webapp.jobs.worker import WorkerError
from webapp.live.bots import carry_out_with_bots
from webapp.live.coach import Coach
from webapp.live.count_checks import CountChecks
from webapp.live.messages import CountChecked, Message, Refused, Request, State
from webapp.live.settings import Settings
from webapp.live.shuffling import Shuffler
from webapp.store.database import ConflictError, StorageError
from webapp.store.ledger import Entry
from webapp.store.reviews import ReviewStore
from webapp.store.tables import TableRecord, TableStore
from webapp.teach.count_checks import Marking

logger = logging.getLogger(__name__)

_STALE = Refusal("stale", Text("The table had already moved on, so that was not played."))
_NOT_SAVED = Refusal("storage_failed", Text("That could not be saved, so it was not played. Try again."))
_NO_CHART = Refusal("odds_failed", Text("The bots could not work out their strategy. Try again."))


@dataclass(frozen=True, eq=False, slots=True)
class Watcher:
    """One connection to a seat. Neither function may block."""

    seat: int
    send: Callable[[Message], None]
    hang_up: Callable[[], None]


@dataclass(frozen=True, slots=True)
class _Change:
    before: Table
    events: Sequence[Event] = ()


class LiveTable:
    def __init__(
        self, store: TableStore, record: TableRecord, odds: Odds, on_move: Callable[[int], None]
    ) -> None:
        """`on_move` is told each new `seq`, and must not block."""
        self._on_move = on_move
        self._store = store
        self._id = record.id
        self._shuffler = Shuffler(record.seed)
        self._ledger = store.load(record.id)
        self._settings = {
            seat: msgspec.json.decode(stored, type=Settings)
            for seat, stored in store.settings(record.id).items()
        }
        self._checks = {
            seat: CountChecks(store.progress_of(record.id, seat), record.id) for seat in self._settings
        }
        self._odds = odds
        self._lock = Semaphore()
        self._watchers: list[Watcher] = []
        books = ReviewStore(store.database, record.id)
        self._coaches = {
            seat: Coach(seat, books, odds, partial(_tell, self._watchers, seat))
            for seat in self._settings
            if record.coached
        }

    def watch(self, watcher: Watcher) -> None:
        with self._lock:
            if watcher.seat not in self._settings:
                watcher.hang_up()
                return
            self._catch_up()
        self._watchers.append(watcher)
        watcher.send(self._state(watcher.seat))
        self._wake_coaches()

    def unwatch(self, watcher: Watcher) -> None:
        if watcher in self._watchers:
            self._watchers.remove(watcher)

    def dismiss(self, seat: int) -> None:
        """Ends the seat's connections. Once this returns, it makes no more moves."""
        with self._lock:
            for kept in self._settings, self._checks, self._coaches:
                kept.pop(seat, None)
            for watcher in [watcher for watcher in self._watchers if watcher.seat == seat]:
                self.unwatch(watcher)
                watcher.hang_up()

    def handle(self, watcher: Watcher, request: Request) -> None:
        """Sends the watcher exactly one reply that carries the request's id."""
        with self._lock:
            if watcher not in self._watchers:
                return
            outcome = self._outcome(watcher.seat, request)
        # Nothing below yields, so every watcher hears of moves in the order in which they were played.
        if isinstance(outcome, Refusal):
            watcher.send(Refused(request.id, outcome.code, outcome.text))
            return
        if isinstance(outcome, Marking):
            watcher.send(CountChecked(request.id, outcome))
            return
        for listener in self._watchers if outcome else [watcher]:
            listener.send(self._state(listener.seat, outcome, request.id if listener is watcher else None))
        if outcome:
            self._wake_coaches()

    def _outcome(self, seat: int, request: Request) -> _Change | Marking | Refusal | None:
        """None for a request that has been played before."""
        try:
            if request.action == "set_settings":
                return self._change_settings(seat, request)
            if request.action == "check_count":
                return self._check_count(seat, request)
            try:
                return self._play(seat, request)
            except ConflictError:
                self._catch_up()
                return self._play(seat, request)
        except InputError as error:
            return Refusal(error.code, error.text)
        except StorageError as error:
            logger.error("A move could not be saved: %s", error)
            return _NOT_SAVED
        except WorkerError:
            return _NO_CHART

    def _play(self, seat: int, request: Request) -> _Change | Refusal | None:
        if self._store.has_played(self._id, seat, request.id):
            self._catch_up()
            return None
        before = self._ledger
        if not before.last_moves.get(seat, 0) <= request.seq <= before.seq:
            return _STALE
        command = _command(before.table, seat, request)
        happened = carry_out_with_bots(before.table, command, self._shuffler, self._odds.chart)
        if isinstance(happened, Refusal):
            return happened
        if isinstance(command, SeatBots) and command.count:
            # Any wait for a worker comes now, and not in the middle of their first hand.
            self._odds.chart(before.table.rules)
        entry = Entry(before.seq + 1, happened, seat, request.id)
        after = before.after(entry)
        review = None
        if seat in self._coaches and isinstance(command, Act):
            review = self._coaches[seat].filing(before.table, entry.seq, command.action, command.amount)
        self._store.append(self._id, entry, after, also=review)
        self._ledger = after
        self._on_move(entry.seq)
        return _Change(before.table, happened)

    def _change_settings(self, seat: int, request: Request) -> _Change:
        settings = self._settings[seat].changed(request.settings or {})
        if settings.coach != "off" and seat not in self._coaches:
            raise InputError("no_coach", Text("This table was opened without a coach."))
        if settings.hide_count and settings.viewer(seat) != self._settings[seat].viewer(seat):
            self._checks[seat].start_from(self._ledger.table)
        self._store.save_settings(self._id, seat, msgspec.json.encode(settings).decode())
        self._settings[seat] = settings
        return _Change(self._ledger.table)

    def _check_count(self, seat: int, request: Request) -> Marking | Refusal:
        if request.seq != self._ledger.seq:
            return _STALE
        return self._checks[seat].mark(self._ledger.table, self._settings[seat], str(request.answer))

    def _catch_up(self) -> None:
        """Memory is only a cache of the log, to which another process may have written."""
        known = self._ledger
        self._ledger = self._store.catch_up(self._id, known)
        if self._ledger is not known:
            for watcher in self._watchers:
                watcher.send(self._state(watcher.seat))
            self._wake_coaches()

    def _wake_coaches(self) -> None:
        for seat, coach in self._coaches.items():
            coach.follow(self._ledger, self._settings[seat])

    def _state(self, seat: int, change: _Change | None = None, ack: str | None = None) -> State:
        settings, table = self._settings[seat], self._ledger.table
        viewer, ask_count = settings.viewer(seat), self._checks[seat].is_due(table, settings)
        to_animate = steps(change.before, change.events, viewer) if change else []
        return State(self._ledger.seq, view(table, viewer), settings, to_animate, ack, ask_count)


def _tell(watchers: Sequence[Watcher], seat: int, message: Message) -> None:
    for watcher in watchers:
        if watcher.seat == seat:
            watcher.send(message)


def _command(table: Table, seat: int, request: Request) -> Command:
    assert request.action not in ("set_settings", "check_count")
    if request.action == "set_bots":
        if request.bots is None:
            raise InputError("bad_message", Text("Give the number of bots."))
        return SeatBots(request.bots)
    if request.action == "set_rules":
        return ChangeRules(read_rules(request.rules or {}, base=table.rules))
    if request.action == "bet" and request.amount is None:
        raise InputError("bad_message", Text("A bet needs an amount, in hundredths of a chip."))
    return Act(seat, request.action, request.amount or 0)
