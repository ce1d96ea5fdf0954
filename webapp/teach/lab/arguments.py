"""Values as a link writes them."""

import re

from webapp.engine.numbers import plain_signs
from webapp.engine.text import InputError, Text, quoted

# A point is left out, since 1.000 could mean one or a thousand.
_WHOLE = re.compile(r"[+-]?(?:[0-9]{1,20}|[1-9][0-9]{0,2}(?:[, _][0-9]{3}){1,6})")


def read_whole(name: str, typed: str) -> int:
    text = plain_signs(typed)
    if not _WHOLE.fullmatch(text):
        problem = Text("%(name)s must be a whole number, not %(value)s.", name=name, value=quoted(typed))
        raise InputError("bad_link", problem)
    return int(re.sub("[, _]", "", text))
