"""A table's log, and the state that it adds up to."""

import hashlib
from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct, field

from webapp.engine.events import Event
from webapp.engine.evolve import replay
from webapp.engine.table import Table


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

    def after(self, entry: Entry) -> "Ledger":
        return self.reaching(replay(self.table, entry.events), entry)

    def reaching(self, table: Table, entry: Entry) -> "Ledger":
        """For a caller that has applied the entry's events already."""
        moved = {} if entry.seat is None else {entry.seat: entry.seq}
        return Ledger(table, entry.seq, {**self.last_moves, **moved})


def shape_of(cached: object) -> str:
    """Changes with the type's fields, so that a cache written for other fields is never read."""
    return hashlib.sha256(msgspec.json.encode(msgspec.json.schema(cached))).hexdigest()[:16]
