"""Where other devices can reach this server."""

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


def lan_address() -> str | None:
    """Connecting a UDP socket sends nothing. It only asks which of our addresses would be used."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname() or None
