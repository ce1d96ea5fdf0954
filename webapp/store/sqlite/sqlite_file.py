"""Connects to an SQLite file, checks it, and says what to do when it fails."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from webapp.store.errors import DamagedError, OccupiedError, StorageError
from webapp.store.sqlite import private

LOCK_WAIT_SECONDS = 5
WAL_MAGIC = b"\x37\x7f\x06"
_SMALLEST_FILE_BYTES = 512
# Without `fullfsync`, macOS calls a commit done while it is still in the drive's cache.
_SETTINGS = """
    PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON; PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 4000;
"""


def beside(path: Path, suffix: str) -> Path:
    """SQLite follows links before it names its `-wal` and `-shm`."""
    return Path(f"{path.resolve()}{suffix}")


def connect_driver(path: Path, access: str = "mode=rw") -> sqlite3.Connection:
    """It never creates the file, which SQLite would let others read."""
    # With an empty host, a Windows share's name stays part of the path.
    address = f"file:///{quote(os.fsencode(path.absolute().as_posix().removeprefix('/')))}?{access}"
    raw = sqlite3.connect(address, LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    try:
        raw.executescript(_SETTINGS)
    except sqlite3.Error:
        raw.close()
        raise
    return raw


def connect(path: Path, writes: bool, access: str = "mode=rw") -> Connection:
    engine = create_engine(
        "sqlite://", creator=lambda: connect_driver(path, access), poolclass=NullPool, hide_parameters=True
    )
    if writes:
        # Python's driver would leave schema changes outside the transaction, so we begin it ourselves.
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine.connect()


def exists(path: Path) -> bool:
    """A `-wal` counts, as it may be all that is left."""
    return path.exists() or beside(path, "-wal").exists()


@contextmanager
def examined(path: Path) -> Iterator[Connection]:
    """A connection to a file that is whole. Raises StorageError. No byte of its files is changed."""
    with explained(path), ExitStack() as undo:
        access = "mode=rw"
        if (wal := beside(path, "-wal")).exists():
            # In these cases SQLite would throw the -wal away without a word.
            if not path.exists() or path.stat().st_size < _SMALLEST_FILE_BYTES or _lacks_its_header(wal):
                raise _damaged(path)
            # A connection that may write folds the -wal in as it closes.
            access = "mode=ro&readonly_shm=1"
            if not (index := beside(path, "-shm")).exists():
                private.create(index, owned_like=path)
                undo.callback(_delete_if_unused, index)
        with connect(path, writes=False, access=access) as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise _damaged(path)
            yield connection


def _lacks_its_header(wal: Path) -> bool:
    with wal.open("rb") as file:
        start = file.read(_SMALLEST_FILE_BYTES)
    return len(start) == _SMALLEST_FILE_BYTES and not start.startswith(WAL_MAGIC)


def _delete_if_unused(file: Path) -> None:
    if not file.stat().st_size:
        file.unlink()


def flush(path: Path) -> None:
    """Puts the file and its name on disk. A commit does both, in the way that each system needs."""
    with closing(connect_driver(path)) as driver:
        driver.execute("PRAGMA user_version = 0")


@contextmanager
def alone_on(path: Path) -> Iterator[None]:
    """A second server on the file would never hear of the first one's moves, so it is kept out.

    The lock is SQLite's own, on an empty file beside it. It works on every system and dies with the process.
    """
    with ExitStack() as held:
        with explained(path):
            file = beside(path, "-lock")
            private.create(file, owned_like=path if path.exists() else file.parent)
            lock = held.enter_context(closing(sqlite3.connect(file, timeout=1)))
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorname != "SQLITE_BUSY":
                    raise
                raise OccupiedError(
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
        raise _cannot_write(path, error.strerror) from error
    except DBAPIError as error:
        raise _advice(path, error.orig) from error
    except sqlite3.Error as error:
        raise _advice(path, error) from error


def _advice(path: Path, error: BaseException | None) -> StorageError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")):
        return _damaged(path)
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return StorageError(
            f"{path} is locked by another program. Close that program, or choose another file with --db."
        )
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return StorageError(f"Cannot write to {path} ({error}). If its disk is full, free some space.")
    return _cannot_write(path, str(error))


def _damaged(path: Path) -> DamagedError:
    wal = beside(path, "-wal")
    keep = f" The latest lessons are in {wal}: keep both files together, as they are." if wal.exists() else ""
    return DamagedError(
        f"{path} is {'damaged or is not a database' if path.exists() else 'missing'}.{keep} "
        f'To save all that can still be read, run: soft17 salvage --db "{path}" '
        "(if you have a backup, add --backup FILE)."
    )


def _cannot_write(path: Path, reason: str | None) -> StorageError:
    return StorageError(
        f"Cannot write to {path} ({reason}). Make it and its folder writable, or choose another with --db."
    )
