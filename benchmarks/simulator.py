"""The simulator beside a peer from npm: `python benchmarks/simulator.py`. Exits 1 if it misses a target.

Whole process against whole process, start-up included. It needs Node.js and a Unix, and takes two minutes.
The figure for two workers is by the clock, so it needs two idle cores. `--two-workers` measures only that.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.model import FEWEST_ROUNDS, Run, Setup
from webapp.sim.tally import CHUNK_ROUNDS, Chunk

PEER = "@blackjacktrainer/blackjack-simulator@0.34.0"
PEER_FLAGS = (
    "--deck-count 6 --hit-soft17 false --penetration 0.75 --player-strategy basic-strategy "
    "--player-bet-spread $10,$10,$20,$40,$60,$80 --player-spots 1,1,1,1,1,1 --raw"
)
PEER_HANDS = 10_000_000
ROUNDS_IN_A_PEER_HAND = 0.973
"""It counts each split hand."""
ROUNDS = 500_000_000
"""About as long a run as the peer's."""

LEAST_WITH_RAMP = 35
LEAST_WITH_INDICES = 25
LEAST_WITH_TWO_WORKERS = 1.7
MOST_MEMORY_GROWTH = 1.05


@dataclass(frozen=True)
class Cost:
    rounds: float
    cpu: float
    clock: float
    memory: int

    @property
    def rate(self) -> float:
        return self.rounds / self.cpu


def measure(name: str, rounds: float, command: Sequence[str | Path], folder: Path) -> Cost:
    # Python is given somewhere to keep its bytecode, as an installed copy has.
    environment = os.environ | {
        "CORES": "1",
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder),
    }
    start = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed.")
    memory = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    cost = Cost(rounds, usage.ru_utime + usage.ru_stime, time.perf_counter() - start, memory)
    print(f"{name:<28}{rounds:>13,.0f}{cost.cpu:>8.2f}{cost.clock:>9.2f}{cost.rate / 1e6:>11.2f}{memory:>6}")
    return cost


def measure_peer(folder: Path) -> Cost:
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, PEER], check=True)
    program = folder / "node_modules/.bin/blackjack-simulator"
    command: list[str | Path] = [program, "simulate", "--hands", str(PEER_HANDS), *PEER_FLAGS.split()]
    return measure("The peer", PEER_HANDS * ROUNDS_IN_A_PEER_HAND, command, folder)


def share_of_dealing() -> tuple[float, float]:
    """Rounds a CPU second in this process: of the kernel, and of only shuffling the cards that it deals."""
    # Imported last, because a child's peak memory starts from its parent's.
    import numba
    from odds import cpu_seconds

    from webapp.sim.kernels.shoe import reshuffle, shuffle_through
    from webapp.sim.play import play_rounds
    from webapp.sim.records import game_for, shoe_for

    def deal(shoe: Any, shoes: int, last: int) -> None:  # noqa: ANN401
        for _ in range(shoes):
            reshuffle(shoe)
            shuffle_through(shoe, last)

    run, compiled = Run(Setup(), CHUNK_ROUNDS, seed=1), numba.njit(deal)
    play = partial(play_rounds, run, Chunk(0, run.rounds))
    shoes, last = int(play().by_shoe.shoes), game_for(run.setup)["last_start"]
    dealing = partial(compiled, shoe_for(run.setup, run.seed, 0), shoes, last)
    dealing()
    return run.rounds / cpu_seconds(play), run.rounds / cpu_seconds(dealing)


def measure_ours(folder: Path, name: str, rounds: int, flags: str = "", workers: int = 1) -> Cost:
    flags += f" --rounds {rounds} --workers {workers} --ramp {USUAL_RAMP} --seed 1 --json"
    return measure(name, rounds, [sys.executable, "-m", "webapp", "simulate", *flags.split()], folder)


def reaches(name: str, ratio: float, least: float) -> bool:
    print(f"{name}: {ratio:.2f} times (at least {least})")
    return ratio >= least


def two_workers_pay(one: Cost, two: Cost) -> bool:
    # A process that has its cores to itself keeps nearly that many busy.
    print(f"Cores kept busy: {one.cpu / one.clock:.2f} by one worker, {two.cpu / two.clock:.2f} by two")
    return reaches("Two workers to one, by the clock", one.clock / two.clock, LEAST_WITH_TWO_WORKERS)


def main(only_two_workers: bool) -> bool:
    with TemporaryDirectory() as temporary:
        ours = partial(measure_ours, Path(temporary))
        print(f"{'':<28}{'Rounds':>13}{'CPU s':>8}{'Clock s':>9}{'M/CPU s':>11}{'MiB':>6}")
        ours("Filling the caches", FEWEST_ROUNDS)
        ours("Start-up", FEWEST_ROUNDS)
        ramp = ours("A ramp", ROUNDS)
        two = ours("A ramp, two workers", ROUNDS, workers=2)
        if only_two_workers:
            return two_workers_pay(ramp, two)
        peer = measure_peer(Path(temporary))
        indices = ours("A ramp and index plays", ROUNDS, "--indices")
        short = ours("A ramp, a short run", ROUNDS // 50)
        ours("A shuffling machine", ROUNDS // 5, "--reshuffle-below 1")
        ours("Seven seats", ROUNDS // 25, "--seats 7")

    playing, dealing = share_of_dealing()
    print(
        f"\nThe kernel alone: {playing / 1e6:.1f} M, "
        f"or {playing / dealing:.0%} of dealing alone ({dealing / 1e6:.1f} M)"
    )
    growth = ramp.memory / short.memory
    print(f"Memory for 50 times the rounds: {growth:.2f} times (at most {MOST_MEMORY_GROWTH})")
    met = (
        growth <= MOST_MEMORY_GROWTH,
        reaches("With a ramp, to the peer", ramp.rate / peer.rate, LEAST_WITH_RAMP),
        reaches("With index plays, to the peer without", indices.rate / peer.rate, LEAST_WITH_INDICES),
        two_workers_pay(ramp, two),
    )
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--two-workers", action="store_true")
    sys.exit(0 if main(parser.parse_args().two_workers) else 1)
