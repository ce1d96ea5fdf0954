"""A PostgreSQL database. Reads and writes wait out a restart, and other greenlets run while they do."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import gevent
from sqlalchemy import Executable, Row, text
from sqlalchemy.exc import DBAPIError, OperationalError

from webapp.store import versions
from webapp.store.database import Database, Pending, perform
from webapp.store.errors import StorageError
from webapp.store.postgresql.connections import engine_for, explained, is_passing, name_of
from webapp.store.postgresql.listener import NewsListener

Outcome = TypeVar("Outcome")

PATIENCE_SECONDS = 10.0
_RETRY_SECONDS = 0.1
_READERS = 4
_MIGRATION_LOCK = 0x50F717
_BYTES_IN_USE = text("SELECT pg_database_size(current_database())")


class PostgresDatabase(Database):
    is_shared = True

    def __init__(self, url: str) -> None:
        super().__init__()
        self.name = f"the {name_of(url)}"
        self._url = url
        self._writer = engine_for(url)
        self._readers = engine_for(url, _READERS, "AUTOCOMMIT")
        try:
            self._upgrade()
        except BaseException:
            self._writer.dispose()
            raise
        self._listener = NewsListener(url, self.followers)

    def read(
        self, query: Executable, values: Mapping[str, object] | None = None
    ) -> "Sequence[Row[*tuple[Any, ...]]]":
        def ask() -> "Sequence[Row[*tuple[Any, ...]]]":
            with self._readers.connect() as connection:
                return connection.execute(query, values).all()

        self._require_open()
        return self._patiently(ask)

    def bytes_in_use(self) -> int:
        return int(self.read(_BYTES_IN_USE)[0][0])

    def bytes_free(self) -> None:
        return None

    def close(self) -> None:
        self._listener.stop()
        super().close()
        self._readers.dispose()
        self._writer.dispose()

    def _upgrade(self) -> None:
        with explained(self._url), self._writer.begin() as connection:
            if connection.scalar(text("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
                raise StorageError(f"Not every name fits in {self.name}. Create one with the encoding UTF8.")
            # Servers that start together take turns, however long a migration lasts.
            connection.execute(text("SET LOCAL lock_timeout = 0"))
            connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
            versions.upgrade(connection, self.name)

    def _commit(self, batch: Sequence[Pending]) -> Sequence[Exception | None]:
        """If the line is lost during the commit itself, nobody knows whether it took.

        Nobody may then be told that it failed, so it is tried for as long as it takes. If it did take, the
        second try is a conflict, which a caller answers by reading what is stored.
        """
        in_doubt = False

        def transact() -> list[Exception | None]:
            nonlocal in_doubt
            with self._writer.begin() as connection:
                errors = perform(connection, batch)
                written = (pending for pending, error in zip(batch, errors, strict=True) if not error)
                self._listener.announce(connection, {pending.topic for pending in written if pending.topic})
                in_doubt = True
            return errors

        try:
            return self._patiently(transact, for_ever=lambda: in_doubt)
        except StorageError:
            # A connection may keep a fault, such as being read-only, after the database has lost it.
            self._writer.dispose()
            raise

    def _patiently(self, work: Callable[[], Outcome], for_ever: Callable[[], bool] = bool) -> Outcome:
        deadline = time.monotonic() + PATIENCE_SECONDS
        with explained(self._url):
            while True:
                try:
                    return work()
                except DBAPIError as error:
                    hopeful = is_passing(error) and time.monotonic() < deadline
                    if self._closed or not (hopeful or (for_ever() and isinstance(error, OperationalError))):
                        raise
                gevent.sleep(_RETRY_SECONDS)
