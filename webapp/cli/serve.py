"""`soft17 serve`."""

import gc
import logging
import re
import subprocess
import sys
from contextlib import closing, suppress
from ipaddress import ip_network

import click

from webapp.cli.database_option import database_option
from webapp.cli.decimals import DecimalRange
from webapp.jobs.warm_up import WarmUp
from webapp.store.space import USUAL_MOST_GB
from webapp.web.transport.proxies import Network

DEFAULT_PORT = 8017
_ORIGIN = re.compile(r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)/?")


def _public_url(context: click.Context, option: click.Parameter, given: str | None) -> str | None:
    if given is None:
        return None
    if not (found := _ORIGIN.fullmatch(given.lower())):
        raise click.BadParameter("give a scheme and a name, without a path: https://blackjack.example.org")
    return found[1]


def _networks(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[Network]:
    try:
        return [ip_network(text) for text in given]
    except ValueError as error:
        raise click.BadParameter("give an address or a network, such as 127.0.0.1 or 10.0.0.0/24") from error


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones and other computers on this network join.")
@click.option(
    "--lessons-only",
    is_flag=True,
    envvar="SOFT17_LESSONS_ONLY",
    help="Turn off free play, and keep lessons, rooms and tools. SOFT17_LESSONS_ONLY=1 does the same.",
)
@database_option
@click.option("--no-browser", is_flag=True, help="Do not open the table in a browser.")
@click.option("--reload", is_flag=True, help="Restart whenever a file of Soft 17 changes, for development.")
@click.option("--no-rate-limit", is_flag=True, help="Lift the rate limits, for tests and benchmarks.")
@click.option("--public-url", callback=_public_url, metavar="URL", help="Its address from outside a proxy.")
@click.option(
    "--proxy",
    "proxies",
    callback=_networks,
    multiple=True,
    metavar="ADDRESS",
    help="Believe the X-Forwarded headers from this address or network. It may be repeated.",
)
@click.option(
    "--max-gb",
    type=DecimalRange(0, min_open=True),
    default=USUAL_MOST_GB,
    show_default=True,
    help="Open no new tables or rooms once the database is this large.",
)
def serve(
    host: str | None,
    port: int,
    lan: bool,
    lessons_only: bool,
    db: str | None,
    no_browser: bool,
    reload: bool,
    no_rate_limit: bool,
    public_url: str | None,
    proxies: list[Network],
    max_gb: float,
) -> None:
    """Serve the table, and open it in a browser."""
    logging.basicConfig(format="soft17: %(message)s")
    warm_up = click.get_current_context().with_resource(closing(WarmUp()))
    if not reload:
        warm_up.begin()
    # Imported here, while the first worker loads on another core. It makes many objects and little garbage.
    gc.disable()
    from webapp.web import server

    gc.freeze()
    gc.enable()

    def ready(started: server.Started) -> None:
        click.echo(f"Soft 17 is at {started.url}")
        if public_url:
            click.echo(f"From outside: {public_url}/")
        for url, network in started.lan_urls.items():
            _tell_network(url, network)
        if lan and not started.lan_urls:
            click.echo("This computer is on no network. Its address follows here once it joins one.")
        if lessons_only:
            click.echo("It is for lessons only: free play is off, and earlier games are kept.")
        click.echo(f"Games are saved in {started.database}. Press Ctrl+C to stop.")
        if not no_browser:
            _open_browser(started.url)

    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    options = server.Options(host, port, db, not no_rate_limit, public_url, proxies, max_gb, lessons_only)
    try:
        if reload:
            # Imported here, so that a usual server does not load the watcher.
            from webapp.cli.reloading import serve_and_reload

            # Chosen once, so that open pages find each new server.
            port = port or server.free_port(host)
            others = [argument for argument in sys.argv[1:] if argument != "--reload"]
            sys.exit(serve_and_reload([*others, "--port", str(port)]))
        server.serve(options, warm_up, ready, _tell_network)
    except server.StartError as error:
        raise click.UsageError(str(error)) from error


def _tell_network(url: str, network: str) -> None:
    # A terminal that has gone must not stop the server.
    with suppress(OSError):
        click.echo(f"On this network: {url} ({network})")


def _open_browser(url: str) -> None:
    """From another process, because some browsers keep their caller waiting until they close."""
    quiet = subprocess.DEVNULL
    with suppress(OSError):
        command = [sys.executable, "-m", "webbrowser", "-t", url]
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
