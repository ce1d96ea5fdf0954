"""`soft17 serve --reload`: runs the server in another process, and replaces it whenever a file changes."""

import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import click
from watchfiles import DefaultFilter, watch

from webapp import paths

_STOP_SECONDS = 10
_STOPPED, _BAD_INPUT = 0, 2
# The usual filter would ignore every file of a copy that is installed in a folder named .venv.
_SOURCES = DefaultFilter(ignore_dirs=["__pycache__"])


def serve_and_reload(arguments: Sequence[str]) -> int:
    """The exit code. A server that crashes, as on a syntax error, is started again by the next change."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folders = paths.PACKAGE, paths.TEMPLATES, paths.STATIC
    server = _start(arguments)
    try:
        for changes in watch(*folders, watch_filter=_SOURCES, rust_timeout=500, yield_on_timeout=True):
            if changes:
                click.echo(f"Restarting, since {min(Path(file).name for _, file in changes)} has changed.")
                _stop(server)
                server = _start([*arguments, "--no-browser"])
            elif server.poll() in (_STOPPED, _BAD_INPUT):
                return server.returncode
    except KeyboardInterrupt:
        pass
    finally:
        _stop(server)
    return _STOPPED


def _start(arguments: Sequence[str]) -> "subprocess.Popen[bytes]":
    # -P keeps the current folder off the path.
    return subprocess.Popen([sys.executable, "-P", "-m", "webapp", *arguments])


def _stop(server: "subprocess.Popen[bytes]") -> None:
    """Its workers end with it, since their pipes close."""
    server.terminate()
    try:
        server.wait(_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        server.kill()
        server.wait()
