"""`soft17 backup`."""

import time
from pathlib import Path

import click

from webapp.cli.database_option import database_option, plainly
from webapp.store.opening import locate
from webapp.store.upkeep.copying import back_up


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@database_option
def backup(file: Path | None, db: str | None) -> None:
    """Copy everything that is stored to a new FILE. The server may go on running."""
    if file is None or file.is_dir():
        file = (file or Path()) / time.strftime("soft17-%Y%m%d-%H%M%S.db")
    with plainly():
        back_up(locate(db), file.absolute())
    click.echo(f"Backed up to {file}")
