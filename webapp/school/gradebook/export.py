"""The gradebook as rows for a spreadsheet. docs/classes.md describes the columns."""

from collections import Counter
from collections.abc import Iterator, Sequence

from webapp.classroom.reports.export import Rows
from webapp.school.assignments import Source
from webapp.school.gradebook.table import Grades
from webapp.school.results import Result
from webapp.text import Language
from webapp.text.spreadsheet import Cell, as_text

_COLUMNS = ("right", "answered", "status", "later_tries")


def grade_rows(grades: Grades, language: Language, now: float) -> Rows:
    labels = _labels(grades.sources, language)
    yield ["name", *(as_text(f"{label}: {column}") for label in labels for column in _COLUMNS)]
    for member in grades.members:
        row: list[Cell] = [as_text(member.name)]
        for source in grades.sources:
            result = grades.results.of(member.id, source)
            status = "absent" if grades.was_absent(member, result) else _status(result, now)
            first = result.first
            row += [first.right, first.answered] if first and first.answered else [None, None]
            row += [status, len(result.later) or None]
        yield row


def _labels(sources: Sequence[Source], language: Language) -> Iterator[str]:
    """The day tells two of one title apart, and within a day a number does."""
    seen: Counter[tuple[str, str]] = Counter()
    for source in sources:
        title, day = source.title.render(language), source.given_on.isoformat()
        seen[title, day] += 1
        yield f"{title} ({day})" if seen[title, day] == 1 else f"{title} ({day} #{seen[title, day]})"


def _status(result: Result, now: float) -> str | None:
    if result.source.kind == "room":
        return "present" if result.tries else None
    if result.state == "finished":
        return "late" if result.is_late else "finished"
    return f"{result.state} overdue" if result.is_overdue(now) else result.state
