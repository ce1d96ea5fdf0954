"""A simulation's report, for people."""

from rich.console import Console
from rich.table import Column, Table

from webapp.engine.count import SYSTEMS
from webapp.lab.experiment import is_decided
from webapp.lab.figures import n0_cell, ruin_cell, score_cell
from webapp.sim.model import Setup
from webapp.sim.report import RunReport

_RAREST_ROW = 0.002


def print_report(setup: Setup, report: RunReport) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(f"{report.rounds:,} rounds, seed {report.seed}. {_verdict(report)}\n")
    figures = Table(
        Column(style="bold"), Column(overflow="fold"), box=None, show_header=False, pad_edge=False
    )
    if setup.list_name:
        figures.add_row("Index plays", str(setup.list_name))
    for row in _figures(report):
        figures.add_row(*row)
    console.print(figures, "", _by_count(setup, report), "")
    console.print("+/- is one standard error. The verdict and the ranges allow for three.")
    console.print("Rare counts are left out here; --json has them all. soft17 ramp finds the best bets.")


def _verdict(report: RunReport) -> str:
    if not report.played:
        return "The player sat out every one."
    if not is_decided(report):
        return "Too close to call: play more rounds."
    return f"The {'player' if report.ev_per_round > 0 else 'house'} has the edge."


def _figures(report: RunReport) -> list[tuple[str, str]]:
    edge_error = report.standard_error / (report.average_bet or 1)
    rows = [
        ("Expectation", f"{report.ev_per_round:+z.5f} +/- {report.standard_error:.5f} units a round"),
        ("Player's edge", f"{report.edge:+z.3%} +/- {edge_error:.3%} of the first bets"),
        ("Standard deviation", f"{report.sd_per_round:.3f} units a round"),
        ("Average bet", f"{report.average_bet:.3f} units a round"),
        ("Won, pushed, lost", f"{report.won:.2%}, {report.pushed:.2%}, {report.lost:.2%}"),
    ]
    if report.played < 1:
        rows.append(("Rounds played", f"{report.played:.2%}"))
    return [
        *rows,
        ("N0, in rounds", str(n0_cell(report).text)),
        ("SCORE", str(score_cell(report).text)),
        ("Bankroll", f"{report.bankroll:,} units"),
        ("Risk of ruin", str(ruin_cell(report).text)),
    ]


def _by_count(setup: Setup, report: RunReport) -> Table:
    system = SYSTEMS[setup.system]
    count = f"{system.title} {'true' if system.balanced else 'running'} count"
    headings = (count, "Rounds", "Player's edge", "+/-", "Bet")
    table = Table(*(Column(heading, justify="right") for heading in headings), box=None, pad_edge=False)
    for row in report.by_count:
        if row.frequency >= _RAREST_ROW:
            table.add_row(
                f"{row.count:+}" if row.count else "0",
                f"{row.frequency:.2%}",
                f"{row.player_ev:+z.2%}",
                f"{row.standard_error:.2%}",
                f"{row.bet:g}",
            )
    return table
