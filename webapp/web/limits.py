"""How much one client may send, and how often."""

import time
from collections.abc import Callable
from dataclasses import dataclass

MAX_BODY_BYTES = 16384
MAX_WAITING_ODDS = 64
MAX_SIMULATED_ROUNDS = 100_000_000
"""For the API, whose caller may have gone without our knowing."""
SUM_SPACING_SECONDS = 0.004
FLOOD_SPACING_SECONDS = 0.002
"""Between the messages of a client that does not wait for replies."""
_MAX_CLIENTS = 10_000


@dataclass(frozen=True, slots=True)
class Rate:
    per_second: float
    burst: int


# The bursts let a whole class start at once from behind one address.
NEW_TABLES = Rate(per_second=2, burst=400)
NEW_ROOMS = Rate(per_second=0.2, burst=100)
WRONG_CODES = Rate(per_second=1, burst=100)
API_CALLS = Rate(per_second=50, burst=1000)
MESSAGES = Rate(per_second=50, burst=200)


class RateLimiter:
    """A token bucket for each client and rate."""

    def __init__(self, enabled: bool = True, clock: Callable[[], float] = time.monotonic) -> None:
        self._enabled = enabled
        self._clock = clock
        self._buckets: dict[tuple[Rate, str], tuple[float, float]] = {}

    def wait_for(self, rate: Rate, client: str, spend: bool = True) -> float:
        """0 if the client may go ahead, which may spend a token. Otherwise the seconds until it may."""
        if not self._enabled:
            return 0
        now = self._clock()
        tokens, then = self._buckets.pop((rate, client), (rate.burst, now))
        tokens = min(rate.burst, tokens + (now - then) * rate.per_second)
        self._buckets[rate, client] = (tokens - 1 if spend and tokens >= 1 else tokens, now)
        if len(self._buckets) > _MAX_CLIENTS:
            del self._buckets[next(iter(self._buckets))]
        return 0 if tokens >= 1 else (1 - tokens) / rate.per_second
