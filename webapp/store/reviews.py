"""The coach's books: each move that it has to review, and the running totals of those that it has."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct
from sqlalchemy import Connection, Executable, bindparam, select, update

from webapp.store.database import Database, Insertion, Write
from webapp.store.schema import adding_to, reviews, totals

_BATCH = 20
_ADD = adding_to(totals)
# Built once, since building a statement costs more than running it.
_OURS = reviews.c.table_id == bindparam("table")
_FOUND = select(reviews.c.seq, reviews.c.seat, reviews.c.move, reviews.c.edge, reviews.c.mark).where(_OURS)
_UNTALLIED = (
    _FOUND.where(~reviews.c.tallied, reviews.c.seq > bindparam("after")).order_by(reviews.c.seq).limit(_BATCH)
)
_BETWEEN = _FOUND.where(reviews.c.seq.between(bindparam("first"), bindparam("last"))).order_by(reviews.c.seq)
_LATEST = (
    _FOUND.filter_by(seat=bindparam("seat"), kind=bindparam("kind"))
    .order_by(reviews.c.seq.desc())
    .limit(bindparam("limit"))
)
_CLAIM = (
    select(reviews.c.seq)
    .where(_OURS, ~reviews.c.tallied, reviews.c.seq.between(bindparam("first"), bindparam("last")))
    .order_by(reviews.c.seq)
    .with_for_update()
)
_TALLY = update(reviews).where(_OURS, reviews.c.seq == bindparam("at")).values(tallied=True)
_TOTALS = select(totals.c.name, totals.c.amount).filter_by(
    table_id=bindparam("table"), seat=bindparam("seat")
)


class Review(Struct, frozen=True):
    seq: int
    seat: int
    move: str
    edge: float | None
    mark: str | None


class Tally(Struct, frozen=True):
    seq: int
    seat: int
    amounts: Mapping[str, float]
    """What it adds to its seat's totals."""
    edge: float | None = None
    mark: str | None = None


@dataclass(frozen=True, slots=True)
class ReviewStore:
    database: Database
    table_id: str

    def filing(self, seq: int, seat: int, kind: str, move: str) -> Write:
        """To be committed with the move itself, so that a crash never loses a grade."""
        row = {"table_id": self.table_id, "seq": seq, "seat": seat, "kind": kind, "move": move}
        return Insertion(reviews, {**row, "tallied": False})

    def untallied(self, after: int = 0) -> list[Review]:
        """The oldest few after that `seq`."""
        return self._find(_UNTALLIED, after=after)

    def latest(self, seat: int, kind: str, limit: int) -> list[Review]:
        return self._find(_LATEST, seat=seat, kind=kind, limit=limit)

    def between(self, first_seq: int, last_seq: int) -> list[Review]:
        return self._find(_BETWEEN, first=first_seq, last=last_seq)

    def tally(self, tallies: Sequence[Tally]) -> None:
        """Skips any review that has been tallied before, or erased."""

        def work(connection: Connection) -> None:
            by_seq, ours = {tally.seq: tally for tally in tallies}, {"table": self.table_id}
            claimed = connection.scalars(_CLAIM, {**ours, "first": min(by_seq), "last": max(by_seq)}).all()
            if not (due := [by_seq[seq] for seq in claimed if seq in by_seq]):
                return
            connection.execute(
                _TALLY, [{**ours, "at": each.seq, "edge": each.edge, "mark": each.mark} for each in due]
            )
            sums: dict[int, dict[str, float]] = defaultdict(dict)
            for tally in due:
                add_up(sums[tally.seat], tally.amounts)
            for seat, amounts in sums.items():
                key = {"table_id": self.table_id, "seat": seat}
                connection.execute(_ADD, [{**key, "name": name, "amount": amounts[name]} for name in amounts])

        if tallies:
            self.database.write(work)

    def totals(self, seat: int) -> dict[str, float]:
        rows = self.database.read(_TOTALS, {"table": self.table_id, "seat": seat})
        return {row.name: row.amount for row in rows}

    def _find(self, query: Executable, **values: object) -> list[Review]:
        return [Review(*row) for row in self.database.read(query, {"table": self.table_id, **values})]


def add_up(sums: dict[str, float], amounts: Mapping[str, float]) -> None:
    for name, amount in amounts.items():
        sums[name] = sums.get(name, 0.0) + amount
