"""A table's log, and the state that it adds up to."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec
from msgspec import Struct, field

from webapp.engine.events import AwaySet, Event, InsuranceAnswered, RoundStarted, Stood
from webapp.engine.evolve import replay
from webapp.engine.table import Table

TimedOut = Literal["bet", "insurance", "play", "seat"]


class Entry(Struct, frozen=True):
    """One move and all that followed from it. An entry is stored whole or not at all."""

    seq: int
    events: Sequence[Event]
    seat: int | None = None
    action_id: str | None = None
    played_at: int = 0
    """Known once it is stored."""


class Ledger(Struct, frozen=True):
    table: Table = field(default_factory=Table)
    seq: int = 0
    last_moves: Mapping[int, int] = field(default_factory=dict)
    """For each seat, the `seq` of its latest move."""
    timed_out: Mapping[int, TimedOut] = field(default_factory=dict)
    """For each seat that has not moved since, what the table last decided in its place."""

    def after(self, entry: Entry) -> "Ledger":
        return self.reaching(replay(self.table, entry.events), entry)

    def reaching(self, table: Table, entry: Entry) -> "Ledger":
        """For a caller that has applied the entry's events already."""
        moved = {} if entry.seat is None else {entry.seat: entry.seq}
        timed_out = _timed_out_after(self.timed_out, table, entry) if table.shared else self.timed_out
        return Ledger(table, entry.seq, {**self.last_moves, **moved}, timed_out)


def _timed_out_after(before: Mapping[int, TimedOut], table: Table, entry: Entry) -> Mapping[int, TimedOut]:
    """An entry without an action's id is one that no player asked for."""
    if entry.action_id is not None:
        return {seat: what for seat, what in before.items() if seat != entry.seat}
    match entry.events[0]:
        case RoundStarted():
            left_out: dict[int, TimedOut] = {
                seat: "bet" for seat in table.present if not table.seats[seat].hands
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


def shape_of(cached: object) -> str:
    """Changes with the type's fields, so that a cache written for other fields is never read."""
    return hashlib.sha256(msgspec.json.encode(msgspec.json.schema(cached))).hexdigest()[:16]
