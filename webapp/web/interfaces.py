"""The addresses that this machine has on its networks, in the order in which phones may reach them."""

import re
import socket
import time
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address

import psutil

_FRESH_SECONDS = 2
_HOTSPOTS = ("192.168.137.1", "192.168.2.1", "10.42.0.1")
"""What Windows, macOS and Linux call themselves on a hotspot of their own."""
_WIRELESS = re.compile(r"wl|wi-?fi|wireless|en0$", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(br-|docker|lx[cd]|ppp|u?tun|tap|veth|virbr|wg|zt)|tailscale|vbox|virtual|vmnet|vpn", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Interface:
    name: str
    address: str

    @property
    def host(self) -> str:
        """As it stands in a link."""
        return f"[{self.address}]" if ":" in self.address else self.address


def interfaces(listening_on: str) -> tuple[Interface, ...]:
    """Those that a server on every address answers at, the likeliest first. Any other server has none."""
    family = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}.get(listening_on)
    return _read(family, time.monotonic() // _FRESH_SECONDS) if family else ()


@lru_cache(maxsize=2)
def _read(family: socket.AddressFamily, _period: float) -> tuple[Interface, ...]:
    """Once in a period, since a whole class joins at once and Windows is slow to answer."""
    try:
        states, addresses = psutil.net_if_stats(), psutil.net_if_addrs()
    except (OSError, RuntimeError):  # Windows raises the second if an adapter goes meanwhile.
        return ()
    found = [
        Interface(name, entry.address)
        for name, entries in addresses.items()
        for entry in entries
        if entry.family == family
        and _fits_a_link(entry.address)
        and (name not in states or states[name].isup)
    ]
    return tuple(sorted(found, key=_unlikeliness))


def _fits_a_link(text: str) -> bool:
    """An IPv6 address for one link only needs a zone, which browsers do not take."""
    address = ip_address(text)
    return not (
        address.is_loopback or address.is_unspecified or (address.version == 6 and address.is_link_local)
    )


def _unlikeliness(interface: Interface) -> tuple[bool, ...]:
    name, address = interface.name, interface.address
    return (
        ip_address(address).is_link_local,
        bool(_VIRTUAL.search(name)),
        address not in _HOTSPOTS,
        # Whatever its name, a network on which this machine is the router is mostly one of virtual machines.
        address.endswith(".1"),
        not _WIRELESS.match(name),
    )
