"""What a long history costs against a short one: `python benchmarks/history.py [ROUNDS]`."""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls, follow-imports=silent

import random
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.support.histories import Browser, long_game, open_lobby
from tests.support.servers import Server
from webapp.history import indexer
from webapp.web.identity import new_token

SHORT, LONG = 1000, 100_000
TURNS = 60
LARGEST_RATIO = 1.5


def open_page(browser: Browser, table_id: str, _round: int) -> None:
    assert browser.client.get("/history").status_code == 200
    browser.ask(table_id)
    browser.ask(f"{table_id}/rounds")


def list_mistakes(browser: Browser, table_id: str, number: int) -> None:
    browser.ask(f"{table_id}/rounds", before=number, mistakes=True)


def open_round(browser: Browser, table_id: str, number: int) -> None:
    browser.ask(f"{table_id}/rounds/{number}")


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def export_memory(browser: Browser, table_id: str, rounds: int) -> float:
    """The peak, in kilobytes."""
    tracemalloc.start()
    response = browser.client.get(f"/history/{table_id}/rounds.csv")
    assert sum(chunk.count(b"\n") for chunk in response.iter_encoded()) > rounds
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def compare(name: str, short: float, long: float, unit: str) -> float:
    print(f"{name:<18}{short:8.1f} {unit}{long:8.1f} {unit}   ratio {long / short:.2f}", flush=True)
    return long / short


def time_moves_beside(folder: Path, token: str, table_id: str) -> None:
    """Another player's moves on a real server, while the history is exported and then erased."""
    with Server(folder, "--no-rate-limit") as server, ThreadPoolExecutor(1) as owner:
        player, ask = server.sit(), partial(server.request, Cookie=f"soft17={token}")
        chores: dict[str, Callable[[], object]] = {
            "nothing": lambda: time.sleep(3),
            "the export": partial(ask, "GET", f"/history/{table_id}/rounds.csv"),
            "the erasure": partial(ask, "POST", "/api/page/history/erase", '{"confirmed": true}'),
        }
        for name, chore in chores.items():
            running, moves = owner.submit(timed, chore), []
            while not running.done():
                moves.append(timed(lambda: player.play(player.view["legal"][0], bet=100)))
                time.sleep(0.02)
            print(
                f"A move beside {name} ({running.result() / 1000:.1f} s): "
                f"median {statistics.median(moves):.1f} ms, slowest {max(moves):.0f} ms"
            )


def main(rounds: int) -> bool:
    token, dice = new_token(), random.Random(1)
    # Nobody else is playing while the games are stored.
    indexer.PAUSE_SECONDS = 0  # type: ignore[attr-defined]
    with tempfile.TemporaryDirectory() as folder:
        with ExitStack() as opened:
            games = []
            for name, size in ("short", SHORT), ("long", rounds):
                browser = Browser(opened.enter_context(open_lobby(Path(folder, name, "soft17.db"))), token)
                games.append((browser, long_game(browser, size), size))
            print(f"{'Rounds stored':<18}{SHORT:11,}{rounds:11,}")
            ratios = []
            for use in open_page, list_mistakes, open_round:
                # Taken in turns, so that a busy moment slows both alike.
                turns = [
                    [
                        timed(partial(use, browser, table, dice.randint(1, size)))
                        for browser, table, size in games
                    ]
                    for _ in range(TURNS)
                ]
                short, long = map(statistics.median, zip(*turns, strict=True))
                ratios.append(compare(use.__name__, short, long, "ms"))
            export_memory(*games[0])
            ratios.append(compare("export_memory", export_memory(*games[0]), export_memory(*games[1]), "kB"))
        time_moves_beside(Path(folder, "long"), token, games[1][1])
    return max(ratios) <= LARGEST_RATIO


if __name__ == "__main__":
    sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else LONG) else 1)
