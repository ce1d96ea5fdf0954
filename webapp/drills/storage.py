"""Keeps each browser's drill records, and the rules and options that it has chosen."""

from collections.abc import Callable, Collection
from dataclasses import asdict
from functools import partial

from webapp.drills.drill import Drill, Task
from webapp.drills.record import DRILL_RECORD, DRILL_SETUP, DrillRecord
from webapp.drills.setup import DrillSetup, with_choices
from webapp.engine.rules import read_rules
from webapp.store.documents import Document, change_document, read_document
from webapp.store.progress import ProgressStore


def remembered_setup(store: ProgressStore) -> Document[DrillSetup]:
    return read_document(store, "drills", DRILL_SETUP, lambda setup: read_rules(asdict(setup.rules)))


def remember_choices(store: ProgressStore, setup: DrillSetup, chosen: Collection[str]) -> None:
    change_document(
        partial(remembered_setup, store), lambda remembered: with_choices(remembered, setup, chosen)
    )


def record_of(store: ProgressStore, drill: Drill[Task]) -> Document[DrillRecord]:
    def check(record: DrillRecord) -> None:
        if record.asked:
            drill.codec.from_builtins(record.asked.question)

    return read_document(store, f"drills/{drill.name}", DRILL_RECORD, check)


def change_record(
    store: ProgressStore, drill: Drill[Task], change: Callable[[DrillRecord], DrillRecord]
) -> DrillRecord:
    return change_document(partial(record_of, store, drill), change)
