"""Keeps libpq from falling back to plain text, which by default it does without a word."""

import os
from collections.abc import Mapping
from ipaddress import ip_address
from pathlib import Path


def defaults_for(parts: Mapping[str, str]) -> dict[str, str]:
    """Whatever the URL, a service file or libpq's variables have chosen stands."""

    def chosen(name: str) -> str:
        return parts.get(name) or os.environ.get(f"PG{name.upper()}", "")

    defaults: dict[str, str] = {}
    if chosen("service"):
        return defaults
    hosts = f"{chosen('host')},{chosen('hostaddr')}".split(",")
    # The system's certificates imply a stricter mode.
    if not (chosen("sslmode") or chosen("sslrootcert") == "system" or all(map(_is_this_machine, hosts))):
        defaults["sslmode"] = "require"
    # libpq looks there for a client's certificate, and takes being shut out for a failure of TLS.
    if not (chosen("sslcert") or chosen("sslcertmode")) and _home_is_hidden():
        defaults["sslcert"] = f"{os.devnull}/none"
    return defaults


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() in ("", "localhost") or host.startswith(("/", "@"))


def _home_is_hidden() -> bool:
    try:
        Path("~/.postgresql/postgresql.crt").expanduser().stat()
    except (FileNotFoundError, NotADirectoryError, RuntimeError):
        pass
    except OSError:
        return True
    return False
