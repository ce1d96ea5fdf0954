"""Which students have a room's page open, on this server or another. None of it is stored.

Each server keeps telling the others whom it has, so the students of one that crashes drop out by themselves.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress

import gevent

from webapp.store.database import Database
from webapp.store.errors import StorageError

GRACE_SECONDS = 6.0
"""A reload, or a move to another server, takes less."""
ROUND_SECONDS = 1.0
_TOPIC = "attendance"


class Attendance:
    def __init__(self, database: Database, after_round: Callable[[], None]) -> None:
        """`after_round` must not block."""
        self._database = database
        self._after_round = after_round
        self._connections = Counter[tuple[str, int]]()
        self._seen_at: dict[tuple[str, int], float] = {}
        self._started_at = time.monotonic()
        self._timer = gevent.get_hub().loop.timer(ROUND_SECONDS, ROUND_SECONDS, ref=False)
        self._making_rounds = False
        self._telling: gevent.Greenlet[..., None] | None = None
        database.followers.overhear(_TOPIC, self._overhear)

    def enter(self, room_id: str, student: int) -> None:
        self._connections[room_id, student] += 1
        self.see(room_id, [student])

    def leave(self, room_id: str, student: int) -> None:
        self._connections[room_id, student] -= 1
        if not self._connections[room_id, student]:
            del self._connections[room_id, student]
        self.see(room_id, [student])

    def see(self, room_id: str, students: Iterable[int]) -> None:
        """They count as present for the time of grace."""
        now = time.monotonic()
        self._seen_at.update(((room_id, student), now) for student in students)
        self._keep_making_rounds()

    def absent(self, room_id: str, students: Iterable[int]) -> set[int]:
        if self._is_starting():
            self._keep_making_rounds()
            return set()
        return {student for student in students if (room_id, student) not in self._seen_at}

    def _is_starting(self) -> bool:
        """The pages have not had the time to find their way back after a restart."""
        return time.monotonic() < self._started_at + GRACE_SECONDS

    def _keep_making_rounds(self) -> None:
        if not self._making_rounds:
            self._making_rounds = True
            self._timer.start(self._make_round)

    def _make_round(self) -> None:
        now, is_starting = time.monotonic(), self._is_starting()
        recent = {place: at for place, at in self._seen_at.items() if now - at < GRACE_SECONDS}
        self._seen_at = recent | dict.fromkeys(self._connections, now)
        if self._connections and self._database.is_shared and not self._telling:
            self._telling = gevent.spawn(self._tell_other_servers)
        self._after_round()
        if not (self._seen_at or is_starting):
            self._making_rounds = False
            self._timer.stop()

    def _tell_other_servers(self) -> None:
        rooms: dict[str, list[str]] = {}
        for room_id, student in self._connections:
            rooms.setdefault(room_id, [_TOPIC, room_id]).append(str(student))
        # The next round says it all again.
        with suppress(StorageError):
            self._database.announce(map(" ".join, rooms.values()))

    def _overhear(self, words: list[str]) -> None:
        room_id, *students = words
        self.see(room_id, map(int, students))
