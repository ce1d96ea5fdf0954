"""An index of a table's finished rounds. It is a cache of the log and the reviews, and safe to delete.

The newest bookmark says how far it has come. Each is a state from between rounds, where a replay starts.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, insert, select, update

from webapp.store.database import Database
from webapp.store.errors import ConflictError
from webapp.store.schema import adding_to, bookmarks, cells, rounds, seats
from webapp.store.table_log import TableLog, TableState
from webapp.store.upkeep import erasing

_ADD = adding_to(cells)
_KINDS = (rounds, cells, bookmarks)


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
        query = select(bookmarks).filter_by(table_id=self.table_id).order_by(bookmarks.c.seq.desc()).limit(1)
        for row in self.database.read(query if before is None else query.where(bookmarks.c.seq < before)):
            with suppress(ValueError):
                if row.version == self.version:
                    return TableLog.cache.decode(row.state)
        return TableState()

    def extend(self, reached: TableState, played: Sequence[RoundRow], met: Sequence[CellRow]) -> None:
        """Raises ConflictError if another server has got there first, or everybody has left."""
        table = {"table_id": self.table_id}
        bookmark = {"seq": reached.seq, "version": self.version, "state": TableLog.cache.encode(reached)}
        additions = [
            (statement, [{**table, **asdict(row)} for row in rows])
            for statement, rows in ((insert(rounds), played), (_ADD, met))
        ]

        def work(connection: Connection) -> None:
            # A seat may have been erased since its rounds were read.
            if not (taken := set(connection.scalars(select(seats.c.seat).filter_by(**table)))):
                raise ConflictError("the table has been erased")
            connection.execute(insert(bookmarks), {**table, **bookmark})
            for statement, rows in additions:
                if kept := [row for row in rows if row["seat"] in taken]:
                    connection.execute(statement, kept)

        self.database.write(work)

    def has_rows(self) -> bool:
        firsts = (select(kind.c.table_id).filter_by(table_id=self.table_id).limit(1) for kind in _KINDS)
        return any(map(self.database.read, firsts))

    def outdate(self) -> None:
        """In one commit, which clearing is not. No row is read from then on."""
        outdating = update(bookmarks).filter_by(table_id=self.table_id).values(version="")
        self.database.write(lambda connection: connection.execute(outdating))

    def clear(self) -> None:
        erasing.clear(self.database, _KINDS, self.table_id)

    def rounds_before(self, seat: int, number: int, limit: int, flawed_only: bool = False) -> list[RoundRow]:
        """Newest first."""
        return self._rounds(seat, rounds.c.number < number, rounds.c.number.desc(), limit, flawed_only)

    def rounds_after(self, seat: int, number: int, limit: int, flawed_only: bool = False) -> list[RoundRow]:
        """Oldest first."""
        return self._rounds(seat, rounds.c.number > number, rounds.c.number, limit, flawed_only)

    def rounds_numbered(self, seat: int, numbers: Collection[int]) -> list[RoundRow]:
        return self._rounds(seat, rounds.c.number.in_(numbers), rounds.c.number, len(numbers), False)

    def cells(self, seat: int) -> list[CellRow]:
        query = select(*list(cells.c)[1:]).filter_by(table_id=self.table_id, seat=seat)
        return [CellRow(*row) for row in self.database.read(query)]

    def _rounds(
        self, seat: int, wanted: ColumnElement[bool], order: ColumnElement[int], limit: int, flawed_only: bool
    ) -> list[RoundRow]:
        query = select(*list(rounds.c)[1:]).filter_by(table_id=self.table_id, seat=seat).where(wanted)
        query = query.filter_by(flawed=True) if flawed_only else query
        return [RoundRow(*row) for row in self.database.read(query.order_by(order).limit(limit))]
