"""`soft17 rooms`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from webapp.classroom.room.codes import LENGTH, read_code
from webapp.classroom.room.events import Followed
from webapp.classroom.room.stored.log import RoomLog
from webapp.cli.database_option import database_option, plainly
from webapp.lessons.library import entry_of
from webapp.school.codes import CLASS_CODE_LENGTH
from webapp.store.access.moving import Moving
from webapp.store.access.teachers import Teachers
from webapp.store.errors import StorageError
from webapp.store.opening import locate, visit
from webapp.store.own_lessons.lessons import LessonRecord
from webapp.store.own_lessons.recovery import CODE_LENGTH, code_of, creator_by_code, every_lesson
from webapp.store.rooms import RoomRecord, RoomStore
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.erasing import ClassEraser
from webapp.store.school.members import MemberStore
from webapp.text.names import tidied
from webapp.web.pages.handover import offer_console
from webapp.web.pages.moving import offer_everything

_RECOVERY_HOURS = 24
_DAMAGED = "(damaged)"
_Row = tuple[str, str, str, str]


@click.group(invoke_without_command=True)
@click.pass_context
def rooms(context: click.Context) -> None:
    """List, recover or delete rooms and classes, and recover lessons. The server may go on running."""
    if not context.invoked_subcommand:
        raise click.UsageError("Say what to do: rooms list, rooms recover CODE or rooms delete CODE.")


@rooms.command("list")
@database_option
def list_rooms(db: str | None) -> None:
    """Show each room's code, name, date and number of students, and then any classes and own lessons."""
    with _store(db) as store:
        rows = [_row(store, record) for record in store.every_room()]
        classes = [_class_row(store, group) for group in ClassStore(store.database).every_class()]
        lessons = [_lesson_row(record) for record in every_lesson(store.database)]
    if rows:
        _show([("Code", "Name", "Date", "Students"), *rows], LENGTH)
    else:
        click.echo("There are no rooms.")
    if classes:
        click.echo()
        _show([("Code", "Class", "Date", "Students"), *classes], CLASS_CODE_LENGTH)
    if lessons:
        click.echo()
        _show([("Code", "Lesson", "Changed", "Steps"), *lessons], CODE_LENGTH)


@rooms.command()
@click.argument("code")
@database_option
def recover(code: str, db: str | None) -> None:
    """Print a new path that opens a room's console, and brings the lessons of whoever opened the room.

    With a class's or a lesson's code, it brings all the classes, rooms and lessons of whoever made that.
    """
    seconds = _RECOVERY_HOURS * 3600
    with _store(db) as store:
        brought = "classes, rooms and own lessons"
        if group := _class_with(store, code):
            path = offer_everything(Moving(store.database, group.creator), seconds, recovers=True)
        elif len(read_code(code)) != CODE_LENGTH:
            brought = "own lessons"
            path = offer_console(Teachers(store.database, _find(store, code).id), seconds, recovers=True)
        elif creator := creator_by_code(store.database, read_code(code)):
            path = offer_everything(Moving(store.database, creator), seconds, recovers=True)
        else:
            raise click.UsageError(f"No lesson has the code {code!r}. See them with: soft17 rooms list")
    click.echo(path)
    click.echo(f"Put the server's address in front. It works once, within {_RECOVERY_HOURS} hours.", err=True)
    click.echo(f"It hands over all that teacher's {brought}, so give it to nobody else.", err=True)


@rooms.command()
@click.argument("code")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@database_option
def delete(code: str, yes: bool, db: str | None) -> None:
    """Delete a room with all its names, or a class with its rooms and all its students' work."""
    with _store(db) as store:
        if group := _class_with(store, code):
            kind, key, row = "class", group.id, _class_row(store, group)
            contents = "its rooms, names and work"
        else:
            record = _find(store, code)
            kind, key, row = "room", record.id, _row(store, record)
            contents = "all its names"
            if host := ClassStore(store.database).of_room(record.id):
                contents += f" and its results in the gradebook of {tidied(host.name)}"
    code, name, date, students = row
    # The database is closed while the question waits, so that no server is kept from tidying it.
    question = f"Delete {kind} {code} ({name}, {date}, students: {students}) with {contents}, for good?"
    if not (yes or _agrees(question)):
        raise click.ClickException("Nothing was deleted. Answer y, or give --yes.")
    with _store(db) as store:
        if group:
            ClassEraser(store.database, key).delete_class(store.delete)
        else:
            store.delete(key)
    click.echo(f"Deleted {kind} {code}.")


@contextmanager
def _store(db: str | None) -> Iterator[RoomStore]:
    with plainly(), visit(locate(db)) as database:
        yield RoomStore(database)


def _find(store: RoomStore, typed: str) -> RoomRecord:
    if not (record := store.with_code(read_code(typed))):
        raise click.UsageError(f"No room has the code {typed!r}. See them with: soft17 rooms list")
    return record


def _class_with(store: RoomStore, typed: str) -> ClassRecord | None:
    """None for a code that is not of a class's length."""
    if len(code := read_code(typed)) != CLASS_CODE_LENGTH:
        return None
    if not (group := ClassStore(store.database).with_code(code)):
        raise click.UsageError(f"No class has the code {typed!r}. See them with: soft17 rooms list")
    return group


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:
        click.echo()
        return False


def _show(rows: list[_Row], code_width: int) -> None:
    width = max(len(row[1]) for row in rows)
    for code, name, date, count in rows:
        click.echo(f"{code:{code_width}}  {name:{width}}  {date:16}  {count:>8}")


def _row(store: RoomStore, record: RoomRecord) -> _Row:
    parts = filter(None, map(tidied, (record.name or "", _lessons_followed(store, record))))
    name = ": ".join(parts) or "Without a plan"
    return record.code, name, _date(record.created_at), str(store.size(record.id))


def _lessons_followed(store: RoomStore, record: RoomRecord) -> str:
    try:
        entries = RoomLog(store.database, record.id).entries()
        log = [event for entry in entries for event in entry]
    except (ValueError, LookupError):
        return _DAMAGED
    titles = {each.plan: str(each.lesson.title) for each in log if isinstance(each, Followed) and each.lesson}
    return " + ".join(titles.values())


def _class_row(store: RoomStore, group: ClassRecord) -> _Row:
    students = MemberStore(store.database).size(group.id)
    return group.code, tidied(group.name), _date(group.created_at), str(students)


def _lesson_row(record: LessonRecord) -> _Row:
    try:
        lesson = entry_of(record).lesson
        title, steps = tidied(str(lesson.title)) or "Untitled lesson", len(lesson.steps)
    except StorageError:
        title, steps = _DAMAGED, 0
    return code_of(record), title, _date(record.changed_at), str(steps)


def _date(timestamp: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))
