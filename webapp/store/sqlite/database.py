"""An SQLite file: read on the event loop, and written on one native thread, so a commit stalls nobody."""

import shutil
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar, cast

from gevent.threadpool import ThreadPool
from sqlalchemy import Executable, Row, text

from webapp.store import versions
from webapp.store.database import Database, Insertion, Pending, Write, perform, statements_for
from webapp.store.errors import StorageError
from webapp.store.sqlite import traces
from webapp.store.sqlite.backups import back_up
from webapp.store.sqlite.sqlite_file import connect, explained
from webapp.store.upkeep.erasing import ask_for_scrub

Outcome = TypeVar("Outcome")

_BYTES_IN_USE = text(
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        """`opening` has made or examined the file."""
        super().__init__()
        self.path, self.name = path, str(path)
        with explained(path), ExitStack() as opened:
            self._writer = opened.enter_context(connect(path, writes=True))
            with self._writer.begin():
                # An earlier release may have left traces of what it erased.
                if versions.upgrade(self._writer, self.name, lambda version: back_up(path, version)):
                    ask_for_scrub(self._writer)
            self._reader = opened.enter_context(connect(path, writes=False))
            self._reader.exec_driver_sql("PRAGMA journal_mode = WAL")
            opened.pop_all()
        self._driver = cast(sqlite3.Connection, self._writer.connection.driver_connection)
        self._thread = ThreadPool(1)

    def read(
        self, query: Executable, values: Mapping[str, object] | None = None
    ) -> "Sequence[Row[*tuple[Any, ...]]]":
        self._require_open()
        with explained(self.path):
            return self._reader.execute(query, values).all()

    def bytes_in_use(self) -> int:
        return int(self.read(_BYTES_IN_USE)[0][0])

    def bytes_free(self) -> int:
        with explained(self.path):
            return shutil.disk_usage(self.path.resolve().parent).free

    def remove_traces(self, whole: bool) -> bool:
        """Writes wait meanwhile. False if a reader, such as a backup, still needs the old pages."""

        def rewrite() -> bool:
            with closing(traces.connect(self.path)) as driver:
                if not traces.empty_wal(driver):
                    return False
                with driver:
                    driver.execute("BEGIN IMMEDIATE")
                    traces.rewrite_names(driver)
                # Before the step for which the disk may be too full.
                if not traces.empty_wal(driver):
                    return False
                if whole:
                    driver.execute("VACUUM")
                return traces.empty_wal(driver)

        self._require_open()
        return self._on_thread(rewrite)

    def close(self) -> None:
        super().close()
        self._thread.kill()
        self._reader.close()
        self._writer.close()

    def _commit(self, batch: Sequence[Pending]) -> Sequence[Exception | None]:
        def transact() -> list[Exception | None]:
            if self._insert_directly([part for pending in batch for part in pending.parts]):
                return [None] * len(batch)
            with self._writer.begin():
                return perform(self._writer, batch)

        return self._on_thread(transact)

    def _insert_directly(self, parts: Sequence[Write]) -> bool:
        """Most commits are of moves alone, and SQLAlchemy's part in one costs more than SQLite's.

        False, with nothing written, if there are other writes or one of them has a fault of its own.
        """
        insertions = [part for part in parts if isinstance(part, Insertion)]
        if len(insertions) < len(parts):
            return False
        try:
            with self._driver:
                self._driver.execute("BEGIN IMMEDIATE")
                for statement, values in statements_for(insertions, "?"):
                    self._driver.execute(statement, values)
        except sqlite3.OperationalError:
            raise
        except Exception:
            return False
        return True

    def _on_thread(self, work: Callable[[], Outcome]) -> Outcome:
        def run() -> Outcome | StorageError:
            # gevent would print whatever a thread raised.
            try:
                with explained(self.path):
                    return work()
            except StorageError as error:
                return error

        if isinstance(outcome := self._thread.apply(run), StorageError):
            raise outcome
        return outcome
