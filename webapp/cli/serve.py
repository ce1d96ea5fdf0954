"""`soft17 serve`."""

import logging
import subprocess
import sys
from contextlib import suppress

import click

from webapp.web import server

DEFAULT_PORT = 8017


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones and other computers on this network join.")
@click.option("--db", metavar="PATH_OR_URL", help="The SQLite file.  [default: in your data folder]")
@click.option("--no-browser", is_flag=True, help="Do not open the table in a browser.")
@click.option("--no-rate-limit", is_flag=True, help="Lift the rate limits, for tests and benchmarks.")
def serve(
    host: str | None, port: int, lan: bool, db: str | None, no_browser: bool, no_rate_limit: bool
) -> None:
    """Serve the table, and open it in a browser."""
    logging.basicConfig(format="soft17: %(message)s")

    def ready(started: server.Started) -> None:
        click.echo(f"Soft 17 is at {started.url}")
        if started.lan_url:
            click.echo(f"On this network: {started.lan_url}")
        click.echo(f"Games are saved in {started.database}. Press Ctrl+C to stop.")
        if not no_browser:
            _open_browser(started.url)

    try:
        server.serve(host or ("0.0.0.0" if lan else "127.0.0.1"), port, db, not no_rate_limit, ready)
    except server.StartError as error:
        raise click.UsageError(str(error)) from error


def _open_browser(url: str) -> None:
    """From another process, because some browsers keep their caller waiting until they close."""
    quiet = subprocess.DEVNULL
    with suppress(OSError):
        command = [sys.executable, "-m", "webbrowser", "-t", url]
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
