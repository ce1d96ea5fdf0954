"""gevent's WSGI server, made fit for websockets and for a room full of phones."""

import socket
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedReader
from typing import Any, Literal, cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

import gevent
from gevent.event import Event
from gevent.pool import Pool
from gevent.pywsgi import WSGIHandler, WSGIServer

from webapp.web.transport import refusals
from webapp.web.transport.guarded_socket import GuardedSocket, NoThread
from webapp.web.transport.proxies import Network, believe_proxy
from webapp.web.transport.request_reader import RequestReader
from webapp.web.transport.timers import allow_short_pauses
from webapp.web.transport.turns import Turns

# simple-websocket looks for its socket under this name first.
GUARD_KEY = "werkzeug.socket"
SOCKET_OPTIONS = {"thread_class": NoThread, "event_class": Event}
PING_SECONDS = 25.0
MAX_SOCKETS_AN_ADDRESS = 4000

_GOING_AWAY = 1001
_WRITE_SECONDS = 30
_PLACES_KEPT_FREE = 8
_PINGS_A_TURN = 50
_WANTED_FILES = 10240
_SPARE_FILES = 64


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


class HttpServer(WSGIServer):
    def __init__(
        self,
        listener: socket.socket,
        application: WSGIApplication,
        limited: bool = False,
        proxies: Sequence[Network] = (),
        is_from_teacher: Callable[[WSGIEnvironment], bool] = lambda _: False,
    ) -> None:
        allow_short_pauses()
        files = _raise_file_limit() - _SPARE_FILES
        self.guards: set[GuardedSocket] = set()
        self.limited = limited
        self.proxies = proxies
        self.sockets_of = Counter[str]()
        self.waiting: dict[socket.socket, None] = {}
        """Connections that owe us a request or the rest of one, longest first."""
        self._is_from_teacher = is_from_teacher
        self._turns, self._teachers_turns = Turns(limited), Turns(limited)
        self._places = Pool(files)
        self._pinger = gevent.spawn(self._ping)
        # The other half is left for pages, so that a full server can still say that it is full.
        self.max_websockets = files // 2
        super().__init__(
            listener,
            application,
            spawn=self._places,
            log=None,
            error_log=None,
            handler_class=_Handler,
            # Without a name, gevent looks one up, which takes long on a network with no internet.
            environ={"SERVER_NAME": "localhost"},
        )

    def say_goodbye_and_stop(self) -> None:
        self.close()
        for guard in list(self.guards):
            guard.hang_up(_GOING_AWAY, "The server is stopping")
        self.stop(timeout=0.5)

    def close(self) -> None:
        self._pinger.kill(block=False)
        super().close()

    def keep_a_place_free(self) -> None:
        """Otherwise clients that connect and say nothing could keep everyone else out."""
        if self.waiting and self._places.free_count() < _PLACES_KEPT_FREE:
            del self.waiting[slowest := next(iter(self.waiting))]
            with suppress(OSError):
                slowest.shutdown(socket.SHUT_RDWR)

    def turns_for(self, environ: WSGIEnvironment) -> Turns:
        return self._teachers_turns if self._is_from_teacher(environ) else self._turns

    def is_full_for(self, address: str) -> bool:
        greedy = self.limited and self.sockets_of[address] >= MAX_SOCKETS_AN_ADDRESS
        return greedy or len(self.guards) >= self.max_websockets

    def _ping(self) -> None:
        while True:
            gevent.sleep(PING_SECONDS)
            for count, guard in enumerate(list(self.guards), 1):
                guard.ping()
                if count % _PINGS_A_TURN == 0:
                    gevent.sleep(0.02)


class _Handler(WSGIHandler):
    server: HttpServer
    environ: WSGIEnvironment
    _guard: GuardedSocket | None = None

    def handle(self) -> None:
        # A client may vanish at any moment, and that is nothing to report.
        with suppress(OSError):
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.socket.settimeout(_WRITE_SECONDS)
            self.server.keep_a_place_free()
            self._reader = RequestReader(self.rfile, self.socket, self.server.waiting)
            self.rfile = cast(BufferedReader, self._reader)
            super().handle()

    def read_requestline(self) -> str:
        self._reader.await_request()
        return super().read_requestline()

    def handle_one_request(self) -> tuple[str, bytes] | Literal[True] | None:
        outcome = super().handle_one_request()
        return (outcome[0], refusals.raw_refusal(outcome[0])) if isinstance(outcome, tuple) else outcome

    def handle_one_response(self) -> None:
        believe_proxy(self.environ, self.server.proxies)
        upgrade = self.environ.get("HTTP_UPGRADE", "").lower() == "websocket"
        # Files cost little, and the API has limits of its own.
        costly = upgrade or not self.environ["PATH_INFO"].startswith(("/static/", "/api/"))
        self.server.turns_for(self.environ).take(costly, self._client())
        self._reader.await_body()
        if not upgrade:
            super().handle_one_response()
        elif self.server.is_full_for(self.environ["REMOTE_ADDR"]):
            self.application = refusals.refuse_as_full
            super().handle_one_response()
        elif not refusals.is_readable_handshake(self.environ):
            self.application = refusals.refuse_as_unreadable
            super().handle_one_response()
        else:
            self._handle_websocket()

    def _client(self) -> str:
        """Not the address, which a whole class may share. A hash, since a header can be long."""
        proof = self.environ.get("HTTP_AUTHORIZATION") or self.environ.get("HTTP_COOKIE")
        return str(hash(proof or self.client_address))

    def _handle_websocket(self) -> None:
        # Its buffer would lie idle for as long as the socket is open.
        self._reader.close()
        # Compression costs far more than it saves on messages this small.
        self.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        self.environ[GUARD_KEY] = self._guard = guard = GuardedSocket(self.socket, self.server.limited)
        address = self.environ["REMOTE_ADDR"]
        self.server.guards.add(guard)
        self.server.sockets_of[address] += 1
        try:
            super().handle_one_response()
        finally:
            self.server.guards.discard(guard)
            self.server.sockets_of[address] -= 1
            if not self.server.sockets_of[address]:
                del self.server.sockets_of[address]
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
