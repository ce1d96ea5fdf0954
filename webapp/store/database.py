"""Reads on the event loop, and writes on one native thread, so that a commit never stalls other tables."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import gevent
from gevent.event import AsyncResult
from gevent.threadpool import ThreadPool
from sqlalchemy import Connection, Executable, Row
from sqlalchemy.exc import DBAPIError, IntegrityError

Write = Callable[[Connection], object]


class StorageError(Exception):
    """The database cannot be used. The message is one line, fit to show."""


class ConflictError(StorageError):
    """Another writer got there first."""


class Database:
    def __init__(self, reader: Connection, writer: Connection, path: Path) -> None:
        self.path = path
        self._reader = reader
        self._writer = writer
        self._thread = ThreadPool(1)
        self._waiting: list[tuple[Write, AsyncResult[None]]] = []
        self._committer: gevent.Greenlet[..., None] | None = None

    def read(
        self, query: Executable, values: Mapping[str, object] | None = None
    ) -> "Sequence[Row[*tuple[Any, ...]]]":
        try:
            return self._reader.execute(query, values).all()
        except DBAPIError as error:
            raise StorageError(str(error.orig)) from error

    def write(self, work: Write) -> None:
        """Returns once `work` is on disk, or raises with none of it there. `work` may be run twice."""
        committed: AsyncResult[None] = AsyncResult()
        self._waiting.append((work, committed))
        if not self._committer:
            self._committer = gevent.spawn(self._commit_waiting)
        committed.get()

    def maintain(self, statement: str) -> list[Any]:
        """For a statement that cannot run inside a transaction. Writes wait for it."""
        driver = cast(sqlite3.Connection, self._writer.connection.driver_connection)

        def run() -> list[Any] | sqlite3.Error:
            try:
                return driver.execute(statement).fetchall()
            except sqlite3.Error as error:
                return error

        if isinstance(outcome := self._thread.apply(run), sqlite3.Error):
            raise StorageError(str(outcome)) from outcome
        return outcome

    def close(self) -> None:
        if self._committer:
            self._committer.join()
        self._thread.kill()
        self._reader.close()
        self._writer.close()

    def _commit_waiting(self) -> None:
        """Whatever arrives during one commit shares the next, and so shares its wait for the disk."""
        while self._waiting:
            batch, self._waiting = self._waiting, []
            errors = self._thread.apply(self._commit_each, ([work for work, _ in batch],))
            for (_, committed), error in zip(batch, errors, strict=True):
                if error:
                    committed.set_exception(error)
                else:
                    committed.set(None)

    def _commit_each(self, batch: list[Write]) -> list[Exception | None]:
        error = self._commit(batch)
        # A locked or full disk fails every write alike. Anything else is one write's own fault.
        if error is None or len(batch) == 1 or type(error) is StorageError:
            return [error] * len(batch)
        return [self._commit([work]) for work in batch]

    def _commit(self, batch: list[Write]) -> Exception | None:
        try:
            with self._writer.begin():
                for work in batch:
                    work(self._writer)
        except IntegrityError as error:
            return ConflictError(str(error.orig))
        except DBAPIError as error:
            return StorageError(str(error.orig))
        except Exception as error:
            return error
        return None
