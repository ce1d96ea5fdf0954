"""The tables at which one browser has a seat."""

import gevent
from msgspec import Struct

from webapp.engine.rules import Rules
from webapp.store.pacing import PAUSE_SECONDS
from webapp.store.tables import TableStore

_TABLES_A_PAGE = 6


class Glance(Struct):
    id: str
    taken_at: float
    rules: Rules
    rounds: int
    result: int


class OwnTables(Struct):
    tables: list[Glance]
    older: str | None


def table_to_show(store: TableStore, owner: str) -> str | None:
    """The one last played, or else the owner's own game, or else the newest."""
    if not (lately := store.lately_played(owner)):
        return None
    moved_at = (seat.table_id for seat in lately if seat.has_moved)
    return next(moved_at, None) or store.home_of(owner) or lately[0].table_id


def own_tables(store: TableStore, owner: str, older_than: str | None) -> OwnTables:
    """One page: the owner's own game, and then their other tables from the newest."""
    found, home = store.seats_of(owner, _TABLES_A_PAGE + 1, older_than), store.home_of(owner)
    listed = [(seat.table_id, seat.taken_at) for seat in found[:_TABLES_A_PAGE] if seat.table_id != home]
    if home and not older_than:
        listed.insert(0, (home, 0))
    glances = []
    for table_id, taken_at in listed:
        gevent.sleep(PAUSE_SECONDS)
        table = store.load(table_id).table
        # It may have been erased meanwhile.
        if (seat := store.seat_of(table_id, owner)) is not None:
            glances.append(
                Glance(table_id, taken_at, table.rules, table.rounds_finished, table.seats[seat].result)
            )
    return OwnTables(glances, found[-2].table_id if len(found) > _TABLES_A_PAGE else None)
