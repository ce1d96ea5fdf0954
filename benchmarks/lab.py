"""How much a full lab slows a table and its coach: `python benchmarks/lab.py`. It stays on loopback."""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls, follow-imports=silent

import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from websocket import create_connection

from tests.support.servers import Player, Server, heard
from webapp.jobs.places import MOST_RUNS

SECONDS = 4
TURNS = 3
SLOWEST_ALLOWED = 1.5
ENDLESS = "experiment=counting&rounds=1000000000"
SHORT = "experiment=counting&rounds=10000000"


def watch(port: int, query: str, seconds: float) -> None:
    """As a page does, but without its pause between reports."""
    address, end = f"ws://127.0.0.1:{port}/api/page/lab/socket?{query}", time.monotonic() + seconds
    with closing(create_connection(address, http_no_proxy=["127.0.0.1"])) as socket:
        while time.monotonic() < end and (report := json.loads(socket.recv()))["done"] < report["size"]:
            socket.send("next")


def fill_the_lab(port: int) -> None:
    with ThreadPoolExecutor(MOST_RUNS) as pages:
        list(pages.map(lambda seed: watch(port, f"{ENDLESS}&seed={seed}", SECONDS + 1), range(MOST_RUNS)))


def waits(player: Player) -> list[tuple[float, float]]:
    """In milliseconds from each move: until its acknowledgement, and until the coach's answer."""
    found, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        action = next(action for action in ("bet", "decline", "stand") if action in player.view["legal"])
        sent = time.perf_counter()
        player.play(action, bet=100)
        moved = time.perf_counter()
        heard(player, "odds")
        found.append((1000 * (moved - sent), 1000 * (time.perf_counter() - sent)))
        time.sleep(0.1)
    return found


def main() -> bool:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "--no-rate-limit") as server,
        ProcessPoolExecutor(1) as elsewhere,
    ):
        player, quiet, busy = server.sit(seed=1, coach=True), [], []
        watch(server.port, SHORT, seconds=300)
        waits(player)
        # Taken in turns, so that a busy moment of the machine slows both alike.
        for _ in range(TURNS):
            quiet += waits(player)
            full = elsewhere.submit(fill_the_lab, server.port)
            time.sleep(0.5)
            busy += waits(player)
            full.result()
            time.sleep(0.5)
    ratios = []
    for column, name in enumerate(("move", "answer of the coach")):
        alone, beside = (statistics.median(wait[column] for wait in each) for each in (quiet, busy))
        ratios.append(beside / alone)
        print(f"Median {name}: {alone:.1f} ms, and {ratios[-1]:.2f} times that beside {MOST_RUNS} runs")
    return max(ratios) <= SLOWEST_ALLOWED


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
