"""`soft17 odds`."""

import click

from webapp.cli.output import json_option, print_json
from webapp.cli.rule_flags import rule_flags
from webapp.engine.rules import Rules
from webapp.odds.model import hand_value
from webapp.odds.queries import odds_answer, read_position


@click.command()
@click.argument("cards", nargs=-1)
@click.option("--up", required=True, metavar="CARD", help="The dealer's upcard.")
@json_option
@rule_flags
def odds(cards: tuple[str, ...], up: str, as_json: bool, rules: Rules) -> None:
    """Value each action for a hand from a full shoe, such as 10 6 --up 10. Suits may be left out."""
    position = read_position(rules, " ".join(cards), up, None)
    # Imported late, so that help and bad input do not wait for numba.
    from webapp.odds.exact import hand_odds

    answer = odds_answer(position, hand_odds(rules, position))
    if as_json:
        print_json(answer)
        return
    hand, dealer = hand_value(position.player), answer.dealer
    click.echo(
        f"{'Soft' if hand.soft else 'Hard'} {hand.total} against {up.strip().upper()}, for a bet of 1:\n"
    )
    for action, value in sorted(answer.ev.items(), key=lambda item: -item[1]):
        click.echo(f"  {action:<10} {value:+z.4f}{'   best' if action == answer.best else ''}")
    if answer.insurance is not None:
        click.echo(f"\nInsurance, before the dealer looks: {answer.insurance:+z.4f}")
    click.echo(f"\nOne more card busts this hand {answer.bust_chance:.1%} of the time.")
    endings = [*dealer.by_total.items(), ("blackjack", dealer.blackjack), ("bust", dealer.bust)]
    click.echo(f"Dealer: {', '.join(f'{name} {chance:.1%}' for name, chance in endings if chance)}.")
