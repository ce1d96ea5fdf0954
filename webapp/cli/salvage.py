"""`soft17 salvage`."""

from pathlib import Path

import click

from webapp.cli.database_option import database_option, plainly
from webapp.store.opening import locate
from webapp.store.sqlite import salvage as salvaging


@click.command()
@database_option
@click.option("--backup", type=click.Path(path_type=Path), help="A backup, to fill in what cannot be read.")
def salvage(db: str | None, backup: Path | None) -> None:
    """Rebuild a damaged SQLite database from all that can be read in it and its -wal."""
    with plainly():
        if not isinstance(path := locate(db), Path):
            raise click.UsageError("Only an SQLite file can be salvaged. Use soft17 restore for PostgreSQL.")
        saved = salvaging.salvage(path, backup and backup.absolute())
    click.echo(f"{path} works again. Rooms kept: {saved.rooms}. Tables kept: {saved.tables}.")
    if saved.lessons or saved.lost_lessons:
        click.echo(f"Lessons kept: {saved.lessons}. Lessons known to be lost: {saved.lost_lessons}.")
    if saved.classes or saved.lost_classes:
        click.echo(f"Classes kept: {saved.classes}. Classes known to be lost: {saved.lost_classes}.")
    if saved.incomplete_tries:
        click.echo(f"Students' tries that are cut short or lost: {saved.incomplete_tries}.")
    if saved.incomplete:
        click.echo(f"Rooms and tables that are cut short or lost: {saved.incomplete}.")
    click.echo(f"The damaged files are in {saved.damaged_files}.")
    click.echo("Start Soft 17 and see what is there. Then delete that folder, as it holds names.")
