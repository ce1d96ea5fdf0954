"""Finds the database, checks it, and brings it up to date."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from webapp.store import erasing
from webapp.store.database import Database, StorageError
from webapp.store.sqlite import SqliteDatabase, alone_on
from webapp.store.versions import VERSION_TABLE

__all__ = ["VERSION_TABLE", "Location", "locate", "occupy", "open_database"]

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
        database: Database = SqliteDatabase(location)
    else:
        from webapp.store.postgresql.database import PostgresDatabase

        database = PostgresDatabase(location)
    erasing.resume(database)
    return database


@contextmanager
def occupy(location: Location) -> Iterator[Database]:
    """Opens it, and if it is a file keeps any other server out."""
    with ExitStack() as held:
        if isinstance(location, Path) and not location.is_dir():
            held.enter_context(alone_on(location))
        yield held.enter_context(closing(open_database(location)))
