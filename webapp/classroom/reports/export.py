"""The report as rows for a spreadsheet. docs/classroom.md describes the columns, whose names never change."""

import re
from collections.abc import Iterator
from decimal import Decimal

from webapp.classroom.reports.report import Report
from webapp.classroom.reports.scores import Gain
from webapp.classroom.room.contest import Standing
from webapp.engine.chips import CHIP
from webapp.questions.model import Label
from webapp.text import Language, Words
from webapp.text.spreadsheet import Cell, as_text

Rows = Iterator[list[Cell]]

_CHECK_COLUMNS = ("check_questions", "right_before", "right_after")
_NUMBER = re.compile(r"[+-]?\d+(,\d{3})*(\.\d+)?")


def roster_rows(report: Report) -> Rows:
    later_checks = [f"{name}_{nth}" for nth in range(2, len(report.checks) + 1) for name in _CHECK_COLUMNS]
    yield [
        *("name", "answered", "right", *_CHECK_COLUMNS),
        *("duplicate_rank", "duplicate_decisions", "duplicate_mistakes", "duplicate_cost", "duplicate_chips"),
        *(f"q{line.number}" for line in report.questions),
        *later_checks,
    ]
    for line in report.students:
        first, *later = line.gains or [None]
        yield [
            *(as_text(line.name), line.score.out_of, line.score.right),
            *_check_cells(first),
            *_game_cells(line.duplicate),
            *map(_mark, line.marks),
            *(cell for gain in later for cell in _check_cells(gain)),
        ]
    for game in report.departed:
        blanks = [None] * (len(report.questions) + len(later_checks))
        yield [None, None, None, *_check_cells(None), *_game_cells(game), *blanks]


def question_rows(report: Report, language: Language) -> Rows:
    def written(*texts: Label) -> Cell:
        english = " | ".join(map(str, texts)).replace("−", "-")
        if _NUMBER.fullmatch(english) and not isinstance(texts[0], Words):
            return Decimal(english.replace(",", ""))
        return as_text(" | ".join(str(language.write(text)) for text in texts))

    yield [
        *("question", "step", "prompt", "cards", "upcard", "answer", "answered", "right"),
        *("commonest_wrong", "commonest_wrong_count", "misconception", "check"),
        *("by_hands", "class_choice", "class_choice_right"),
    ]
    for line in report.questions:
        question, wrong, choice = line.question, line.commonest_wrong, line.choice
        asked = written(line.step), written(question.prompt), " ".join(question.cards), question.up
        answers = written(*(bar.label for bar in line.right_answers)), line.answered or None, line.right
        commonest = (written(wrong.label), wrong.votes or None) if wrong else (None, None)
        belief = written(wrong.misconception.name) if wrong and wrong.misconception else None
        check = question.pairing.when if question.pairing else None
        chosen = (written(choice.label), _mark(choice.right)) if choice else (None, None)
        yield [line.number, *asked, *answers, *commonest, belief, check, line.hands or None, *chosen]


def _mark(right: bool | None) -> Cell:
    return None if right is None else int(right)


def _check_cells(gain: Gain | None) -> list[Cell]:
    return [gain.asked, gain.before, gain.after] if gain else [None] * 3


def _game_cells(game: Standing | None) -> list[Cell]:
    return (
        [game.rank, game.decisions, game.mistakes, game.cost / CHIP, game.net / CHIP] if game else [None] * 5
    )
