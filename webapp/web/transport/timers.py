"""Short pauses on Windows, where gevent runs on libuv."""

import ctypes
import sys
import warnings


def allow_short_pauses() -> None:
    # A rate limit can leave any fraction of a millisecond to wait. libuv rounds it up, which does no harm.
    warnings.filterwarnings("ignore", "libuv only supports millisecond timer resolution")
    if sys.platform == "win32":
        # Otherwise a pause lasts until the next tick of 15.6 ms, and each request's turn holds a pause.
        ctypes.WinDLL("winmm").timeBeginPeriod(1)
