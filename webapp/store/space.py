"""Refuses new tables and rooms before the disk is full, so that games and lessons under way can go on."""

import time
from math import inf
from typing import Protocol

from webapp.store.errors import StorageError

USUAL_MOST_GB = 20
SPARE_BYTES = 100 * 10**6
# New tables stop first, so that a flood of them does not keep a teacher from opening a room.
_SHARE_FOR_TABLES = 0.9
_TRUSTED_SECONDS = 1


class Measurable(Protocol):
    def bytes_in_use(self) -> int: ...

    def bytes_free(self) -> int | None: ...


class Space:
    def __init__(self, database: Measurable) -> None:
        self.most_bytes: float = USUAL_MOST_GB * 10**9
        self._database = database
        self._measured_at = -inf
        self._used = 0
        self._free: int | None = None

    def require(self, for_a_room: bool = False) -> None:
        """Raises StorageError if there is no space for something new."""
        if time.monotonic() > self._measured_at + _TRUSTED_SECONDS:
            self._used, self._free = self._database.bytes_in_use(), self._database.bytes_free()
            self._measured_at = time.monotonic()
        if self._used > self.most_bytes * (1 if for_a_room else _SHARE_FOR_TABLES):
            raise StorageError(
                f"It holds {self._used / 10**9:.3g} GB, so nothing new is opened. Raise --max-gb."
            )
        if self._free is not None and self._free < SPARE_BYTES * (0.5 if for_a_room else 1):
            raise StorageError("Its disk is nearly full, so nothing new is opened. Free some space.")
