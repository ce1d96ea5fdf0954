"""Each house rule as a flag."""

from collections.abc import Callable
from functools import wraps

import click

from webapp.engine.rules import CHOICES, DEFAULT_RULES, RULE_TYPES, read_rules_text

Command = Callable[..., None]


def rule_flags(command: Command) -> Command:
    """Hands the command one argument, `rules`, in place of the flags."""

    @wraps(command)
    def with_rules(**arguments: object) -> None:
        given = {name: arguments.pop(name) for name in RULE_TYPES}
        rules = read_rules_text({name: str(value) for name, value in given.items() if value is not None})
        command(rules=rules, **arguments)

    decorated: Command = with_rules
    for name, kind in reversed(list(RULE_TYPES.items())):
        flag, usual = name.replace("_", "-"), f"[default: {str(getattr(DEFAULT_RULES, name)).lower()}]"
        if kind is bool:
            option = click.option(f"--{flag}/--no-{flag}", name, default=None, help=usual)
        else:
            option = click.option(f"--{flag}", name, metavar="|".join(CHOICES.get(name, "N")), help=usual)
        decorated = option(decorated)
    return decorated
