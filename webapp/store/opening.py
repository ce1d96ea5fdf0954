"""Finds the database, checks it, and brings it up to date."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from webapp.store.database import Database
from webapp.store.errors import OccupiedError, StorageError
from webapp.store.sqlite import private, scrubbing, sqlite_file
from webapp.store.sqlite.backups import copies_of
from webapp.store.sqlite.database import SqliteDatabase
from webapp.store.upkeep import erasing
from webapp.store.versions import is_newest, version_of

logger = logging.getLogger(__name__)

Location = Path | str
"""An SQLite file, or a PostgreSQL URL."""

_SQLITE_URL = "sqlite:///"
_POSTGRESQL_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")


def locate(given: str | None) -> Location:
    """From a path or a URL; without one, in the user's data folder."""
    if given is None:
        return platformdirs.user_data_path("soft17", appauthor=False) / "soft17.db"
    scheme, is_url, rest = given.partition("://")
    if is_url and scheme in _POSTGRESQL_SCHEMES:
        if not find_spec("psycopg"):
            raise StorageError(
                'PostgreSQL needs an extra. In the Soft 17 folder: pip install ".[postgresql]"'
            )
        return f"postgresql://{rest}"
    path = given.removeprefix(_SQLITE_URL)
    # The text is not repeated, as a URL may hold a password.
    if "://" in path or path.strip() in ("", ":memory:"):
        raise StorageError("--db takes an SQLite file, as a path or sqlite:///PATH, or postgresql://...")
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (pathlib raises on "~typo")


def open_database(location: Location) -> Database:
    """Raises StorageError, saying what to do, and leaves a database that it refuses untouched."""
    if isinstance(location, Path):
        _prepare(location)
        return _resumed(SqliteDatabase(location))
    from webapp.store.postgresql.database import PostgresDatabase

    return _resumed(PostgresDatabase(location))


@contextmanager
def occupy(location: Location) -> Iterator[Database]:
    """Opens it. If it is a file, any other server is kept out, and erasures are scrubbed from it."""
    with ExitStack() as held:
        if isinstance(location, Path):
            _prepare(location)
            held.enter_context(sqlite_file.alone_on(location))
            database = held.enter_context(closing(SqliteDatabase(location)))
            _resumed(database)
            held.enter_context(scrubbing.in_the_background(database))
            yield database
        else:
            yield held.enter_context(closing(open_database(location)))


@contextmanager
def visit(location: Location) -> Iterator[Database]:
    """For a command, whether or not a server runs. Without one, it also scrubs what the command erased."""
    if not isinstance(location, Path):
        with closing(open_database(location)) as database:
            yield database
        return
    if not sqlite_file.exists(location):
        raise StorageError(f"There is no database at {location}.")
    with sqlite_file.examined(location) as connection:
        outdated = not is_newest(connection, str(location))
    if outdated:
        with occupy(location):
            pass
    with closing(SqliteDatabase(location)) as file:
        yield file
        if scrubbing.is_due(file):
            with suppress(OccupiedError), sqlite_file.alone_on(location):
                scrubbing.scrub(file, playing=False)


def _prepare(path: Path) -> None:
    """Refuses the file untouched, or else makes it and all that belongs to it private."""
    with sqlite_file.explained(path):
        if sqlite_file.exists(path):
            with sqlite_file.examined(path) as connection:
                version_of(connection, str(path))
        own_folder = path == locate(None)
        path.parent.mkdir(0o700 if own_folder else 0o777, parents=True, exist_ok=True)
        if own_folder:
            private.tighten(path.parent)
        private.create(path.resolve(), owned_like=path.resolve().parent)
        # SQLite gives the files that it adds the mode and the owner of the first.
        for file in path, *copies_of(path):
            for suffix in "", "-wal", "-shm", "-journal", "-lock":
                private.tighten(sqlite_file.beside(file, suffix))


def _resumed(database: Database) -> Database:
    """A disk that is too full to finish an erasure must not keep the server from starting."""
    try:
        erasing.finish(database)
        if isinstance(database, SqliteDatabase):
            scrubbing.scrub(database, playing=False)
    except StorageError as error:
        logger.error("An erasure could not be finished, and will be tried again: %s", error)
    return database
