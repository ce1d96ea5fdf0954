"""Starts the workers with the server, since the first of them after an install spends seconds compiling."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import gevent
from gevent.pool import Group

from webapp.jobs.worker import Worker, WorkerError


class WarmUp:
    """Holds the tables' two workers. The one for hands comes first, since a first advice waits for it."""

    def __init__(self) -> None:
        self._first, self._rest = Group(), Group()
        self.for_hands = Worker()
        self.for_shoes = _Follower(self._first)

    @property
    def is_under_way(self) -> bool:
        return bool(self._first or self._rest)

    def begin(self) -> None:
        """Returns once the process for hands is running, so that it compiles while the server loads."""
        self._first.spawn(self.run, partial(self.for_hands.run, "warm_up"))
        gevent.sleep(0)

    def go_on(self, *steps: Callable[[], object]) -> None:
        self._rest.spawn(self.run, self._first.join, *steps)

    def run(self, *steps: Callable[[], object]) -> None:
        """One after another, so that the rest find what the first has compiled."""
        for step in steps:
            # Whoever needs it will ask again, and hear of the failure.
            with suppress(WorkerError):
                step()

    def stop(self) -> None:
        """Starts no more workers."""
        self._rest.kill()

    def close(self) -> None:
        self.stop()
        # If the server failed as it loaded, the worker has yet to learn which process is its own.
        gevent.idle()
        self.for_hands.close()
        self.for_shoes.close()


class _Follower(Worker):
    """Starting at once, it would compile the same kernels again and take the processor from the first."""

    def __init__(self, first: Group) -> None:
        super().__init__()
        self._first = first

    def run(self, function: str, *arguments: object) -> Any:  # noqa: ANN401
        if self._first:
            self._first.join()
        return super().run(function, *arguments)
