"""The faults of `tests/faults/` at length: `python benchmarks/faults.py [PART...]`. It needs Linux.

The parts are kills, migration, storage, workers, clients and fuzz. It stays on loopback, stops by
itself, and fails if anything is lost or a target is missed. SOFT17_SEED repeats a run's random choices.
"""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls, follow-imports=silent

import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, takewhile
from pathlib import Path
from random import Random, randrange

from tests.support import faults, programs
from tests.support.load import fuzzing
from tests.support.load.coursework import Coursework
from tests.support.load.crowd import Crowd, gamblers, next_move
from tests.support.load.measures import Verdicts, megabytes, run_parts
from tests.support.load.nuisances import NUISANCES
from tests.support.postgresql import Cluster, sql
from tests.support.servers import Server, heard, soft17

SEED = int(os.environ.get("SOFT17_SEED", randrange(10**6)))
KILLS, TABLES, STUDENTS, CLASS_SIZE = 50, 50, 30, 5
NUISANCE_SECONDS = 12
UNLIMITED = "--no-rate-limit"


def on_each_database(folder: Path) -> Iterator[tuple[str, Server]]:
    with Server(folder / "sqlite", UNLIMITED) as server:
        yield "SQLite", server
    assert "Traceback" not in server.output, server.output
    if programs.find("postgres"):
        with Cluster(durable=True) as cluster, Server(folder, UNLIMITED, db=cluster.new_database()) as server:
            yield "PostgreSQL", server
        assert "Traceback" not in server.output, server.output


def kills(folder: Path, verdicts: Verdicts) -> None:
    for name, server in on_each_database(folder):
        coursework = Coursework(server, CLASS_SIZE, SEED)
        acknowledged, under_way = faults.kill_under_load(server, KILLS, TABLES, STUDENTS, coursework, SEED)
        print(f"{KILLS} kills on {name}: {acknowledged:,} actions, and {under_way:,} requests cut off.")
        print("  None was lost or played twice, and every chip is accounted for.")
        print(f"  A class gave {coursework.audit():,} answers in {len(coursework.record):,} tries.")
        print(f"  Its requests that were cut off: {coursework.cut_off}")
        print("  Each answer is one attempt, and the gradebook agrees.")


def migration(folder: Path, verdicts: Verdicts) -> None:
    points = list(takewhile(lambda after: faults.kill_in_migration(folder / str(after), after), count(1)))
    print(
        f"An upgrade was killed after each of its {len(points)} statements, and the next start finished it."
    )


def storage(folder: Path, verdicts: Verdicts) -> None:
    for fault, only in (faults.full_disk, "SQLite"), (faults.locked, None), (faults.read_only, "PostgreSQL"):
        (place := folder / fault.__name__).mkdir()
        for name, server in on_each_database(place):
            if only in (None, name):
                actions = faults.refuse_and_recover(server, fault, TABLES, STUDENTS, seconds=2)
                print(
                    f"{fault.__name__} on {name}: refused, then recovered, with all {actions:,} actions kept"
                )
                print(f"  {server.output.splitlines()[-1]}")
    with Server(folder, UNLIMITED) as server, Crowd() as crowd, ThreadPoolExecutor(1) as pool:
        tables, students = faults.gather(server, TABLES, STUDENTS)
        crowd.connect(server, tables + students)
        second = pool.submit(soft17, "--no-browser", "--port", "0", "--db", server.db)
        while not second.done():
            crowd.play(tables + students, 0.5)
        assert second.result().returncode == 2
        print(
            f"A second server was refused, with all {faults.audit(server, tables, students):,} actions kept"
        )
        print(f"  {second.result().stderr.strip()}")
        crowd.leave()
        server.kill()
        with faults.read_only(server):
            refusal = soft17("--no-browser", "--port", "0", "--db", server.db)
        assert refusal.returncode == 2
        print(f"A read-only file was refused\n  {refusal.stderr.strip()}")
        server.start()
        faults.audit(server, tables, students)


def workers(folder: Path, verdicts: Verdicts) -> None:
    dice, killed = Random(SEED), 0
    with Server(folder, UNLIMITED) as server:
        player = server.sit(coach=True, seed=SEED)
        for _ in range(30):
            player.play(next_move(player.view))
            time.sleep(dice.uniform(0, 2))
            killed += faults.kill_workers(server)
        summary = heard(player.play(next_move(player.view)), "outlook")["summary"]
        assert summary["rounds"] + summary["decisions"] == player.state["seq"] - 1
        assert sql(server.db, "SELECT * FROM reviews WHERE NOT tallied") == []
    print(f"{killed} workers were killed, and every move was played and graded once.")


def annoy(nuisance: Callable[..., str], folder: Path, port: int) -> str:
    (server := Server(folder)).port = port
    end = time.monotonic() + NUISANCE_SECONDS
    return nuisance(server, lambda: time.monotonic() < end)


def clients(folder: Path, verdicts: Verdicts) -> None:
    """Against the usual rate limits. The quiet server is a twin, and the two take turns."""
    with Server(folder / "a") as server, Server(folder / "b") as quiet, ProcessPoolExecutor(1) as elsewhere:
        elsewhere.submit(int).result()
        for nuisance in NUISANCES:
            with Crowd() as crowd:
                sides = [(crowd.connect(each, gamblers(each, 5)), list[float]()) for each in (server, quiet)]
                fate = elsewhere.submit(annoy, nuisance, folder, server.port)
                while not fate.done():
                    for players, waits in sides:
                        waits += crowd.play(players, 0.5, pause=0.05)
            beside, alone = (1000 * statistics.median(waits) for _players, waits in sides)
            outcome = f"{nuisance.__name__} ({fate.result()}): the median move takes {beside:.1f} ms"
            verdicts.at_most(2, beside / alone, f"{outcome}, {beside / alone:.2f} times as long")
        gained = megabytes(server) - megabytes(quiet)
        verdicts.at_most(30, gained, f"Memory gained from all of them: {gained:.0f} MB")
    assert "Traceback" not in server.output, server.output


def fuzz(folder: Path, verdicts: Verdicts) -> None:
    dice = Random(SEED)
    print(f"{fuzzing.fuzz_parsers(dice, 20_000):,} spoilt texts were parsed or refused.")
    for name, server in on_each_database(folder):
        requests, messages = fuzzing.fuzz_routes(server, dice, 150), fuzzing.fuzz_sockets(server, dice, 150)
        print(
            f"{requests:,} requests and {messages:,} messages on {name} brought no 5xx and closed no socket."
        )


def main(chosen: list[str]) -> int:
    print(f"SOFT17_SEED={SEED}")
    return int(run_parts((kills, migration, storage, workers, clients, fuzz), chosen))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
