"""The value of every hand that a starting hand can become, and of the splits that the same cards allow.

Where the dealer peeks, a value is E[payoff, counting a dealer blackjack as 0]. The caller divides once by the
chance of no blackjack, which conditions the player's draws on the peek as well as the dealer's.
"""

import numpy as np

from webapp.odds.kernels.hands import EVERY_HAND, HAND_COUNT, RANKS, Flags, Floats, Ints, Numbers, Plays
from webapp.odds.kernels.jit import kernel
from webapp.odds.kernels.player import PLAYED, STAND, DealerTerms, cards_in, new_values, play, plays_on, reach
from webapp.odds.kernels.possible_draws import possible_draws
from webapp.odds.kernels.splits import NOT_VALUED, Split, value_split
from webapp.odds.kernels.standing import look_up, no_returns, work_out


@kernel
def value_hands(
    shoe: Ints,
    start: int,
    wanted: Numbers,
    forced: Plays,
    may_double: Flags,
    split_plays: Plays,
    split_doubles: Flags,
    split_weights: Floats,
    split_terms: Ints,
    split_removals: Numbers,
    removal_codes: Floats,
    only_if_best: bool,
    upcards: Ints,
    peek: bool,
    dry: float,
) -> tuple[Floats, Plays, Floats]:
    """The fields of an Against. `shoe` still holds the upcard and the cards of `start`.

    The last ten arguments are a SplitTerms and a Dealers, which are slow to pass from Python whole.
    """
    values = np.empty((len(upcards), PLAYED + 1, len(wanted)))
    plays, splits = np.empty((len(upcards), HAND_COUNT), np.int8), np.empty((len(upcards), 2, RANKS))
    # Not EVERY_HAND, which numba types as read-only, and would compile the helpers again for.
    pool, itself = np.empty(RANKS, np.int64), np.empty((1, HAND_COUNT), np.uint16)
    for hand in range(HAND_COUNT):
        itself[0, hand] = hand
    for up in range(len(upcards)):
        dealer = DealerTerms(upcards[up, 1], peek, upcards[up, 2], dry)
        for rank in range(RANKS):
            pool[rank] = shoe[rank] - (rank == upcards[up, 0])
        for hand in range(HAND_COUNT):
            plays[up, hand] = forced[hand]
        draws = possible_draws(pool, dealer.plan)
        known, returns = no_returns(pool, draws, dry, removal_codes), new_values()
        playing, standing = reach(pool, plays[up], EVERY_HAND[start:])
        work_out(known, itself, standing)
        look_up(returns[STAND], known, itself[0], standing)
        play(returns, pool, playing, plays[up], may_double, dealer)
        for column in range(len(wanted)):
            stake = plays_on(pool, cards_in(pool), wanted[column], dealer)
            for action in range(PLAYED + 1):
                values[up, action, column] = returns[action, wanted[column]] - stake

        after_split = new_values()
        for rank in range(RANKS):
            once = to_limit = NOT_VALUED
            if pool[rank] >= 2 and split_terms[rank]:
                weights, removals = split_weights[rank, : split_terms[rank]], split_removals[rank]
                split = Split(rank, split_plays[rank], split_doubles[rank], weights, removals, only_if_best)
                once, to_limit = value_split(split, returns, dealer, known, after_split)
            splits[up, 0, rank], splits[up, 1, rank] = once, to_limit
    return values, plays, splits
