"""`soft17 restore`."""

from pathlib import Path

import click

from webapp.cli.database_option import database_option, plainly
from webapp.store.opening import locate
from webapp.store.upkeep import copying


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@database_option
def restore(file: Path, db: str | None) -> None:
    """Fill a new database from a backup. This also moves from SQLite to PostgreSQL."""
    with plainly():
        copying.restore(file.absolute(), locate(db))
    click.echo(f"Restored from {file}")
    if db:
        click.echo("Start the server with the same --db, or the same SOFT17_DB.")
