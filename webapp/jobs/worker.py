"""The server's handle on one long-lived worker process."""

import logging
import pickle
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import gevent
from gevent.lock import Semaphore
from gevent.subprocess import PIPE, Popen

from webapp.jobs.kinds import WORKER_KINDS, WorkerKind
from webapp.text import InputError

logger = logging.getLogger(__name__)

# Long enough for the first job on a slow machine, which waits for the kernels to compile.
_PATIENCE_SECONDS = 300


class WorkerError(Exception):
    """No answer could be had, through no fault of the question."""


class BusyError(WorkerError):
    """Too many jobs are waiting already."""


class Worker:
    """The process starts with the first job, and a new one takes over if it dies."""

    def __init__(self, max_waiting: int | None = None, kind: WorkerKind = "odds") -> None:
        self._kind = kind
        self._max_waiting = max_waiting
        self._waiting = 0
        self._turn = Semaphore()
        self._process: Popen[bytes] | None = None
        self._closed = False

    def run(self, function: str, *arguments: object) -> Any:  # noqa: ANN401
        """Calls a function of its kind's module. Raises its InputError, or WorkerError."""
        if self._waiting == self._max_waiting:
            raise BusyError
        self._waiting += 1
        try:
            with self._turn:
                answer = self._ask((function, arguments))
        finally:
            self._waiting -= 1
        if isinstance(answer, InputError):
            raise answer
        if isinstance(answer, Exception):
            logger.error("The %s could not be worked out: %s", self._kind, answer)
            raise WorkerError from answer
        return answer

    def rest(self) -> None:
        """Gives the process's memory back. The next job starts another."""
        with self._turn:
            self._stop()

    def close(self) -> None:
        self._closed = True
        if self._process:
            self._process.kill()
        self.rest()

    def _ask(self, job: object, tries: int = 2) -> object:
        if self._closed:
            raise WorkerError
        if self._process and self._process.poll() is not None:
            self._note_death()
        try:
            process = self._process = self._process or _start(self._kind)
            assert process.stdin
            assert process.stdout
            with gevent.Timeout(_PATIENCE_SECONDS, TimeoutError):
                pickle.dump(job, process.stdin)
                process.stdin.flush()
                # Given the whole file, pickle would call `peek`, which on Windows blocks the event loop.
                answers = SimpleNamespace(read=process.stdout.read, readline=process.stdout.readline)
                # Safe, since both ends of the pipe are our own processes.
                return pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self._note_death()
            return self._ask(job, tries - 1) if tries > 1 or self._closed else error

    def _note_death(self) -> None:
        if self._process and not self._closed:
            logger.warning("A worker for the %s has stopped. Another takes its place.", self._kind)
        self._stop()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start(kind: WorkerKind) -> "Popen[bytes]":
    # -P keeps the current folder off the path.
    command = [sys.executable, "-P", "-m", "webapp.jobs", kind]
    # A group of its own keeps Ctrl+C for the server. A new session would too, but Linux shares the
    # processor evenly between sessions, whatever their niceness.
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | WORKER_KINDS[kind].windows_priority
        return Popen(command, stdin=PIPE, stdout=PIPE, creationflags=flags)
    return Popen(command, stdin=PIPE, stdout=PIPE, process_group=0)
