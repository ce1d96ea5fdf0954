"""A coached move against the release's: `python benchmarks/coach.py [alone | together | postgresql]`.

Real servers take turns at the same cards. Each player uses the page's socket, and waits for the `odds` and
the `outlook` after every move. It stays on loopback, stops by itself, and exits 1 if a target is missed.
"""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls, follow-imports=silent

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from release import CHECKOUT, release_folder

from tests.support import programs
from tests.support.load.crowd import Crowd
from tests.support.load.measures import Verdicts, cpu_seconds, run_parts, wait_until_quiet
from tests.support.load.pages import Page
from tests.support.postgresql import Cluster, sql
from tests.support.servers import Server

MOST_SHARE, AIM = 0.333, 0.1
TOLERANCE = 1e-8
CLASS = 30
TURNS = 10
MOVES_ALONE, MOVES_TOGETHER = 1500, 100
"""At each table. Whole hundreds, since the history is indexed at every hundredth."""
UNLIMITED = "--no-rate-limit"
NAME_WORKERS = """from gevent import monkey; monkey.patch_all()
from webapp.jobs.worker import Worker
run, named = Worker.run, set()
def run_and_name(worker, function, *arguments):
    answer = run(worker, function, *arguments)
    if (worker, function) not in named:
        named.add((worker, function))
        print("worker", worker._process.pid, function, flush=True)
    return answer
Worker.run = run_and_name
"""


class Side:
    """One server's players. Every other one has the coach speak first, and follows its advice."""

    def __init__(self, crowd: Crowd, server: Server, tables: int, coached: bool = True) -> None:
        self.crowd, self.server = crowd, server
        coaches = ("after", "before") if coached else (None, None)
        # Each has a shoe of its own, so no shoe comes twice but the full one.
        self.pages = crowd.connect(server, [Page(server, seed, coaches[seed % 2]) for seed in range(tables)])
        self.spent = dict.fromkeys(("server", "hand worker", "edge worker"), 0.0)
        self.moves = 0
        for _ in range(5):
            crowd.play(self.pages, 0)
        wait_until_quiet(crowd, server)

    def take_turn(self, moves: int, together: bool) -> None:
        before = self._cpu_seconds()
        for group in [self.pages] if together else [[page] for page in self.pages]:
            self.moves += sum(len(self.crowd.play(group, 0)) for _ in range(moves))
        wait_until_quiet(self.crowd, self.server, 0.2)
        for part, seconds in self._cpu_seconds().items():
            self.spent[part] += seconds - before[part]

    @property
    def ms_a_move(self) -> float:
        return 1000 * sum(self.spent.values()) / self.moves

    def __str__(self) -> str:
        parts = (f"{1000 * seconds / self.moves:.2f} in the {part}" for part, seconds in self.spent.items())
        return f"{self.ms_a_move:5.2f} ms a move: {', '.join(parts)}"

    def _cpu_seconds(self) -> dict[str, float]:
        """Every worker counts. One that has not worked out a hand is taken for an edge worker."""
        own, whole = cpu_seconds(self.server), cpu_seconds(self.server, children=True)
        hands = sum(
            sum(worker.cpu_times()[:2])
            for worker in psutil.Process(self.server.process.pid).children()
            if f"worker {worker.pid} hand_odds" in self.server.output
        )
        parts = own, hands, whole - own - hands
        return dict(zip(self.spent, parts, strict=True))


def alone(folder: Path, verdicts: Verdicts) -> None:
    print(f"One player at a time, {2 * MOVES_ALONE:,} moves")
    compare(folder, verdicts, 2, MOVES_ALONE, together=False)


def together(folder: Path, verdicts: Verdicts) -> None:
    print(f"{CLASS} tables at once, {CLASS * MOVES_TOGETHER:,} moves")
    compare(folder, verdicts, CLASS, MOVES_TOGETHER, together=True)


def compare(folder: Path, verdicts: Verdicts, tables: int, moves: int, together: bool) -> None:
    with (
        release_folder() as release,
        Server(folder / "release", UNLIMITED, prelude=NAME_WORKERS, code=release) as old_server,
        Server(folder / "checkout", UNLIMITED, prelude=NAME_WORKERS, code=CHECKOUT) as server,
        Crowd() as crowd,
    ):
        sides = (
            Side(crowd, old_server, tables),
            Side(crowd, server, tables),
            Side(crowd, server, tables, False),
        )
        for _ in range(TURNS):
            for side in sides:
                side.take_turn(moves // TURNS, together)
    old, new, bare = sides
    print(f"  The release:     {old}\n  This checkout:   {new}")
    print(f"  Without a coach: {bare.ms_a_move:5.2f} ms a move")
    share = new.ms_a_move / old.ms_a_move
    verdicts.at_most(MOST_SHARE, share, f"  Share of the release's CPU: {share:.3f}, where the aim is {AIM}")
    gaps = [
        gap for pair in zip(old.pages, new.pages, strict=True) for gap in differences(*(p.said for p in pair))
    ]
    verdicts.at_most(TOLERANCE, max(gaps), f"  Greatest difference in {len(gaps):,} figures: {max(gaps):.1e}")


def differences(old: Any, new: Any) -> Iterator[float]:  # noqa: ANN401
    """For every field of every `odds` and `outlook` that the release sends, but for their sentences."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old.keys() - {"reasons", "disagreement"}:
            yield from differences(old[name], new.get(name, "missing"))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from differences(*pair)
    elif isinstance(old, int | float) and isinstance(new, int | float):
        yield abs(old - new)
    elif old != new:
        yield float("inf")


def postgresql(folder: Path, _verdicts: Verdicts) -> None:
    if not programs.find("postgres"):
        print("PostgreSQL is not installed. .ci/run fetches it.")
        return
    with (
        Cluster(durable=True) as cluster,
        Server(folder, UNLIMITED, prelude=NAME_WORKERS, db=cluster.new_database()) as server,
        Crowd() as crowd,
    ):

        def used() -> tuple[float, int]:
            [(size,)] = sql(server.db, "SELECT pg_database_size(current_database())")
            return cpu_seconds(cluster, children=True), size

        side, before = Side(crowd, server, CLASS), used()
        side.take_turn(2 * MOVES_TOGETHER, together=True)
        seconds, size = (after - earlier for after, earlier in zip(used(), before, strict=True))
    print(f"{CLASS} tables at once on PostgreSQL\n  This checkout:   {side}")
    print(
        f"  In the database: {1000 * seconds / side.moves:5.2f} ms and {size / side.moves:,.0f} bytes a move"
    )


if __name__ == "__main__":
    sys.exit(run_parts((alone, together, postgresql), sys.argv[1:]))
