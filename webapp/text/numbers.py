"""Numbers as people type them, and as the server's sentences write them."""

import re
import unicodedata

from webapp.text import InputError, Numeral, Text

_SIGNS = str.maketrans("−–—‐‑\u2044", "-----/", "\ufeff\u200b\u200e\u200f")  # noqa: RUF001
_RAISED_GLYPH = re.compile("[¼½¾⁰¹²³⁴-⁹]")
_DECIMAL = r"(?P<decimal>\d{1,6}(?:[.,]\d{0,12})?|[.,]\d{1,12})"
_FRACTION = r"(?:(?P<whole>\d{1,6}) )?(?P<above>[1-3])/(?P<below>[24])"
_NUMBER = re.compile(rf"(?P<sign>[+-]?) ?(?:{_DECIMAL}|{_FRACTION})")
_ROUNDING_ERROR = 1e-9


def plain_signs(typed: str) -> str:
    """Without the look-alike minus signs, wide digits and invisible marks that keyboards and pasting add."""
    # NFKC alone would turn one and a half into 11/2, and two squared into 22.
    spaced = _RAISED_GLYPH.sub(r" \g<0>", typed)
    return " ".join(unicodedata.normalize("NFKC", spaced).translate(_SIGNS).split())


def read_number(typed: str) -> float:
    """Takes +2, −2, 1.5, 1,5, 1½ and 1 1/2. Raises InputError, which means ask again, for anything else."""
    parts = _NUMBER.fullmatch(plain_signs(typed))
    if not parts:
        raise InputError("not_a_number", Text("That is not a number. Type one such as 3, −2 or 1.5."))
    if parts["decimal"]:
        size = float(parts["decimal"].replace(",", "."))
    else:
        size = int(parts["whole"] or 0) + int(parts["above"]) / int(parts["below"])
    return -size if parts["sign"] == "-" and size else size


def number(value: float, digits: int | None = None) -> Numeral:
    """With a true minus sign, and never "−0". Without `digits`, as many as it needs, up to two."""
    text = f"{value:z,.2f}".rstrip("0").rstrip(".") if digits is None else f"{value:z,.{digits}f}"
    return Numeral(text.replace("-", "−"))


def signed(value: float, digits: int | None = None) -> Numeral:
    text = number(value, digits)
    return Numeral(f"+{text}") if value > 0 and text.strip("0.") else text


def percent(chance: float, digits: int = 0) -> Numeral:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    least = 10.0**-digits
    if _ROUNDING_ERROR < chance <= least / 200:
        return Numeral(f"<{number(least, digits)}%")
    if 1 - least / 200 <= chance < 1 - _ROUNDING_ERROR:
        return Numeral(f">{number(100 - least, digits)}%")
    return Numeral(f"{chance:z.{digits}%}")


def signed_percent(share: float, digits: int = 2) -> Numeral:
    return Numeral(f"{signed(100 * share, digits)}%")
