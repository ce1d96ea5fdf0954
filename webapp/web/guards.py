"""Keeps other sites away from the server, and other sites' code out of its pages."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, g, request

from webapp.text import Text
from webapp.web.errors import RequestError
from webapp.web.services import services

_LOCAL_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal", ".test")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; "
)


def check_host_and_origin() -> None:
    """Runs before any upgrade, since a socket's route runs only after it."""
    host = request.headers.get("Host", "").lower()
    name, public = _without_port(host), urlsplit(services().public_url or "").hostname
    if name != public and not answers_to(name, services().host):
        problem = Text("This server does not answer to that name. Use the address that it printed.")
        raise RequestError(403, "bad_host", problem)
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise RequestError(403, "bad_origin", Text("Pages of other sites may not use this server."))


def answers_to(name: str, listening_on: str) -> bool:
    """A public name could be an attacker's, pointed at this machine, so only the chosen one is trusted."""
    if is_loopback(name) or name == listening_on.lower():
        return True
    if is_loopback(listening_on) or not name:
        return False
    return "." not in name or name.endswith(_LOCAL_SUFFIXES) or _is_address(name)


def is_loopback(name: str) -> bool:
    if _is_address(name):
        return ip_address(name).is_loopback
    return name == "localhost" or name.endswith(".localhost")


def let_hold_frames() -> None:
    """The page that answers this request. Only those that `let_be_framed` will show in them."""
    g.framing = "frame-src 'self'; frame-ancestors 'none'"


def let_be_framed() -> None:
    """Only for a page that can change nothing, and holds nobody's data."""
    g.framing = "frame-ancestors 'self'"


def add_security_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY + g.get("framing", "frame-ancestors 'none'")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _without_port(host: str) -> str:
    name, colon, port = host.rpartition(":")
    return (name if colon and port.isdigit() else host).strip("[]")


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
