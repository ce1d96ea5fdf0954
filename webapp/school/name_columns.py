"""Which columns of a pasted list hold the names, by their headings or else by their look."""

import re
from collections.abc import Mapping, Sequence

_FIRST = r"(?:first|given|fore|christian) ?names?|first|vornamen?|rufname"
_LAST = r"(?:last|family|sur) ?names?|last|nachnamen?|familienname|zuname|cognom[ei]"
_EITHER = r"namen?|names|nom[ei]"
_STUDENT = (
    r"(?:student|pupil|learner|participant)(?:s| s)?|child|student[ei]|alunn[oi](?: a)?|nominativo"
    r"|(?:sch(?:ü|ue)ler|teilnehmer)(?: ?in| ?innen|name)?"
)
_HALF = f"(?:{_FIRST}|{_LAST}|{_EITHER})"
_WHOLE = f"{_STUDENT}|(?:full|display|vollständiger) ?name|nome completo|{_HALF} (?:(?:and|und|e) )?{_HALF}"
_HEADING = re.compile(
    f"(?:(?:{_STUDENT}) )?(?:(?P<first>{_FIRST})|(?P<last>{_LAST})|(?P<either>{_EITHER})|(?P<whole>{_WHOLE}))"
    f"(?: (?:of |des |der |dell |dello )?(?:{_STUDENT})s?)?"
)
_NO_NAME = re.compile(
    r"[a-z]|.*\d.*|male|female|männlich|weiblich|divers|maschio|femmina|yes|no|ja|nein|sì", re.IGNORECASE
)


def is_heading(cell: str) -> bool:
    return bool(_kind(cell))


def named_columns(headings: Sequence[str]) -> list[int]:
    """First name first. "Name" is the last name beside "Vorname", and the first beside "Surname"."""
    found = {kind: index for index, cell in reversed(list(enumerate(headings))) if (kind := _kind(cell))}
    for kinds in (
        ("first", "last"),
        ("first", "either"),
        ("either", "last"),
        *((kind,) for kind in ("either", "whole", "first", "last")),
    ):
        if all(kind in found for kind in kinds):
            return [found[kind] for kind in kinds]
    return []


def guess_columns(columns: Mapping[int, Sequence[str]]) -> list[int]:
    """The first column of words, with the next unless it has whole names already."""
    wordy = [index for index, cells in columns.items() if is_wordy(cells)] or list(columns)[:1]
    # Such as the name of the class.
    varied = [index for index in wordy if len(columns[index]) < 3 or len(set(columns[index])) > 1] or wordy
    first = columns[varied[0]] if varied else []
    is_whole = len(first) > 1 and 2 * sum(" " in cell for cell in first) > len(first)
    return varied[: 1 if is_whole else 2]


def is_wordy(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(cell) and not _NO_NAME.fullmatch(cell) for cell in cells) > len(cells)


def _kind(heading: str) -> str | None:
    found = _HEADING.fullmatch(" ".join(re.findall(r"[^\W_]+", heading.lower())))
    return found and found.lastgroup
