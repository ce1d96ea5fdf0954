"""Who is asking, when a proxy stands in between. Anyone can send these headers, so few are believed."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address
from wsgiref.types import WSGIEnvironment

Network = IPv4Network | IPv6Network


def believe_proxy(environ: WSGIEnvironment, proxies: Sequence[Network]) -> None:
    if not (proxies and _is_among(environ.get("REMOTE_ADDR", ""), proxies)):
        return
    # A proxy adds to the end of the list. What stands before that came from the client.
    if client := environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip():
        environ["REMOTE_ADDR"] = client
    if environ.get("HTTP_X_FORWARDED_PROTO") == "https":
        environ["wsgi.url_scheme"] = "https"


def _is_among(peer: str, networks: Sequence[Network]) -> bool:
    address = ip_address(peer)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in networks)
