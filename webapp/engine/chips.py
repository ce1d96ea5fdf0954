"""Amounts are integers in hundredths of a chip, so that every payout on a whole bet is exact."""

from webapp.text import Numeral
from webapp.text.numbers import number

CHIP = 100
STANDARD_BUY_IN = 1000 * CHIP
MAX_AMOUNT = 1_000_000_000 * CHIP
"""The largest buy-in or table limit. It keeps every sum far inside the integers of JavaScript."""


def in_chips(amount: int) -> Numeral:
    """750 as "7.5" and 1000 as "10"."""
    return number(amount / CHIP)
