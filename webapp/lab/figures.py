"""The figures by which counters compare games, each with its meaning."""

from collections.abc import Callable, Sequence

from webapp.lab.estimates import Estimate, across, edge, in_percent, in_units, ruin_risk, win_rate
from webapp.lab.experiment import Cell, Figure, is_decided
from webapp.sim.report import RunReport
from webapp.text import Text
from webapp.text.numbers import number, percent

NO_ADVANTAGE = Cell(Text("No advantage"), None)
UNCLEAR = Cell(Text("Too early to tell"), None, needs_more_rounds=True)


def figures_of(reports: Sequence[RunReport]) -> list[Figure]:
    return [Figure(name, meaning, [cell(report) for report in reports]) for name, meaning, cell in _FIGURES]


def _expectation(report: RunReport) -> Cell:
    return Cell(in_units(win_rate(report)), *win_rate(report))


def _edge(report: RunReport) -> Cell:
    return Cell(in_percent(edge(report)), *edge(report))


def ranged(estimate: Estimate, write: Callable[[float], str]) -> Cell:
    value, low, high = map(write, estimate)
    text = Text("%(value)s (%(low)s to %(high)s)", value=value, low=low, high=high)
    return Cell(value if low == high else text, *estimate)


def _of_a_winner(report: RunReport, value: float | None, power: int) -> Cell:
    """N0 and SCORE go with a power of the advantage, so they mean nothing until that is clear."""
    if not is_decided(report):
        return UNCLEAR
    if value is None:
        return NO_ADVANTAGE
    return ranged(with_advantage(report, value, power), roughly)


def with_advantage(report: RunReport, value: float, power: int) -> Estimate:
    """The band of a figure that goes with this power of the advantage."""
    rate = win_rate(report)
    return across(rate, lambda each: value * (each / rate.value) ** power)


def n0_cell(report: RunReport) -> Cell:
    return _of_a_winner(report, report.n0, -2)


def score_cell(report: RunReport) -> Cell:
    return _of_a_winner(report, report.score, 2)


def roughly(value: float) -> str:
    return number(float(f"{value:.2g}"))


def ruin_cell(report: RunReport) -> Cell:
    if not is_decided(report):
        return UNCLEAR
    return ranged(ruin_risk(report, report.bankroll), as_risk)


def as_risk(risk: float, digits: int = 0) -> str:
    # The formula never reaches 0, though it can come nearer than a float can say.
    return percent(max(risk, 1e-6), digits)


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
)
