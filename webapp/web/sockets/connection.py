"""What all websockets share: sending, hanging up, and reading at a bounded rate."""

from collections.abc import Callable

import gevent
from flask import request
from msgspec import Struct
from simple_websocket import Server

from webapp.live.messages import ActionId, Refused
from webapp.text import InputError, Text
from webapp.text.as_json import encoder
from webapp.web import free_play, limits
from webapp.web.json_io import decode
from webapp.web.language import translator
from webapp.web.services import services
from webapp.web.sockets.pulse import Pulse
from webapp.web.transport.guarded_socket import GuardedSocket
from webapp.web.transport.http_server import GUARD_KEY

_NORMAL_CLOSURE = 1000
_PING, _PONG = "ping", b'{"type":"pong"}'
"""How a page learns that its connection is alive. A browser keeps the protocol's own pings to itself."""
_TOO_FAST = Text("Too many messages at once. Wait for each reply.")


class _OnlyId(Struct):
    id: ActionId | int


class Connection:
    """Make it within the request. Sending and hanging up then work from any greenlet, and never block."""

    def __init__(self, websocket: Server) -> None:
        self._guard: GuardedSocket = request.environ[GUARD_KEY]
        self._guard.start(websocket.ws)
        self._encoder = encoder(translator())
        self._without_closed_links = free_play.link_remover()
        # Only pages ask for it. A program is sent nothing that it does not expect.
        self._pulse = Pulse(self._guard) if "pulse" in request.args else None

    def encode(self, message: object) -> bytes:
        return self._encoder.encode(self._without_closed_links(message))

    def write(self, text: bytes) -> None:
        self._guard.send_text(text)

    def send(self, message: object) -> None:
        self.write(self.encode(message))

    def hang_up(self) -> None:
        self._guard.hang_up(_NORMAL_CLOSURE, "This place is gone")

    def serve(self, sender: str, handle: Callable[[str | bytes], None]) -> None:
        """Until it raises ConnectionClosed. Connections with the same `sender` share a rate."""
        limiter = services().limiter
        # Not before, so that no pong comes ahead of the first state.
        self._guard.answer_at_once = self._answer_keepalive
        while True:
            data = self._receive()
            try:
                # A client that waits for each reply is only slowed down.
                while wait := limiter.wait_for(limits.MESSAGES, sender):
                    if self._guard.unread_messages:
                        raise InputError("rate_limited", _TOO_FAST)
                    gevent.sleep(wait)
                if not self._answer_keepalive(data):
                    handle(data)
            except InputError as error:
                self.send(Refused(_id_in(data), error.code, error.text))
            # A refusal waits for nothing, so without this one busy client would hold the event loop.
            if self._guard.unread_messages:
                gevent.sleep(limits.FLOOD_SPACING_SECONDS)

    def _receive(self) -> str | bytes:
        """The server counts as busy at all times but this wait."""
        if self._pulse:
            self._pulse.is_busy = False
        data = self._guard.receive()
        if self._pulse:
            self._pulse.is_busy = True
        return data

    def _answer_keepalive(self, data: str | bytes) -> bool:
        """True if the message only asked, or told, whether the other end is still there."""
        if data == _PING:
            self.write(_PONG)
        return bool(self._pulse and self._pulse.hear(data)) or data == _PING


def _id_in(data: str | bytes) -> str | int | None:
    try:
        return decode(data, _OnlyId, "bad_message").id
    except InputError:
        return None
