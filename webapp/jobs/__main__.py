"""A worker process. It answers one job at a time, and ends when the server's end of the pipe closes."""

import gc
import os
import pickle
import sys
from contextlib import suppress
from importlib import import_module
from typing import IO, cast

from webapp.jobs.kinds import WORKER_KINDS, WorkerKind, WorkerSpec
from webapp.text import InputError


def main(spec: WorkerSpec) -> None:
    if sys.platform != "win32":
        os.nice(spec.niceness)
    # The kernels use one thread, and NumPy would start one for every core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Anything that a library prints must stay out of the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # Loading and compiling make many objects and little garbage.
    gc.disable()
    if spec.warms_up:
        # A server that is still loading cannot send its first job yet.
        _answer(spec.module, "warm_up", ())
    with suppress(EOFError, OSError, pickle.UnpicklingError), answers:
        _serve_one(spec.module, answers)
        # numba is loaded by now, and a collection that walked it would hold up some later hand.
        gc.freeze()
        gc.enable()
        while True:
            _serve_one(spec.module, answers)


def _serve_one(module: str, answers: IO[bytes]) -> None:
    pickle.dump(_answer(module, *pickle.load(sys.stdin.buffer)), answers)
    answers.flush()


def _answer(module: str, function: str, arguments: tuple[object, ...]) -> object:
    try:
        return getattr(import_module(module), function)(*arguments)
    except InputError as error:
        return error
    except Exception as error:
        return RuntimeError(repr(error))


main(WORKER_KINDS[cast(WorkerKind, sys.argv[1])])
