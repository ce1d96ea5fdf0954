"""A backup is one SQLite file, whichever database it came from, and restores into either kind."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, MetaData, insert, select

from webapp.store import versions
from webapp.store.errors import StorageError
from webapp.store.opening import Location, occupy, open_database
from webapp.store.schema import metadata
from webapp.store.sqlite import private, sqlite_file

_ROWS_AT_ONCE = 1000


def back_up(source: Location, file: Path) -> None:
    """As of one moment, while servers go on writing. The source is not changed, whatever its format."""
    if os.path.lexists(file):
        raise StorageError(f"{file} exists already. Choose a new name.")
    if sqlite_file.exists(file):
        raise StorageError(f"{file}-wal exists already. Choose a new name.")
    # It gets its name only when it is whole, so that an interrupted copy is never taken for a backup.
    with (
        sqlite_file.explained(file),
        tempfile.TemporaryDirectory(prefix=".soft17-", dir=file.parent) as folder,
    ):
        private.create(partial := Path(folder, file.name))
        if isinstance(source, Path):
            _copy_file(source, partial)
        else:
            _copy_from_postgresql(source, partial)
        sqlite_file.flush(partial)
        partial.rename(file)
        sqlite_file.flush(file)


@contextmanager
def up_to_date(backup: Path) -> Iterator[Path]:
    """A passing copy of it in today's format."""
    with sqlite_file.explained(backup), tempfile.TemporaryDirectory(prefix="soft17-") as folder:
        private.create(current := Path(folder, backup.name))
        _copy_file(backup, current)
        open_database(current).close()
        yield current


def restore(file: Path, target: Location) -> None:
    """All or nothing, into a database that holds no game. The backup itself is not changed."""
    with (
        up_to_date(file) as current,
        sqlite_file.connect(current, writes=False) as source,
        occupy(target) as database,
    ):

        def fill(connection: Connection) -> None:
            if any(connection.execute(select(kind).limit(1)).first() for kind in metadata.sorted_tables):
                raise StorageError(f"There are games in {database.name}. Restore into a new one with --db.")
            _copy_rows(metadata, source, connection)

        database.write(fill)


def _copy_file(source: Path, copy: Path) -> None:
    if source.is_dir() or not sqlite_file.exists(source):
        raise StorageError(f"There is no database at {source}.")
    with sqlite_file.examined(source) as connection:
        _version(connection, str(source))
        with sqlite_file.explained(copy):
            connection.exec_driver_sql("VACUUM INTO ?", (str(copy),))


def _copy_from_postgresql(url: str, copy: Path) -> None:
    from webapp.store.postgresql.connections import explained, name_of, snapshot

    with (
        explained(url),
        snapshot(url) as source,
        sqlite_file.connect(copy, writes=True) as target,
        target.begin(),
    ):
        versions.migrate(target, _version(source, f"The {name_of(url)}"))
        of_its_day = MetaData()
        of_its_day.reflect(target, only=lambda name, _all: name != versions.VERSION_TABLE)
        _copy_rows(of_its_day, source, target)


def _version(connection: Connection, name: str) -> str:
    if (version := versions.version_of(connection, name)) is None:
        raise StorageError(f"{name} is empty.")
    return version


def _copy_rows(kinds: MetaData, source: Connection, target: Connection) -> None:
    for kind in kinds.sorted_tables:
        with source.execute(select(kind).execution_options(yield_per=_ROWS_AT_ONCE)) as rows:
            for some in rows.mappings().partitions():
                target.execute(insert(kind), [dict(row) for row in some])
