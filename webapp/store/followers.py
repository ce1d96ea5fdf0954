"""What this server holds in memory of logs that other servers may add to."""

import logging
from collections.abc import Callable
from typing import Protocol
from weakref import WeakValueDictionary

import gevent

from webapp.store.errors import StorageError

logger = logging.getLogger(__name__)

# A follower that is slow, perhaps waiting for a worker, must not keep the rest from their turn.
_PATIENCE_SECONDS = 0.1


class Follower(Protocol):
    def catch_up(self) -> None:
        """Reads whatever is new. It is also called when nothing is."""


class Followers:
    def __init__(self) -> None:
        self._by_topic: WeakValueDictionary[str, Follower] = WeakValueDictionary()
        self._working: dict[str, gevent.Greenlet[..., None]] = {}
        self._behind: set[str] = set()
        self._overhearers: dict[str, Callable[[list[str]], None]] = {}
        self.deaf = False
        """News from other servers cannot arrive just now."""

    def add(self, topic: str, follower: Follower) -> None:
        """One for each topic, for as long as something else holds it."""
        self._by_topic[topic] = follower

    def topics(self) -> list[str]:
        return list(self._by_topic)

    def overhear(self, topic: str, hear: Callable[[list[str]], None]) -> None:
        """For news that is in no log. `hear` is given the words that follow the topic, and must not block."""
        self._overhearers[topic] = hear

    def stop_overhearing(self, topic: str) -> None:
        del self._overhearers[topic]

    def hear(self, news: str) -> None:
        topic, *words = news.split(" ")
        if overhearer := self._overhearers.get(topic):
            overhearer(words)
        self.wake(topic)

    def wake(self, topic: str) -> None:
        """Does not wait. However much news arrives during one catch-up, one more covers it."""
        if topic in self._by_topic:
            self._behind.add(topic)
            if topic not in self._working:
                self._working[topic] = gevent.spawn(self._work, topic)

    def visit(self, topic: str) -> None:
        self.wake(topic)
        if work := self._working.get(topic):
            work.join(_PATIENCE_SECONDS)

    def stop(self) -> None:
        gevent.killall(list(self._working.values()))

    def _work(self, topic: str) -> None:
        try:
            while topic in self._behind:
                self._behind.remove(topic)
                if follower := self._by_topic.get(topic):
                    follower.catch_up()
        except StorageError as error:
            logger.error("News from another server could not be read, and will be read later: %s", error)
        finally:
            self._behind.discard(topic)
            del self._working[topic]
