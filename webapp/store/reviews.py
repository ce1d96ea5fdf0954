"""The coach's books: each move that it has to review, and the running totals of those that it has."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select, update

from webapp.store.database import Database, Write
from webapp.store.schema import reviews, totals

_BATCH = 50


@dataclass(frozen=True, slots=True)
class Review:
    seq: int
    seat: int
    move: str
    edge: float | None


@dataclass(frozen=True, slots=True)
class ReviewStore:
    database: Database
    table_id: str

    def filing(self, seq: int, seat: int, kind: str, move: str) -> Write:
        """To be committed with the move itself, so that a crash never loses a grade."""
        row = {"table_id": self.table_id, "seq": seq, "seat": seat, "kind": kind, "move": move}
        return lambda connection: connection.execute(insert(reviews), {**row, "tallied": False})

    def untallied(self) -> list[Review]:
        """The oldest few."""
        return self._find({"tallied": False}, newest_first=False, limit=_BATCH)

    def latest(self, seat: int, kind: str, limit: int) -> list[Review]:
        return self._find({"seat": seat, "kind": kind}, newest_first=True, limit=limit)

    def tally(self, review: Review, edge: float | None, amounts: Mapping[str, float]) -> None:
        """Adds to the seat's totals, unless this review has been added before."""

        def work(connection: Connection) -> None:
            open_review = update(reviews).filter_by(table_id=self.table_id, seq=review.seq, tallied=False)
            if not connection.execute(open_review.values(tallied=True, edge=edge)).rowcount:
                return
            for name, amount in amounts.items():
                key = {"table_id": self.table_id, "seat": review.seat, "name": name}
                add = update(totals).filter_by(**key).values(amount=totals.c.amount + amount)
                if amount and not connection.execute(add).rowcount:
                    connection.execute(insert(totals).values(**key, amount=amount))

        self.database.write(work)

    def totals(self, seat: int) -> dict[str, float]:
        query = select(totals.c.name, totals.c.amount).filter_by(table_id=self.table_id, seat=seat)
        return {row.name: row.amount for row in self.database.read(query)}

    def _find(self, wanted: Mapping[str, object], newest_first: bool, limit: int) -> list[Review]:
        query = (
            select(reviews.c.seq, reviews.c.seat, reviews.c.move, reviews.c.edge)
            .filter_by(table_id=self.table_id, **wanted)
            .order_by(reviews.c.seq.desc() if newest_first else reviews.c.seq)
            .limit(limit)
        )
        return [Review(*row) for row in self.database.read(query)]
