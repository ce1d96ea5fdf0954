"""What the commands that print an answer have in common."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from webapp.text.as_json import encoder

json_option = click.option("--json", "as_json", is_flag=True, help="Print what the API returns.")


def print_json(content: object) -> None:
    click.echo(encoder().encode(content))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Takes a few words and the share that is done. Only a terminal shows it."""
    if not sys.stderr.isatty():
        yield lambda words, done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Getting ready", total=None)
        yield lambda words, done: bar.update(task, description=words, total=1, completed=done)
