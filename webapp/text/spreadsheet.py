"""CSV that a spreadsheet opens as it is."""

import re
from collections.abc import Iterable
from decimal import Decimal

from babel.dates import get_month_names

# Without it, Excel reads a file in the system's old code page.
BYTE_ORDER_MARK = "\ufeff"

Cell = str | int | float | Decimal | None
"""A float is rounded to two decimals, and a Decimal keeps its digits."""

_SIGNS = "-=+@\uff0d\uff1d\uff0b\uff20\ufe63\ufe66\ufe62\ufe6b"  # Also in their wide and small forms.
# Quotes are not enough: told to split on another separator than the file's, LibreOffice splits inside them.
_BEFORE_A_FORMULA = re.compile(rf'(?:^|[,;\t\r\n])[\s"]*(?=[{_SIGNS}])')
_NEEDS_QUOTES = re.compile(r'[,;\t\r\n"]')
_MONTHS = "|".join(
    re.escape(name.rstrip("."))
    for language in ("en", "de", "it")
    for names in (get_month_names("wide", locale=language), get_month_names("abbreviated", locale=language))
    for name in names.values()
)
_NUMBER_OR_DATE = re.compile(rf"(?:{_MONTHS})?\W*\d", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2,}")
_PART_OF_A_DATE = re.compile(f"{_MONTHS}|sept|am|pm", re.IGNORECASE)


def csv_lines(rows: Iterable[Iterable[Cell]], decimal_comma: bool) -> str:
    """Where numbers have a decimal comma, spreadsheets expect semicolons, and read 1.5 as the 1st of May."""
    delimiter, point = (";", ",") if decimal_comma else (",", ".")

    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            return _text_field(cell)
        if isinstance(cell, float):
            return f"{cell:z.2f}".rstrip("0").rstrip(".").replace(".", point)
        if isinstance(cell, Decimal):
            return f"{cell.normalize():zf}".replace(".", point)
        return "" if cell is None else str(cell)

    return "".join(delimiter.join(map(written, row)) + "\r\n" for row in rows)


def as_text(typed: str) -> str:
    """An apostrophe keeps a spreadsheet from taking what somebody typed for a number or a date."""
    # One word may be a unit or a currency. With two, as in "43% of hands", it is a sentence.
    words = [word for word in _WORD.findall(typed) if not _PART_OF_A_DATE.fullmatch(word)]
    return f"'{typed}" if _NUMBER_OR_DATE.match(typed) and len(words) < 2 else typed


def _text_field(text: str) -> str:
    """The `csv` module would quote only for the file's own separator."""
    harmless = _BEFORE_A_FORMULA.sub(r"\g<0>'", text)
    return '"' + harmless.replace('"', '""') + '"' if _NEEDS_QUOTES.search(harmless) else harmless
