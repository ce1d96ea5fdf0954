"""Hears that another server has written. The news is only a topic: what happened is read from the log."""

import json
import logging
import secrets
from contextlib import closing

import gevent
import psycopg
from gevent.event import Event
from gevent.socket import wait_read
from sqlalchemy import Connection, text

from webapp.store.followers import Followers
from webapp.store.postgresql.connections import connect

logger = logging.getLogger(__name__)

ROUND_SECONDS = 5.0
_VISIT_SPACING_SECONDS = 0.02
_QUIET_SECONDS = 5
_RETRY_SECONDS = 0.25
_NOTIFY = text("SELECT pg_notify('soft17', :sender || topic) FROM json_array_elements_text(:topics) AS topic")


class NewsListener:
    def __init__(self, url: str, followers: Followers) -> None:
        self._url = url
        self._followers = followers
        self._sender = secrets.token_hex(8)
        self._was_deaf = Event()
        self._work = [gevent.spawn(self._listen), gevent.spawn(self._make_rounds)]

    def announce(self, connection: Connection, topics: set[str]) -> None:
        """PostgreSQL passes it on only if the transaction commits."""
        if topics:
            connection.execute(_NOTIFY, {"sender": self._sender, "topics": json.dumps(list(topics))})

    def stop(self) -> None:
        gevent.killall(self._work)

    def _listen(self) -> None:
        while True:
            try:
                with closing(connect(self._url, autocommit=True)) as line:
                    line.execute("LISTEN soft17")
                    if self._followers.deaf:
                        logger.warning("PostgreSQL is back.")
                    self._followers.deaf = False
                    self._was_deaf.set()
                    self._hear(line)
            except (psycopg.Error, OSError):
                if not self._followers.deaf:
                    logger.error("PostgreSQL is out of reach. Play goes on by itself when it is back.")
                self._followers.deaf = True
                gevent.sleep(_RETRY_SECONDS)

    def _hear(self, line: psycopg.Connection) -> None:
        while True:
            for news in line.notifies(timeout=0):
                if not news.payload.startswith(self._sender):
                    self._followers.hear(news.payload[len(self._sender) :])
            try:
                wait_read(line.fileno(), _QUIET_SECONDS)
            except TimeoutError:
                line.execute("SELECT 1")

    def _make_rounds(self) -> None:
        """All catch up at once after a spell of deafness, and slowly all the time for any other miss."""
        while True:
            hurried = self._was_deaf.wait(ROUND_SECONDS)
            self._was_deaf.clear()
            for topic in self._followers.topics():
                self._followers.visit(topic)
                if not hurried and self._was_deaf.wait(_VISIT_SPACING_SECONDS):
                    break
