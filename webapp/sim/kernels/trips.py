"""Players with a bankroll, for whom the order of the results matters."""

from typing import Any

from numpy.typing import NDArray

from webapp.odds.kernels.jit import helper, kernel
from webapp.sim.kernels.layout import BET, Record
from webapp.sim.kernels.round import PLENTY, play_round
from webapp.sim.kernels.shoe import count_slot, reshuffle

UNIT = 10_000 * BET
"""Money is whole here. A ramp has at most four decimals, and a result is in tenths of a bet."""


@kernel
def play_players(
    game: Record, shoe: Record, smallest: int, doubles_to: int, checkpoints: NDArray[Any], paths: NDArray[Any]
) -> float:
    """Fills in each path from its first bankroll, and returns the sum of the first bets.

    `doubles_to` is the most that Martingale may bet, or 0 to follow the ramp.
    """
    wagered = 0.0
    for player in range(len(paths)):
        reshuffle(shoe)
        bankroll, wanted, played = paths[player, 0], smallest, 0
        for step in range(1, len(checkpoints)):
            while played < checkpoints[step] and bankroll >= smallest:
                if shoe.dealt > game.last_start:
                    reshuffle(shoe)
                if not doubles_to:
                    wanted = round(UNIT * game.bets[count_slot(game, shoe.dealt, shoe.running)])
                bet = wanted if wanted <= bankroll else bankroll - bankroll % smallest
                result = play_round(game, shoe, _spare(bankroll, bet))
                bankroll += bet // BET * result
                if doubles_to and result:
                    wanted = min(2 * bet, doubles_to) if result < 0 else smallest
                wagered += bet
                played += 1
            paths[player, step] = bankroll
    return wagered


@helper
def _spare(bankroll: int, bet: int) -> int:
    """In tenths of the bet. Whoever takes over a seat that is sat out has plenty."""
    return BET * (bankroll - bet) // bet if BET * bankroll < PLENTY * bet else PLENTY
