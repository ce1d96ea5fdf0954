"""The people at a running table, their connections, and what each is told."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from webapp.engine.evolve import Trail
from webapp.engine.steps import Step, steps_along
from webapp.engine.table import Table
from webapp.engine.view import view
from webapp.jobs.odds import Odds
from webapp.live.messages import Company, State
from webapp.live.roll_call import RollCall
from webapp.live.seats import LiveSeat, Watcher
from webapp.live.turns import TurnClock, awaited, host_of
from webapp.store.table_log import TableState
from webapp.store.tables import TableRecord, TableStore
from webapp.text.names import told_apart


class Change(Struct, frozen=True):
    before: Table
    trail: Trail = []


class TableAudience:
    def __init__(self, store: TableStore, record: TableRecord, odds: Odds) -> None:
        self._store = store
        self._record = record
        self._odds = odds
        self.seats: dict[int, LiveSeat] = {}
        self.clock = TurnClock()
        """It runs only while somebody is there to be held up."""
        self.roll_call = RollCall(store.database, record.id)

    @property
    def watched(self) -> set[int]:
        """The seats that have a connection."""
        return {index for index, seat in self.seats.items() if seat.watchers}

    def seat_of(self, watcher: Watcher) -> LiveSeat | None:
        seat = self.seats.get(watcher.seat)
        return seat if seat and watcher in seat.watchers else None

    def forget(self, watcher: Watcher) -> None:
        if seat := self.seat_of(watcher):
            seat.watchers.remove(watcher)
            if seat.coach and not seat.watchers:
                seat.coach.close_books()
        if not self.watched:
            self.clock.stop()

    def dismiss(self, seat: int) -> None:
        self._hang_up_on(seat)
        self.seats.pop(seat, None)

    def refresh(self, table: Table) -> bool:
        """Reads the seats. True if anyone has come, gone or changed their settings."""
        stored = {seat.seat: seat for seat in self._store.seats_at(self._record.id)}
        before, changed = set(self.seats), False
        for index in before - stored.keys():
            self.dismiss(index)
        for index, seat in stored.items():
            if not seat.active:
                self._hang_up_on(index)
            if index in self.seats:
                changed |= self.seats[index].refresh(seat)
            elif index < len(table.seats):
                self.seats[index] = LiveSeat(self._store, self._record, seat, self._odds)
        return changed or before != self.seats.keys()

    def tell_all(self, state: TableState, change: Change, reply_to: tuple[Watcher, str] | None) -> None:
        # They start once this has returned. Woken first, what they can say at once leaves with the state.
        self.wake_coaches(state)
        for seat in self.seats.values():
            if not seat.watchers:
                continue
            steps = steps_along(change.before, change.trail, seat.viewer)
            told = self.message(state, seat, steps)
            if seat.coach:
                seat.coach.look_ahead(state.table, told.view)
            for watcher in seat.watchers:
                watcher.send(replace(told, ack=reply_to[1]) if reply_to and reply_to[0] is watcher else told)

    def wake_coaches(self, state: TableState) -> None:
        for seat in self.seats.values():
            if seat.coach and seat.watchers:
                seat.coach.follow(state, seat.settings)

    def message(
        self, state: TableState, seat: LiveSeat, steps: Sequence[Step] = (), ack: str | None = None
    ) -> State:
        settings, table = seat.settings, state.table
        viewer, ask_count = seat.viewer, seat.checks.is_due(table, settings)
        seen = view(table, viewer)
        if "sit_out" in seen.legal and not seat.has_a_page:
            # Programs rely on `legal` being just the bet between rounds. `why_not` tells them about this one.
            seen = replace(seen, legal=tuple(action for action in seen.legal if action != "sit_out"))
        return State(
            state.seq,
            seen,
            settings,
            list(steps),
            ack,
            ask_count,
            self._company(state, seat),
            count_start=viewer.system.start(table.rules.decks),
        )

    def _company(self, state: TableState, seat: LiveSeat) -> Company | None:
        table = state.table
        if table.turn_seconds is None:
            return None
        names = [self.seats[index].name if index in self.seats else None for index in range(len(table.seats))]
        return Company(
            names,
            told_apart(tuple(names)),
            host_of(table, self.roll_call.gone),
            table.turn_seconds,
            awaited(table).seats,
            self.clock.seconds_left,
            offline=sorted(self.roll_call.offline),
            timed_out=state.timed_out.get(seat.index),
        )

    def _hang_up_on(self, seat: int) -> None:
        for watcher in list(self.seats[seat].watchers) if seat in self.seats else ():
            self.forget(watcher)
            watcher.hang_up()
