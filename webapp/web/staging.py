"""Checks the wishes for a new table, whether they come from a link or from a program."""

from collections.abc import Mapping

from flask import request

from webapp.engine.chips import MAX_AMOUNT, STANDARD_BUY_IN
from webapp.engine.notation import parse_cards
from webapp.engine.rules import Rules, read_rules_text
from webapp.live.lobby import NewTable
from webapp.live.settings import Settings
from webapp.text import InputError, Plural, Text, quoted
from webapp.web.links import own_pairs

BROWSER_SETTINGS = Settings(coach="after")
_MAX_SEED_LENGTH = 100


def new_table(rules: Rules, chips: int, stack: str, seed: int | str | None, settings: Settings) -> NewTable:
    if not 0 <= chips <= MAX_AMOUNT:
        problem = Text("chips must be from 0 to %(limit)s, in hundredths of a chip.", limit=MAX_AMOUNT)
        raise InputError("bad_chips", problem)
    seed_text = None if seed is None else str(seed)
    if seed_text is not None and not 0 < len(seed_text) <= _MAX_SEED_LENGTH:
        problem = Plural(
            "A seed has just %(count)s character.",
            "A seed has from 1 to %(count)s characters.",
            count=_MAX_SEED_LENGTH,
        )
        raise InputError("bad_seed", problem)
    return NewTable(rules, chips, parse_cards(stack, rules.decks), seed_text, settings)


def table_from_link(arguments: Mapping[str, str]) -> NewTable:
    rules = read_rules_text({name: text for name, text in arguments.items() if name not in ("stack", "seed")})
    seed = arguments.get("seed", "").strip() or None
    return new_table(rules, STANDARD_BUY_IN, arguments.get("stack", ""), seed, BROWSER_SETTINGS)


def link_arguments() -> dict[str, str]:
    """The page's own query. A name given twice is an error, since either value might be the one meant."""
    arguments: dict[str, str] = {}
    for name, value in own_pairs(str(request.url_rule)):
        if name != "lang" and arguments.setdefault(name, value) != value:
            raise InputError("bad_link", Text("The link gives %(name)s twice.", name=quoted(name)))
    return arguments
