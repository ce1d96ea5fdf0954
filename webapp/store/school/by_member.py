"""Reads what a class's students did a part at a time, since SQLite holds the event loop during a query."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from sqlalchemy import Row, Select, select

from webapp.store.database import Database
from webapp.store.pacing import paced
from webapp.store.schema import members, tries

_PARTS = 8


def read_by_member(
    database: Database, query: "Select[*tuple[Any, ...]]", class_id: str, member_id: str | None
) -> "Iterator[Row[*tuple[Any, ...]]]":
    """The query reads `tries`, and no row of it may sum up several members. One member takes one query."""
    in_class = select(members.c.id).filter_by(class_id=class_id)
    if member_id:
        parts = [query.where(tries.c.member_id == in_class.filter_by(id=member_id).scalar_subquery())]
    else:
        # Given a join in place of the ids, PostgreSQL reads every class's tries.
        ids = [row.id for row in database.read(in_class)]
        parts = [query.where(tries.c.member_id.in_(ids[part::_PARTS])) for part in range(_PARTS)]
    return paced(chain.from_iterable(map(database.read, parts)))
