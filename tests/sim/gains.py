"""What index plays gain in the simulator, measured closely enough to judge each.

Two runs drift apart after the first changed play, and would need 10**11 rounds. So shoes are played once, by
basic strategy, and rounds are replayed from their first three cards, with and without the play, on the same
new shuffle of the rest. Those that are likely to matter are replayed many times, and weigh less to match.
"""

from dataclasses import replace

import numba
import numpy as np

from webapp.engine.cards import TEN
from webapp.odds.indices import IndexList
from webapp.odds.lookup import pair_row, total_row
from webapp.odds.model import is_pair
from webapp.sim.hands import EXAMPLES
from webapp.sim.kernels.layout import BET
from webapp.sim.kernels.moments import dealt_at, running_at
from webapp.sim.kernels.round import PLENTY, play_round
from webapp.sim.kernels.rounds import play_stretch
from webapp.sim.kernels.shoe import count_slot, reshuffle
from webapp.sim.model import COUNTS
from webapp.sim.records import game_for, shoe_for

BATCHES = 50
_REPLAYS_A_UNIT = 30


@numba.njit
def _play_batch(games, ups, replays, shoe, shoes, gains):
    """`games` has a row for each play, which begins with the game without it."""
    basic, rounds, owed = games[0, 0], 0, np.zeros(len(games))
    for _ in range(shoes):
        reshuffle(shoe)
        logged = play_stretch(basic, shoe)
        rounds += logged
        # Backwards, since a replay shuffles the cards of every later round.
        for entry in range(logged - 1, -1, -1):
            dealt, running = dealt_at(shoe.moments[entry]), running_at(shoe.moments[entry])
            hand = basic.after[basic.after[0, shoe.cards[dealt]], shoe.cards[dealt + 2]]
            up, slot = basic.after[0, shoe.cards[dealt + 1]], count_slot(basic, dealt, running)
            for play in range(len(games)):
                if ups[play] != up:
                    continue
                owed[play] += replays[play, hand, slot]
                weight = basic.bets[slot] / (BET * replays[play, hand, slot])
                while owed[play] >= 1:
                    owed[play] -= 1
                    shoe.shuffled = dealt + 3
                    for column in range(games.shape[1]):
                        shoe.dealt, shoe.running = dealt, running
                        gains[play, column] += weight * play_round(games[play, column], shoe, PLENTY)
    gains /= rounds


def _replays(setup, play, reach):
    """By the opening hand and the count before the deal. Any figures above 0 would give the same mean."""
    rows = [pair_row(cards[0]) if is_pair(cards) else total_row(cards) for cards in EXAMPLES[1:]]
    drawn_to = 0.15 if play.decides == "stand" else 0.02
    by_hand = [1 if row == play.hand else drawn_to for row in ("", *rows)]
    by_count = [
        setup.units(count) * (0.05 if play.index > 0 and count < play.index - reach else 1)
        for count in COUNTS
    ]
    return np.outer(by_hand, by_count) * _REPLAYS_A_UNIT / (3 if play.up == TEN else 1)


def gains_by_batch(setup, plays, shifts, shoes, seed=1):
    """Over the plays before it, in units a round: by batch, play and shift of its index.

    The shoe must be cut too early to run dry.
    """

    def game(*followed):
        return game_for(replace(setup, indices=IndexList(setup.system, followed)))

    games = [
        [game(*plays[:rank]), *(game(*plays[:rank], replace(play, index=play.index + by)) for by in shifts)]
        for rank, play in enumerate(plays)
    ]
    games, ups = np.array(games), np.array([play.up for play in plays])
    replays = np.array([_replays(setup, play, max(shifts) + 2) for play in plays])
    shoe, results = shoe_for(setup, seed, 0), np.zeros((BATCHES, *games.shape))
    for batch in results:
        _play_batch(games, ups, replays, shoe, shoes // BATCHES, batch)
    return results[:, :, 1:] - results[:, :, :1]
