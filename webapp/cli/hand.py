"""`soft17 hand`."""

import click

from webapp.cli.output import json_option, print_json
from webapp.engine.calculator import HandReport, WorkingLine, calculate


@click.command()
@click.argument("cards", nargs=-1)
@click.option("--decks", type=int, default=1, show_default=True, help="How often a card may appear.")
@json_option
def hand(cards: tuple[str, ...], decks: int, as_json: bool) -> None:
    """Total a hand such as AS 7D 8C, and show the working."""
    report = calculate(" ".join(cards), decks)
    if as_json:
        print_json(report)
        return
    click.echo(f"{' '.join(report.cards)}: {click.style(_title(report), bold=True)}\n")
    sums = [_sum(line) for line in report.working]
    for line, added in zip(report.working, sums, strict=True):
        click.echo(f"  {added:<{len(sums[0])}}   {line.note}")
    click.echo(f"\n{report.explanation}")
    click.echo(
        f"Cards: {report.card_count}. Aces as 11: {report.aces_as_eleven}. Aces as 1: {report.aces_as_one}."
    )


def _sum(line: WorkingLine) -> str:
    return f"{' + '.join(map(str, line.values))} = {line.total}" if line.values[1:] else str(line.total)


def _title(report: HandReport) -> str:
    if report.blackjack:
        return "Blackjack (soft 21)"
    if report.bust:
        return f"Bust ({report.total})"
    return f"{'Soft' if report.soft else 'Hard'} {report.total}"
