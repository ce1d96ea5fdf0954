"""Round after round, as fast as it can be done."""

from typing import Any

from numpy import int64, uint64
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from webapp.odds.kernels.jit import helper, kernel
from webapp.sim.kernels.layout import BATCH, ESCAPE, EVEN, FIRST_FORK, RESULTS, STATE_BYTES, STATES, Record
from webapp.sim.kernels.moments import ONE_COUNTED, ONE_DEALT, dealt_at, result_at, running_at
from webapp.sim.kernels.round import PLENTY, play_round
from webapp.sim.kernels.shoe import (
    count_slot,
    keep_random_state,
    random_state,
    reaches,
    reshuffle,
    shuffle_batch,
    shuffle_through,
    xoshiro,
)

Walk = tuple[uint64, uint64, int]
"""The rounds logged, the state of the round in hand, and the moment."""

_START, _RESULTS, _FIRST_FORK, _ESCAPE = (STATE_BYTES * each for each in (EVEN, RESULTS, FIRST_FORK, ESCAPE))
_HOLE = 3
_LEAD = 2 * BATCH
"""How far the shuffle keeps ahead, so that the walk never waits for a card."""
# Unsigned, since numba tests a signed index for a count from the end.
_ONE = uint64(1)


@kernel
def tally_rounds(
    game: Record, shoe: Record, rounds: int, histogram: NDArray[Any]
) -> tuple[int, float, float, float]:
    """Adds to a histogram of count by result, and returns the sums over shoes, with money in tenths."""
    shoes, won_squared, won_by_rounds, rounds_squared = 0, 0.0, 0.0, 0.0
    while rounds:
        reshuffle(shoe)
        won, played = 0.0, 0
        while rounds and shoe.dealt <= game.last_start:
            logged = min(play_stretch(game, shoe), rounds)
            for entry in range(logged):
                slot, result = logged_round(game, shoe, uint64(entry))
                histogram[slot, uint64(result)] += 1
                won += game.bets[slot] * (result - EVEN)
            played += logged
            rounds -= logged
        shoes += 1
        won_squared += won * won
        won_by_rounds += won * played
        rounds_squared += played * played
    return shoes, won_squared, won_by_rounds, rounds_squared


@helper
def logged_round(game: Record, shoe: Record, entry: uint64) -> tuple[uint64, int]:
    """The slot of the count before it, and its result plus EVEN."""
    start = shoe.moments[entry]
    return count_slot(game, dealt_at(start), running_at(start)), result_at(shoe.moments[entry + _ONE])


@helper
def play_stretch(game: Record, shoe: Record) -> int:
    """Plays to the cut card, or until the shoe has been refilled. Returns how many rounds it logged."""
    logged = uint64(0)
    shoe.refilled = False
    shoe.moments[0] = _moment_of(shoe)
    while shoe.dealt <= game.last_start and not shoe.refilled:
        # Every card up to the cut card will be dealt, so to shuffle it early changes nothing.
        shuffle_through(
            shoe, min(shoe.dealt + _LEAD, game.last_start) if game.seats == 1 else game.last_start
        )
        if game.seats == 1:
            logged = _walk(game, shoe, logged)
            shoe.dealt, shoe.running = dealt_at(shoe.moments[logged]), running_at(shoe.moments[logged])
        if shoe.dealt <= game.last_start:
            result = EVEN + play_round(game, shoe, PLENTY)
            logged += _ONE
            shoe.moments[logged] = _moment_of(shoe) + STATE_BYTES * result
    return int(int64(logged))


@helper
def _moment_of(shoe: Record) -> int:
    return int(ONE_COUNTED * shoe.running + ONE_DEALT * shoe.dealt)


@helper
def _walk(game: Record, shoe: Record, logged: uint64) -> uint64:
    """Logs a lone seat's rounds with one look-up a card, and stops before one that needs `play_round`."""
    state, moment = uint64(_START), _moment_of(shoe)
    last_batch = min(game.last_start, shoe.size - BATCH)
    while (
        dealt_at(shoe.moments[logged]) <= game.last_start
        and dealt_at(moment) < shoe.size
        and state != _ESCAPE
    ):
        if shoe.shuffled <= last_batch:
            logged, state, moment = _shuffle_and_walk(game, shoe, last_batch, (logged, state, moment))
        else:
            dealt = dealt_at(moment)
            ready = shuffle_through(shoe, dealt) - dealt
            logged, state, moment = _walk_cards(game, shoe, dealt, ready, (logged, state, moment))
        if state >= _FIRST_FORK:
            state = _past_forks(game, shoe, (logged, state, moment))
            logged, state, moment = _log(shoe, logged, state, moment)
    # The last batch of cards may have held a whole round beyond the cut card.
    while logged and dealt_at(shoe.moments[logged - _ONE]) > game.last_start:
        logged -= _ONE
    return logged


@helper
def _shuffle_and_walk(game: Record, shoe: Record, last_batch: int, walk: Walk) -> Walk:
    """Each look-up has to wait for the one before it. In one loop, the processor shuffles while it waits."""
    place, size, dealt = shoe.shuffled, shoe.size, dealt_at(walk[2])
    random = random_state(shoe)
    while place <= last_batch:
        word, random = xoshiro(random)
        if shuffle_batch(shoe, place, size - place, word):
            walk = _walk_cards(game, shoe, dealt, BATCH, walk)
            place, dealt = place + BATCH, dealt + BATCH
            if walk[1] >= _FIRST_FORK:
                break
    shoe.shuffled = place
    keep_random_state(shoe, random)
    return walk


@helper
def _walk_cards(game: Record, shoe: Record, first: int, cards: int, walk: Walk) -> Walk:
    """It stops early at a fork or an escape."""
    logged, state, moment = walk
    for step in range(cards):
        card = shoe.cards[uint64(first + step)]
        by_offset = as_strided(game.next_state[card], (STATE_BYTES * STATES,), (1,))
        state, moment = uint64(by_offset[state]), moment + shoe.steps[card]
        if state >= _FIRST_FORK:
            break
        logged, state, moment = _log(shoe, logged, state, moment)
    return logged, state, moment


@helper
def _log(shoe: Record, logged: uint64, state: uint64, moment: int) -> Walk:
    """No processor could predict a round's end. So every card writes the entry, and the last one keeps it."""
    shoe.moments[logged + _ONE] = moment + int64(state)
    return logged + uint64(state < _RESULTS), state, moment


@helper
def _past_forks(game: Record, shoe: Record, walk: Walk) -> uint64:
    """The walk counts a hole card as it is dealt, but the player has not seen it."""
    logged, state, moment = walk
    while _FIRST_FORK <= state < _ESCAPE:
        fork = game.state_forks[(state - uint64(_FIRST_FORK)) // uint64(STATE_BYTES)]
        shown = running_at(moment)
        if game.peek:
            shown -= shoe.tags[shoe.cards[uint64(dealt_at(shoe.moments[logged]) + _HOLE)]]
        above = reaches(game, shown, shoe.size - dealt_at(moment), fork.index)
        state = uint64(fork.above if above else fork.below)
    return state
