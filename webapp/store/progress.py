"""How far a learner has come: one JSON document for each lesson or drill."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select, update

from webapp.store.database import Database, Write
from webapp.store.errors import ConflictError
from webapp.store.schema import progress


@dataclass(frozen=True, slots=True)
class ProgressStore:
    database: Database
    owner: str
    alongside: Callable[[str, str | None, str], Write] | None = None
    """Given a topic with its old and new state, what else to write in the same commit."""

    def load(self, topic: str) -> str | None:
        rows = self.database.read(select(progress.c.state).filter_by(owner=self.owner, topic=topic))
        return rows[0].state if rows else None

    def topics(self) -> list[str]:
        query = select(progress.c.topic).filter_by(owner=self.owner).order_by(progress.c.topic)
        return [row.topic for row in self.database.read(query)]

    def save(self, topic: str, state: str, replacing: str | None) -> None:
        """`replacing` is what `load` gave. Raises ConflictError if another tab has saved since."""
        key = {"owner": self.owner, "topic": topic}
        if replacing is None:
            self.database.space.require()

        def work(connection: Connection) -> None:
            change = update(progress).filter_by(**key, state=replacing).values(state=state)
            if replacing is None:
                connection.execute(insert(progress).values(**key, state=state))
            elif not connection.execute(change).rowcount:
                raise ConflictError(f"{topic} has moved on")

        also = [self.alongside(topic, replacing, state)] if self.alongside else []
        # A try is locked before its progress, as when it is erased, so that two servers cannot deadlock.
        self.database.write(*also, work)
