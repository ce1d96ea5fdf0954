"""Short work in the background, on greenlets that are used again.

Python maps fresh memory for each new greenlet's frames and unmaps it at the end, and a move needs three.
"""

from collections.abc import Callable

import gevent
from gevent.hub import Waiter

Errand = Callable[[], None]

_MOST_IDLE = 100
_idle: "list[Waiter[Errand]]" = []


def start(errand: Errand) -> None:
    """Like `gevent.spawn`, for work that nobody joins or kills."""
    if _idle:
        gevent.get_hub().loop.run_callback(_idle.pop().switch, errand)
    else:
        gevent.spawn(_serve, [errand])


def _serve(errands: list[Errand]) -> None:
    """They come in a list, so that an idle greenlet keeps nothing alive."""
    errands.pop()()
    while len(_idle) < _MOST_IDLE:
        _idle.append(Waiter())
        _idle[-1].get()()
