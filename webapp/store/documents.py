"""Reads and saves a learner's JSON documents without ever writing over what it could not read."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from webapp.store.codec import Codec
from webapp.store.errors import ConflictError
from webapp.store.progress import ProgressStore

logger = logging.getLogger(__name__)

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Document(Generic[Value]):
    store: ProgressStore
    topic: str
    codec: Codec[Value]
    stored: str | None
    value: Value
    is_stand_in: bool
    """The document that was asked for cannot be read, and this one is kept beside it."""

    def save(self, value: Value) -> None:
        """Raises ConflictError if another tab has saved since this was read."""
        stored = msgspec.json.decode(self.stored or "{}")
        whole = _with_unknown_fields(stored, *map(self.codec.to_builtins, (self.value, value)))
        self.store.save(self.topic, msgspec.json.encode(whole).decode(), replacing=self.stored)


def read_document(
    store: ProgressStore, topic: str, codec: Codec[Value], check: Callable[[Value], object] = lambda _: None
) -> Document[Value]:
    """`check` raises ValueError for a document that has the right shape and still makes no sense."""
    place = topic
    while True:
        stored = store.load(place)
        try:
            value = codec.working() if stored is None else codec.decode(stored)
            check(value)
        except ValueError as error:
            logger.warning("The progress stored as %s cannot be read, and is left as it is: %s", place, error)
            place += "+"
        else:
            return Document(store, place, codec, stored, value, is_stand_in=place != topic)


def change_document(read: Callable[[], Document[Value]], change: Callable[[Value], Value]) -> Value:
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


def _with_unknown_fields(stored: object, understood: object, changed: object) -> object:
    """`changed`, with whatever `stored` holds that `understood` lacks, such as another version's fields."""
    if not (isinstance(stored, dict) and isinstance(understood, dict) and isinstance(changed, dict)):
        return changed
    unknown = {name: part for name, part in stored.items() if name not in understood}
    return unknown | {
        name: _with_unknown_fields(stored.get(name), understood.get(name), part)
        for name, part in changed.items()
    }
