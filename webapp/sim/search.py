"""The search for a ramp. One set of cards chooses it and another measures it, so luck cannot flatter it."""

from dataclasses import dataclass, field, fields, replace
from math import sqrt
from typing import Any, Literal

from msgspec import Struct

from webapp.engine.field_errors import whole_number
from webapp.odds.ramps import MOST_UNITS, Ramp
from webapp.sim.best_ramp import best_ramp, with_pooled_ends
from webapp.sim.labels import bad_field
from webapp.sim.model import MOST_SERVED_ROUNDS, USUAL_BANKROLL, Run, SetupForm, read_run, read_setup
from webapp.sim.report import ERRORS, RunReport, report_of
from webapp.sim.tally import TENTHS, RunTally, Sums
from webapp.text import InputError, Text

Verdict = Literal["wins", "none_wins", "unclear"]

USUAL_SEARCH_ROUNDS = 50_000_000
USUAL_SEARCH_SEED = 1
USUAL_ROUNDS_PER_HOUR = 100
MOST_ROUNDS_PER_HOUR = 1000
FEWEST_TELLING_ROUNDS = 1_000_000
"""A ramp from fewer is mostly luck."""
_MOST_BATCHES = 64


@dataclass(frozen=True, slots=True, kw_only=True)
class Search(Run):
    """Its set-up bets flat, since no bet changes the cards. Each set of cards has `rounds` rounds."""

    spread: int
    sit_out: bool
    rounds_per_hour: int


class SearchForm(Struct, forbid_unknown_fields=True):
    """A search as it arrives."""

    spread: int
    rules: dict[str, Any] | None = None
    seats: int = 1
    system: str = "hi-lo"
    indices: bool = False
    sit_out: bool = False
    bankroll: int = USUAL_BANKROLL
    rounds_per_hour: int = USUAL_ROUNDS_PER_HOUR
    rounds: int = USUAL_SEARCH_ROUNDS
    seed: int | None = None


def read_search(form: SearchForm, most_rounds: int = MOST_SERVED_ROUNDS) -> Search:
    """Without a seed it takes the usual one, so that a question has one answer. Raises InputError."""
    setup = read_setup(SetupForm(form.rules, form.seats, system=form.system, indices=form.indices))
    for name, most in ("spread", MOST_UNITS), ("rounds_per_hour", MOST_ROUNDS_PER_HOUR):
        if not 1 <= getattr(form, name) <= most:
            raise bad_field(name, whole_number(1, most), getattr(form, name))
    if form.spread > (widest := setup.rules.max_bet // setup.rules.min_bet):
        problem = Text("The table’s limits allow a spread of %(most)s at most.", most=widest)
        raise InputError("bad_ramp", problem)
    seed = USUAL_SEARCH_SEED if form.seed is None else form.seed
    run = read_run(setup, form.rounds, seed, form.bankroll, most_rounds)
    return Search(
        **_parts(run), spread=form.spread, sit_out=form.sit_out, rounds_per_hour=form.rounds_per_hour
    )


@dataclass(frozen=True, slots=True)
class SearchTally:
    choosing: RunTally = field(default_factory=RunTally)
    measuring: RunTally = field(default_factory=RunTally)
    """Of the cards that a plain run has with this seed."""
    batches: tuple[RunTally, ...] = ()
    """The first chunks, each by itself."""

    @property
    def rounds(self) -> int:
        return self.measuring.rounds

    def __add__(self, other: "SearchTally") -> "SearchTally":
        batches = (self.batches + other.batches)[:_MOST_BATCHES]
        return SearchTally(self.choosing + other.choosing, self.measuring + other.measuring, batches)


@dataclass(frozen=True, slots=True)
class RampReport(RunReport):
    ramp: str
    """The best. Where none wins, the one that loses least."""
    verdict: Verdict
    sit_out_below: int | None
    sd_error: float
    """The standard error of `sd_per_round`."""
    rounds_per_hour: int


def ramp_report(search: Search, tally: SearchTally) -> RampReport:
    ramp = best_ramp(tally.choosing.by_count, search.spread, search.sit_out)
    report = report_of(replace(search, setup=replace(search.setup, ramp=ramp)), tally.measuring)
    # The sums over shoes are of flat bets. Rounds from one shoe are so nearly independent that this serves.
    report = replace(report, standard_error=report.sd_per_round / sqrt(report.rounds))
    return RampReport(
        **_parts(report),
        ramp=str(ramp),
        verdict=_verdict(search, report, tally.measuring),
        sit_out_below=None if ramp.steps[0][1] else ramp.steps[1][0],
        sd_error=_sd_error(ramp, report, tally.batches),
        rounds_per_hour=search.rounds_per_hour,
    )


def _parts(whole: Run | RunReport) -> dict[str, Any]:
    return {part.name: getattr(whole, part.name) for part in fields(whole)}


def _verdict(search: Search, report: RunReport, tally: RunTally) -> Verdict:
    if report.rounds < FEWEST_TELLING_ROUNDS:
        return "unclear"
    if report.ev_per_round > ERRORS * report.standard_error:
        return "wins"
    return "none_wins" if _every_ramp_loses(search, tally) else "unclear"


def _every_ramp_loses(search: Search, tally: RunTally) -> bool:
    """No ramp expects more than the best one that jumps from the lowest bet to the highest at one count."""
    rows = list(with_pooled_ends(tally.by_count).values())
    lowest = 0 if search.sit_out else 1

    def loses(bets: list[tuple[int, Sums]]) -> bool:
        error = sqrt(sum(bet**2 * sums.squares for bet, sums in bets))
        return sum(bet * sums.net for bet, sums in bets) + ERRORS * error < 0

    return all(
        loses([(search.spread if place >= jump else lowest, sums) for place, sums in enumerate(rows)])
        for jump in range(len(rows) + lowest)
    )


def _sd_error(ramp: Ramp, report: RunReport, batches: tuple[RunTally, ...]) -> float:
    """From how batches differ, since big bets come in streaks and so count for fewer than they are."""
    if not report.sd_per_round:
        return 0.0
    weights = {count: ramp.units(count) ** 2 for count in set().union(*(each.by_count for each in batches))}
    totals = [
        (
            batch.rounds,
            sum(weights[count] * sums.squares for count, sums in batch.by_count.items()) / TENTHS**2,
        )
        for batch in batches
    ]
    mean = sum(squares for _, squares in totals) / sum(rounds for rounds, _ in totals)
    scatter = sum((squares - mean * rounds) ** 2 / rounds for rounds, squares in totals) / (len(totals) - 1)
    return sqrt(scatter / report.rounds) / (2 * report.sd_per_round)
