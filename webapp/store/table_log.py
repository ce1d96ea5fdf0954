"""A table's log, and the state that it adds up to."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace
from sqlalchemy import select

from webapp.engine.cards import DECK
from webapp.engine.events import AwaySet, Event, InsuranceAnswered, RoundStarted, Stood
from webapp.engine.evolve import replay
from webapp.engine.table import Table
from webapp.store.codec import Cache
from webapp.store.log import Log, LogTables, StoredEntry
from webapp.store.schema import log, seats, snapshots
from webapp.store.table_events import decode_events, encode_events

TABLE_LOG = LogTables("table", log, snapshots)
_THE_CARD = {card: card for card in DECK}

TimedOut = Literal["bet", "insurance", "play", "seat"]


class Entry(Struct, frozen=True):
    """One move and all that followed from it. An entry is stored whole or not at all."""

    seq: int
    events: Sequence[Event]
    seat: int | None = None
    action_id: str | None = None
    played_at: int = 0
    """Known once it is stored."""


class TableState(Struct, frozen=True):
    table: Table = field(default_factory=Table)
    seq: int = 0
    last_moves: Mapping[int, int] = field(default_factory=dict)
    """For each seat, the `seq` of its latest move."""
    timed_out: Mapping[int, TimedOut] = field(default_factory=dict)
    """For each seat that has not moved since, what the table last decided in its place."""

    def reaching(self, table: Table, entry: Entry) -> "TableState":
        """The state after the entry, whose events lead to `table`."""
        moved = {} if entry.seat is None else {entry.seat: entry.seq}
        timed_out = _timed_out_after(self.timed_out, table, entry) if table.shared else self.timed_out
        return TableState(table, entry.seq, {**self.last_moves, **moved}, timed_out)


def _timed_out_after(before: Mapping[int, TimedOut], table: Table, entry: Entry) -> Mapping[int, TimedOut]:
    """An entry without an action's id is one that no player asked for."""
    if entry.action_id is not None:
        return {seat: what for seat, what in before.items() if seat != entry.seat}
    match entry.events[0]:
        case RoundStarted():
            left_out: dict[int, TimedOut] = {
                index: "bet"
                for index, seat in enumerate(table.seats)
                if not (seat.hands or seat.sat_out or seat.away)
            }
            # A hand that was played for somebody matters more to them than the rounds that they then missed.
            return {**left_out, **before}
        case InsuranceAnswered(seat):
            return {**before, seat: "insurance"}
        case Stood(seat):
            return {**before, seat: "play"}
        case AwaySet(seat, True):
            return {**before, seat: "seat"}
        case AwaySet(returned, False):
            return {seat: what for seat, what in before.items() if seat != returned}
    return before


class TableLog(Log[TableState, Entry]):
    tables = TABLE_LOG
    cache = Cache(TableState)
    snapshot_every = 100

    def start(self) -> TableState:
        return TableState()

    def after(self, state: TableState, entry: Entry) -> TableState:
        return state.reaching(replay(state.table, entry.events), entry)

    def load(self) -> TableState:
        return _compacted(super().load())

    def _read(self, row: StoredEntry) -> Entry:
        return Entry(row.seq, decode_events(row.events), row.seat, row.action_id, row.played_at)

    def _columns(self, entry: Entry) -> Mapping[str, object]:
        return {"seat": entry.seat, "action_id": entry.action_id, "events": encode_events(entry.events)}

    def _is_being_erased(self) -> bool:
        return not self._database.read(select(seats.c.seat).filter_by(table_id=self._key))


def _compacted(state: TableState) -> TableState:
    """Each card that is read is a string of its own, and a shoe of those is most of a table's memory."""
    shoe = state.table.shoe
    order, discards, shown = (
        tuple(map(_THE_CARD.get, cards, cards)) for cards in (shoe.order, shoe.discards, shoe.shown)
    )
    shoe = replace(shoe, order=order, discards=discards, shown=shown)
    return replace(state, table=replace(state.table, shoe=shoe))
