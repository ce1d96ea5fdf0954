"""Keeps a slow answer in step with a table that does not wait for it."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

from webapp.jobs.worker import WorkerError
from webapp.store import errands
from webapp.store.errors import StorageError

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")


class OvertakenError(Exception):
    """A computation may end with this once it is outdated, to start the next one sooner."""


class Refresher(Generic[Answer]):
    """One computation runs at a time. If the table moves meanwhile, its answer is dropped unseen."""

    def __init__(
        self, compute: Callable[[], Answer], publish: Callable[[Answer], None], fail: Callable[[], None]
    ) -> None:
        self._compute = compute
        self._publish = publish
        self._fail = fail
        self.is_outdated = False
        self.is_running = False

    def refresh(self) -> None:
        self.is_outdated = True
        if not self.is_running:
            self.is_running = True
            errands.start(self._run)

    def _run(self) -> None:
        try:
            self._catch_up()
        finally:
            self.is_running = False

    def _catch_up(self) -> None:
        while self.is_outdated:
            self.is_outdated = False
            try:
                answer = self._compute()
            except OvertakenError:
                continue
            except (StorageError, ValueError) as error:
                logger.error("The coach could not use the database: %s", error)
                self._fail()
            except WorkerError:
                self._fail()
            else:
                if not self.is_outdated:
                    self._publish(answer)
