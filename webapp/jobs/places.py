"""Lets a few simulations run at once. The others wait in order of arrival, and are told their place."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from gevent.event import Event

MOST_RUNS = 8
MOST_RUNS_OF_ONE_PERSON = 2


@dataclass(eq=False, slots=True)
class _Ticket:
    person: str | None
    tell: Callable[[int], None]
    admitted: Event = field(default_factory=Event)


class Places:
    def __init__(self) -> None:
        self._tickets: list[_Ticket] = []

    @property
    def are_taken(self) -> bool:
        return sum(ticket.admitted.is_set() for ticket in self._tickets) == MOST_RUNS

    @contextmanager
    def one(self, person: str | None = None, tell: Callable[[int], None] = lambda _: None) -> Iterator[None]:
        """Waits for a place. Meanwhile `tell`, which must not block, gets the place in the queue, from 1."""
        self._tickets.append(ticket := _Ticket(person, tell))
        try:
            self._admit()
            ticket.admitted.wait()
            yield
        finally:
            self._tickets.remove(ticket)
            self._admit()

    def _admit(self) -> None:
        running = Counter(ticket.person for ticket in self._tickets if ticket.admitted.is_set())
        waiting = 0
        for ticket in self._tickets:
            if ticket.admitted.is_set():
                continue
            has_enough = ticket.person and running[ticket.person] >= MOST_RUNS_OF_ONE_PERSON
            if running.total() < MOST_RUNS and not has_enough:
                running[ticket.person] += 1
                ticket.admitted.set()
            else:
                ticket.tell(waiting := waiting + 1)
