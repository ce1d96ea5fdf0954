"""A worker process. It answers one job at a time, and ends when the server's end of the pipe closes."""

import gc
import os
import sys
from contextlib import suppress
from typing import IO

from webapp.engine.text import InputError
from webapp.jobs import pipe


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    # The kernels use one thread, and NumPy would start one for every core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Anything that a library prints must stay out of the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, OSError), answers:
        _serve_one(answers)
        # numba is loaded by now, and a collection that walked it would hold up some later hand.
        gc.freeze()
        while True:
            _serve_one(answers)


def _serve_one(answers: IO[bytes]) -> None:
    pipe.send(answers, _answer(*pipe.receive(sys.stdin.buffer)))


def _answer(function: str, arguments: tuple[object, ...]) -> object:
    try:
        from webapp.odds import exact

        return getattr(exact, function)(*arguments)
    except InputError as error:
        return error
    except Exception as error:
        return RuntimeError(repr(error))


main()
