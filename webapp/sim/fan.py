"""How the bankrolls of many players spread out. Money is in units."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from math import fsum, sqrt

from webapp.sim.model import Trips
from webapp.sim.tally import CHUNK_ROUNDS, Chunk

PERCENTILES = (5, 25, 50, 75, 95)
SHOWN_PATHS = 50
_MOST_STEPS = 100
_MOST_PLAYERS_A_CHUNK = 250

Series = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class TripTally:
    """At each of `checkpoints`."""

    paths: tuple[Series, ...] = ()
    """Of the first few players."""
    bankrolls: tuple[list[float], ...] = ()
    """Of all players, lowest first."""
    broke: tuple[int, ...] = ()
    wagered: float = 0

    def __add__(self, other: "TripTally") -> "TripTally":
        nobody: list[float] = []
        columns = zip_longest(self.bankrolls, other.bankrolls, fillvalue=nobody)
        return TripTally(
            (self.paths + other.paths)[:SHOWN_PATHS],
            tuple(sorted(ours + theirs) for ours, theirs in columns),
            tuple(map(sum, zip_longest(self.broke, other.broke, fillvalue=0))),
            self.wagered + other.wagered,
        )


@dataclass(frozen=True, slots=True)
class Fan:
    players: int
    seed: int
    rounds: tuple[int, ...]
    """From 0 to the end of the trip. Every series has a value for each."""
    paths: tuple[Series, ...]
    """The bankrolls of the first few players, who are a fair sample. One who is broke stays level."""
    percentiles: dict[int, Series]
    broke: Series
    """The share who could no longer cover the smallest bet. The last is the simulated risk of ruin."""
    broke_error: float
    """The standard error of that last share."""
    ahead: float
    """The share who ended with more than they brought."""
    average_net: float
    net_error: float
    average_wagered: float
    """A player's first bets, added up."""
    finals: Series
    """Every player's last bankroll, lowest first."""


def checkpoints(trips: Trips) -> tuple[int, ...]:
    steps = min(trips.rounds, _MOST_STEPS)
    return tuple(trips.rounds * step // steps for step in range(steps + 1))


def chunks_of_players(trips: Trips) -> Iterator[Chunk]:
    size = max(1, min(_MOST_PLAYERS_A_CHUNK, CHUNK_ROUNDS // trips.rounds))
    for number, start in enumerate(range(0, trips.players, size)):
        yield Chunk(number, min(size, trips.players - start))


def fan_of(trips: Trips, tally: TripTally) -> Fan:
    finals = tally.bankrolls[-1]
    players = len(finals)
    mean, ruin = fsum(finals) / players, tally.broke[-1] / players
    return Fan(
        players=players,
        seed=trips.seed,
        rounds=checkpoints(trips),
        paths=tally.paths,
        percentiles={
            rank: tuple(column[players * rank // 100] for column in tally.bankrolls) for rank in PERCENTILES
        },
        broke=tuple(count / players for count in tally.broke),
        broke_error=sqrt(ruin * (1 - ruin) / players),
        ahead=sum(final > trips.bankroll for final in finals) / players,
        average_net=mean - trips.bankroll,
        net_error=sqrt(fsum((final - mean) ** 2 for final in finals) / (players * max(1, players - 1))),
        average_wagered=tally.wagered / players,
        finals=tuple(finals),
    )
