"""`soft17 lesson`."""

from typing import BinaryIO

import click

from webapp.lessons.catalogue import BUILT_IN
from webapp.lessons.faults import FaultyLessonError
from webapp.lessons.files import MAX_FILE_BYTES, read_file, write_file
from webapp.text import ENGLISH, quoted


@click.group(invoke_without_command=True)
@click.pass_context
def lesson(context: click.Context) -> None:
    """List or export the built-in lessons, or check a lesson's file."""
    if not context.invoked_subcommand:
        raise click.UsageError("Say what to do: lesson list, lesson export KEY or lesson check FILE.")


@lesson.command("list")
def list_lessons() -> None:
    """Show each built-in lesson's key, minutes and title."""
    width = max(map(len, BUILT_IN))
    for key, each in BUILT_IN.items():
        click.echo(f"{key:{width}}  {each.minutes:3} min  {each.title}")


@lesson.command()
@click.argument("key")
def export(key: str) -> None:
    """Print a built-in lesson's file."""
    if not (found := BUILT_IN.get(key.strip().lower())):
        raise click.UsageError(f"No lesson has the key {quoted(key)}. The keys are: {', '.join(BUILT_IN)}")
    # As bytes, since Windows would write a redirected text in its old code page.
    click.echo(write_file(found, ENGLISH).encode(), nl=False)


@lesson.command()
@click.argument("file", type=click.File("rb"))
def check(file: BinaryIO) -> None:
    """Report each fault in a lesson's file, with its place."""
    try:
        found = read_file(file.read(MAX_FILE_BYTES + 1))
    except FaultyLessonError as error:
        for fault in error.faults:
            click.echo(f"{click.format_filename(file.name)}: {fault.told}", err=True)
        raise SystemExit(2) from error
    click.echo(f"No faults. Title: {found.title}. Steps: {len(found.steps)}. Minutes: {found.minutes}.")
