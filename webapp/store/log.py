"""The log of one table or room, and the snapshot that spares reading all of it."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

from sqlalchemy import Row, Table, bindparam, select, text

from webapp.store.codec import Cache
from webapp.store.database import Database, Insertion, Write
from webapp.store.errors import StorageError
from webapp.store.pacing import paced

_ENTRIES_A_READ = 50


class Numbered(Protocol):
    @property
    def seq(self) -> int:
        """Of the last entry that it includes."""


State = TypeVar("State", bound=Numbered)
Entry = TypeVar("Entry")
StoredEntry = Row[*tuple[Any, ...]]


class LogTables:
    """Where one kind of log is kept. Building a statement costs more than running it, so they are kept."""

    def __init__(self, kind: str, entries: Table, snapshots: Table) -> None:
        self.kind, self.entries, self.key = kind, entries, f"{kind}_id"
        ours, seq = entries.c[self.key] == bindparam("id"), entries.c.seq
        self.later = select(entries).where(ours, seq > bindparam("seq")).order_by(seq).limit(_ENTRIES_A_READ)
        self.has_entry = select(seq).where(ours, seq == bindparam("seq"))
        self.snapshot = select(snapshots.c.state).where(
            snapshots.c[self.key] == bindparam("id"), snapshots.c.version == bindparam("version")
        )
        self.save_snapshot = text(
            f"INSERT INTO {snapshots.name} ({self.key}, version, state) VALUES (:id, :version, :state) "
            f"ON CONFLICT ({self.key}) DO UPDATE SET version = excluded.version, state = excluded.state"
        )

    def topic(self, key: str) -> str:
        return f"{self.kind}/{key}"


class Log(ABC, Generic[State, Entry]):
    tables: LogTables
    cache: Cache[State]
    snapshot_every: int
    """In the unit of `_size`."""

    def __init__(self, database: Database, key: str) -> None:
        self._database = database
        self._key = key
        self._since_snapshot = 0

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def after(self, state: State, entry: Entry) -> State:
        """It may change `state` itself. Raises ValueError or LookupError for an entry that makes no sense."""

    @abstractmethod
    def _read(self, row: StoredEntry) -> Entry:
        """Raises ValueError or LookupError."""

    @abstractmethod
    def _columns(self, entry: Entry) -> Mapping[str, object]: ...

    def _size(self, _entry: Entry) -> int:
        return 1

    def _is_being_erased(self) -> bool:
        return False

    def load(self) -> State:
        """Raises StorageError. A snapshot that is outdated, damaged or not of this log is made anew."""
        state = self._from_snapshot() or self.catch_up(self.start())
        if self._since_snapshot > self.snapshot_every:
            with suppress(StorageError):
                self._database.write(self._snapshotting(state))
        return state

    def catch_up(self, state: State) -> State:
        for _entry, later in self.follow(state):
            state = later
        return state

    def follow(self, state: State) -> Iterator[tuple[Entry, State]]:
        """Each later entry, with the state after it. Other greenlets run meanwhile. Raises StorageError."""
        for row in paced(self._rows_after(state.seq)):
            try:
                if row.seq != state.seq + 1:
                    raise ValueError("an entry is missing")
                state = self.after(state, entry := self._read(row))
            except (ValueError, LookupError) as error:
                if self._is_being_erased():
                    return
                problem = f"the log of {self.tables.kind} {self._key} is damaged at {row.seq}: {error}"
                raise StorageError(problem) from error
            self._since_snapshot += self._size(entry)
            yield entry, state

    def entries(self) -> Iterator[Entry]:
        """All of them, with no state worked out. Raises ValueError or LookupError."""
        return map(self._read, self._rows_after(0))

    def append(self, before: State, entry: Entry, also: Write | None = None) -> None:
        """`also` shares the commit. Raises ConflictError if the log has moved on, or is gone."""
        # The snapshot is of the state before, since a state takes in an entry only once that is on disk.
        snapshot = self._snapshotting(before) if self._since_snapshot >= self.snapshot_every else None
        self._since_snapshot += self._size(entry)
        parts: list[Write | None] = [self.inserting(before.seq + 1, entry), also, snapshot]
        self._database.write(*filter(None, parts), topic=self.tables.topic(self._key))

    def inserting(self, seq: int, entry: Entry) -> Insertion:
        row = {self.tables.key: self._key, "seq": seq, "played_at": int(time.time())}
        return Insertion(self.tables.entries, {**row, **self._columns(entry)})

    def _from_snapshot(self) -> State | None:
        """Brought up to date."""
        for row in self._database.read(
            self.tables.snapshot, {"id": self._key, "version": self.cache.version}
        ):
            with suppress(ValueError, StorageError):
                state = self.cache.decode(row.state)
                if self._database.read(self.tables.has_entry, {"id": self._key, "seq": state.seq}):
                    return self.catch_up(state)
        return None

    def _snapshotting(self, state: State) -> Write:
        self._since_snapshot = 0
        snapshot = {"id": self._key, "version": self.cache.version, "state": self.cache.encode(state)}
        return lambda connection: connection.execute(self.tables.save_snapshot, snapshot)

    def _rows_after(self, seq: int) -> Iterator[StoredEntry]:
        while rows := self._database.read(self.tables.later, {"id": self._key, "seq": seq}):
            yield from rows
            if len(rows) < _ENTRIES_A_READ:
                return
            seq = rows[-1].seq
