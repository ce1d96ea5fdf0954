"""Stores tables: who owns their seats, and their logs."""

import time
from dataclasses import asdict, dataclass

import msgspec
from sqlalchemy import Connection, bindparam, func, insert, select, tuple_, update

from webapp.store.database import Database, Write
from webapp.store.schema import homes, log, seats, tables
from webapp.store.shapes.seats import SettingsV1
from webapp.store.table_log import TABLE_LOG, Entry, TableLog, TableState

_NEWEST_TABLES = 12

_SEATS = select(seats.c.seat, seats.c.owner, seats.c.settings, seats.c.name, seats.c.active).where(
    seats.c.table_id == bindparam("table")
)
# The sum keeps the database from the index on seats, by which it would sort all of a seat's moves.
_LAST_MOVED_AT = (
    select(log.c.played_at)
    .where(log.c.table_id == seats.c.table_id, log.c.seat + 0 == seats.c.seat)
    .order_by(log.c.seq.desc())
    .limit(1)
    .scalar_subquery()
)
_PLAYED = select(log.c.seq).where(
    log.c.table_id == bindparam("table"), log.c.seat == bindparam("seat"), log.c.action_id == bindparam("id")
)


@dataclass(frozen=True, slots=True)
class TableRecord:
    id: str
    seed: str | None
    coached: bool


@dataclass(frozen=True, slots=True)
class SeatRecord:
    seat: int
    owner: str
    settings: str
    name: str | None = None
    active: bool = True
    """False while a shared browser plays another of its seats at the table."""


@dataclass(frozen=True, slots=True)
class OwnSeat:
    table_id: str
    seat: int
    taken_at: float


@dataclass(frozen=True, slots=True)
class LastPlayed:
    table_id: str
    seat: int
    at: float
    has_moved: bool


@dataclass(frozen=True, slots=True)
class TableStore:
    """An `owner` is the hash of a token, never the token."""

    database: Database

    def create(self, record: TableRecord, first: Entry, seat: SeatRecord, home: bool) -> None:
        """A table with one seat. Raises ConflictError if it would be the owner's second home."""
        self.database.space.require()

        def work(connection: Connection) -> None:
            connection.execute(
                insert(tables), {**msgspec.to_builtins(record), "created_at": int(time.time())}
            )
            self.seating(record.id, seat)(connection)
            self.log_of(record.id).inserting(1, first)(connection)
            if home:
                connection.execute(insert(homes).values(owner=seat.owner, table_id=record.id))

        self.database.write(work)

    def find(self, table_id: str) -> TableRecord | None:
        query = select(tables.c.id, tables.c.seed, tables.c.coached).filter_by(id=table_id)
        rows = self.database.read(query)
        return TableRecord(*rows[0]) if rows else None

    def home_of(self, owner: str) -> str | None:
        rows = self.database.read(select(homes.c.table_id).where(homes.c.owner == owner))
        return rows[0].table_id if rows else None

    def seat_of(self, table_id: str, owner: str) -> int | None:
        rows = self.database.read(select(seats.c.seat).filter_by(table_id=table_id, owner=owner, active=True))
        return rows[0].seat if rows else None

    def seats_of(self, owner: str, limit: int, older_than: str | None = None) -> list[OwnSeat]:
        """Newest first. `older_than` is the id of one of the owner's tables."""
        age = seats.c.taken_at, seats.c.table_id
        query = select(seats.c.table_id, seats.c.seat, seats.c.taken_at).filter_by(owner=owner, active=True)
        for row in self.database.read(select(seats).filter_by(table_id=older_than or "", owner=owner)):
            query = query.where(tuple_(*age) < (row.taken_at, row.table_id))
        newest_first = query.order_by(*(column.desc() for column in age))
        return [OwnSeat(*row) for row in self.database.read(newest_first.limit(limit))]

    def count_tables_of(self, owner: str) -> int:
        return int(
            self.database.read(select(func.count(seats.c.table_id.distinct())).filter_by(owner=owner))[0][0]
        )

    def lately_played(self, owner: str, with_friends: bool = False) -> list[LastPlayed]:
        """The owner's own game and newest tables. The one where they last moved or sat down comes first."""
        own = select(seats.c.table_id, seats.c.seat, seats.c.taken_at, _LAST_MOVED_AT)
        own = own.where(seats.c.owner == owner, seats.c.active)
        newest = own.order_by(seats.c.taken_at.desc(), seats.c.table_id.desc()).limit(_NEWEST_TABLES)
        # Only at a friends' table does a seat have a name.
        queries = (
            [newest.where(seats.c.name.is_not(None))]
            if with_friends
            else [newest, own.where(seats.c.table_id == self.home_of(owner))]
        )
        found = {
            LastPlayed(table_id, seat, max(taken_at, moved_at or 0), has_moved=moved_at is not None)
            for query in queries
            for table_id, seat, taken_at, moved_at in self.database.read(query)
        }
        return sorted(found, key=lambda played: played.at, reverse=True)

    def seats_at(self, table_id: str) -> list[SeatRecord]:
        return [SeatRecord(*row) for row in self.database.read(_SEATS, {"table": table_id})]

    def hides_count(self, table_id: str, seat: int) -> bool:
        own = (taken.settings for taken in self.seats_at(table_id) if taken.seat == seat)
        return any(msgspec.json.decode(settings, type=SettingsV1).hide_count for settings in own)

    def seating(self, table_id: str, seat: SeatRecord) -> Write:
        """To be committed with the entry in which the seat is taken."""
        row = {**asdict(seat), "table_id": table_id, "taken_at": time.time()}

        def work(connection: Connection) -> None:
            connection.execute(insert(seats), row)
            _choosing(table_id, seat)(connection)

        return work

    def choose(self, table_id: str, seat: SeatRecord) -> None:
        """Makes it its owner's active seat."""
        self.database.write(_choosing(table_id, seat), topic=TABLE_LOG.topic(table_id))

    def played_at(self, table_id: str, seq: int) -> int:
        return int(
            self.database.read(select(log.c.played_at).filter_by(table_id=table_id, seq=seq))[0].played_at
        )

    def save_settings(self, table_id: str, seat: int, settings: str) -> None:
        change = update(seats).filter_by(table_id=table_id, seat=seat).values(settings=settings)
        self.database.write(lambda connection: connection.execute(change), topic=TABLE_LOG.topic(table_id))

    def has_played(self, table_id: str, seat: int, action_id: str) -> bool:
        return bool(self.database.read(_PLAYED, {"table": table_id, "seat": seat, "id": action_id}))

    def log_of(self, table_id: str) -> TableLog:
        return TableLog(self.database, table_id)

    def load(self, table_id: str) -> TableState:
        return self.log_of(table_id).load()


def _choosing(table_id: str, seat: SeatRecord) -> Write:
    own = update(seats).filter_by(table_id=table_id, owner=seat.owner)
    return lambda connection: connection.execute(own.values(active=seats.c.seat == seat.seat))
