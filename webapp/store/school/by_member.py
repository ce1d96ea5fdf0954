"""Reads what a class's students did a part at a time, since SQLite holds the event loop during a query."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from sqlalchemy import Row, Select

from webapp.store.database import Database
from webapp.store.pacing import paced
from webapp.store.schema import members

_EDGES = ("", *"2468ace", "z")
"""Ids are random and hexadecimal, so these share any class out among the same number of queries."""


def read_by_member(
    database: Database, query: "Select[*tuple[Any, ...]]", class_id: str, member_id: str | None
) -> "Iterator[Row[*tuple[Any, ...]]]":
    """The query must join `members`, and no row of it may sum up several. One member takes one query."""
    query = query.where(members.c.class_id == class_id)
    parts = (
        [query.where(members.c.id == member_id)]
        if member_id
        else [query.where(members.c.id >= low, members.c.id < high) for low, high in pairwise(_EDGES)]
    )
    return paced(chain.from_iterable(map(database.read, parts)))
