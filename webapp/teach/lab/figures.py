"""The figures by which counters compare games, each with its meaning."""

from collections.abc import Callable, Sequence

from webapp.engine.numbers import number, percent
from webapp.engine.text import Text
from webapp.sim.report import Report
from webapp.teach.lab.estimates import edge, in_percent, in_units, win_rate
from webapp.teach.lab.experiment import Cell, Figure

_NO_ADVANTAGE = Cell(Text("No advantage"), None)
_UNCLEAR = Cell(Text("Too early to tell"), None)


def figures_of(reports: Sequence[Report]) -> list[Figure]:
    return [Figure(name, meaning, [cell(report) for report in reports]) for name, meaning, cell in _FIGURES]


def _expectation(report: Report) -> Cell:
    rate = win_rate(report)
    return Cell(in_units(rate), rate.value, rate.margin)


def _edge(report: Report) -> Cell:
    share = edge(report)
    return Cell(in_percent(share), share.value, share.margin)


def _of_a_winner(report: Report, value: float | None, digits: int) -> Cell:
    """These figures divide by the advantage or square it, so they mean nothing until it is clear."""
    if value is not None and win_rate(report).sign > 0:
        return Cell(f"{value:,.{digits}f}", value)
    return _NO_ADVANTAGE if win_rate(report).sign else _UNCLEAR


def _ruin(report: Report) -> Cell:
    if not win_rate(report).sign:
        return _UNCLEAR
    # The formula never reaches 0, though it can come nearer than a float can say.
    return Cell(percent(max(report.risk_of_ruin, 0.001)), report.risk_of_ruin)


def _kelly(report: Report) -> Cell:
    if report.kelly_ramp is None:
        return Cell(Text("No count shows an advantage"), None)
    return Cell(report.kelly_ramp.replace(",", ", ").replace("-", "−"), report.kelly_ramp)


_FIGURES: Sequence[tuple[Text, Text, Callable[[Report], Cell]]] = (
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
        lambda report: _of_a_winner(report, report.n0, 0),
    ),
    (
        Text("SCORE"),
        Text(
            "Units won per 100 rounds, with this ramp scaled to suit a bankroll of 10,000. Higher is better."
        ),
        lambda report: _of_a_winner(report, report.score, 1),
    ),
    (Text("Risk of ruin"), Text("The chance of ever losing the whole bankroll."), _ruin),
    (Text("Kelly ramp"), Text("The bets that make this bankroll grow fastest, as count:units."), _kelly),
)
