"""Starts the workers with the server, since the first of them after an install spends seconds compiling."""

from contextlib import suppress

from webapp.jobs.odds import Odds
from webapp.jobs.simulator import Simulator
from webapp.jobs.worker import WorkerError


class WarmUp:
    def __init__(self) -> None:
        self.is_under_way = False

    def run(self, *parts: Odds | Simulator) -> None:
        """One after another, so that the rest find what the first has compiled."""
        self.is_under_way = True
        for part in parts:
            # Whoever needs it will ask again, and hear of the failure.
            with suppress(WorkerError):
                part.warm_up()
        self.is_under_way = False
