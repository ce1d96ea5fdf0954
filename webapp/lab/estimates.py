"""Simulated figures with their error bands. The lab claims only what holds across a whole band."""

from bisect import bisect
from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple

from webapp.sim.report import ERRORS, CountRow, RunReport, risk_of_ruin
from webapp.text import Numeral
from webapp.text.numbers import number, signed, signed_percent

PER_ROUNDS = 100


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    @property
    def sign(self) -> int:
        """0 while the band includes zero."""
        return (self.low > 0) - (self.high < 0)

    def less(self, other: "Estimate") -> "Estimate":
        """The margins add in full, which is safe however alike the two players' cards were."""
        return Estimate(self.value - other.value, self.low - other.high, self.high - other.low)

    def bracket(self, limits: Sequence[float]) -> int | None:
        """How many of the rising limits lie under the band. None while it includes one."""
        under = bisect(limits, self.low)
        return under if under == bisect(limits, self.high) else None


def about(value: float, standard_error: float) -> Estimate:
    return Estimate(value, value - ERRORS * standard_error, value + ERRORS * standard_error)


def win_rate(report: RunReport) -> Estimate:
    """In units for each hundred rounds."""
    return about(PER_ROUNDS * report.ev_per_round, PER_ROUNDS * report.standard_error)


def edge(report: RunReport) -> Estimate:
    """As a share of the first bets."""
    return about(report.edge, report.standard_error / (report.average_bet or 1))


def edge_at(row: CountRow) -> Estimate:
    return about(row.player_ev, row.standard_error)


def across(estimate: Estimate, follows: Callable[[float], float]) -> Estimate:
    """A figure that only rises with the estimate, or only falls."""
    return Estimate(follows(estimate.value), *sorted(map(follows, (estimate.low, estimate.high))))


def ruin_risk(report: RunReport, bankroll: int) -> Estimate:
    return across(
        win_rate(report), lambda rate: risk_of_ruin(rate / PER_ROUNDS, report.sd_per_round, bankroll)
    )


def share_of(share: float, players: int) -> Estimate:
    """Wilson's interval, so that none out of twenty does not look like never."""
    extra = ERRORS**2 / players
    middle = (share + extra / 2) / (1 + extra)
    reach = sqrt(extra * (share * (1 - share) + extra / 4)) / (1 + extra)
    return Estimate(share, max(0, middle - reach), min(1, middle + reach))


def in_units(estimate: Estimate, write: Callable[[float, int], str] = signed) -> str:
    """Such as +0.40 ± 0.07. No-break spaces keep it on one line."""
    digits = _digits(estimate.margin)
    return Numeral(f"{write(estimate.value, digits)}\xa0±\xa0{number(estimate.margin, digits)}")


def in_percent(estimate: Estimate) -> str:
    digits = _digits(100 * estimate.margin)
    return Numeral(
        f"{signed_percent(estimate.value, digits)}\xa0±\xa0{number(100 * estimate.margin, digits)}%"
    )


def _digits(margin: float) -> int:
    """No more decimals than the margin can bear."""
    return 2 if margin < 1 else 1 if margin < 10 else 0
