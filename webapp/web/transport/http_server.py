"""gevent's WSGI server, made fit for websockets and for a room full of phones."""

import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gevent.pool import Pool
from gevent.pywsgi import WSGIHandler, WSGIServer

from webapp.web.transport.guarded_socket import GuardedSocket

# simple-websocket looks for its socket under this name first.
GUARD_KEY = "werkzeug.socket"
SOCKET_OPTIONS = {"max_message_size": 16384, "ping_interval": 25}

_IDLE_SECONDS = 30
_WANTED_FILES = 10240
_SPARE_FILES = 64
_FULL = b'{"error":{"code":"server_full","message":"The server is full. Try again in a moment."}}'


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


class HttpServer(WSGIServer):
    def __init__(self, listener: socket.socket, application: WSGIApplication) -> None:
        files = _raise_file_limit() - _SPARE_FILES
        self.guards: set[GuardedSocket] = set()
        # The other half is left for pages, so that a full server can still say that it is full.
        self.max_websockets = files // 2
        super().__init__(
            listener,
            application,
            spawn=Pool(files),
            log=None,
            error_log=None,
            handler_class=_Handler,
            # Without a name, gevent looks one up, which takes long on a network with no internet.
            environ={"SERVER_NAME": "localhost"},
        )

    def say_goodbye_and_stop(self) -> None:
        self.close()
        for guard in list(self.guards):
            guard.go_away()
        self.stop(timeout=0.5)


class _Handler(WSGIHandler):
    server: HttpServer
    environ: WSGIEnvironment
    _guard: GuardedSocket | None = None

    def handle(self) -> None:
        # A client may vanish at any moment, and that is nothing to report.
        with suppress(OSError):
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.socket.settimeout(_IDLE_SECONDS)
            super().handle()

    def handle_one_response(self) -> None:
        if self.environ.get("HTTP_UPGRADE", "").lower() != "websocket":
            super().handle_one_response()
        elif len(self.server.guards) >= self.server.max_websockets:
            self.application = _refuse_as_full
            super().handle_one_response()
        else:
            self._handle_websocket()

    def _handle_websocket(self) -> None:
        # Compression costs far more than it saves on messages this small.
        self.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        self.environ[GUARD_KEY] = self._guard = guard = GuardedSocket(self.socket)
        self.server.guards.add(guard)
        try:
            super().handle_one_response()
        finally:
            self.server.guards.discard(guard)
            self.close_connection = True
            if guard.upgraded:
                guard.finish()

    def _sendall(self, data: bytes) -> None:
        """Every byte of HTTP passes here, and after an upgrade none may follow."""
        if not (self._guard and self._guard.upgraded):
            super()._sendall(data)  # type: ignore[misc]

    def _connection_upgrade_requested(self) -> bool:
        """Keeps gevent from handing the application an input stream with no end."""
        return False

    def _handle_client_error(self, error: Exception) -> Any:  # noqa: ANN401
        """gevent prints a traceback for anything but a ValueError, a time-out included."""
        return super()._handle_client_error(ValueError(error))  # type: ignore[misc]

    def _log_error(self, kind: type[BaseException], *details: object) -> None:
        if not issubclass(kind, OSError):
            super()._log_error(kind, *details)  # type: ignore[misc]


def _refuse_as_full(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    headers = [("Content-Type", "application/json"), ("Retry-After", "5"), ("Connection", "close")]
    start_response("503 Service Unavailable", headers)
    return [_FULL]


def _raise_file_limit() -> int:
    """How many files and sockets may be open. Many systems start a program with only 256."""
    if sys.platform == "win32":
        return _WANTED_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
