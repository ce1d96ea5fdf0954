"""What the stores need of a database. Writes that arrive together share a commit, and so its wait."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import gevent
from gevent.event import AsyncResult, Event
from msgspec import Struct
from sqlalchemy import Connection, Executable, Row, Table, literal, select
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from webapp.store import errands
from webapp.store.errors import ConflictError, StorageError
from webapp.store.followers import Followers
from webapp.store.space import Space

Write = Callable[[Connection], object]

_ROWS_A_STATEMENT = 100
_WRITES_A_COMMIT = 50
"""A commit holds every page that it touches in memory, twice, and the process keeps its peak."""
# On a busy server, fewer and larger commits cost less. A quiet one does not wait.
_GATHERING_SECONDS_A_WRITE = 0.0003
_MOST_GATHERING_SECONDS = 0.005


class Insertion(Struct, frozen=True):
    """A write of one row of plain values. Those of one commit share a statement, which costs far less."""

    into: Table
    row: Mapping[str, object]

    def __call__(self, connection: Connection) -> None:
        _insert(connection, [self])


class Pending(Struct):
    parts: Sequence[Write]
    topic: str | None
    committed: "AsyncResult[None]"


class Database(ABC):
    name: str
    """Where it is, fit to show."""
    is_shared = False
    """Whether other servers may be using it."""

    def __init__(self) -> None:
        self.followers = Followers()
        self.space = Space(self)
        self._closed = False
        self._waiting: list[Pending] = []
        self._at_rest = Event()
        self._at_rest.set()

    @abstractmethod
    def read(
        self, query: Executable, values: Mapping[str, object] | None = None
    ) -> "Sequence[Row[*tuple[Any, ...]]]":
        """Other greenlets may run meanwhile."""

    def write(self, *parts: Write, topic: str | None = None) -> None:
        """Returns once every part is on disk, or raises with none there.

        Insertions are done before the other parts, and a part may be run twice. The `topic`'s followers in
        other servers are told to catch up.
        """
        self._submit([Pending(parts, topic, AsyncResult())])

    def announce(self, topics: Iterable[str]) -> None:
        """For a write that learnt its topics only as it ran."""
        self._submit([Pending((), topic, AsyncResult()) for topic in topics])

    def check(self) -> None:
        """Raises StorageError if it is out of reach."""
        self.read(select(literal(1)))

    @abstractmethod
    def bytes_in_use(self) -> int: ...

    @abstractmethod
    def bytes_free(self) -> int | None:
        """On its disk, if that can be known."""

    def close(self) -> None:
        """Writes that are waiting are committed. Whatever comes later raises StorageError."""
        self.followers.stop()
        self._closed = True
        self._at_rest.wait()

    def _require_open(self) -> None:
        if self._closed:
            raise StorageError("The database is closed.")

    @abstractmethod
    def _commit(self, batch: Sequence[Pending]) -> Sequence[Exception | None]:
        """Calls `perform` in a transaction, without holding up the event loop. Raises StorageError."""

    def _submit(self, writes: Sequence[Pending]) -> None:
        self._require_open()
        self._waiting += writes
        if self._at_rest.is_set():
            self._at_rest.clear()
            errands.start(self._commit_waiting)
        for pending in writes:
            pending.committed.get()

    def _commit_waiting(self) -> None:
        while self._waiting:
            batch = self._take(_WRITES_A_COMMIT)
            behind = len(self._waiting)
            try:
                errors = self._commit(batch)
            except Exception as error:
                # Otherwise each later batch would wait out the same time limit in its turn.
                batch += self._take(behind)
                errors = [error] * len(batch)
            for pending, failure in zip(batch, errors, strict=True):
                if failure:
                    pending.committed.set_exception(failure)
                else:
                    pending.committed.set(None)
            if 1 < len(batch) < _WRITES_A_COMMIT:
                gevent.sleep(min(len(batch) * _GATHERING_SECONDS_A_WRITE, _MOST_GATHERING_SECONDS))
        self._at_rest.set()

    def _take(self, count: int) -> list[Pending]:
        taken, self._waiting = self._waiting[:count], self._waiting[count:]
        return taken


def perform(connection: Connection, batch: Sequence[Pending]) -> list[Exception | None]:
    """Each write's own fault, if it has one. A full disk or a lost line fails them all, and is raised."""
    together = _attempt(connection, [part for pending in batch for part in pending.parts])
    if together is None or len(batch) == 1:
        return [together] * len(batch)
    return [_attempt(connection, pending.parts) for pending in batch]


def _attempt(connection: Connection, parts: Sequence[Write]) -> Exception | None:
    # Not `begin_nested`, whose numbered names are compiled and prepared anew for every commit.
    connection.exec_driver_sql("SAVEPOINT attempt")
    try:
        _insert(connection, [part for part in parts if isinstance(part, Insertion)])
        for part in parts:
            if not isinstance(part, Insertion):
                part(connection)
    except IntegrityError as error:
        fault: Exception = ConflictError(_first_line(error))
    except DataError as error:
        fault = StorageError(_first_line(error))
    except DBAPIError:
        raise
    except Exception as error:
        fault = error
    else:
        return None
    connection.exec_driver_sql("ROLLBACK TO attempt")
    return fault


def _first_line(error: DBAPIError) -> str:
    """PostgreSQL goes on to quote the row, which must not reach a log."""
    return str(error.orig).partition("\n")[0]


def _insert(connection: Connection, insertions: Sequence[Insertion]) -> None:
    for statement, values in statements_for(
        insertions, "?" if connection.dialect.paramstyle == "qmark" else "%s"
    ):
        connection.exec_driver_sql(statement, values)


def statements_for(insertions: Iterable[Insertion], place: str) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Each with its values, for which the driver takes `place`."""
    alike: dict[tuple[str, ...], list[Mapping[str, object]]] = defaultdict(list)
    for insertion in insertions:
        alike[insertion.into.name, *insertion.row].append(insertion.row)
    for names, rows in alike.items():
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            yield _statement(place, len(some), *names), tuple([each for row in some for each in row.values()])


@lru_cache(maxsize=128)
def _statement(place: str, rows: int, table: str, *columns: str) -> str:
    quoted, places = '", "'.join(columns), f"({', '.join([place] * len(columns))})"
    return f'INSERT INTO "{table}" ("{quoted}") VALUES {", ".join([places] * rows)}'
