"""Round after round, as fast as it can be done."""

from typing import Any

from numpy import int64, uint64
from numpy.typing import NDArray

from webapp.odds.kernels.jit import helper, kernel
from webapp.sim.kernels.layout import ESCAPE, EVEN, FIRST_FORK, RESULTS, Record
from webapp.sim.kernels.round import PLENTY, play_round
from webapp.sim.kernels.shoe import count_slot, reaches, reshuffle, shuffle_through

_HOLE = 3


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
            for entry in range(uint64(logged)):
                slot = count_slot(game, shoe.running_before[entry], shoe.size - shoe.dealt_before[entry])
                histogram[slot, shoe.results[entry]] += 1
                won += game.bets[slot] * (shoe.results[entry] - EVEN)
            played += logged
            rounds -= logged
        shoes += 1
        won_squared += won * won
        won_by_rounds += won * played
        rounds_squared += played * played
    return shoes, won_squared, won_by_rounds, rounds_squared


@helper
def play_stretch(game: Record, shoe: Record) -> int:
    """Plays to the cut card, or until the shoe has been refilled. Returns how many rounds it logged."""
    logged = 0
    shoe.refilled = False
    while shoe.dealt <= game.last_start and not shoe.refilled:
        shoe.dealt_before[logged], shoe.running_before[logged] = shoe.dealt, shoe.running
        if game.seats == 1:
            logged = _walk(game, shoe, logged)
            shoe.dealt, shoe.running = shoe.dealt_before[logged], shoe.running_before[logged]
        if shoe.dealt <= game.last_start:
            shoe.results[logged] = EVEN + play_round(game, shoe, PLENTY)
            logged += 1
    return logged


@helper
def _walk(game: Record, shoe: Record, logged: int) -> int:
    """Logs a lone seat's rounds with one look-up a card, and stops before one that needs `play_round`.

    It does not branch when a round ends, which no processor could predict. Every card writes the round's
    entry, and only a card that ends the round moves on to the next.
    """
    entry, state = uint64(logged), uint64(EVEN)
    dealt, running = shoe.dealt, shoe.running
    while shoe.dealt_before[entry] <= game.last_start and dealt < shoe.size and state != ESCAPE:
        shuffled = shuffle_through(shoe, max(dealt, game.last_start))
        while dealt < shuffled:
            card = shoe.cards[uint64(dealt)]
            dealt += 1
            running += shoe.tags[card]
            state = uint64(game.next_state[card][state])
            if state >= FIRST_FORK:
                state = _past_forks(game, shoe, state, shoe.dealt_before[entry], dealt, running)
                if state == ESCAPE:
                    break
            following = entry + uint64(1)
            shoe.results[entry] = state
            shoe.dealt_before[following], shoe.running_before[following] = dealt, running
            entry += uint64(state < RESULTS)
    # The last batch of cards may have held a whole round beyond the cut card.
    logged = int(int64(entry))
    while logged and shoe.dealt_before[logged - 1] > game.last_start:
        logged -= 1
    return logged


@helper
def _past_forks(game: Record, shoe: Record, state: uint64, start: int, dealt: int, running: int) -> uint64:
    """The walk counts a hole card as it is dealt, but the player has not seen it."""
    while FIRST_FORK <= state < ESCAPE:
        fork = game.state_forks[state - uint64(FIRST_FORK)]
        shown = running - shoe.tags[shoe.cards[uint64(start + _HOLE)]] if game.peek else running
        state = uint64(fork.above if reaches(game, shown, shoe.size - dealt, fork.index) else fork.below)
    return state
