"""Keeps each browser's drill records, and the rules and options that it last used."""

import logging
from collections.abc import Callable
from typing import TypeVar

import msgspec

from webapp.store.database import ConflictError
from webapp.store.progress import ProgressStore
from webapp.teach.drills.record import Record
from webapp.teach.drills.setup import DrillName, Setup

logger = logging.getLogger(__name__)

Document = TypeVar("Document", Record, Setup)

_SETUP_TOPIC = "drills"


def last_setup(store: ProgressStore) -> Setup:
    return _decoded(store.load(_SETUP_TOPIC), Setup)


def remember_setup(store: ProgressStore, setup: Setup) -> None:
    """Chosen cells belong to their link, and are not kept."""
    _change(store, _SETUP_TOPIC, Setup, lambda _: Setup(setup.rules, setup.options))


def record_of(store: ProgressStore, drill: DrillName) -> Record:
    return _decoded(store.load(f"drills/{drill}"), Record)


def change_record(store: ProgressStore, drill: DrillName, change: Callable[[Record], Record]) -> Record:
    return _change(store, f"drills/{drill}", Record, change)


def _change(
    store: ProgressStore, topic: str, shape: type[Document], change: Callable[[Document], Document]
) -> Document:
    """If another request saves first, `change` is run again on what that one saved."""
    while True:
        stored = store.load(topic)
        before = _decoded(stored, shape)
        after = change(before)
        try:
            if after != before:
                store.save(topic, msgspec.json.encode(after).decode(), replacing=stored)
        except ConflictError:
            if store.load(topic) == stored:
                raise
        else:
            return after


def _decoded(stored: str | None, shape: type[Document]) -> Document:
    try:
        return msgspec.json.decode(stored or "{}", type=shape)
    except msgspec.DecodeError as error:
        logger.warning("A drill's stored progress is damaged, and starts again: %s", error)
        return shape()
