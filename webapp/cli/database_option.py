"""The `--db` flag."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from webapp.store.errors import StorageError

database_option = click.option(
    "--db",
    metavar="PATH_OR_URL",
    envvar="SOFT17_DB",
    help="An SQLite file, or postgresql://...  [default: $SOFT17_DB, or a file in your data folder]",
)


@contextmanager
def plainly() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise click.UsageError(str(error)) from error
