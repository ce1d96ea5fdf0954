"""A table's log, and the state that it adds up to."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import msgspec

from webapp.engine.events import Event
from webapp.engine.evolve import replay
from webapp.engine.table import Table


@dataclass(frozen=True, slots=True)
class Entry:
    """One move and all that followed from it. An entry is stored whole or not at all."""

    seq: int
    events: Sequence[Event]
    seat: int | None = None
    action_id: str | None = None
    played_at: int = 0
    """Known once it is stored."""


@dataclass(frozen=True, slots=True)
class Ledger:
    table: Table = field(default_factory=Table)
    seq: int = 0
    last_moves: Mapping[int, int] = field(default_factory=dict)
    """For each seat, the `seq` of its latest move."""

    def after(self, entry: Entry) -> "Ledger":
        moved = {} if entry.seat is None else {entry.seat: entry.seq}
        return Ledger(replay(self.table, entry.events), entry.seq, {**self.last_moves, **moved})


def shape_of(cached: object) -> str:
    """Changes with the type's fields, so that a cache written for other fields is never read."""
    return hashlib.sha256(msgspec.json.encode(msgspec.json.schema(cached))).hexdigest()[:16]
