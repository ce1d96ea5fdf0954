"""Each house rule as a flag."""

from collections.abc import Callable
from functools import wraps

import click

from webapp.cli.decimals import with_point
from webapp.engine.numbers import plain_signs
from webapp.engine.rules import CHOICES, DEFAULT_RULES, RULE_TYPES, read_rules_text

Command = Callable[..., None]


def rule_flags(command: Command) -> Command:
    """Hands the command one argument, `rules`, in place of the flags."""

    @wraps(command)
    def with_rules(**arguments: object) -> None:
        given = {name: arguments.pop(name) for name in RULE_TYPES}
        texts = {name: _as_in_a_link(name, str(value)) for name, value in given.items() if value is not None}
        command(rules=read_rules_text(texts), **arguments)

    decorated: Command = with_rules
    for name, kind in reversed(list(RULE_TYPES.items())):
        flag, usual = name.replace("_", "-"), f"[default: {str(getattr(DEFAULT_RULES, name)).lower()}]"
        if kind is bool:
            option = click.option(f"--{flag}/--no-{flag}", name, default=None, help=usual)
        else:
            option = click.option(f"--{flag}", name, metavar="|".join(CHOICES.get(name, "N")), help=usual)
        decorated = option(decorated)
    return decorated


def _as_in_a_link(name: str, typed: str) -> str:
    """A flag may also be written 0,5 or 6/5."""
    if RULE_TYPES[name] is float:
        return with_point(typed)
    return plain_signs(typed).replace("/", ":") if name == "blackjack_pays" else plain_signs(typed)
