"""`soft17 rooms`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from webapp.classroom.plans import PLANS
from webapp.classroom.room.codes import read_code
from webapp.classroom.room.events import Followed
from webapp.classroom.room.log import RoomLog
from webapp.cli.database_option import database_option, plainly
from webapp.store.opening import locate, visit
from webapp.store.rooms import RoomRecord, RoomStore
from webapp.store.teachers import Teachers
from webapp.web.pages.handover import offer_console

_RECOVERY_HOURS = 24


@click.group(invoke_without_command=True)
@click.pass_context
def rooms(context: click.Context) -> None:
    """List, recover or delete class rooms. The server may go on running."""
    if not context.invoked_subcommand:
        raise click.UsageError("Say what to do: rooms list, rooms recover CODE or rooms delete CODE.")


@rooms.command("list")
@database_option
def list_rooms(db: str | None) -> None:
    """Show each room's code, name, date and number of students."""
    with _store(db) as store:
        rows = [_row(store, record) for record in store.every_room()]
    if not rows:
        click.echo("There are no rooms.")
        return
    rows.insert(0, ("Code", "Name", "Date", "Students"))
    width = max(len(row[1]) for row in rows)
    for code, name, date, students in rows:
        click.echo(f"{code:6}  {name:{width}}  {date:16}  {students:>8}")


@rooms.command()
@click.argument("code")
@database_option
def recover(code: str, db: str | None) -> None:
    """Print a new path that opens a room's console."""
    with _store(db) as store:
        click.echo(offer_console(Teachers(store.database, _find(store, code).id), _RECOVERY_HOURS * 3600))
    click.echo(f"Put the server's address in front. It works once, within {_RECOVERY_HOURS} hours.", err=True)


@rooms.command()
@click.argument("code")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@database_option
def delete(code: str, yes: bool, db: str | None) -> None:
    """Delete a room with all its names."""
    with _store(db) as store:
        record = _find(store, code)
        code, name, date, students = _row(store, record)
    # The database is closed while the question waits, so that no server is kept from tidying it.
    question = f"Delete room {code} ({name}, {date}, students: {students}) with all its names, for good?"
    if not (yes or _agrees(question)):
        raise click.ClickException("Nothing was deleted. Answer y, or give --yes.")
    with _store(db) as store:
        store.delete(record.id)
    click.echo(f"Deleted room {code}.")


@contextmanager
def _store(db: str | None) -> Iterator[RoomStore]:
    with plainly(), visit(locate(db)) as database:
        yield RoomStore(database)


def _find(store: RoomStore, typed: str) -> RoomRecord:
    if not (record := store.with_code(read_code(typed))):
        raise click.UsageError(f"No room has the code {typed!r}. See them with: soft17 rooms list")
    return record


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:
        click.echo()
        return False


def _row(store: RoomStore, record: RoomRecord) -> tuple[str, str, str, str]:
    date = time.strftime("%Y-%m-%d %H:%M", time.localtime(record.created_at))
    return record.code, _name(store, record), date, str(store.size(record.id))


def _name(store: RoomStore, record: RoomRecord) -> str:
    """A room goes by the plans that it has followed."""
    try:
        entries = RoomLog(store.database, record.id).entries()
        log = [event for entry in entries for event in entry]
    except (ValueError, LookupError):
        return "(damaged)"
    keys = dict.fromkeys(event.plan for event in log if isinstance(event, Followed) and event.plan)
    return " + ".join(str(PLANS[key].title) if key in PLANS else key for key in keys) or "Your own lesson"
