"""Decimals in flags, which may have a comma."""

import re
from typing import Any, cast

import click

from webapp.text import quoted
from webapp.text.numbers import plain_signs

_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def with_point(typed: str) -> str:
    """0,5 as 0.5. Raises click.BadParameter for the likes of 1,000."""
    text = plain_signs(typed)
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        small, large = float(text.replace(",", ".")), text.replace(",", "")
        raise click.BadParameter(f"{quoted(typed)} could mean {small:g} or {large}. Write one of those.")
    return text.replace(",", ".")


class DecimalRange(click.FloatRange):
    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        # Its signature asks for a number, though a flag always hands it text.
        return super().convert(cast(Any, with_point(str(value))), param, ctx)
