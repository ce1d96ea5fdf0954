"""What a running table keeps for each person at it, apart from the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from webapp.engine.table import Table
from webapp.engine.view import Viewer
from webapp.jobs.odds import Odds
from webapp.live.coach import Coach
from webapp.live.count_checks import CountChecks
from webapp.live.messages import IndexPlays, Message
from webapp.live.settings import SETTINGS
from webapp.store.progress import ProgressStore
from webapp.store.reviews import ReviewStore
from webapp.store.tables import SeatRecord, TableRecord, TableStore
from webapp.text import InputError, Text


@dataclass(frozen=True, eq=False, slots=True)
class Watcher:
    """One connection to a seat. Neither function may block."""

    seat: int
    send: Callable[[Message], None]
    hang_up: Callable[[], None]
    is_a_page: bool = False


class LiveSeat:
    def __init__(self, store: TableStore, table: TableRecord, stored: SeatRecord, odds: Odds) -> None:
        self._store = store
        self._table_id = table.id
        self.index = stored.seat
        self.name = stored.name
        self.settings = SETTINGS.decode(stored.settings)
        self._progress = ProgressStore(store.database, stored.owner)
        self.checks = CountChecks(self._progress, table.id)
        self.watchers: list[Watcher] = []
        reviews = ReviewStore(store.database, table.id)
        audience = partial(_tell, self.watchers), partial(_has_a_program, self.watchers)
        self.coach = Coach(self.index, reviews, odds, *audience) if table.coached else None

    @property
    def has_a_page(self) -> bool:
        return any(watcher.is_a_page for watcher in self.watchers)

    @property
    def viewer(self) -> Viewer:
        """Only a page draws the cards that are left, so a program's move is spared their cost."""
        return self.settings.viewer(self.index, self.has_a_page)

    def refresh(self, stored: SeatRecord) -> bool:
        """Takes up what its owner has done through another server. True if the settings have changed."""
        known, self.settings = self.settings, SETTINGS.decode(stored.settings)
        if self.settings.hide_count:
            self.checks = CountChecks(self._progress, self._table_id)
        return self.settings != known

    def change_settings(self, changes: dict[str, object], table: Table) -> None:
        """Raises InputError or StorageError."""
        settings = self.settings.changed(changes)
        if settings.coach != "off" and not self.coach:
            raise InputError("no_coach", Text("This table was opened without a coach."))
        if settings.hide_count and settings.viewer(self.index) != self.settings.viewer(self.index):
            self.checks.start_from(table)
        self._store.save_settings(self._table_id, self.index, SETTINGS.encode(settings))
        self.settings = settings


def _tell(watchers: Sequence[Watcher], message: Message) -> None:
    """Not a method, so that a seat and its coach form no cycle and leave memory at once."""
    for watcher in watchers:
        if watcher.is_a_page or not isinstance(message, IndexPlays):
            watcher.send(message)


def _has_a_program(watchers: Sequence[Watcher]) -> bool:
    return not all(watcher.is_a_page for watcher in watchers)
