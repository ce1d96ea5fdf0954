"""Checks the wishes for a new table, whether they come from a link or from a program."""

import re
from collections.abc import Mapping
from dataclasses import replace

from flask import request

from webapp.engine.chips import MAX_AMOUNT, STANDARD_BUY_IN
from webapp.engine.count import read_system
from webapp.engine.field_errors import whole_number
from webapp.engine.notation import parse_cards
from webapp.engine.rules import Rules, read_rules_text
from webapp.engine.table import MAX_SEATS
from webapp.live.lobby import NewTable
from webapp.live.settings import Settings
from webapp.text import InputError, Plural, Text, quoted
from webapp.web.links import PRACTICE, own_pairs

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
    others = ("stack", "seed", *PRACTICE)
    rules = read_rules_text({name: text for name, text in arguments.items() if name not in others})
    seed = arguments.get("seed", "").strip() or None
    chips = _whole(arguments, "chips", STANDARD_BUY_IN, MAX_AMOUNT)
    table = new_table(rules, chips, arguments.get("stack", ""), seed, _settings(arguments))
    return replace(table, bots=_whole(arguments, "bots", 0, MAX_SEATS - 1))


def _settings(arguments: Mapping[str, str]) -> Settings:
    system = read_system(arguments.get("system", BROWSER_SETTINGS.system))
    indices = arguments.get("indices", "false").strip().lower()
    if indices not in ("true", "false"):
        raise _bad_argument("indices", Text("true or false"), indices)
    return BROWSER_SETTINGS.changed(
        {
            "system": system,
            "standard": "index" if indices == "true" else BROWSER_SETTINGS.standard,
            "ramp": arguments.get("ramp", ""),
            "unit": _whole(arguments, "unit", BROWSER_SETTINGS.unit, MAX_AMOUNT),
        }
    )


def _whole(arguments: Mapping[str, str], name: str, usual: int, most: int) -> int:
    typed = arguments.get(name, str(usual)).strip()
    if not re.fullmatch("[0-9]{1,15}", typed) or int(typed) > most:
        raise _bad_argument(name, whole_number(0, most), typed)
    return int(typed)


def _bad_argument(name: str, allowed: Text, typed: str) -> InputError:
    problem = Text("In a link, %(name)s must be %(allowed)s, not %(typed)s.")
    return InputError("bad_link", problem.filled(name=name, allowed=allowed, typed=quoted(typed)))


def link_arguments() -> dict[str, str]:
    """The page's own query. A name given twice is an error, since either value might be the one meant."""
    arguments: dict[str, str] = {}
    for name, value in own_pairs(str(request.url_rule)):
        if name != "lang" and arguments.setdefault(name, value) != value:
            raise InputError("bad_link", Text("The link gives %(name)s twice.", name=quoted(name)))
    return arguments
