"""`soft17 ramp`."""

from dataclasses import asdict
from typing import Any

import click

from webapp.cli.output import json_option, print_json
from webapp.cli.rule_flags import rule_flags
from webapp.cli.simulate import MOST_ROUNDS, WholeNumber, abort_if_short, played
from webapp.engine.count import SYSTEMS
from webapp.engine.rules import Rules
from webapp.lab import ramp_figures
from webapp.sim.model import USUAL_BANKROLL
from webapp.sim.search import (
    USUAL_ROUNDS_PER_HOUR,
    USUAL_SEARCH_ROUNDS,
    USUAL_SEARCH_SEED,
    RampReport,
    Search,
    SearchForm,
    ramp_report,
    read_search,
)


@click.command(context_settings={"show_default": True})
@click.option(
    "--spread", type=WholeNumber(), required=True, help="The top bet, where the smallest is 1 unit."
)
@click.option(
    "--bankroll", type=WholeNumber(), default=USUAL_BANKROLL, help="In units, for the risk of ruin."
)
@click.option("--system", metavar="|".join(SYSTEMS), default="hi-lo")
@click.option("--indices", is_flag=True, help="Use the index plays for this game, insurance included.")
@click.option("--sit-out", is_flag=True, help="Bet nothing below the count that the search finds.")
@click.option("--seats", type=WholeNumber(), default=1, help="Players at the table, you included.")
@click.option("--rounds-per-hour", type=WholeNumber(), default=USUAL_ROUNDS_PER_HOUR)
@click.option(
    "--rounds",
    type=WholeNumber(),
    default=USUAL_SEARCH_ROUNDS,
    help="To choose the ramp on, and as many to measure it on.",
)
@click.option("--seed", type=WholeNumber(), default=USUAL_SEARCH_SEED)
@click.option("--workers", type=click.IntRange(1), metavar="N", help="Cores to use.  [default: all]")
@json_option
@rule_flags
def ramp(workers: int | None, as_json: bool, rules: Rules, **form: Any) -> None:  # noqa: ANN401
    """Find the best bet at each count, in whole units. Ctrl+C gives the result so far."""
    search = read_search(SearchForm(rules=asdict(rules), **form), MOST_ROUNDS)
    report = ramp_report(search, played(search, workers))
    if as_json:
        print_json(ramp_figures.ramp_answer(search.setup, report))
    else:
        _print(search, report)
    abort_if_short(search, report)


def _print(search: Search, report: RampReport) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    console, setup = Console(highlight=False, markup=False, emoji=False), search.setup
    console.print(f"{report.rounds:,} rounds, seed {report.seed}. {ramp_figures.verdict_of(report)}")
    console.print(*map(str, ramp_figures.evidence_of(setup, report)), end="\n\n")
    if ramp_figures.is_worth_showing(report):
        count = f"{SYSTEMS[setup.system].title}: {str(ramp_figures.count_name(setup.system)).lower()}"
        steps = Table(count, Column("Bet, in units", justify="right"), box=None, pad_edge=False)
        for step in ramp_figures.steps_of(report):
            steps.add_row(*map(str, step))
        console.print(steps, "")
        console.print(f"As text: {report.ramp}", soft_wrap=True)
        console.print(*(f"{note}\n" for note in ramp_figures.notes_on(search, report)))
    figures = Table(Column(style="bold"), Column(), box=None, show_header=False, pad_edge=False)
    for figure in ramp_figures.ramp_figures(report):
        figures.add_row(str(figure.name), str(figure.cells[0].text))
    console.print(figures, "")
    console.print(
        f"The bankroll is {report.bankroll:,} units, and an hour is {report.rounds_per_hour} rounds."
    )
    console.print("Every band is three standard errors each way.")
