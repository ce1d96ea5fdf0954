"""One numbered question, as the worksheet asks it and as the key answers it."""

from collections import defaultdict
from dataclasses import replace
from string import ascii_uppercase

from msgspec.structs import replace as altered

from webapp.engine.chips import CHIP
from webapp.exercises.model import FillIn, OnPaper
from webapp.exercises.paper import without_felt
from webapp.exercises.screen import Board, Reading
from webapp.lessons.worksheet_views import Item, Line, Solution, WrongAnswers
from webapp.questions.model import Option, Question
from webapp.text import Text
from webapp.text.numbers import signed


def asked(number: int, task: OnPaper) -> Item:
    board = _without_gaps(without_felt(task.board))
    if isinstance(task, FillIn):
        return Item(number, board, task.prompt, blanks=tuple(blank.label for blank in task.blanks))
    question = task.question
    if question.read:
        return Item(number, board, question.prompt, blanks=("",))
    return Item(number, board, question.prompt, tuple(_line(question, each) for each in question.options))


def answered(number: int, task: OnPaper) -> Item:
    item, reveal = asked(number, task), without_felt(task.reveal)
    # A teacher finds the question by its cards.
    if not any(row.cards for row in reveal.hands) and any(row.cards for row in item.board.hands):
        reveal = replace(reveal, hands=item.board.hands)
    if isinstance(task, FillIn):
        solution = Solution(
            tuple(Line(blank.answer, label=blank.label) for blank in task.blanks), task.reasons
        )
    else:
        solution = _solution(task.question)
        # As bars, the same values would take five lines.
        reveal = replace(reveal, bars=None) if solution.values else reveal
    return altered(item, board=reveal, solution=solution)


def _without_gaps(board: Board) -> Board:
    """A chart that waits for its bars is mostly empty paper, so the few that it has become figures."""
    if not board.bars or all(bar.value is not None for bar in board.bars.bars):
        return board
    known = (Reading(bar.label, bar.text) for bar in board.bars.bars if bar.value is not None)
    return replace(board, figures=(*board.figures, *known), bars=None)


def _solution(question: Question) -> Solution:
    right = sorted(
        (each for each in question.options if each.is_right), key=lambda each: each.verdict != "right"
    )
    valued = sorted(
        ((each.value, each.label) for each in question.options if each.value is not None),
        key=lambda each: -each[0],
    )
    is_vote = all(each.verdict is None for each in question.options)
    return Solution(
        (Line(Text("No one answer is right.")),)
        if is_vote
        else tuple(_line(question, each) for each in right),
        question.reasons,
        len(right) > 1,
        question.values_are,
        tuple(Line(signed(value / CHIP, 2), label=label) for value, label in valued),
        _wrong_answers(question),
    )


def _wrong_answers(question: Question) -> tuple[WrongAnswers, ...]:
    by_cause = defaultdict(list)
    for option in question.options:
        if option.verdict == "mistake" and (option.misconception or option.remark):
            cause = (option.misconception.name, None) if option.misconception else (None, option.remark)
            by_cause[cause].append(_line(question, option))
    return tuple(WrongAnswers(tuple(answers), *cause) for cause, answers in by_cause.items())


def _line(question: Question, option: Option) -> Line:
    return Line(option.label, "" if question.read else ascii_uppercase[question.options.index(option)])
