"""Links that admit one browser. An `owner` and a `link` are hashes of secrets.

A link is first claimed, by everyone who opens it, and then spent by the first of them to come back with their
cookie. So a program that fetches it for a preview does not use it up.
"""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, insert, select, text

from webapp.store.database import Database

NOBODY = ""
"""The owner in the link's own row."""


@dataclass(frozen=True, slots=True)
class OneTimeLinks:
    database: Database
    kind: Table
    within: Mapping[str, str] = field(default_factory=dict)
    """Leaves out the rows that lack these values."""

    def offer(self, connection: Connection, link: str, seconds: int, **columns: object) -> None:
        now = int(time.time())
        connection.execute(delete(self.kind).filter_by(**self.within).where(self.kind.c.expires_at <= now))
        row = {**self.within, **columns, "link": link, "owner": NOBODY, "expires_at": now + seconds}
        connection.execute(insert(self.kind).values(row))

    def find(self, owner: str = NOBODY, **columns: object) -> "Row[*tuple[Any, ...]] | None":
        """A link that still works, or that owner's claim to one."""
        query = select(self.kind).filter_by(**self.within, owner=owner, **columns)
        return next(iter(self.database.read(query.where(self.kind.c.expires_at > int(time.time())))), None)

    def claim(self, link: str, owner: str) -> None:
        """In place of the owner's earlier claim."""
        name, columns = self.kind.name, self.kind.c.keys()
        copied = ", ".join(":owner" if column == "owner" else column for column in columns)
        claim = text(
            f"INSERT INTO {name} ({', '.join(columns)}) SELECT {copied} FROM {name} "
            "WHERE link = :link AND owner = :nobody ON CONFLICT DO NOTHING"
        )

        def work(connection: Connection) -> None:
            connection.execute(delete(self.kind).filter_by(**self.within, owner=owner))
            connection.execute(claim, {"link": link, "owner": owner, "nobody": NOBODY})

        self.database.write(work)

    def spend(self, connection: Connection, link: str) -> bool:
        """True for only one caller."""
        spent = delete(self.kind).filter_by(**self.within, link=link)
        won = bool(connection.execute(spent.filter_by(owner=NOBODY)).rowcount)
        connection.execute(spent)
        return won
