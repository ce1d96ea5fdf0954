"""Opens new tables and finds running ones."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakValueDictionary

from gevent.lock import Semaphore

from webapp.engine.cards import Cards
from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.decide import Command, Open, SeatBots, Share, Sit
from webapp.engine.driver import drive_all
from webapp.engine.evolve import events_of
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.table import Table
from webapp.history.indexer import HistoryIndexer
from webapp.jobs.odds import Odds
from webapp.live.settings import SETTINGS, Settings
from webapp.live.shuffling import Shuffler
from webapp.live.table import LiveTable
from webapp.store.errors import ConflictError
from webapp.store.table_log import TABLE_LOG, Entry
from webapp.store.tables import SeatRecord, TableRecord, TableStore
from webapp.store.upkeep import erasing


@dataclass(frozen=True, slots=True)
class NewTable:
    rules: Rules = DEFAULT_RULES
    chips: int = STANDARD_BUY_IN
    stack: Cards = ()
    seed: str | None = None
    settings: Settings = field(default_factory=Settings)
    """A table that opens with the coach off never has one."""
    name: str | None = None
    turn_seconds: int | None = None
    """Given, it lets friends join."""
    bots: int = 0


class Lobby:
    def __init__(self, store: TableStore, odds: Odds) -> None:
        self.store = store
        self.indexer = HistoryIndexer(store, odds)
        self._odds = odds
        self._erasing = Semaphore()
        # A table stays in memory only while a connection holds it.
        self._running: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()

    def open_table(self, wanted: NewTable, owner: str, home: bool = False) -> str:
        """The new table's id. `home` makes it the owner's own game."""
        shuffler = Shuffler(wanted.seed, wanted.stack)
        commands: list[Command] = [
            Open(wanted.rules, bool(wanted.stack) or wanted.seed is not None),
            Sit(wanted.chips),
        ]
        if wanted.bots:
            commands.append(SeatBots(wanted.bots))
        if wanted.turn_seconds is not None:
            commands.append(Share(wanted.turn_seconds))
        happened = events_of(drive_all(Table(), commands, shuffler))
        record = TableRecord(secrets.token_hex(8), wanted.seed, wanted.settings.coach != "off")
        settings = SETTINGS.encode(wanted.settings)
        self.store.create(record, Entry(1, happened), SeatRecord(0, owner, settings, wanted.name), home)
        return record.id

    def open_home(self, wanted: NewTable, owner: str) -> str | None:
        """The id of the owner's own game, which another tab may have opened at the same moment."""
        with suppress(ConflictError):
            self.open_table(wanted, owner, home=True)
        return self.store.home_of(owner)

    def shared_table(self, table_id: str) -> LiveTable | None:
        """None unless it is a friends' table."""
        record = self.store.find(table_id)
        return table if record and (table := self.running(record)).shared else None

    def running(self, record: TableRecord) -> LiveTable:
        table = self._running.get(record.id)
        if table is None:
            on_move = partial(self.indexer.keep_up, record)
            # Somebody else may have loaded it while we waited for the database.
            table = self._running.setdefault(record.id, LiveTable(self.store, record, self._odds, on_move))
            self.store.database.followers.add(TABLE_LOG.topic(record.id), table)
        return table

    def erase(self, owner: str) -> None:
        """Removes all that is stored about the owner. If it fails, calling it again finishes the job."""
        database = self.store.database
        # A move that was under way may save something, so this goes on until nothing more is found.
        while (given_up := erasing.disown(database, owner)) is not None:
            for table_id, seat in given_up:
                if table := self._running.get(table_id):
                    table.dismiss(seat)
        with self._erasing:
            erasing.finish(database)
