"""`soft17 edge`."""

import click

from webapp.cli.output import json_option, print_json
from webapp.cli.rule_flags import rule_flags
from webapp.engine.rules import Rules
from webapp.odds.queries import EdgeAnswer


@click.command()
@json_option
@rule_flags
def edge(as_json: bool, rules: Rules) -> None:
    """Work out the house edge, from a full shoe with the best play."""
    from webapp.odds.exact import player_ev

    value = player_ev(rules)
    if as_json:
        print_json(EdgeAnswer(value))
    else:
        holder = "Player's" if value > 0 else "House"
        click.echo(f"{holder} edge: {abs(value):.4%} of the first bet, from a full shoe with the best play.")
