"""The figures by which counters compare games, each with its meaning."""

from collections.abc import Callable, Sequence

from webapp.lab.estimates import Estimate, across, edge, in_percent, in_units, ruin_risk, win_rate
from webapp.lab.experiment import Cell, Figure, is_decided
from webapp.odds.ramps import read_ramp
from webapp.sim.report import FEWEST_KELLY_ROUNDS, RunReport
from webapp.text import Text
from webapp.text.numbers import number, percent

_NO_ADVANTAGE = Cell(Text("No advantage"), None)
_UNCLEAR = Cell(Text("Too early to tell"), None, needs_more_rounds=True)


def figures_of(reports: Sequence[RunReport]) -> list[Figure]:
    return [Figure(name, meaning, [cell(report) for report in reports]) for name, meaning, cell in _FIGURES]


def _expectation(report: RunReport) -> Cell:
    return Cell(in_units(win_rate(report)), *win_rate(report))


def _edge(report: RunReport) -> Cell:
    return Cell(in_percent(edge(report)), *edge(report))


def _ranged(estimate: Estimate, write: Callable[[float], str]) -> Cell:
    value, low, high = map(write, estimate)
    text = Text("%(value)s (%(low)s to %(high)s)", value=value, low=low, high=high)
    return Cell(value if low == high else text, *estimate)


def _of_a_winner(report: RunReport, value: float | None, power: int) -> Cell:
    """N0 and SCORE go with a power of the advantage, so they mean nothing until that is clear."""
    if not is_decided(report):
        return _UNCLEAR
    if value is None:
        return _NO_ADVANTAGE
    rate = win_rate(report)
    return _ranged(across(rate, lambda each: value * (each / rate.value) ** power), _roughly)


def n0_cell(report: RunReport) -> Cell:
    return _of_a_winner(report, report.n0, -2)


def score_cell(report: RunReport) -> Cell:
    return _of_a_winner(report, report.score, 2)


def _roughly(value: float) -> str:
    return number(float(f"{value:.2g}"))


def ruin_cell(report: RunReport) -> Cell:
    if not is_decided(report):
        return _UNCLEAR
    # The formula never reaches 0, though it can come nearer than a float can say.
    return _ranged(ruin_risk(report, report.bankroll), lambda risk: percent(max(risk, 0.001)))


def kelly_cell(report: RunReport) -> Cell:
    if report.rounds < FEWEST_KELLY_ROUNDS:
        return _UNCLEAR
    if report.kelly_ramp is None:
        return Cell(Text("No count shows a clear enough advantage yet"), None, needs_more_rounds=True)
    return Cell(report.kelly_ramp.replace(",", ", ").replace("-", "−"), read_ramp(report.kelly_ramp).steps)


_FIGURES: Sequence[tuple[Text, Text, Callable[[RunReport], Cell]]] = (
    (Text("Expectation"), Text("Units won per 100 rounds, with the error band."), _expectation),
    (Text("Edge"), Text("The same, as a share of what is bet."), _edge),
    (
        Text("Standard deviation"),
        Text("The usual swing of one round, in units."),
        lambda report: Cell(number(report.sd_per_round, 2), report.sd_per_round),
    ),
    (
        Text("Average bet"),
        Text("In units. A round sat out counts as 0."),
        lambda report: Cell(number(report.average_bet, 2), report.average_bet),
    ),
    (
        Text("Rounds played"),
        Text("The share that is not sat out."),
        lambda report: Cell(percent(report.played), report.played),
    ),
    (
        Text("N0"),
        Text("Rounds until the expected win equals one standard deviation. Lower is better."),
        n0_cell,
    ),
    (
        Text("SCORE"),
        Text(
            "Units won per 100 rounds, with this ramp scaled to suit a bankroll of 10,000. Higher is better."
        ),
        score_cell,
    ),
    (Text("Risk of ruin"), Text("The chance of ever losing the whole bankroll."), ruin_cell),
    (Text("Kelly ramp"), Text("The bets that make this bankroll grow fastest, as count:units."), kelly_cell),
)
