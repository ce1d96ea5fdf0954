"""Where other devices can reach this server."""

import errno
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from flask import request

from webapp.web.guards import is_loopback
from webapp.web.services import services

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def shareable(path: str) -> str:
    """A full address for the path. One that says localhost would send each phone to itself."""
    if public := services().public_url:
        return public + path
    asked = urlsplit(request.host_url)
    if services().host in EVERYWHERE and is_loopback(asked.hostname or "") and (lan := lan_address()):
        return f"{asked.scheme}://{lan}:{asked.port or 80}{path}"
    return f"{asked.scheme}://{asked.netloc}{path}"


def is_local_only(address: str) -> bool:
    return is_loopback(urlsplit(address).hostname or "")


def is_own_address(client: str | None) -> bool:
    return is_loopback(client or "") or client == lan_address()


def is_localhost_shared(origin: str) -> bool:
    """`localhost` names two addresses. Does another program have our port at the one that is not ours?"""
    ours = urlsplit(origin)
    family, other = (socket.AF_INET, "127.0.0.1") if ours.hostname == "::1" else (socket.AF_INET6, "::1")
    try:
        with socket.socket(family) as probe:
            probe.bind((other, ours.port or 80))
    except OSError as error:
        return error.errno == errno.EADDRINUSE
    return False


def lan_address() -> str | None:
    """Connecting a UDP socket sends nothing. It only asks which of our addresses would be used."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname() or None
