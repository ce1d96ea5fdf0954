"""The figures that follow from a tally. Money is in units, and "a round" includes those sat out."""

from dataclasses import dataclass
from functools import reduce
from math import exp, sqrt

from webapp.odds.ramps import MOST_UNITS, Ramp
from webapp.sim.model import Run
from webapp.sim.tally import TENTHS, ShoeSums, Sums, Tally

_RAREST_STEP = 0.005
"""Rarer counts than this share of the rounds join their neighbour's step in a Kelly ramp."""


@dataclass(frozen=True, slots=True)
class CountRow:
    count: int
    """The floored true count before the deal, or an unbalanced system's running count."""
    frequency: float
    player_ev: float
    """For a bet of one unit."""
    standard_error: float
    bet: float


@dataclass(frozen=True, slots=True)
class Report:
    rounds: int
    seed: int
    ev_per_round: float
    standard_error: float
    sd_per_round: float
    average_bet: float
    """Of the first bet, before any double, split or insurance."""
    edge: float
    """The expectation for each unit of first bet."""
    played: float
    """The share of rounds with a bet. Of those, these three shares were won, pushed and lost."""
    won: float
    pushed: float
    lost: float
    n0: float | None
    """The rounds after which the expectation equals one standard deviation. None without an advantage."""
    score: float | None
    bankroll: int
    risk_of_ruin: float
    """Of ever losing the bankroll, by formula."""
    kelly_ramp: str | None
    """For the bankroll. None until some count shows an advantage of two standard errors."""
    by_count: tuple[CountRow, ...]


def report_of(run: Run, tally: Tally) -> Report:
    rows = [(count, sums, run.setup.units(count)) for count, sums in sorted(tally.by_count.items())]
    rounds = tally.rounds
    ev = sum(bet * sums.net for _, sums, bet in rows) / (TENTHS * rounds)
    variance = max(0, sum(bet**2 * sums.squares for _, sums, bet in rows) / (TENTHS**2 * rounds) - ev**2)
    average_bet = sum(bet * sums.rounds for _, sums, bet in rows) / rounds
    played = reduce(Sums.plus, (sums for _, sums, bet in rows if bet), Sums())
    bets = played.rounds or 1
    return Report(
        rounds=rounds,
        seed=run.seed,
        ev_per_round=ev,
        standard_error=_error_over_shoes(tally.by_shoe, ev) / rounds,
        sd_per_round=sqrt(variance),
        average_bet=average_bet,
        edge=ev / average_bet if average_bet else 0.0,
        played=played.rounds / rounds,
        won=played.wins / bets,
        pushed=played.pushes / bets,
        lost=(played.rounds - played.wins - played.pushes) / bets,
        n0=variance / ev**2 if ev > 0 else None,
        score=1e6 * ev**2 / variance if ev > 0 else None,
        bankroll=run.bankroll,
        risk_of_ruin=risk_of_ruin(ev, sqrt(variance), run.bankroll),
        kelly_ramp=_kelly_ramp(tally, run.bankroll),
        by_count=tuple(
            CountRow(count, sums.rounds / rounds, _mean(sums), _error(sums), bet) for count, sums, bet in rows
        ),
    )


def risk_of_ruin(ev: float, sd: float, bankroll: float) -> float:
    """The chance that a Brownian motion with this drift ever loses the bankroll."""
    return exp(min(-2 * ev * bankroll / sd**2, 0)) if sd else 0.0


def _error_over_shoes(sums: ShoeSums, ev: float) -> float:
    """Of the total won. Each shoe counts as one draw of what it won less what its rounds should have."""
    squares = sums.won_squared - 2 * ev * sums.won_by_rounds + ev**2 * sums.rounds_squared
    return sqrt(max(0, squares) * sums.shoes / max(1, sums.shoes - 1))


def _mean(sums: Sums) -> float:
    return sums.net / (TENTHS * sums.rounds)


def _mean_square(sums: Sums) -> float:
    return sums.squares / (TENTHS**2 * sums.rounds)


def _error(sums: Sums) -> float:
    # One round of variance 1 is mixed in, so that a count seen once or twice does not look certain.
    squares = sums.rounds * (_mean_square(sums) - _mean(sums) ** 2)
    return sqrt(squares + 1) / sums.rounds


def _kelly_ramp(tally: Tally, bankroll: int) -> str | None:
    """Neighbouring counts are pooled until the edge rises with the count, which irons out the noise."""
    steps: list[tuple[int, Sums]] = []
    rounds = rarer = tally.rounds
    for count, sums in sorted(tally.by_count.items()):
        is_rare = rarer < _RAREST_STEP * rounds
        rarer -= sums.rounds
        while steps and (is_rare or _mean(steps[-1][1]) >= _mean(sums)):
            count, below = steps.pop()
            sums, is_rare = sums.plus(below), False
        steps.append((count, sums))
    winning = [(count, sums) for count, sums in steps if sums.net > 0]
    if not any(_mean(sums) > 2 * _error(sums) for _, sums in winning):
        return None
    bets = [(count, bankroll * _mean(sums) / _mean_square(sums)) for count, sums in winning]
    ramp = [(count, min(MOST_UNITS, max(0.01, round(bet, 2)))) for count, bet in bets]
    sitting_out = [(ramp[0][0] - 1, 0.0)] if len(winning) < len(steps) else []
    return str(Ramp((*sitting_out, *ramp)))
