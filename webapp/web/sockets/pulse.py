"""How the server and a page each learn that their connection has died in silence.

The server leads, since a hidden page's timers hardly run. static/js/lib/socket.js is the other end.
"""

import gevent

from webapp.web.transport.guarded_socket import GuardedSocket

BEAT_SECONDS = 4.0
_MOST_UNANSWERED = 3
_GOING_AWAY = 1001
_BEAT, _BUSY = b'{"type":"beat"}', b'{"type":"beat","busy":true}'
_ECHO, _PROBE = "echo", "probe"


class Pulse:
    """It stops by itself once the socket has closed."""

    def __init__(self, guard: GuardedSocket) -> None:
        self.is_busy = True
        """Whether the server is at work on a request, which a page may then wait longer for."""
        self._guard = guard
        self._unanswered = 0
        # A timer, since a greenlet for each socket would cost far more memory.
        self._timer = gevent.get_hub().loop.timer(BEAT_SECONDS, BEAT_SECONDS, ref=False)
        self._timer.start(self._beat)

    def hear(self, data: str | bytes) -> bool:
        """Any message is a sign of life. True if it was nothing more."""
        self._unanswered = 0
        if data == _PROBE:
            self._guard.send_text(_BEAT)
        return data in (_PROBE, _ECHO)

    def _beat(self) -> None:
        if not self._guard.is_open:
            self._timer.close()
        elif self.is_busy:
            # The page's echoes may be waiting behind its requests.
            self._guard.send_text(_BUSY)
        elif self._unanswered < _MOST_UNANSWERED:
            self._unanswered += 1
            self._guard.send_text(_BEAT)
        else:
            self._guard.hang_up(_GOING_AWAY, "The line is silent")
