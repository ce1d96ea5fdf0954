"""`soft17 indices`."""

from itertools import accumulate

import click
from rich.console import Console
from rich.table import Column, Table

from webapp.cli.making_lists import generated_list
from webapp.cli.output import json_option, print_json
from webapp.cli.rule_flags import rule_flags
from webapp.engine.count import SYSTEMS, read_system
from webapp.engine.rules import Rules
from webapp.odds.queries import IndicesAnswer, indices_answer


@click.command()
@click.option("--system", metavar="|".join(SYSTEMS), default="hi-lo", show_default=True)
@json_option
@rule_flags
def indices(system: str, as_json: bool, rules: Rules) -> None:
    """Work out the index plays, and rank them by what they gain."""
    answer = indices_answer(rules, generated_list(rules, read_system(system)))
    if as_json:
        print_json(answer)
    else:
        _print(answer, rules)


def _print(answer: IndicesAnswer, rules: Rules) -> None:
    def figures(heading: str) -> Column:
        return Column(heading, justify="right")

    columns = ("Hand", "Up", figures("Index"), "From there", "Below", figures("Gain"), figures("So far"))
    table = Table(figures(""), *columns, box=None)
    so_far = accumulate(line.gain / answer.gain for line in answer.indices)
    for rank, (line, share) in enumerate(zip(answer.indices, so_far, strict=True), 1):
        play = (line.hand, line.up, f"{line.index:+}" if line.index else "0", line.action, line.otherwise)
        table.add_row(str(rank), *play, f"{100 * line.gain:z.4f}", f"{share:.1%}")
    Console().print(table)
    system, dealt = SYSTEMS[answer.system], 1 - answer.reshuffle_below
    count = "the true count, rounded down"
    if not system.balanced:
        count = f"the running count, which starts at {system.start(rules.decks):g}"
    click.echo(f"\nFor {system.title}, with {dealt:.0%} of the cards dealt. T is any ten-valued card.")
    if answer.reshuffle_below < rules.reshuffle_below:
        click.echo("Your rules shuffle earlier than that, so these plays gain next to nothing under them.")
    click.echo(f"An index is compared with {count}.")
    click.echo(f"Gain is in units per 100 rounds, with the ramp {answer.ramp}.")
    click.echo(
        f"All {len(answer.indices)} plays gain {100 * answer.gain:.3f}. The first 10 give "
        f"{answer.share_of_first_10:.0%} of that, and the first 20 give {answer.share_of_first_20:.0%}."
    )
