"""At a shared table nobody waits for ever. The clock is here; what a time-out does goes into the log."""

import time
from collections.abc import Callable, Set
from dataclasses import dataclass

import gevent

from webapp.engine.decide import Act, Command, Deal
from webapp.engine.table import Table

SITTING_OUT_SECONDS = 5
"""For a player who missed the last round too: enough to get a bet in, too little to be a nuisance."""
_SITTING_OUT_SHARE = 1 / 6
"""Of a turn, if that is more, so that a host who lengthens the timer lengthens this too."""
GONE_SECONDS = 1
"""For players who are gone, whatever the time for a turn: enough for the others to see whose turn it was."""
_SECONDS_TO_DEAL_A_CARD = 0.5
_DEALING_SHARE = 1 / 3
"""Of a turn, the most that is added for the deal, so that a short timer stays short."""


@dataclass(frozen=True, slots=True)
class Awaited:
    seats: tuple[int, ...]
    seconds: float | None
    """None if they may take their time."""


def host_of(table: Table, gone: Set[int]) -> int | None:
    """Of those who are at the table, the one who came first."""
    return next((seat for seat in table.present if seat not in gone), None)


def awaited(table: Table, gone: Set[int] = frozenset()) -> Awaited:
    """Who is holding up the others."""
    if table.phase == "insurance":
        seats = tuple(index for index, seat in enumerate(table.seats) if seat.offered_insurance)
    elif table.in_round:
        seats = table.turn[:1] if table.turn else ()
    else:
        undecided = (index for index, seat in enumerate(table.seats) if seat.undecided)
        seats = tuple(undecided) if table.bets_placed else ()
    if seats and gone >= set(seats):
        return Awaited(seats, GONE_SECONDS)
    if not (seats and table.turn_seconds and len(table.present) > 1):
        return Awaited(seats, None)
    missed = table.hands and not any(
        table.seats[index].hands or table.seats[index].sat_out for index in seats
    )
    brief = max(SITTING_OUT_SECONDS, round(table.turn_seconds * _SITTING_OUT_SHARE))
    return Awaited(seats, brief if missed else table.turn_seconds)


def dealing_seconds(before: Table, table: Table, allowed: float | None) -> float:
    """Added to a round's first turn, which nobody can take until the cards have landed on their screen."""
    if not (allowed and table.in_round) or before.in_round:
        return 0
    cards = len(table.dealer.cards) + sum(len(hand.cards) for seat in table.seats for hand in seat.hands)
    return min(cards * _SECONDS_TO_DEAL_A_CARD, allowed * _DEALING_SHARE)


def after_time_out(table: Table, late: tuple[int, ...]) -> Command | None:
    """The next thing to do for the late seats. None of it stakes a chip or gives one up."""
    seat = next((seat for seat in awaited(table).seats if seat in late), None)
    if seat is None:
        return None
    if not table.in_round:
        return Deal()
    return Act(seat, "decline" if table.phase == "insurance" else "stand")


class TurnClock:
    def __init__(self) -> None:
        self.seconds: float | None = None
        """What it was started with, while it runs."""
        self._deadline: float | None = None
        self._alarm: gevent.Greenlet[..., None] | None = None

    @property
    def seconds_left(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - time.monotonic(), 0)

    def start(self, seconds: float | None, ring: Callable[[], None], extra: float = 0) -> None:
        self.stop()
        if seconds is not None:
            self.seconds, self._deadline = seconds, time.monotonic() + seconds + extra
            self._alarm = gevent.spawn_later(seconds + extra, self._ring, ring)

    def stop(self) -> None:
        if self._alarm is not None:
            self._alarm.kill(block=False)
        self.seconds = self._deadline = self._alarm = None

    def _ring(self, ring: Callable[[], None]) -> None:
        # From here on it is a move like any other, which stopping the clock must not cut short.
        self.seconds = self._deadline = self._alarm = None
        ring()
