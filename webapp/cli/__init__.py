"""The `soft17` command. Each subcommand has its own module, imported only when it is asked for."""

import sys


def main() -> None:
    try:
        sys.exit(_launch(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)


def _launch(arguments: list[str]) -> int:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "serve")
    if arguments[0] == "serve":
        # First, so that no module keeps hold of a blocking socket or lock.
        from gevent import monkey

        monkey.patch_all()

    from webapp.cli.commands import run

    return run(arguments)
