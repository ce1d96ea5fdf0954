"""What the commands that print an answer have in common."""

import click

from webapp.text.as_json import encoder

json_option = click.option("--json", "as_json", is_flag=True, help="Print what the API returns.")


def print_json(content: object) -> None:
    click.echo(encoder().encode(content))
