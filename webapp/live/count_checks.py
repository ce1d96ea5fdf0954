"""Asks one seat for the hidden count, and remembers where it last knew it."""

from webapp.engine.count import SYSTEMS
from webapp.engine.numbers import read_number
from webapp.engine.table import Table
from webapp.engine.text import InputError, Text
from webapp.live.settings import Settings
from webapp.store.documents import Document, read_document
from webapp.store.progress import ProgressStore
from webapp.teach.count_checks import Checkpoint, Marking, answered, is_due, known_at, marking


class CountChecks:
    def __init__(self, progress: ProgressStore, table_id: str) -> None:
        self._progress = progress
        self._topic = f"count-checks/{table_id}"
        self._known = self._read().value

    def is_due(self, table: Table, settings: Settings) -> bool:
        return settings.hide_count and settings.count_checks and is_due(table, self._known)

    def start_from(self, table: Table) -> None:
        self._save(known_at(table, self._known))

    def mark(self, table: Table, settings: Settings, typed: str) -> Marking:
        if table.in_round or not settings.hide_count:
            raise InputError("not_asked", Text("The count is checked between rounds, while it is hidden."))
        system = SYSTEMS[settings.system]
        self._save(answered(table, self._known, system, read_number(typed)))
        return marking(table, self._known, system)

    def _save(self, known: Checkpoint) -> None:
        self._read().save(known)
        self._known = known

    def _read(self) -> Document[Checkpoint]:
        return read_document(self._progress, self._topic, Checkpoint)
