"""The report as rows for a spreadsheet. docs/classroom.md describes the columns, whose names never change."""

from collections.abc import Iterator

from webapp.classroom.report import Report
from webapp.engine.chips import CHIP
from webapp.engine.text import Language, Text
from webapp.teach.spreadsheet import Cell, as_text

Rows = Iterator[list[Cell]]


def roster_rows(report: Report) -> Rows:
    yield [
        "name",
        *("answered", "right", "check_questions", "right_before", "right_after"),
        *("duplicate_rank", "duplicate_decisions", "duplicate_mistakes", "duplicate_cost", "duplicate_chips"),
        *(f"q{line.number}" for line in report.questions),
    ]
    for line in report.students:
        gain, game = line.gain, line.duplicate
        checks = (gain.asked, gain.before, gain.after) if gain else (None,) * 3
        played = (game.rank, game.decisions, game.mistakes, game.cost / CHIP, game.net / CHIP) if game else ()
        marks = (None if mark is None else int(mark) for mark in line.marks)
        yield [as_text(line.name), line.answered, line.right, *checks, *(played or (None,) * 5), *marks]


def question_rows(report: Report, language: Language) -> Rows:
    def written(*texts: Text) -> str:
        return as_text(" | ".join(text.render(language) for text in texts))

    yield [
        *("question", "step", "prompt", "cards", "upcard", "answer", "answered", "right"),
        *("commonest_wrong", "commonest_wrong_count", "misconception"),
    ]
    for line in report.questions:
        question, wrong = line.question, line.commonest_wrong
        asked = written(line.step), written(question.prompt), " ".join(question.cards), question.up
        commonest = (written(wrong.option.label), wrong.votes) if wrong else (None, None)
        slip = written(wrong.option.slip.name) if wrong and wrong.option.slip else None
        yield [line.number, *asked, written(*line.right_answers), line.answered, line.right, *commonest, slip]
