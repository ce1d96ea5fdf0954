"""Amounts are integers in hundredths of a chip, so that every payout on a whole bet is exact."""

CHIP = 100
STANDARD_BUY_IN = 1000 * CHIP
MAX_AMOUNT = 1_000_000_000 * CHIP
"""The largest buy-in or table limit. It keeps every sum far inside the integers of JavaScript."""


def in_chips(amount: int) -> str:
    """750 as "7.5" and 1000 as "10"."""
    whole, hundredths = divmod(amount, CHIP)
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")
