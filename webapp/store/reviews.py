"""The coach's books: each move that it has to review, and the running totals of those that it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, select, update

from webapp.store.database import Database, Insertion, Write
from webapp.store.schema import adding_to, reviews, totals

_BATCH = 20
_ADD = adding_to(totals)


@dataclass(frozen=True, slots=True)
class Review:
    seq: int
    seat: int
    move: str
    edge: float | None
    mark: str | None


@dataclass(frozen=True, slots=True)
class Tally:
    review: Review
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

    def untallied(self) -> list[Review]:
        """The oldest few."""
        return self._find(~reviews.c.tallied, limit=_BATCH)

    def latest(self, seat: int, kind: str, limit: int) -> list[Review]:
        return self._find(reviews.c.seat == seat, reviews.c.kind == kind, newest_first=True, limit=limit)

    def between(self, first_seq: int, last_seq: int) -> list[Review]:
        return self._find(reviews.c.seq.between(first_seq, last_seq))

    def tally(self, tallies: Sequence[Tally]) -> None:
        """Skips any review that has been tallied before, or erased."""

        def work(connection: Connection) -> None:
            for tally in tallies:
                review = update(reviews).filter_by(
                    table_id=self.table_id, seq=tally.review.seq, tallied=False
                )
                if connection.execute(review.values(tallied=True, edge=tally.edge, mark=tally.mark)).rowcount:
                    key = {"table_id": self.table_id, "seat": tally.review.seat}
                    added = [
                        {**key, "name": name, "amount": amount} for name, amount in tally.amounts.items()
                    ]
                    connection.execute(_ADD, added)

        self.database.write(work)

    def totals(self, seat: int) -> dict[str, float]:
        query = select(totals.c.name, totals.c.amount).filter_by(table_id=self.table_id, seat=seat)
        return {row.name: row.amount for row in self.database.read(query)}

    def _find(
        self, *wanted: ColumnElement[bool], newest_first: bool = False, limit: int | None = None
    ) -> list[Review]:
        query = (
            select(reviews.c.seq, reviews.c.seat, reviews.c.move, reviews.c.edge, reviews.c.mark)
            .where(reviews.c.table_id == self.table_id, *wanted)
            .order_by(reviews.c.seq.desc() if newest_first else reviews.c.seq)
            .limit(limit)
        )
        return [Review(*row) for row in self.database.read(query)]
