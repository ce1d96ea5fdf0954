"""Finds the names in a list that was copied from a spreadsheet, a CSV file or a message."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.school.classes import CLASS_FULL, MOST_MEMBERS
from webapp.school.name_columns import guess_columns, is_heading, is_wordy, named_columns
from webapp.text import InputError, Plural, Text, quoted
from webapp.text.names import read_name, tidied

LONGEST_LIST = 100_000
TOO_LONG = Plural(
    "A list has at most %(count)s character. Copy only the columns with the names.",
    "A list has at most %(count)s characters. Copy only the columns with the names.",
    count=LONGEST_LIST,
)
_MOST_COLUMNS = 60
_MOST_TITLE_ROWS = 10
_END = "\x1e"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\0" + _END))
_BULLET = re.compile(r"^(?:[-–—*•·◦▪●☐\uf0b7']|[(#]?\d{1,3}(?:[.):]| [-–]|(?= ))(?!\d)) ?")
_ID_OR_DATE = re.compile(r"@|\d{3}|\d[./-]\d")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_TITLE_OR_SUM = re.compile(
    r"(?:class|classe|klasse|klassenliste|kurs|total|totale|gesamt|summe|anzahl)\b(?!,)|sep=|# |.*:$",
    re.IGNORECASE,
)

Row = tuple[int, list[str]]
"""Its number as pasted, and its cells."""


@dataclass(frozen=True, slots=True)
class ListChoices:
    """What the teacher has said about a list. None leaves it to be guessed."""

    columns: Sequence[int] | None = None
    is_across: bool | None = None
    is_swapped: bool = False


@dataclass(frozen=True, slots=True)
class ListReading:
    names: list[str]
    columns: dict[int, str]
    """The heading or first cell of each column that could hold names."""
    chosen: Sequence[int]
    is_across: bool | None
    """Whether a lone row is read as several students. None for any other list."""
    can_swap: bool
    left_out: list[tuple[int, str]]
    """Rows that hold no student, with their numbers. The headings are not among them."""
    doubt: Text | None


def read_list(pasted: str, choices: ListChoices) -> ListReading:
    """Raises InputError."""
    if len(pasted) > LONGEST_LIST:
        raise InputError("too_large", TOO_LONG)
    rows = _rows(pasted.translate(_INVISIBLE))
    at = _headings_at(rows)
    headings = rows[at][1] if at is not None else []
    below = [row for row in rows[0 if at is None else at + 1 :] if row[1] != headings]
    body = [row for row in below if not _is_title_or_sum(row[1])]
    doubt, is_across = None, None
    if len(body) == 1 and len(named_columns(headings)) < 2 and len(cells := _spread(body[0][1])) > 1:
        is_across = _looks_across(cells) if choices.is_across is None else choices.is_across
        if len(cells) == 2:
            doubt = Text("This row could be one student or two. Check the names.")
        if is_across:
            body, headings = [(body[0][0], [cell]) for cell in cells if not is_heading(cell)], []
    columns = _columns(body, headings)
    chosen = named_columns(headings) or guess_columns(columns)
    if not headings and not doubt and sum(map(is_wordy, columns.values())) > 1:
        doubt = Text("The columns have no headings. Check that the right ones make the names.")
    if choices.columns is not None:
        # A middle name goes before the last.
        named = named_columns(headings)
        order = [*named[:1], *(index for index in columns if index not in named), *named[1:]]
        chosen = [index for index in order if index in choices.columns]
    parted = [(number, _parts(cells, chosen)) for number, cells in body]
    names = [_name(number, parts[::-1] if choices.is_swapped else parts) for number, parts in parted if parts]
    if not names and (choices.columns is None or not columns):
        raise InputError("no_names", Text("There are no names in this list."))
    used = {number for number, parts in parted if parts}
    unused = [row for row in (*rows[: at or 0], *below) if row[0] not in used]
    return ListReading(
        names,
        {index: _label(index, headings, cells) for index, cells in columns.items()},
        chosen,
        is_across,
        any(len(parts) > 1 for _, parts in parted),
        [(number, " ".join(cells).strip()) for number, cells in unused if any(map(_has_letter, cells))],
        doubt,
    )


def _rows(pasted: str) -> list[Row]:
    """A comma may part columns, or stand in "Last, First"."""
    lines = [line for line in pasted.splitlines() if line.strip()]
    if len(lines) > 10 * MOST_MEMBERS:
        raise InputError("class_full", CLASS_FULL)
    text = "\n".join(pasted.splitlines())
    for delimiter in "\t;|":
        count = sum(delimiter in (line.strip() if delimiter == "\t" else line) for line in lines)
        if count and (count * 2 >= len(lines) or (delimiter != "\t" and len(lines) < 4)):
            return _split(text, delimiter)
    rows = _split(text, ",")
    if (at := _headings_at(rows)) is not None:
        has_columns = len(rows[at][1]) > 1
    else:
        has_columns = 2 * sum(bool(re.search(r",\S|,.*,", line)) for line in lines) > len(lines)
    return rows if has_columns else _split(text, "\t")


def _split(text: str, delimiter: str) -> list[Row]:
    lines = io.StringIO(f"{text}\n{_END}")
    *records, last = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    if last != [_END]:
        problem = Text("Row %(row)s opens a quotation mark that is never closed.", row=len(records) + 1)
        raise InputError("bad_list", problem)
    rows = ((number, [" ".join(cell.split()) for cell in cells]) for number, cells in enumerate(records, 1))
    return [row for row in rows if any(row[1])]


def _headings_at(rows: Sequence[Row]) -> int | None:
    """The fullest row of headings, since a title such as "Students" may stand above it."""
    found = {}
    for place, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        is_a_list_across = len(rows) == 1 and len(cells) > 2 and not any(map(is_heading, cells[1:]))
        if named_columns(cells[:_MOST_COLUMNS]) and not is_a_list_across:
            found[place] = sum(map(bool, cells))
    return max(found, key=found.__getitem__, default=None)


def _is_title_or_sum(cells: Sequence[str]) -> bool:
    worded = list(filter(_has_letter, cells))
    return len(worded) == 1 and bool(_TITLE_OR_SUM.match(worded[0]))


def _spread(cells: Sequence[str]) -> list[str]:
    filled = list(filter(None, cells))
    if len(filled) == 1:
        filled = filled[0].split(",")
    if len(filled) > 2 * MOST_MEMBERS:
        raise InputError("class_full", CLASS_FULL)
    return [cell.strip() for cell in filled if cell.strip()]


def _looks_across(cells: Sequence[str]) -> bool:
    """One student's row has other facts in it, or only the two halves of a name."""
    names = [" ".join(_parts([cell], [0])) for cell in cells]
    if len(cells) == 2:
        return all(" " in name for name in names)
    return all(is_wordy([name]) for name in names)


def _columns(body: Sequence[Row], headings: Sequence[str]) -> dict[int, list[str]]:
    """Without those of numbers, dates and e-mail addresses."""
    if len(body) > MOST_MEMBERS + _MOST_TITLE_ROWS:
        raise InputError("class_full", CLASS_FULL)
    columns: dict[int, list[str]] = {}
    for _, cells in body:
        for index, cell in enumerate(cells[:_MOST_COLUMNS]):
            if parts := cell and _parts([cell], [0]):
                columns.setdefault(index, []).append(", ".join(parts[::-1]))
    return dict(sorted(columns.items()))


def _label(index: int, headings: Sequence[str], cells: Sequence[str]) -> str:
    return (index < len(headings) and headings[index]) or cells[0]


def _parts(cells: Sequence[str], chosen: Sequence[int]) -> list[str]:
    """Of one name, the first name first."""
    parts: list[str] = []
    for cell in (cells[index] for index in chosen if index < len(cells)):
        pieces = [piece for piece in map(_bare, _BULLET.sub("", cell).split(",")) if _has_letter(piece)]
        pieces[1:] = [piece for piece in pieces[1:] if not piece[0].isdigit()]
        if len(pieces) > 1 and _SUFFIX.fullmatch(pieces[-1]):
            pieces = [*pieces[1:-1], f"{pieces[0]} {pieces[-1]}"]
        elif len(pieces) == 2:
            pieces.reverse()
        parts += pieces
    return parts


def _bare(piece: str) -> str:
    """Text from a PDF or an e-mail has only spaces between a name and the facts that go with it."""
    return " ".join(word for word in piece.split() if not _ID_OR_DATE.search(word)).strip(" ;")


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _name(number: int, parts: Sequence[str]) -> str:
    typed = " ".join(parts)
    try:
        if "\ufffd" in typed:
            raise InputError("bad_name", Text("A letter was lost in copying. Type it again."))
        return read_name(typed)
    except InputError as error:
        problem = Text("Row %(row)s, %(name)s: %(problem)s", row=number, problem=error.text)
        raise InputError("bad_name", problem.filled(name=quoted(tidied(typed[:100])))) from error
