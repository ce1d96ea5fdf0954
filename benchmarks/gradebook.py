"""What a gradebook costs at ten times its size: `python benchmarks/gradebook.py [sqlite] [postgresql]`."""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls, follow-imports=silent

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

from tests.support.postgresql import Cluster, sql
from tests.support.school.terms import Term
from tests.support.servers import Server
from webapp.store.opening import open_database

USUAL, TENFOLD = (40, 60), (100, 240)
"""Students, and assignments and rooms."""
TURNS = 7

Gradebook = tuple[Server, Term]


def timed(server: Server, path: str, token: str = "") -> float:
    """In milliseconds."""
    start = time.perf_counter()
    assert server.request("GET", path, Cookie=f"soft17={token}").status == 200
    return 1000 * (time.perf_counter() - start)


def opened(book: Gradebook, page: str) -> float:
    server, term = book
    return timed(server, f"/classes/{term.id}/{page.format(term.members[0].id)}", term.token)


def longest_wait(book: Gradebook) -> float:
    """Of another request while the page is made, which shows how long the event loop is held."""
    with ThreadPoolExecutor(1) as teacher:
        making, waits = teacher.submit(opened, book, "grades"), [0.0]
        while not making.done():
            waits.append(timed(book[0], "/healthz"))
            time.sleep(0.005)
        making.result()
    return max(waits)


def serve(running: ExitStack, cluster: Cluster | None, *sizes: tuple[int, int]) -> list[Gradebook]:
    """Classes of those sizes, in one new database."""
    folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
    location = cluster.new_database() if cluster else folder / "soft17.db"
    with closing(open_database(location)) as database:
        terms = [Term(database).fill(*size) for size in sizes]
    if cluster:
        # As PostgreSQL would have by itself, during a term.
        sql(location, "VACUUM ANALYZE")
    server = running.enter_context(Server(folder, "--no-rate-limit", db=location))
    return [(server, term) for term in terms]


def measure(kind: str) -> bool:
    with ExitStack() as running:
        cluster = running.enter_context(Cluster()) if kind == "postgresql" else None
        books = serve(running, cluster, USUAL) + serve(running, cluster, USUAL, TENFOLD)
        print(f"{kind:<18}{'40 x 60':>10}{'beside':>10}{'100 x 240':>10}")
        print(f"{'attempts':<18}", *(f"{sum(map(len, term.tries.values())):9,}" for _, term in books))
        is_good = True
        for page in "grades", "grades.csv", "students/{}":
            # Taken in turns, so that a busy moment slows all alike.
            turns = [[opened(book, page) for book in books] for _ in range(TURNS)]
            alone, beside, large = map(min, zip(*turns, strict=True))
            print(f"{page + ', ms':<18}{alone:10.0f}{beside:10.0f}{large:10.0f}   ratio {large / alone:.1f}")
            # Reading the other class's rows would take several times as long.
            is_good &= large / alone <= 10 and beside / alone <= 2
        print(f"{'longest wait, ms':<18}", *(f"{longest_wait(book):9.0f}" for book in books), flush=True)
    return is_good


if __name__ == "__main__":
    # Such a server starts no workers, which a gradebook does not need, and which would compete with it.
    Server.is_for_tests = True
    verdicts = [measure(kind) for kind in sys.argv[1:] or ("sqlite", "postgresql")]
    sys.exit(0 if all(verdicts) else 1)
