"""Each house rule as a flag, and one for the named sets."""

from collections.abc import Callable
from functools import wraps

import click

from webapp.cli.decimals import with_point
from webapp.engine.rule_fields import RULE_FIELDS
from webapp.engine.rule_sets import RULE_SETS
from webapp.engine.rules import DEFAULT_RULES, RULE_TYPES, read_rules_text
from webapp.text.numbers import plain_signs

Handler = Callable[..., None]


def rule_flags(command: Handler) -> Handler:
    """Hands the command one argument, `rules`, in place of the flags."""

    @wraps(command)
    def with_rules(rule_set: str, **arguments: object) -> None:
        given = {name: arguments.pop(name) for name in RULE_TYPES}
        texts = {name: _as_in_a_link(name, str(value)) for name, value in given.items() if value is not None}
        command(rules=read_rules_text({"rules": rule_set, **texts}), **arguments)

    decorated: Handler = with_rules
    for name in reversed(list(RULE_TYPES)):
        field, flag = RULE_FIELDS[name], name.replace("_", "-")
        usual = f"[default: {str(getattr(DEFAULT_RULES, name)).lower()}]"
        if field.kind == "switch":
            option = click.option(f"--{flag}/--no-{flag}", name, default=None, help=usual)
        else:
            values = "N" if field.bounds else "|".join(map(str, field.offered))
            option = click.option(f"--{flag}", name, metavar=values, help=usual)
        decorated = option(decorated)
    about = f"Start from a named set: {', '.join(RULE_SETS)}."
    return click.option("--rules", "rule_set", metavar="SET", default="default", help=about)(decorated)


def _as_in_a_link(name: str, typed: str) -> str:
    """A flag may also be written 0,5 or 6/5."""
    if RULE_FIELDS[name].kind == "share":
        return with_point(typed)
    return plain_signs(typed).replace("/", ":") if name == "blackjack_pays" else plain_signs(typed)
