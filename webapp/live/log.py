"""What a running table and a running room have in common: a state in memory that is a cache of a log.

The state changes only once an entry is on disk. Other servers may add to the same log.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Generic, Protocol, TypeVar

from gevent.lock import Semaphore

from webapp.store.database import Write
from webapp.store.errors import ConflictError
from webapp.store.log import Entry, State

Outcome = TypeVar("Outcome")


class Keeper(Protocol[State, Entry]):
    """The part of `store.log.Log` that a running table or room uses."""

    def start(self) -> State: ...

    def after(self, state: State, entry: Entry) -> State: ...

    def load(self) -> State: ...

    def follow(self, state: State) -> Iterator[tuple[Entry, State]]: ...

    def append(self, before: State, entry: Entry, also: Write | None = None) -> None: ...


class LiveLog(ABC, Generic[State, Entry]):
    """Hold `_lock` around each of the private methods."""

    def __init__(self, log: Keeper[State, Entry]) -> None:
        self._log = log
        self._lock = Semaphore()
        # `_news` has come since the state `_known`. Both stay until `_caught_up` has succeeded with them.
        self.state = self._known = log.start()
        self._news: list[Entry] = []

    def catch_up(self) -> None:
        """Raises StorageError."""
        with self._lock:
            self._catch_up()

    @abstractmethod
    def _caught_up(self, before: State, news: list[Entry]) -> None:
        """Told what other servers have added, even if it is nothing. Loading the state is no news."""

    def _catch_up(self) -> bool:
        """True if there was news."""
        if not self.state.seq:
            self.state = self._log.load()
        else:
            for entry, later in self._log.follow(self.state):
                self.state = later
                self._news.append(entry)
        self._caught_up(self._known, news := self._news)
        self._known, self._news = self.state, []
        return bool(news)

    def _up_to_date(self, attempt: Callable[[], Outcome]) -> Outcome:
        """Catches up and tries, again whenever another server has written first."""
        self._catch_up()
        while True:
            try:
                return attempt()
            except ConflictError:
                if not self._catch_up():
                    # The log was not the cause. Somebody may have been erased, which one more try will see.
                    return attempt()

    def _commit(self, entry: Entry, also: Write | None = None, reached: State | None = None) -> None:
        """`reached` is for a caller that has worked out the next state already. Raises StorageError."""
        self._log.append(self.state, entry, also)
        self.state = reached or self._log.after(self.state, entry)
        self._known, self._news = self.state, []
