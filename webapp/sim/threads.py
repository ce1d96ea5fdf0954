"""A run on this process's own threads. The kernels release the interpreter's lock."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from webapp.sim.model import Run
from webapp.sim.play import play_rounds
from webapp.sim.tally import RunTally, chunks_of


def tallies(run: Run, workers: int) -> Generator[RunTally]:
    """The total after each chunk."""
    chunks = chunks_of(run.rounds)
    # The first chunk builds the tables and loads the kernel. Here that happens once, and can be interrupted.
    yield (tally := play_rounds(run, next(chunks)))
    waiting: deque[Future[RunTally]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        while True:
            for chunk in islice(chunks, 2 * workers - len(waiting)):
                waiting.append(pool.submit(play_rounds, run, chunk))
            if not waiting:
                return
            yield (tally := tally + waiting.popleft().result())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
