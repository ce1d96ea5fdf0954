"""An SQLite file: read on the event loop, and written on one native thread, so a commit stalls nobody."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from gevent.threadpool import ThreadPool
from sqlalchemy import Connection, Executable, NullPool, Row, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from webapp.store import versions
from webapp.store.backups import back_up
from webapp.store.database import Database, Pending, StorageError, perform

Outcome = TypeVar("Outcome")

LOCK_WAIT_SECONDS = 5
# Every move waits while the file is rewritten, so one that holds more than this is left for the next start.
MOST_BYTES_TO_REWRITE = 32 * 2**20
_SETTINGS = """
    PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 4000;
"""
_BYTES_IN_USE = text(
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


class SqliteDatabase(Database):
    path: Path

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.name = path, str(path)
        with explained(path), ExitStack() as opened:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._writer = opened.enter_context(connect(path, writes=True))
            with self._writer.begin():
                check_whole(self._writer, path)
                versions.upgrade(self._writer, self.name, lambda version: back_up(path, version))
            self._reader = opened.enter_context(connect(path, writes=False))
            self._reader.exec_driver_sql("PRAGMA journal_mode = WAL")
            opened.pop_all()
        self._thread = ThreadPool(1)

    def read(
        self, query: Executable, values: Mapping[str, object] | None = None
    ) -> "Sequence[Row[*tuple[Any, ...]]]":
        with explained(self.path):
            return self._reader.execute(query, values).all()

    def bytes_in_use(self) -> int:
        return int(self.read(_BYTES_IN_USE)[0][0])

    def bytes_free(self) -> int:
        with explained(self.path):
            return shutil.disk_usage(self.path.resolve().parent).free

    def scrub(self, playing: bool) -> bool:
        # Deleted rows are overwritten, but SQLite leaves stray copies when it moves rows between pages.
        driver = cast(sqlite3.Connection, self._writer.connection.driver_connection)
        if rewrite := not playing or self.bytes_in_use() <= MOST_BYTES_TO_REWRITE:
            self._on_thread(lambda: _vacuum(driver))
        [(busy, *_)] = self._on_thread(lambda: driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())
        return rewrite and not busy

    def close(self) -> None:
        super().close()
        self._thread.kill()
        self._reader.close()
        self._writer.close()

    def _commit(self, batch: Sequence[Pending]) -> Sequence[Exception | None]:
        def transact() -> list[Exception | None]:
            with self._writer.begin():
                return perform(self._writer, batch)

        return self._on_thread(transact)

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


def connect(path: Path, writes: bool) -> Connection:
    def connect_driver() -> sqlite3.Connection:
        raw = sqlite3.connect(path, LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            raw.executescript(_SETTINGS)
        except sqlite3.Error:
            raw.close()
            raise
        return raw

    engine = create_engine("sqlite://", creator=connect_driver, poolclass=NullPool)
    if writes:
        # Python's driver would leave schema changes outside the transaction, so we begin it ourselves.
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine.connect()


def _vacuum(driver: sqlite3.Connection) -> None:
    """It makes a copy of the whole file, which must not be held in memory."""
    try:
        driver.executescript("PRAGMA temp_store = FILE; VACUUM")
    finally:
        driver.execute("PRAGMA temp_store = MEMORY")


def check_whole(connection: Connection, path: Path) -> None:
    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise StorageError(_damaged(path))


@contextmanager
def alone_on(path: Path) -> Iterator[None]:
    """A second server on the file would never hear of the first one's moves, so it is kept out.

    The lock is SQLite's own, on an empty file beside it. It works on every system and dies with the process.
    """
    with ExitStack() as held:
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(sqlite3.connect(f"{path.resolve()}-lock", timeout=1)))
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorname != "SQLITE_BUSY":
                    raise
                raise StorageError(
                    f"Another Soft 17 is using {path}. Use that one, stop it, or choose another file with "
                    "--db. Several servers can share only a PostgreSQL database."
                ) from error
        yield


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure into a StorageError that says what to do."""
    try:
        yield
    except OSError as error:
        raise StorageError(_cannot_write(path, error.strerror)) from error
    except DBAPIError as error:
        raise StorageError(_advice(path, error.orig)) from error
    except sqlite3.Error as error:
        raise StorageError(_advice(path, error)) from error


def _advice(path: Path, error: BaseException | None) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")):
        return _damaged(path)
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"{path} is locked by another program. Close that program, or choose another file with --db."
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return f"Cannot write to {path} ({error}). If its disk is full, free some space."
    return _cannot_write(path, str(error))


def _damaged(path: Path) -> str:
    return (
        f"{path} is damaged or is not a database. Move it aside to start afresh, or choose another with --db."
    )


def _cannot_write(path: Path, reason: str | None) -> str:
    return f"Cannot write to {path} ({reason}). Make it and its folder writable, or choose another with --db."
