"""What a run has added up so far, and the chunks in which it is played."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, count
from operator import add
from typing import NamedTuple

TENTHS = 10
"""Results are kept in tenths of the first bet, in which every payout is whole."""
CHUNK_ROUNDS = 2_000_000
# Small at first, so that a watcher sees the error shrink from the start.
_EARLY_ENDS = (*(step * 10**power for power in (3, 4, 5) for step in (1, 2, 5)), 1_000_000)


class Chunk(NamedTuple):
    """A share of the work. Its cards depend only on the seed and `number`, whoever plays it."""

    number: int
    size: int


class Sums(NamedTuple):
    """Over some rounds, of their results in tenths of the first bet."""

    rounds: int = 0
    net: int = 0
    squares: int = 0
    wins: int = 0
    pushes: int = 0

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(add, self, other))


class ShoeSums(NamedTuple):
    """Over shoes, which are independent as rounds are not, of the units won in each and its rounds."""

    shoes: float = 0
    won_squared: float = 0
    won_by_rounds: float = 0
    rounds_squared: float = 0


@dataclass(frozen=True, slots=True)
class RunTally:
    by_count: dict[int, Sums] = field(default_factory=dict)
    """By the count before the deal."""
    by_shoe: ShoeSums = field(default_factory=ShoeSums)

    @property
    def rounds(self) -> int:
        return sum(sums.rounds for sums in self.by_count.values())

    def __add__(self, other: "RunTally") -> "RunTally":
        """Add chunks in their order, or the last digit of a float will depend on who finished first."""
        by_count = dict(self.by_count)
        for at, sums in other.by_count.items():
            by_count[at] = by_count[at].plus(sums) if at in by_count else sums
        return RunTally(by_count, ShoeSums(*map(add, self.by_shoe, other.by_shoe)))


def chunks_of(rounds: int) -> Iterator[Chunk]:
    start = 0
    for number, end in enumerate(chain(_EARLY_ENDS, count(CHUNK_ROUNDS, CHUNK_ROUNDS))):
        yield Chunk(number, min(end, rounds) - start)
        if (start := end) >= rounds:
            return
