"""The simulator beside the release: `python benchmarks/simulator.py`. Exits 1 if it misses a target.

Whole process against whole process, start-up included. They take turns, and the best of each counts. It needs
a Unix, and takes four minutes. `--peer` measures against a peer from npm instead, and needs Node.js.
`--two-workers` measures two workers against one. That is by the clock, so it needs two idle cores.
"""

import argparse
import json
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

from release import CHECKOUT, release_folder

from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.model import FEWEST_ROUNDS, MOST_SERVED_ROUNDS, USUAL_ROUNDS, Run, Setup
from webapp.sim.tally import CHUNK_ROUNDS, Chunk

TURNS = 3
LONG_RUN, USUAL_RUN = "A ramp", "A ramp, the usual size"
RUNS = {
    LONG_RUN: (MOST_SERVED_ROUNDS, "", 1.5),
    "A ramp and index plays": (200_000_000, "--indices", 1),
    "A shuffling machine": (150_000_000, "--reshuffle-below 1", 1),
    "Seven seats": (25_000_000, "--seats 7", 1),
    USUAL_RUN: (USUAL_ROUNDS, "", 0),
    "Start-up": (FEWEST_ROUNDS, "", 0),
}
"""The rounds, the flags, and the least speed as a multiple of the release's. The last two have no target."""

PEER = "@blackjacktrainer/blackjack-simulator@0.34.0"
PEER_FLAGS = (
    "--deck-count 6 --hit-soft17 false --penetration 0.75 --player-strategy basic-strategy "
    "--player-bet-spread $10,$10,$20,$40,$60,$80 --player-spots 1,1,1,1,1,1 --raw"
)
PEER_HANDS = 10_000_000
ROUNDS_IN_A_PEER_HAND = 0.973
"""It counts each split hand."""
ROUNDS = 1_000_000_000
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
    output: bytes

    @property
    def rate(self) -> float:
        return self.rounds / self.cpu


def measure(rounds: float, command: Sequence[str | Path], folder: Path, code: Path = CHECKOUT) -> Cost:
    # Python is given somewhere to keep its bytecode, as an installed copy has.
    environment = os.environ | {
        "CORES": "1",
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPATH": str(code),
        "PYTHONPYCACHEPREFIX": str(folder),
    }
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=code, env=environment, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    memory = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return Cost(rounds, usage.ru_utime + usage.ru_stime, time.perf_counter() - start, memory, output)


def measure_peer(folder: Path) -> Cost:
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, PEER], check=True)
    program = folder / "node_modules/.bin/blackjack-simulator"
    command: list[str | Path] = [program, "simulate", "--hands", str(PEER_HANDS), *PEER_FLAGS.split()]
    return measure(PEER_HANDS * ROUNDS_IN_A_PEER_HAND, command, folder)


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


def simulate(folder: Path, rounds: int, flags: str = "", workers: int = 1, code: Path = CHECKOUT) -> Cost:
    flags += f" --rounds {rounds} --workers {workers} --ramp {USUAL_RAMP} --seed 1 --json"
    return measure(rounds, [sys.executable, "-m", "webapp", "simulate", *flags.split()], folder, code)


def reaches(name: str, ratio: float, least: float) -> bool:
    print(f"{name}: {ratio:.2f} times (at least {least})")
    return ratio >= least


def figures(cost: Cost) -> dict[str, object]:
    """Without the Kelly ramp, which the release draws from the same figures by another rule."""
    return {name: figure for name, figure in json.loads(cost.output).items() if name != "kelly_ramp"}


def beats_release(folder: Path) -> bool:
    met, ours = [], {}
    with release_folder() as release:
        sides = [partial(simulate, folder, code=code) for code in (release, CHECKOUT)]
        for side in sides:
            side(FEWEST_ROUNDS)  # Fills the caches.
        print(
            f"{'':<24}{'Rounds':>14}{'Release s':>11}{'CPU s':>7}{'M/CPU s':>9}{'MiB':>5}{'Times':>7}  Least"
        )
        for name, (rounds, flags, least) in RUNS.items():
            turns = [[side(rounds, flags) for side in sides] for _ in range(TURNS)]
            old, new = (min(costs, key=lambda cost: cost.cpu) for costs in zip(*turns, strict=True))
            same = figures(old).items() <= figures(new).items()
            print(
                f"{name:<24}{rounds:>14,}{old.cpu:>11.2f}{new.cpu:>7.2f}{new.rate / 1e6:>9.1f}{new.memory:>5}"
                f"{old.cpu / new.cpu:>7.2f}{least or '':>7}{'' if same else '  The figures differ'}"
            )
            met.append(same and old.cpu / new.cpu >= least)
            ours[name] = new
    growth = ours[LONG_RUN].memory / ours[USUAL_RUN].memory
    print(f"\nMemory in the long run: {growth:.2f} times the usual one's (at most {MOST_MEMORY_GROWTH})")
    playing, dealing = share_of_dealing()
    print(
        f"The kernel alone: {playing / 1e6:.1f} M, "
        f"or {playing / dealing:.0%} of only shuffling ({dealing / 1e6:.1f} M)"
    )
    return all(met) and growth <= MOST_MEMORY_GROWTH


def beats_peer(folder: Path) -> bool:
    simulate(folder, FEWEST_ROUNDS)
    peer, ramp, indices = (
        measure_peer(folder),
        simulate(folder, ROUNDS),
        simulate(folder, ROUNDS, "--indices"),
    )
    print(f"The peer: {peer.rate / 1e6:.2f} M rounds a CPU second")
    met = (
        reaches("With a ramp, to the peer", ramp.rate / peer.rate, LEAST_WITH_RAMP),
        reaches("With index plays, to the peer without", indices.rate / peer.rate, LEAST_WITH_INDICES),
    )
    return all(met)


def two_workers_pay(folder: Path) -> bool:
    simulate(folder, FEWEST_ROUNDS)
    one, two = simulate(folder, ROUNDS), simulate(folder, ROUNDS, workers=2)
    # A process that has its cores to itself keeps nearly that many busy.
    print(f"Cores kept busy: {one.cpu / one.clock:.2f} by one worker, {two.cpu / two.clock:.2f} by two")
    fast = reaches("Two workers to one, by the clock", one.clock / two.clock, LEAST_WITH_TWO_WORKERS)
    return fast and one.output == two.output


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--peer", dest="check", action="store_const", const=beats_peer)
    choice.add_argument("--two-workers", dest="check", action="store_const", const=two_workers_pay)
    check = parser.parse_args().check or beats_release
    with TemporaryDirectory() as temporary:
        sys.exit(0 if check(Path(temporary)) else 1)
