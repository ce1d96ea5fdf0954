"""Finds the subcommand, and turns every kind of bad input into one line and an exit code."""

import io
import sys
from importlib import import_module

import click

from webapp.engine.field_errors import FieldError
from webapp.text import InputError

_NAMES = (
    "serve",
    "hand",
    "odds",
    "edge",
    "chart",
    "indices",
    "simulate",
    "ramp",
    "lesson",
    "rooms",
    "backup",
    "restore",
    "salvage",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"webapp.cli.{cmd_name}"), cmd_name) if cmd_name in _NAMES else None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="soft17")
def soft17() -> None:
    """Blackjack in a browser, for playing and for teaching. With no command, it serves the table."""


def run(arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        soft17.main(arguments, "soft17", standalone_mode=False)
    except FieldError as error:
        return _fail(str(error.under(f"--{error.key.replace('_', '-')}")), 2)
    except InputError as error:
        return _fail(str(error), 2)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except click.Abort:
        return 130
    return 0


def _fail(message: str, exit_code: int) -> int:
    click.echo(f"soft17: {' '.join(message.splitlines())}", err=True)
    return exit_code
