"""`soft17 chart`."""

from itertools import groupby

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from webapp.cli.output import json_option, print_json
from webapp.cli.rule_flags import rule_flags
from webapp.engine.rules import Rules
from webapp.odds.model import Action, ChartCell
from webapp.odds.queries import ChartAnswer

_UPCARDS = "23456789TA"
_MARKS: dict[Action, tuple[str, str]] = {
    "hit": ("H", "default"),
    "stand": ("S", "yellow"),
    "double": ("D", "cyan"),
    "split": ("P", "green"),
    "surrender": ("R", "red"),
}


@click.command()
@json_option
@rule_flags
def chart(as_json: bool, rules: Rules) -> None:
    """Work out the basic strategy chart."""
    from webapp.odds import exact

    cells = exact.chart(rules).cells
    if as_json:
        print_json(ChartAnswer(cells))
        return
    table = Table("", *_UPCARDS, box=None)
    for hand, row in groupby(cells, lambda cell: cell.hand):
        table.add_row(hand, *map(_mark, sorted(row, key=lambda cell: _UPCARDS.index(cell.up))))
    Console().print(table)
    click.echo("\nH hit, S stand, D double, P split, R surrender. T is any ten-valued card.")
    click.echo("A small letter is the play when the first is not allowed.")
    click.echo("A pair that cannot be split plays as its total.")


def _mark(cell: ChartCell) -> Text:
    letter, colour = _MARKS[cell.action]
    return Text(
        letter + (_MARKS[cell.fallback][0].lower() if cell.fallback and cell.action != "split" else ""),
        colour,
    )
