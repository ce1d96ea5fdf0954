"""How the server and a page each learn that their line has died in silence. See static/js/line.js.

The server leads, since a hidden page's timers hardly run, and a page's ping would wait behind a slow request.
"""

import gevent
from simple_websocket import Server

from webapp.web.limits import FLOOD_SPACING_SECONDS
from webapp.web.transport.guarded_socket import GuardedSocket

BEAT_SECONDS = 4.0
_MOST_UNANSWERED = 3
_GOING_AWAY = 1001
_BEAT, _BUSY = b'{"type":"beat"}', b'{"type":"beat","busy":true}'
_ECHO, _PROBE = "echo", "probe"


class Pulse:
    """It stops by itself once the socket has closed."""

    def __init__(self, guard: GuardedSocket, websocket: Server) -> None:
        self._guard = guard
        self._websocket = websocket
        self._listening = False
        self._unanswered = 0
        # A timer, since a greenlet for each socket would cost far more memory.
        self._timer = gevent.get_hub().loop.timer(BEAT_SECONDS, BEAT_SECONDS, ref=False)
        self._timer.start(self._beat)

    def receive(self) -> str | bytes:
        """The next message that is not about the line itself. Raises ConnectionClosed."""
        self._listening = True
        try:
            while True:
                data = self._guard.receive()
                self._unanswered = 0
                if data == _PROBE:
                    self._guard.send_text(_BEAT)
                elif data != _ECHO:
                    return data
                if self._guard.unread_messages:
                    gevent.sleep(FLOOD_SPACING_SECONDS)
        finally:
            self._listening = False

    def _beat(self) -> None:
        if not self._websocket.connected:
            self._timer.close()
        elif not self._listening:
            # The page's echoes are waiting unread.
            self._guard.send_text(_BUSY)
        elif self._unanswered < _MOST_UNANSWERED:
            self._unanswered += 1
            self._guard.send_text(_BEAT)
        else:
            self._guard.hang_up(_GOING_AWAY, "The line is silent")
