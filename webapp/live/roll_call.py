"""Who at a shared table has lost their connection. Servers tell each other who is with them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

import gevent

from webapp.store.database import Database
from webapp.store.errors import StorageError

CALL_SECONDS = 5.0
CALLS_UNTIL_OFFLINE = 3
"""More than a reload takes, or news from another server."""
CALLS_UNTIL_GONE = 6
"""As long as the usual turn."""
_EMPTY_CALLS = 3
"""Kept up after the last player has left, so that their reload does not start the wait again."""

Roll = Callable[[], Mapping[int, bool]]
"""For each seat, whether it has a connection to this server."""


class RollCall:
    """It counts missed roll calls, and makes one only while somebody is there to be held up.

    So nobody is gone because of a restart, a laptop's sleep, or a spell in which everyone was cut off.
    """

    def __init__(self, database: Database, table_id: str) -> None:
        self._database = database
        self._topic = f"here/{table_id}"
        self._missed: Counter[int] = Counter()
        self._calling: gevent.Greenlet[..., None] | None = None

    @property
    def offline(self) -> frozenset[int]:
        return self._having_missed(CALLS_UNTIL_OFFLINE)

    @property
    def gone(self) -> frozenset[int]:
        return self._having_missed(CALLS_UNTIL_GONE)

    def arrive(self, seat: int, roll: Roll, on_change: Callable[[], None]) -> None:
        """`on_change` is told when `offline` or `gone` changes, and must not block."""
        self._note([seat], [], on_change)
        if not self._calling:
            self._calling = gevent.spawn(self._keep_calling, roll, on_change)
        gevent.spawn(self._tell_other_servers, [seat])

    def _keep_calling(self, roll: Roll, on_change: Callable[[], None]) -> None:
        followers, empty_calls = self._database.followers, 0
        followers.overhear(self._topic, lambda seats: self._note(map(int, seats), [], on_change))
        try:
            while empty_calls < _EMPTY_CALLS:
                gevent.sleep(CALL_SECONDS)
                here = [seat for seat, connected in roll().items() if connected]
                # A server that is cut off from the others cannot know who is with them.
                if here and self._tell_other_servers(here) and not followers.deaf:
                    self._note([], [seat for seat, connected in roll().items() if not connected], on_change)
                empty_calls = 0 if any(roll().values()) else empty_calls + 1
        finally:
            followers.stop_overhearing(self._topic)
            self._missed.clear()

    def _tell_other_servers(self, here: Iterable[int]) -> bool:
        try:
            self._database.announce([" ".join([self._topic, *map(str, here)])])
        except StorageError:
            return False
        return True

    def _note(self, here: Iterable[int], missing: Iterable[int], on_change: Callable[[], None]) -> None:
        before = self.offline, self.gone
        self._missed.update(missing)
        for seat in here:
            del self._missed[seat]
        if (self.offline, self.gone) != before:
            on_change()

    def _having_missed(self, calls: int) -> frozenset[int]:
        return frozenset(seat for seat, missed in self._missed.items() if missed >= calls)
