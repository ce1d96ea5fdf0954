"""Asks one seat for the hidden count, and remembers where it last knew it."""

from webapp.engine.table import Table
from webapp.live.settings import Settings
from webapp.questions.count_checks import Checkpoint, CountMarking, answered, is_due, known_at, marking
from webapp.store.codec import Codec
from webapp.store.documents import Document, read_document
from webapp.store.progress import ProgressStore
from webapp.store.shapes.seats import CheckpointV1
from webapp.text import InputError, Text

CHECKPOINT = Codec[Checkpoint](Checkpoint, CheckpointV1)


class CountChecks:
    def __init__(self, progress: ProgressStore, table_id: str) -> None:
        self._progress = progress
        self._topic = f"count-checks/{table_id}"
        self._known = self._read().value

    def is_due(self, table: Table, settings: Settings) -> bool:
        return settings.hide_count and settings.count_checks and is_due(table, self._known)

    def start_from(self, table: Table) -> None:
        self._save(known_at(table, self._known))

    def mark(self, table: Table, settings: Settings, typed: str) -> CountMarking:
        if table.in_round or not settings.hide_count:
            raise InputError("not_asked", Text("The count is checked between rounds, while it is hidden."))
        self._save(answered(table, self._known, settings.system, typed))
        return marking(table, self._known, settings.system)

    def _save(self, known: Checkpoint) -> None:
        self._read().save(known)
        self._known = known

    def _read(self) -> Document[Checkpoint]:
        return read_document(self._progress, self._topic, CHECKPOINT)
