"""The value of every hand that a starting hand can become, and of the splits that the same cards allow.

Where the dealer peeks, a value is E[payoff, counting a dealer blackjack as 0]. The caller divides once by the
chance of no blackjack, which conditions the player's draws on the peek as well as the dealer's.
"""

import numpy as np

from webapp.odds.kernels.hands import EVERY_HAND, RANKS, Flags, Floats, Ints, Plays
from webapp.odds.kernels.jit import kernel
from webapp.odds.kernels.player import PLAYED, STAND, DealerTerms, cards_in, new_values, play, plays_on, reach
from webapp.odds.kernels.splits import NOT_VALUED, Split, Unsplit, value_split
from webapp.odds.kernels.standing import no_returns, no_slots, value_standing


@kernel
def value_hands(
    pool: Ints,
    start: int,
    plays: Plays,
    may_double: Flags,
    split_plays: Plays,
    split_doubles: Flags,
    split_weights: Floats,
    split_terms: Ints,
    only_if_best: bool,
    plan: int,
    peek: bool,
    ruled_out: int,
    dry: float,
) -> tuple[Floats, Floats]:
    """A table by row and hand, set only for the hands that come up from `start`. Then one by rank, for
    splitting once and for resplitting to the limit.

    The last nine arguments are a SplitTerms and a DealerTerms, which are slow to pass from Python whole.
    """
    dealer, slots, values = DealerTerms(plan, peek, ruled_out, dry), no_slots(), new_values()
    known = no_returns(plan, dry, 1 + split_weights.shape[1])
    playing, standing = reach(pool, plays, EVERY_HAND[start:])
    batches = value_standing(values[STAND], known, 0, slots, pool, standing)
    play(values, pool, playing, plays, may_double, dealer)
    cards = cards_in(pool)
    for hand in playing:
        stake = plays_on(pool, cards, hand, dealer)
        for action in range(PLAYED + 1):
            values[action, hand] -= stake

    splits, unsplit = np.empty((2, RANKS)), Unsplit(pool, values, slots, batches)
    returns = new_values()
    for rank in range(RANKS):
        once = to_limit = NOT_VALUED
        if pool[rank] >= 2 and split_terms[rank]:
            weights = split_weights[rank, : split_terms[rank]]
            split = Split(rank, split_plays[rank], split_doubles[rank], weights, only_if_best)
            once, to_limit = value_split(split, unsplit, dealer, known, returns)
        splits[0, rank], splits[1, rank] = once, to_limit
    return values, splits
