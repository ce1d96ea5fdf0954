"""What a move, a socket and a big school cost: `python benchmarks/cost.py [move | growth | postgresql]`.

It stays on loopback, stops by itself, and exits 1 if a target is missed.
"""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls, follow-imports=silent

import json
import re
import resource
import signal
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Any

import gevent

from tests.support import programs
from tests.support.faults import PATCHED
from tests.support.load.crowd import GONE, Crowd, Gambler, gamblers, pupils
from tests.support.load.measures import (
    Echoer,
    EchoServer,
    Verdicts,
    cpu_an_action,
    cpu_seconds,
    megabytes,
    megabytes_by_process,
    percentiles,
    run_parts,
    wait_until_quiet,
)
from tests.support.load.pages import Page
from tests.support.postgresql import Cluster, sql
from tests.support.servers import Server, eventually
from webapp.engine.decide import Act
from webapp.engine.driver import drive_all
from webapp.engine.evolve import events_of
from webapp.engine.legal import legal_actions
from webapp.jobs.places import MOST_RUNS
from webapp.live.lobby import Lobby, NewTable
from webapp.live.shuffling import Shuffler
from webapp.store.opening import open_database
from webapp.store.table_log import Entry
from webapp.store.tables import TableStore
from webapp.web.callers import owner_of

PLAYERS, OPEN_TABLES, SOCKETS = 50, 2000, 5000
USUAL_TABLES, USUAL_STUDENTS, USUAL_ROUNDS = 50, 30, 1000
COACHED_MOVES = 30
UNLIMITED = "--no-rate-limit"
COUNT_TABLES = f"""{PATCHED}
import gc, gevent, signal
count = lambda: sum(type(thing).__name__ == "LiveTable" for thing in gc.get_objects())
gevent.signal_handler(signal.SIGUSR1, lambda: print(count(), "in memory", flush=True))
"""


def move(folder: Path, verdicts: Verdicts) -> None:
    with Server(folder, UNLIMITED, prelude=COUNT_TABLES) as server, EchoServer(folder / "echo") as echo:
        players = gamblers(server, PLAYERS)
        idle, more = (
            gamblers(server, OPEN_TABLES, coach=True, seed=1),
            gamblers(server, SOCKETS - OPEN_TABLES),
        )
        with Crowd() as crowd:
            crowd.connect(server, players + idle)
            echoers = crowd.connect(echo, [Echoer() for _ in players + idle])[:PLAYERS]
            # Each idle table has a hand in play, and its coach has had time to speak.
            crowd.play(idle, 0)
            wait_until_quiet(crowd, server)
            ours, bare = cpu_an_action(crowd, [(server, players), (echo, echoers)], turns=20, seconds=0.5)
            print(f"{PLAYERS} players act without a pause, and {OPEN_TABLES:,} more tables are open")
            verdicts.at_most(
                10,
                ours / bare,
                f"  CPU: {ours:.0f} µs a move, {bare:.0f} µs an echo: {ours / bare:.2f} times",
            )
            verdicts.at_most(300, megabytes(server), f"  Memory: {megabytes(server):.0f} MB")
            print(f"  Wait: {percentiles(crowd.play(players, 3))}")

            crowd.connect(server, more)
            waits = crowd.play(players, 3)
            print(f"{SOCKETS:,} more sockets are open: {megabytes(server):.0f} MB; {percentiles(waits)}")
            lost = SOCKETS - len(crowd.play(idle + more, 0))
            verdicts.at_most(0, lost, f"  Sockets that could not play afterwards: {lost}")
            crowd.leave()
            wait_until_quiet(crowd, server)
        server.process.send_signal(signal.SIGUSR1)
        left = int(eventually(lambda: re.search(r"(\d+) in memory", server.output))[1])
        verdicts.at_most(0, left, f"  Tables in memory once all have gone: {left}")


@dataclass
class School:
    server: Server
    players: list[Gambler]
    students: list[Any]
    coached: list[Page]
    veteran: dict[str, str]
    empty: dict[int, float]

    def megabytes_gained(self) -> float:
        """By the server and its workers. One that has gone to rest gives nothing back."""
        return sum(size - self.empty.get(pid, 0) for pid, size in megabytes_by_process(self.server).items())


def growth(folder: Path, verdicts: Verdicts) -> None:
    with ExitStack() as opened, Crowd() as crowd:
        schools = []
        for size in 1, 10:
            veteran = long_game(folder / str(size), USUAL_ROUNDS * size)
            server = opened.enter_context(Server(folder / str(size), UNLIMITED))
            server.wait_until_warm()
            empty = megabytes_by_process(server)
            players, students = gamblers(server, USUAL_TABLES * size), pupils(server, USUAL_STUDENTS * size)
            coached = [Page(server, seed) for seed in range(USUAL_TABLES * size)]
            schools.append(School(server, players, students, coached, veteran, empty))
        for school in schools:
            crowd.connect(school.server, school.players + school.students)

        def compare(what: str, unit: str, usual: float, tenfold: float) -> None:
            ratio = tenfold / usual
            verdicts.at_most(10, ratio, f"  {what}: {usual:.1f} and {tenfold:.1f} {unit}: {ratio:.1f} times")

        print(
            f"{USUAL_TABLES} tables, {USUAL_STUDENTS} students and {USUAL_ROUNDS:,} stored rounds, "
            "and ten times each"
        )
        for what in "players", "students":
            groups = [getattr(school, what) for school in schools]
            turns = [[max(crowd.play(group, 0)) for group in groups] for _ in range(40)]
            usual, tenfold = (1000 * statistics.median(times) for times in zip(*turns, strict=True))
            compare(f"All {what} act at once", "ms", usual, tenfold)
        turns = [[time_to_open(school) for school in schools] for _ in range(40)]
        compare("The long game opens", "ms", *map(statistics.median, zip(*turns, strict=True)))
        compare("Memory gained", "MB", *(school.megabytes_gained() for school in schools))

        before = [school.megabytes_gained() for school in schools]
        for school in schools:
            crowd.play(crowd.connect(school.server, school.coached), 0)
        cpu = [cpu_seconds(school.server, children=True) for school in schools]
        turns = [[max(crowd.play(school.coached, 0)) for school in schools] for _ in range(COACHED_MOVES)]
        print("  As many tables again, each with a coach that is waited for")
        compare(
            "  All act at once", "ms", *(1000 * statistics.mean(times) for times in zip(*turns, strict=True))
        )
        spent = (cpu_seconds(each.server, children=True) - at for each, at in zip(schools, cpu, strict=True))
        compare(f"  CPU for {COACHED_MOVES} moves each", "s", *spent)
        gained = (each.megabytes_gained() - at for each, at in zip(schools, before, strict=True))
        compare("  Memory gained", "MB", *gained)
        crowd.leave([page for school in schools for page in school.coached])

        for name, school in zip(("Usual", "Ten times"), schools, strict=True):
            everyone = school.players + school.students
            print(f"{name}, each acting once a second: {percentiles(crowd.play(everyone, 8, pause=1))}")
            with lab_running(school.server):
                print(f"  While the lab is full: {percentiles(crowd.play(everyone, 8, pause=1))}")


def long_game(folder: Path, rounds: int) -> dict[str, str]:
    with closing(open_database(folder / "soft17.db")) as database:
        store = TableStore(database)
        table_id = Lobby(store, odds=None).open_table(NewTable(chips=10**9), owner_of("token"))  # type: ignore[arg-type]
        log, writes = store.log_of(table_id), []
        state = log.load()
        # Each ends halfway between two snapshots, which is the average case.
        while state.table.round_number < rounds or state.seq % 100 != 50:
            move = Act(0, legal_actions(state.table, 0)[0], 100)
            happened = events_of(drive_all(state.table, [move], Shuffler()))
            entry = Entry(state.seq + 1, happened, 0, str(state.seq))
            writes.append(gevent.spawn(log.append, state, entry))
            state = log.after(state, entry)
        gevent.joinall(writes, raise_error=True)
    return {"socket": f"/api/v1/tables/{table_id}/socket", "token": "token"}


def time_to_open(school: School) -> float:
    start = time.perf_counter()
    with closing(school.server.connect(school.veteran)) as connection:
        connection.recv()
        return 1000 * (time.perf_counter() - start)


@contextmanager
def lab_running(server: Server) -> Iterator[None]:
    def watch(connection: Any) -> None:  # noqa: ANN401
        with suppress(*GONE):
            while connection.send("next") and connection.recv():
                pass

    path = "/api/page/lab/socket?experiment=reshuffle&rounds=1000000000"
    runs = [
        server.open_socket(f"{path}&seed={seed}", {}, skip_utf8_validation=True) for seed in range(MOST_RUNS)
    ]
    for run in runs:
        assert json.loads(run.recv())["type"] == "progress"
    watchers = [Thread(target=watch, args=(run,)) for run in runs]
    for watcher in watchers:
        watcher.start()
    yield
    assert all(watcher.is_alive() for watcher in watchers)
    for run, watcher in zip(runs, watchers, strict=True):
        run.abort()
        watcher.join()
        run.shutdown()


def postgresql(folder: Path, verdicts: Verdicts) -> None:
    if not programs.find("postgres"):
        print("PostgreSQL is not installed. .ci/run fetches it.")
        return
    with (
        Cluster(durable=True) as cluster,
        Server(folder, UNLIMITED, db=cluster.new_database()) as server,
        EchoServer(folder / "echo") as echo,
        Crowd() as crowd,
    ):
        players = crowd.connect(server, gamblers(server, PLAYERS))
        echoers = crowd.connect(echo, [Echoer() for _ in players])
        before = cpu_seconds(cluster, children=True)
        ours, bare = cpu_an_action(crowd, [(server, players), (echo, echoers)], turns=10, seconds=0.5)
        theirs = 1e6 * (cpu_seconds(cluster, children=True) - before)
        moves = sum(len(player.acknowledged) for player in players)
        print(
            f"On PostgreSQL: {ours:.0f} µs a move, {ours / bare:.2f} times an echo, "
            f"and {theirs / moves:.0f} µs in the database"
        )
        print(f"  Wait: {percentiles(crowd.play(players, 3))}")
        moves = sum(len(player.acknowledged) for player in players)
        [(size,)] = sql(server.db, "SELECT pg_total_relation_size('log')")
        print(f"  Stored: {size / moves:.0f} bytes a move")


def main(chosen: list[str]) -> int:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (10240 if hard < 0 else min(hard, 10240), hard))
    return int(run_parts((move, growth, postgresql), chosen))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
