"""Errors in the API's form, for requests that never reach the application."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

_FULL = b'{"error":{"code":"server_full","message":"The server is full. Try again in a moment."}}'
_UNREADABLE = b'{"error":{"code":"bad_request","message":"That request could not be understood."}}'
_TOO_LONG = b'{"error":{"code":"too_large","message":"That address is too long."}}'
_HEADERS = [("Content-Type", "application/json"), ("Connection", "close")]
_HANDSHAKE = ("CONNECTION", "SEC_WEBSOCKET_KEY", "SEC_WEBSOCKET_PROTOCOL", "SEC_WEBSOCKET_EXTENSIONS")


def refuse_as_full(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    start_response("503 Service Unavailable", [*_HEADERS, ("Retry-After", "5")])
    return [_FULL]


def refuse_as_unreadable(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    start_response("400 Bad Request", [*_HEADERS])
    return [_UNREADABLE]


def raw_refusal(status: str) -> bytes:
    """A whole response, in place of the empty 400 or 414 that gevent gives to what it cannot parse."""
    reason, body = ("URI Too Long", _TOO_LONG) if status == "414" else ("Bad Request", _UNREADABLE)
    headers = "".join(f"{name}: {value}\r\n" for name, value in [*_HEADERS, ("Content-Length", len(body))])
    return f"HTTP/1.1 {status} {reason}\r\n{headers}\r\n".encode() + body


def is_readable_handshake(environ: WSGIEnvironment) -> bool:
    """wsproto decodes these headers without catching a failure."""
    try:
        environ.get("HTTP_HOST", "").encode().decode("idna")
    except UnicodeError:
        return False
    return all(environ.get(f"HTTP_{name}", "").isascii() for name in _HANDSHAKE)
