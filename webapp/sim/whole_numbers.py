"""Rounds, seeds and counts in a link or a command, where they mean the same in every language."""

import re
from decimal import Decimal

from webapp.sim.labels import bad_field
from webapp.text import Text
from webapp.text.numbers import plain_signs

# A point does not group digits here, since 1.000 could mean one or a thousand.
_DIGITS = re.compile(r"[+-]?(?:[0-9]{1,30}|[1-9][0-9]{0,2}(?:[, _'’][0-9]{3}){1,9})")
_POWER = re.compile(r"[0-9](?:\.[0-9]{1,9})?[eE]\+?[0-9]{1,2}")


def read_whole(name: str, typed: str) -> int:
    """Takes −2, 5000000, 5,000,000, 5 000 000 and 5e6. Raises InputError for anything else."""
    text = plain_signs(typed)
    if _DIGITS.fullmatch(text):
        return int(re.sub("[^-0-9]", "", text))
    if _POWER.fullmatch(text) and int(power := Decimal(text)) == power:
        return int(power)
    raise bad_field(name, Text("a whole number"), typed)
