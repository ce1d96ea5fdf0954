"""A run on this process's own threads. The kernels release the interpreter's lock."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Any

from webapp.sim.model import Run
from webapp.sim.play import play_rounds, play_search
from webapp.sim.search import Search
from webapp.sim.tally import Chunk, chunks_of


def tallies(run: Run, workers: int) -> Generator[Any]:
    """The total after each chunk: a RunTally, or for a search a SearchTally."""
    play: Callable[[Run, Chunk], Any] = play_search if isinstance(run, Search) else play_rounds
    chunks = chunks_of(run.rounds)
    # The first chunk builds the tables and loads the kernel. Here that happens once, and can be interrupted.
    yield (tally := play(run, next(chunks)))
    waiting: deque[Future[Any]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        while True:
            for chunk in islice(chunks, 2 * workers - len(waiting)):
                waiting.append(pool.submit(play, run, chunk))
            if not waiting:
                return
            yield (tally := tally + waiting.popleft().result())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
