"""The figures that follow from a tally. Money is in units, and "a round" includes those sat out."""

from dataclasses import dataclass
from functools import reduce
from itertools import dropwhile
from math import exp, sqrt

from webapp.odds.ramps import MOST_UNITS, Ramp
from webapp.sim.model import Run
from webapp.sim.tally import TENTHS, RunTally, ShoeSums, Sums

ERRORS = 3
"""A band reaches this many standard errors each way. With two, some run in every class would mislead."""
FEWEST_KELLY_ROUNDS = 5_000_000
"""With fewer, the high counts, which take the top bets, are too rare to make a step of their own."""
_FEWEST_STEP_ROUNDS = 150_000
"""These give a step's edge to within about one percent."""
_RAREST_STEP = 0.005
"""Of all the rounds. A longer run sharpens the top bet, and does not chase ever rarer counts."""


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
class RunReport:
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
    """For the bankroll. None until the run supports one."""
    by_count: tuple[CountRow, ...]


def report_of(run: Run, tally: RunTally) -> RunReport:
    rows = [(count, sums, run.setup.units(count)) for count, sums in sorted(tally.by_count.items())]
    rounds = tally.rounds
    ev = sum(bet * sums.net for _, sums, bet in rows) / (TENTHS * rounds)
    variance = max(0, sum(bet**2 * sums.squares for _, sums, bet in rows) / (TENTHS**2 * rounds) - ev**2)
    average_bet = sum(bet * sums.rounds for _, sums, bet in rows) / rounds
    played = reduce(Sums.plus, (sums for _, sums, bet in rows if bet), Sums())
    bets = played.rounds or 1
    return RunReport(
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


def _kelly_ramp(tally: RunTally, bankroll: int) -> str | None:
    """It needs a top bet that is known to within half, and sits out until the advantage is clear."""
    if tally.rounds < FEWEST_KELLY_ROUNDS:
        return None
    steps = _rising_steps(tally)
    if _mean(top := steps[-1][1]) <= 2 * ERRORS * _error(top):
        return None
    winning = list(dropwhile(lambda step: _mean(step[1]) <= ERRORS * _error(step[1]), steps))
    bets = [(count, bankroll * _mean(sums) / _mean_square(sums)) for count, sums in winning]
    ramp = {count: min(MOST_UNITS, max(0.01, round(float(f"{bet:.2g}"), 2))) for count, bet in bets}
    sitting_out = [(min(ramp) - 1, 0.0)] if len(winning) < len(steps) else []
    return str(Ramp((*sitting_out, *ramp.items())))


def _rising_steps(tally: RunTally) -> list[tuple[int, Sums]]:
    """Neighbouring counts are pooled until each step has enough rounds, and the edge rises with the count."""
    fewest = max(_FEWEST_STEP_ROUNDS, _RAREST_STEP * tally.rounds)
    steps: list[tuple[int, Sums]] = []
    pool, rounds_below = Sums(), tally.rounds
    for count, sums in sorted(tally.by_count.items(), reverse=True):
        pool, rounds_below = pool.plus(sums), rounds_below - sums.rounds
        if rounds_below and min(pool.rounds, rounds_below) < fewest:
            continue
        while steps and _mean(pool) >= _mean(steps[-1][1]):
            pool = pool.plus(steps.pop()[1])
        steps.append((count, pool))
        pool = Sums()
    return steps[::-1]
