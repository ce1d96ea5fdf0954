"""A worker process. It answers one job at a time, and ends when the server's end of the pipe closes."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import IO, cast

from webapp.engine.text import InputError
from webapp.jobs import pipe
from webapp.jobs.trades import TRADES, Terms, Trade


def main(trade: Terms) -> None:
    if sys.platform != "win32":
        os.nice(trade.niceness)
    # The kernels use one thread, and NumPy would start one for every core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Anything that a library prints must stay out of the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, OSError), answers:
        _serve_one(trade.module, answers)
        # numba is loaded by now, and a collection that walked it would hold up some later hand.
        gc.freeze()
        while True:
            _serve_one(trade.module, answers)


def _serve_one(module: str, answers: IO[bytes]) -> None:
    pipe.send(answers, _answer(module, *pipe.receive(sys.stdin.buffer)))


def _answer(module: str, function: str, arguments: tuple[object, ...]) -> object:
    try:
        return getattr(import_module(module), function)(*arguments)
    except InputError as error:
        return error
    except Exception as error:
        return RuntimeError(repr(error))


main(TRADES[cast(Trade, sys.argv[1])])
