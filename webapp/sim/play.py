"""Plays one chunk. Importing this loads numba, so the server never does."""

import numpy as np

from webapp.sim.fan import SHOWN_PATHS, TripTally, checkpoints
from webapp.sim.kernels.layout import BET, EVEN, RESULTS
from webapp.sim.kernels.rounds import tally_rounds
from webapp.sim.kernels.trips import UNIT, play_players
from webapp.sim.model import COUNTS, Run, Trips
from webapp.sim.records import game_for, shoe_for
from webapp.sim.search import SearchTally
from webapp.sim.tally import Chunk, RunTally, ShoeSums, Sums

_NET = np.arange(RESULTS) - EVEN
_TO_SUMS = np.array([np.ones_like(_NET), _NET, _NET**2, _NET > 0, _NET == 0]).T


def play_rounds(run: Run, chunk: Chunk) -> RunTally:
    histogram = np.zeros((len(COUNTS), RESULTS), np.int64)
    shoe = shoe_for(run.setup, run.seed, chunk.number)
    shoes, won_squared, won_by_rounds, rounds_squared = tally_rounds(
        game_for(run.setup), shoe, chunk.size, histogram
    )
    rows = zip(COUNTS, (histogram @ _TO_SUMS).tolist(), strict=True)
    return RunTally(
        {count: Sums(*sums) for count, sums in rows if any(sums)},
        ShoeSums(shoes, won_squared / BET**2, won_by_rounds / BET, rounds_squared),
    )


def play_search(search: Run, chunk: Chunk) -> SearchTally:
    # No plain run has a chunk with a negative number.
    both = play_rounds(search, Chunk(-1 - chunk.number, chunk.size)), play_rounds(search, chunk)
    return SearchTally(*both, batches=both)


def play_trips(trips: Trips, chunk: Chunk) -> TripTally:
    setup, steps = trips.setup, np.array(checkpoints(trips), np.int64)
    smallest = round(UNIT * min(setup.bets))
    doubles_to = UNIT * (setup.rules.max_bet // setup.rules.min_bet) if trips.betting == "martingale" else 0
    paths = np.full((chunk.size, len(steps)), UNIT * trips.bankroll, np.int64)
    shoe = shoe_for(setup, trips.seed, chunk.number)
    wagered = play_players(game_for(setup), shoe, smallest, doubles_to, steps, paths)
    return TripTally(
        tuple(map(tuple, (paths[:SHOWN_PATHS] / UNIT).tolist())),
        tuple(np.sort(paths.T / UNIT).tolist()),
        tuple((paths < smallest).sum(axis=0).tolist()),
        wagered / UNIT,
    )
