"""How much one client may send, and how often."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

MAX_BODY_BYTES = 16384
MAX_LESSON_BODY_BYTES = 1024 * 1024
"""JSON may take three times the bytes of the lesson's file that it carries."""
MAX_LIST_BODY_BYTES = 512 * 1024
"""For a pasted list of students, whose characters may take four bytes each."""
MAX_WAITING_ODDS = 64
"""For programs, which can try again."""
MAX_WAITING_ODDS_OF_PAGES = 2000
MAX_SIMULATED_ROUNDS = 100_000_000
"""For the API, whose caller may have gone without our knowing."""
CALL_SPACING_SECONDS = 0.004
"""Between the calls that one lane lets through."""
FLOOD_SPACING_SECONDS = 0.002
"""Between the messages of a client that does not wait for replies."""
_MAX_CLIENTS = 10_000


@dataclass(frozen=True, slots=True, eq=False)
class Rate:
    """Each has buckets of its own, even if another has the same figures."""

    per_second: float
    burst: int


@dataclass(frozen=True, slots=True)
class Limit:
    person: Rate
    address: Rate
    """A whole school may share an address. This is for a client that makes up a new cookie each time."""


NEW_TABLES = Limit(person=Rate(per_second=2, burst=400), address=Rate(per_second=10, burst=4000))
NEW_ROOMS = Limit(person=Rate(per_second=0.2, burst=100), address=Rate(per_second=1, burst=500))
NEW_LESSONS = Limit(person=Rate(per_second=0.5, burst=100), address=Rate(per_second=2, burst=500))
WRONG_CODES = Limit(person=Rate(per_second=0.2, burst=30), address=Rate(per_second=1, burst=1000))
PRINTS = Limit(person=Rate(per_second=0.2, burst=100), address=Rate(per_second=1, burst=500))
API_CALLS = Limit(person=Rate(per_second=50, burst=1000), address=Rate(per_second=200, burst=10_000))
PREVIEWS = Limit(person=Rate(per_second=5, burst=200), address=Rate(per_second=20, burst=2000))
REHEARSALS = Limit(person=Rate(per_second=0.5, burst=60), address=Rate(per_second=2, burst=600))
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

    def wait_for_all(self, buckets: Sequence[tuple[Rate, str]], spend: bool = True) -> float:
        """A refusal spends nothing, so someone who is over their own limit takes nothing from the address."""
        wait = max(self.wait_for(rate, client, spend=False) for rate, client in buckets)
        if spend and not wait:
            for rate, client in buckets:
                self.wait_for(rate, client)
        return wait
