"""Joining a friends' table, and finding the way back to one."""

import time
from dataclasses import dataclass

from webapp.live.settings import SETTINGS, Settings
from webapp.live.table import LiveTable
from webapp.store.errors import StorageError
from webapp.store.tables import SeatRecord, TableStore
from webapp.text import InputError, Text
from webapp.text.names import is_called

USUAL_TURN_SECONDS = 30
_RECENT_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class WayBack:
    table_id: str
    timed_out: bool
    is_recent: bool
    """They have played there lately, and did not choose to leave."""


def way_back(store: TableStore, owner: str) -> WayBack | None:
    if not (last := next(iter(store.lately_played(owner, with_friends=True)), None)):
        return None
    try:
        state = store.load(last.table_id)
    except StorageError:
        # A damaged table must not take the page that links to it with it.
        return None
    timed_out = last.seat in state.timed_out
    has_left = last.seat not in state.table.present and not timed_out
    return WayBack(last.table_id, timed_out, not has_left and time.time() - last.at < _RECENT_SECONDS)


def take_seat(table: LiveTable, owner: str, name: str, settings: Settings, is_new: bool) -> list[SeatRecord]:
    """Seats them, and gives nothing back, unless their browser already has seats under other names.

    Those are given back, to ask who this is. `is_new` means that they have said they are none of those.
    """
    seats = table.seats_of(owner)
    if seat := next((seat for seat in seats if is_called(seat.name or "", name)), None):
        table.return_to(seat)
    elif seats and not is_new:
        return seats
    else:
        table.join(owner, name, SETTINGS.encode(settings))
    return []


def retake_seat(table: LiveTable, owner: str, number: str) -> None:
    if not (seat := next((seat for seat in table.seats_of(owner) if str(seat.seat) == number), None)):
        raise InputError("not_your_table", Text("That seat is gone. Type your name to join again."))
    table.return_to(seat)
