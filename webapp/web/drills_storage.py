"""Keeps each browser's drill records, and the rules and options that it has chosen."""

from collections.abc import Callable, Collection
from dataclasses import asdict
from functools import partial
from typing import TypeVar

from webapp.engine.rules import read_rules
from webapp.store.database import ConflictError
from webapp.store.documents import Document, read_document
from webapp.store.progress import ProgressStore
from webapp.teach.drills.record import Record
from webapp.teach.drills.setup import DrillName, Setup, with_choices

Kept = TypeVar("Kept", Record, Setup)


def remembered_setup(store: ProgressStore) -> Document[Setup]:
    return read_document(store, "drills", Setup, lambda setup: read_rules(asdict(setup.rules)))


def remember_choices(store: ProgressStore, setup: Setup, chosen: Collection[str]) -> None:
    _change(partial(remembered_setup, store), lambda remembered: with_choices(remembered, setup, chosen))


def record_of(store: ProgressStore, drill: DrillName) -> Document[Record]:
    return read_document(store, f"drills/{drill}", Record)


def change_record(store: ProgressStore, drill: DrillName, change: Callable[[Record], Record]) -> Record:
    return _change(partial(record_of, store, drill), change)


def _change(read: Callable[[], Document[Kept]], change: Callable[[Kept], Kept]) -> Kept:
    """If another request saves first, `change` is run again on what that one saved."""
    while True:
        before = read()
        after = change(before.value)
        try:
            if after != before.value:
                before.save(after)
        except ConflictError:
            if read().stored == before.stored:
                raise
        else:
            return after
