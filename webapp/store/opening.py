"""Finds the database, checks it, and brings it up to date after a backup."""

import os
import sqlite3
from contextlib import ExitStack
from pathlib import Path

import platformdirs
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from webapp.store import erasing
from webapp.store.backups import back_up
from webapp.store.database import Database, StorageError

VERSION_TABLE = "soft17_version"
MIGRATIONS = "webapp.store:migrations"
_LOCK_WAIT_SECONDS = 5
_SQLITE_URL = "sqlite:///"


def database_path(given: str | None) -> Path:
    """From a path or an SQLite URL; without one, in the user's data folder."""
    if given is None:
        return platformdirs.user_data_path("soft17", appauthor=False) / "soft17.db"
    path = given.removeprefix(_SQLITE_URL)
    # The text is not repeated, as a URL may hold a password.
    if "://" in path or path.strip() in ("", ":memory:"):
        raise StorageError("--db takes an SQLite file: give its path, or sqlite:///PATH.")
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (pathlib raises on "~typo")


def open_database(path: Path) -> Database:
    """Raises StorageError, saying what to do, and leaves a file that it refuses untouched."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as opened:
            writer = opened.enter_context(_connect(path, writes=True))
            _upgrade(writer, path)
            reader = opened.enter_context(_connect(path, writes=False))
            reader.exec_driver_sql("PRAGMA journal_mode = WAL")
            database = Database(reader, writer, path)
            erasing.resume(database)
            opened.pop_all()
            return database
    except OSError as error:
        raise StorageError(_cannot_write(path, error.strerror)) from error
    except DBAPIError as error:
        raise StorageError(_advice(path, error.orig)) from error
    except sqlite3.Error as error:
        raise StorageError(_advice(path, error)) from error


def migration_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection, "version_table": VERSION_TABLE})
    config.set_main_option("script_location", MIGRATIONS)
    return config


def _connect(path: Path, writes: bool) -> Connection:
    def connect() -> sqlite3.Connection:
        raw = sqlite3.connect(path, _LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            raw.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            )
        except sqlite3.Error:
            raw.close()
            raise
        return raw

    engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)
    if writes:
        # Python's driver would leave schema changes outside the transaction, so we begin it ourselves.
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine.connect()


def _upgrade(writer: Connection, path: Path) -> None:
    config = migration_config(writer)
    newest_first = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with writer.begin():
        if writer.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise StorageError(_damaged(path))
        version = MigrationContext.configure(
            writer, opts={"version_table": VERSION_TABLE}
        ).get_current_revision()
        if version is None and inspect(writer).get_table_names():
            raise StorageError(f"{path} belongs to another program. Choose another file with --db.")
        if version is not None and version not in newest_first:
            raise StorageError(
                f"{path} was written by a newer Soft 17. Upgrade Soft 17, or choose another file with --db."
            )
        if version != newest_first[0]:
            if version:
                back_up(path, version)
            command.upgrade(config, "head")
        # Taking the write lock succeeds on a read-only file; only a real write shows it.
        writer.exec_driver_sql(f"UPDATE {VERSION_TABLE} SET version_num = version_num")


def _advice(path: Path, error: BaseException | None) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")):
        return _damaged(path)
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"{path} is locked by another program. Close that program, or choose another file with --db."
    return _cannot_write(path, str(error))


def _damaged(path: Path) -> str:
    return (
        f"{path} is damaged or is not a database. Move it aside to start afresh, or choose another with --db."
    )


def _cannot_write(path: Path, reason: str | None) -> str:
    return f"Cannot write to {path} ({reason}). Choose a file in a folder that you can write to with --db."
