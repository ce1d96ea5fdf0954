"""An index of a table's finished rounds. It is a cache of the log and the reviews, and safe to delete.

The newest bookmark says how far it has come. Each is a state from between rounds, where a replay starts.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec import to_builtins
from sqlalchemy import Connection, Integer, Select, Text, bindparam, insert, select, update

from webapp.store.database import Database
from webapp.store.errors import ConflictError
from webapp.store.schema import adding_to, bookmarks, cells, rounds, seats
from webapp.store.table_log import TableLog, TableState
from webapp.store.upkeep import erasing

_ADD = adding_to(cells)
_KINDS = (rounds, cells, bookmarks)
# What indexing runs is built once, since building a statement costs more than running it.
_TABLE = bindparam("table_id", type_=Text)
_NEWEST_BOOKMARK = select(bookmarks).filter_by(table_id=_TABLE).order_by(bookmarks.c.seq.desc()).limit(1)
_FIRSTS = [select(kind.c.table_id).filter_by(table_id=_TABLE).limit(1) for kind in _KINDS]
_SEATS = select(seats.c.seat).filter_by(table_id=_TABLE)
_ROUNDS = select(*list(rounds.c)[1:]).filter_by(table_id=_TABLE, seat=bindparam("seat"))
_NUMBER, _LIMIT = bindparam("number", type_=Integer), bindparam("limit", type_=Integer)
_BEFORE = _ROUNDS.where(rounds.c.number < _NUMBER).order_by(rounds.c.number.desc()).limit(_LIMIT)
_AFTER = _ROUNDS.where(rounds.c.number > _NUMBER).order_by(rounds.c.number).limit(_LIMIT)


@dataclass(frozen=True, slots=True)
class RoundRow:
    seat: int
    number: int
    first_seq: int
    last_seq: int
    flawed: bool
    record: str


@dataclass(frozen=True, slots=True)
class CellRow:
    seat: int
    hand: str
    up: str
    decisions: int
    mistakes: int
    cost: float


@dataclass(frozen=True, slots=True)
class HistoryIndex:
    database: Database
    table_id: str
    version: str
    """Of all that is cached here. Rows that were written under another are never read."""

    def bookmark(self, before: int | None = None) -> TableState:
        """The newest, or the newest before that `seq`. Without one, the start of the log."""
        query = _NEWEST_BOOKMARK if before is None else _NEWEST_BOOKMARK.where(bookmarks.c.seq < before)
        for row in self.database.read(query, {"table_id": self.table_id}):
            with suppress(ValueError):
                if row.version == self.version:
                    return TableLog.cache.decode(row.state)
        return TableState()

    def extend(self, reached: TableState, played: Sequence[RoundRow], met: Sequence[CellRow]) -> None:
        """Raises ConflictError if another server has got there first, or everybody has left."""
        table = {"table_id": self.table_id}
        bookmark = {"seq": reached.seq, "version": self.version, "state": TableLog.cache.encode(reached)}
        additions = [
            (statement, [{**table, **to_builtins(row)} for row in rows])
            for statement, rows in ((insert(rounds), played), (_ADD, met))
        ]

        def work(connection: Connection) -> None:
            # A seat may have been erased since its rounds were read.
            if not (taken := set(connection.scalars(_SEATS, table))):
                raise ConflictError("the table has been erased")
            connection.execute(insert(bookmarks), {**table, **bookmark})
            for statement, rows in additions:
                if kept := [row for row in rows if row["seat"] in taken]:
                    connection.execute(statement, kept)

        self.database.write(work)

    def has_rows(self) -> bool:
        return any(self.database.read(first, {"table_id": self.table_id}) for first in _FIRSTS)

    def outdate(self) -> None:
        """In one commit, which clearing is not. No row is read from then on."""
        outdating = update(bookmarks).filter_by(table_id=self.table_id).values(version="")
        self.database.write(lambda connection: connection.execute(outdating))

    def clear(self) -> None:
        erasing.clear(self.database, _KINDS, self.table_id)

    def rounds_before(self, seat: int, number: int, limit: int, flawed_only: bool = False) -> list[RoundRow]:
        """Newest first."""
        return self._rounds(_BEFORE, flawed_only, seat=seat, number=number, limit=limit)

    def rounds_after(self, seat: int, number: int, limit: int, flawed_only: bool = False) -> list[RoundRow]:
        """Oldest first."""
        return self._rounds(_AFTER, flawed_only, seat=seat, number=number, limit=limit)

    def rounds_numbered(self, seat: int, numbers: Collection[int]) -> list[RoundRow]:
        return self._rounds(
            _ROUNDS.where(rounds.c.number.in_(numbers)).order_by(rounds.c.number), False, seat=seat
        )

    def cells(self, seat: int) -> list[CellRow]:
        query = select(*list(cells.c)[1:]).filter_by(table_id=self.table_id, seat=seat)
        return [CellRow(*row) for row in self.database.read(query)]

    def _rounds(self, query: "Select[*tuple[Any, ...]]", flawed_only: bool, **values: int) -> list[RoundRow]:
        query = query.filter_by(flawed=True) if flawed_only else query
        return [RoundRow(*row) for row in self.database.read(query, {"table_id": self.table_id, **values})]
