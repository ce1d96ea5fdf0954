"""Where other devices can reach this server."""

import errno
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import request

from webapp.web.guards import is_loopback
from webapp.web.interfaces import interfaces
from webapp.web.services import services

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True, slots=True)
class Origin:
    url: str
    """With no slash at the end."""
    network: str = ""
    """What the system calls the interface, if the address is one's."""

    @property
    def label(self) -> str:
        return " · ".join(filter(None, (urlsplit(self.url).hostname, self.network)))


def origins() -> list[Origin]:
    """At least one, the likeliest first. One that says localhost would send each phone to itself."""
    if public := services().public_url:
        return [Origin(public)]
    asked, own = urlsplit(request.host_url), interfaces(services().host)
    name, port = asked.hostname or "", f":{asked.port}" if asked.port else ""
    # Under any other name a proxy may stand in between, and the machine's own addresses lead nowhere.
    if own and (is_loopback(name) or any(each.address == name for each in own)):
        asked_first = sorted(own, key=lambda each: each.address != name)
        return [Origin(f"{asked.scheme}://{each.host}{port}", each.name) for each in asked_first]
    return [Origin(f"{asked.scheme}://{asked.netloc}")]


def follows_networks() -> bool:
    """Whether `origins` changes as the machine joins and leaves networks."""
    return services().host in EVERYWHERE and not services().public_url


def is_local_only(address: str) -> bool:
    return is_loopback(urlsplit(address).hostname or "")


def is_own_address(client: str | None) -> bool:
    host = services().host
    return is_loopback(client or "") or client in (host, *(each.address for each in interfaces(host)))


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
