"""`soft17 simulate`."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from typing import Any, get_args

import click

from webapp.cli.making_lists import generated_list
from webapp.cli.output import json_option, print_json
from webapp.cli.rule_flags import rule_flags
from webapp.engine.count import SYSTEMS
from webapp.engine.rules import Rules
from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.answer import answer_of
from webapp.sim.model import USUAL_BANKROLL, USUAL_ROUNDS, Run, SetupForm, Strategy, read_run, read_setup
from webapp.sim.report import RunReport, report_of
from webapp.sim.tally import RunTally
from webapp.sim.whole_numbers import read_whole

MOST_ROUNDS = 100_000_000_000


class WholeNumber(click.ParamType[int]):
    name = "n"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        assert param
        return read_whole(param.name, str(value))


@click.command()
@click.option("--rounds", type=WholeNumber(), default=USUAL_ROUNDS, show_default=True)
@click.option("--seed", type=WholeNumber(), help="The same seed gives the same result.  [default: random]")
@click.option("--workers", type=click.IntRange(1), metavar="N", help="Cores to use.  [default: all]")
@click.option("--ramp", metavar=USUAL_RAMP, help="Units to bet from each count up.  [default: flat bets]")
@click.option("--indices", is_flag=True, help="Use the index plays for this game, insurance included.")
@click.option("--system", metavar="|".join(SYSTEMS), default="hi-lo", show_default=True)
@click.option("--sit-out-below", type=WholeNumber(), metavar="COUNT", help="Bet nothing below this count.")
@click.option("--strategy", metavar="|".join(get_args(Strategy)), default="basic", show_default=True)
@click.option("--seats", type=int, metavar="N", default=1, help="Players at the table, you included.")
@click.option(
    "--bankroll",
    type=WholeNumber(),
    default=USUAL_BANKROLL,
    show_default=True,
    help="In units, for the risk of ruin.",
)
@json_option
@rule_flags
def simulate(
    rounds: int,
    seed: int | None,
    workers: int | None,
    bankroll: int,
    as_json: bool,
    rules: Rules,
    **form: Any,  # noqa: ANN401
) -> None:
    """Play millions of rounds, and report the expectation and the risk. Ctrl+C gives the result so far."""
    run = read_run(read_setup(SetupForm(asdict(rules), **form)), rounds, seed, bankroll, MOST_ROUNDS)
    report = report_of(run, played(run, workers))
    if as_json:
        print_json(answer_of(run.setup, report))
    else:
        from webapp.cli.simulation_tables import print_report

        print_report(run.setup, report)
    abort_if_short(run, report)


def abort_if_short(run: Run, report: RunReport) -> None:
    if report.rounds < run.rounds:
        click.echo(f"soft17: stopped after {report.rounds:,} of {run.rounds:,} rounds.", err=True)
        raise click.Abort


def played(run: Run, workers: int | None) -> Any:  # noqa: ANN401
    """The last of its `tallies`, or after Ctrl+C the latest."""
    # The kernels use no linear algebra, and NumPy would start a thread for every core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    run = replace(run, setup=run.setup.with_list(generated_list))
    cores = os.cpu_count() or 1
    tally = RunTally()
    try:
        with _progress(run.rounds) as show:
            # Loading numba makes many objects and little garbage, so collecting would only slow the start.
            gc.disable()
            from webapp.sim.threads import tallies

            with closing(tallies(run, min(workers or cores, cores))) as growing:
                tally = next(growing)
                gc.freeze()
                gc.enable()
                for tally in growing:
                    show(tally.rounds)
    except KeyboardInterrupt:
        if not tally.rounds:
            raise
    return tally


@contextmanager
def _progress(rounds: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Getting ready", total=None)
        yield lambda done: bar.update(task, description=f"{done:,} rounds", total=rounds, completed=done)
