"""The speed and memory of the odds engine: `python benchmarks/odds.py`. Exits 1 if a ratio misses its target.

Times are CPU time, and targets are ratios within one run, so a busy or slow machine changes little.
"""

import os
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import product
from math import isclose
from statistics import median

from plain_odds import pair_values

# NumPy starts a thread for each core as it loads, and their spinning would count as CPU time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.odds.exact import chart, hand_odds, player_ev, warm_up
from webapp.odds.model import VALUES, Position, value_name
from webapp.odds.play import TWO_CARD_HANDS
from webapp.odds.positions import fresh_position

Job = Callable[[], object]

LEAST_SPEED_UP = 300
MOST_RESPLIT_COST = 8
HARDEST_RULES = Rules(decks=8, hit_soft_17=True, resplit_aces=True, hit_split_aces=True)
LOW_CARDS = (10, 4, 4, 2, 2, 1, 1, 1, 0, 0)
"""So few points that a split must be checked for running out, and so many ways to draw them."""


def cpu_seconds(job: Job, at_least: float = 0.2, batches: int = 5) -> float:
    """The median of several batches, each long enough for a coarse clock."""

    def batch() -> float:
        start, calls = time.process_time(), 0
        while (spent := time.process_time() - start) < at_least or not calls:
            job()
            calls += 1
        return spent / calls

    return median(batch() for _ in range(batches))


def peak_bytes(job: Job) -> int:
    """numba allocates through Python, so this sees the kernels' arrays too."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report(name: str, job: Job) -> float:
    seconds = cpu_seconds(job)
    print(f"{name:<52}{seconds * 1e3:>10.3f} ms{peak_bytes(job) / 1024:>10,.0f} KiB")
    return seconds


def report_hand(name: str, rules: Rules, position: Position) -> float:
    hand = f"{','.join(map(value_name, position.player))} against {value_name(position.up)}"
    return report(f"{name}: {hand}", partial(hand_odds, rules, position))


def by_cost(rules: Rules) -> list[Position]:
    """Every opening hand against every upcard, cheapest first."""
    positions = [fresh_position(rules, player, up) for player, up in product(TWO_CARD_HANDS, VALUES)]
    return sorted(positions, key=lambda position: cpu_seconds(partial(hand_odds, rules, position), 0.002, 3))


def main() -> int:
    start = time.process_time()
    warm_up()
    print(f"Compiling or loading the kernels: {time.process_time() - start:.2f} s\n")

    once, twos = Rules(max_hands=2), fresh_position(DEFAULT_RULES, (2, 2), 2)
    baseline = partial(pair_values, 2, twos.up, twos.unseen)
    expected = baseline()
    if not all(
        isclose(ev, expected[action], abs_tol=1e-10) for action, ev in hand_odds(once, twos).ev.items()
    ):
        sys.exit("The engine and the plain recursion disagree.")
    plain = report("Plain Python, no resplits: 2,2 against 2", baseline)
    without_resplits = report_hand("No resplits", once, twos)
    with_resplits = report_hand("Resplits", DEFAULT_RULES, twos)

    hands = by_cost(DEFAULT_RULES)
    report_hand("Median hand", DEFAULT_RULES, hands[len(hands) // 2])
    report_hand("Hardest hand", DEFAULT_RULES, hands[-1])
    report_hand("Hardest hand, hardest rules", HARDEST_RULES, by_cost(HARDEST_RULES)[-1])
    report_hand("25 low cards left, hardest rules", HARDEST_RULES, Position((1, 1), 2, LOW_CARDS))
    report("Whole edge", partial(player_ev, DEFAULT_RULES))
    report("Whole chart", partial(chart, DEFAULT_RULES))

    speed_up, resplit_cost = plain / without_resplits, with_resplits / without_resplits
    print(f"\nSpeed-up over plain Python: {speed_up:,.0f} times (at least {LEAST_SPEED_UP})")
    print(f"Cost of resplits: {resplit_cost:.2f} times (at most {MOST_RESPLIT_COST})")
    return 0 if speed_up >= LEAST_SPEED_UP and resplit_cost <= MOST_RESPLIT_COST else 1


if __name__ == "__main__":
    sys.exit(main())
