"""CSV that a spreadsheet opens as it is."""

import csv
import io
import unicodedata
from collections.abc import Iterable

# Without it, Excel reads a file in the system's old code page.
BYTE_ORDER_MARK = "\ufeff"

Cell = str | int | float | None


def csv_lines(rows: Iterable[Iterable[Cell]], decimal_comma: bool) -> str:
    """Where numbers have a decimal comma, spreadsheets expect semicolons, and read 1.5 as the 1st of May."""
    delimiter, point = (";", ",") if decimal_comma else (",", ".")

    def written(cell: Cell) -> Cell:
        return f"{cell:z.2f}".rstrip("0").rstrip(".").replace(".", point) if isinstance(cell, float) else cell

    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(written, row) for row in rows)
    return text.getvalue()


def as_text(typed: str) -> str:
    """An apostrophe keeps a spreadsheet from taking what somebody typed for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", typed[:1])[:1]
    return f"'{typed}" if first and (first in "=+-−@" or first.isdigit()) else typed
