"""From where students can reach this server, and so where an assignment can be done."""

from dataclasses import dataclass
from typing import Literal

from webapp.web.addresses import follows_networks, is_local_only, origins
from webapp.web.services import services


@dataclass(frozen=True, slots=True)
class Reach:
    extent: Literal["installation", "network", "offline", "this-computer"]
    address: str


def reach() -> Reach:
    """Only an operator's `--public-url` says that the server stays on, under a lasting address."""
    address = origins()[0].url
    if not is_local_only(address):
        return Reach("installation" if services().public_url else "network", address)
    return Reach("offline" if follows_networks() else "this-computer", address)
