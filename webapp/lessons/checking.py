"""The check before a lesson, the check after it, and the gain between them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from webapp.exercises.kinds.check import CheckStep, check_step
from webapp.exercises.kinds.note import Note
from webapp.exercises.model import Materials, Moves
from webapp.exercises.screen import Board, Grid, GridCell, Reading
from webapp.lessons.study_steps import StudyStep
from webapp.questions.check_topics.pairs import CheckPair
from webapp.questions.marking import mark
from webapp.questions.model import Question
from webapp.text import InputError, Plural, Text

_Marks = Sequence[tuple[bool | None, bool | None]]
"""Each topic's mark before the lesson and after it, or None where there is none that counts."""


@dataclass(frozen=True, slots=True)
class Check:
    pairs: Sequence[CheckPair]
    before: str | None
    """The id of the lesson's step, as is `after`. A lesson may have only one of the two."""
    after: str | None
    untaught: Collection[str]
    """The ids of the steps that may be answered ahead of the check before, without spoiling it."""


def introduction(pairs: Sequence[CheckPair]) -> Text:
    return Plural(
        "First, a quick question. It is marked at the end, to show what you have gained. "
        "“I don’t know” is a fine answer.",
        "First, %(count)s quick questions. They are marked at the end, to show what you have gained. "
        "“I don’t know” is a fine answer.",
        count=len(pairs),
    )


def before(check: Check) -> list[StudyStep]:
    """If no check after follows, each answer is marked at once."""
    title = Text("Before you start: %(number)s of %(count)s", count=len(check.pairs))
    return [
        StudyStep(
            f"{check.before}/{pair.key}",
            title.filled(number=number),
            partial(_ask_before, check, pair),
            "unmarked" if check.after else "check",
        )
        for number, pair in enumerate(check.pairs, start=1)
    ]


def after(check: Check) -> list[StudyStep]:
    title = Text("Check yourself: %(number)s of %(count)s", count=len(check.pairs))
    return [
        StudyStep(
            f"{check.after}/{pair.key}", title.filled(number=number), partial(_ask_after, pair), "check"
        )
        for number, pair in enumerate(check.pairs, start=1)
    ]


def _ask_before(check: Check, pair: CheckPair, materials: Materials) -> CheckStep:
    is_answered = bool(materials.moves.get(f"{check.after}/{pair.key}"))
    return check_step(pair.before, tells=is_answered or not check.after)


def _ask_after(pair: CheckPair, _materials: Materials) -> CheckStep:
    return check_step(pair.after)


def gain(check: Check, materials: Materials) -> Note:
    pairs, moves = check.pairs, materials.moves
    # An answer given once the teaching had begun says nothing of what was known before.
    untaught = dict(takewhile(lambda tried: tried[0].partition("/")[0] in check.untaught, moves.items()))
    marks = [
        (
            _mark(pair.before, untaught.get(f"{check.before}/{pair.key}")),
            _mark(pair.after, moves.get(f"{check.after}/{pair.key}")),
        )
        for pair in pairs
    ]
    rows = tuple((pair.topic, tuple(map(_cell, both))) for pair, both in zip(pairs, marks, strict=True))
    grid = Grid(Text("Your answers, topic by topic"), (Text("Before"), Text("After")), rows)
    compared = [(first, last) for first, last in marks if first is not None and last is not None]
    late = any(name.startswith(f"{check.before}/") and name not in untaught for name in moves)
    notes = _about_marks(marks, late)
    if not compared:
        unknown = Text(
            "No question was answered both before the lesson and after it, so no gain can be shown."
        )
        return Note(Board(grid=grid), (unknown, *notes, _advice(marks)))
    scores = tuple(map(sum, zip(*compared, strict=True)))
    figures = tuple(
        Reading(head, f"{score}/{len(compared)}") for head, score in zip(grid.heads, scores, strict=True)
    )
    return Note(Board(figures=figures, grid=grid), (_change(scores[0], scores[1]), *notes, _advice(marks)))


def _about_marks(marks: _Marks, late: bool) -> list[Text]:
    if late:
        return [Text("A dash is a skipped question, or an opening one answered after starting the lesson.")]
    if any(None in both for both in marks):
        return [Text("A dash is a skipped question.")]
    if not all(first for first, _ in marks):
        return [Text("Under Steps, the opening questions now show their answers.")]
    return []


def _advice(marks: _Marks) -> Text:
    if any(first is not None and last is None for first, last in marks):
        return Text(
            "Some answers stay hidden, as they would give away “Check yourself”. Finish that, under Steps."
        )
    if all(last for _, last in marks):
        return Text("The drills will make you quick as well as right.")
    return Text("To go over what you missed, open Steps at the top.")


def _mark(check: Question, moves: Moves | None) -> bool | None:
    with suppress(InputError):
        return mark(check_step(check).question, moves[0]).is_right if moves else None
    return None


def _cell(right: bool | None) -> GridCell:
    if right is None:
        return GridCell("–", spoken=Text("Not counted"))
    return (
        GridCell("✓", "right", Text("Right", context="correct"))
        if right
        else GridCell("✗", "mistake", Text("Not right"))
    )


def _change(first: int, last: int) -> Text:
    if last > first:
        change = Text("Your score went from %(first)s to %(last)s: a gain of %(change)s.")
    elif last < first:
        change = Text("Your score went from %(first)s to %(last)s: that is %(change)s fewer than before.")
    else:
        change = Text("Your score was %(first)s both times, so the check shows no gain.")
    return change.filled(first=first, last=last, change=abs(last - first))
