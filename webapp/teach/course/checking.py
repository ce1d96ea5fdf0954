"""The check before a lesson, the check after it, and the gain between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from webapp.engine.text import Plural, Text
from webapp.teach.checks import Check, CheckPair
from webapp.teach.course.boards import DEALER, YOU
from webapp.teach.course.experiments import Note
from webapp.teach.course.lesson import Materials, Moves, Step
from webapp.teach.course.questions import choice_keys, marked, only_answer
from webapp.teach.course.screen import Board, CardRow, Cell, Feedback, Figure, Grid, Label, Screen

_BEFORE, _AFTER = "before/", "after/"
_UNSURE = "unsure"
_Marks = Sequence[tuple[bool | None, bool | None]]
"""Each topic's mark before the lesson and after it, or None where there is none that counts."""


@dataclass(frozen=True, slots=True)
class Asking:
    check: Check
    tells: bool
    """A question before the lesson is not marked until its twin, which it would give away, is answered."""

    @property
    def choices(self) -> Mapping[str, Label]:
        return {choice.key: choice.label for choice in self.check.choices} | {_UNSURE: Text("I don’t know")}

    def take(self, moves: Moves, move: str) -> Moves:
        return only_answer(moves, move, self.choices)

    def screen(self, moves: Moves) -> Screen:
        check = self.check
        board = Board(
            (CardRow(check.cards, YOU), CardRow((check.up,), DEALER)) if check.up else (CardRow(check.cards),)
        )
        if not moves:
            return Screen(board, check.prompt, choice_keys(self.choices))
        return Screen(board, check.prompt, None, self._feedback(moves[0]), done=True)

    def _feedback(self, answer: str) -> Feedback:
        if not self.tells:
            return Feedback(
                (Text("You chose: %(answer)s. It is marked at the end.", answer=self.choices[answer]),)
            )
        traps = {choice.key: choice.misconception for choice in self.check.choices if choice.misconception}
        right = answer == self.check.right.key
        trap = traps.get(answer) or next(iter(traps.values()))
        return marked(right, self.check.right.label, trap.correction, misconception=traps.get(answer))


def introduction(pairs: Sequence[CheckPair]) -> Text:
    return Plural(
        "First, a quick question. It is marked at the end, to show what you have gained. "
        "“I don’t know” is a fine answer.",
        "First, %(count)s quick questions. They are marked at the end, to show what you have gained. "
        "“I don’t know” is a fine answer.",
        count=len(pairs),
    )


def before(pairs: Sequence[CheckPair]) -> list[Step]:
    title = Text("Before you start: %(number)s of %(count)s", count=len(pairs))
    return [
        Step(_BEFORE + pair.key, title.filled(number=number), partial(_ask_before, pair), is_check=True)
        for number, pair in enumerate(pairs, start=1)
    ]


def after(pairs: Sequence[CheckPair]) -> list[Step]:
    title = Text("Check yourself: %(number)s of %(count)s", count=len(pairs))
    return [
        Step(_AFTER + pair.key, title.filled(number=number), partial(_ask_after, pair), is_check=True)
        for number, pair in enumerate(pairs, start=1)
    ]


def is_unmarked(step: Step) -> bool:
    return step.name.startswith(_BEFORE)


def _ask_before(pair: CheckPair, materials: Materials) -> Asking:
    return Asking(pair.before, tells=bool(materials.moves.get(_AFTER + pair.key)))


def _ask_after(pair: CheckPair, _materials: Materials) -> Asking:
    return Asking(pair.after, tells=True)


def gain(pairs: Sequence[CheckPair], materials: Materials) -> Note:
    # An answer given once the teaching had begun says nothing of what was known before.
    untaught = dict(takewhile(lambda tried: tried[0].startswith(_BEFORE), materials.moves.items()))
    marks = [
        (
            _mark(pair.before, untaught.get(_BEFORE + pair.key)),
            _mark(pair.after, materials.moves.get(_AFTER + pair.key)),
        )
        for pair in pairs
    ]
    rows = tuple((pair.topic, tuple(map(_cell, both))) for pair, both in zip(pairs, marks, strict=True))
    grid = Grid(Text("Your answers, topic by topic"), (Text("Before"), Text("After")), rows)
    compared = [(first, last) for first, last in marks if first is not None and last is not None]
    late = any(name.startswith(_BEFORE) and name not in untaught for name in materials.moves)
    notes = _about_marks(marks, late)
    if not compared:
        unknown = Text(
            "No question was answered both before the lesson and after it, so no gain can be shown."
        )
        return Note(Board(grid=grid), (unknown, *notes, _advice(marks)))
    scores = tuple(map(sum, zip(*compared, strict=True)))
    figures = tuple(
        Figure(head, f"{score}/{len(compared)}") for head, score in zip(grid.heads, scores, strict=True)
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


def _mark(check: Check, moves: Moves | None) -> bool | None:
    offered = {_UNSURE, *(choice.key for choice in check.choices)}
    return moves[0] == check.right.key if moves and moves[0] in offered else None


def _cell(right: bool | None) -> Cell:
    if right is None:
        return Cell("–", spoken=Text("Not counted"))
    return (
        Cell("✓", "right", Text("Right", context="correct"))
        if right
        else Cell("✗", "mistake", Text("Not right"))
    )


def _change(first: int, last: int) -> Text:
    if last > first:
        change = Text("Your score went from %(first)s to %(last)s: a gain of %(change)s.")
    elif last < first:
        change = Text("Your score went from %(first)s to %(last)s: that is %(change)s fewer than before.")
    else:
        change = Text("Your score was %(first)s both times, so the check shows no gain.")
    return change.filled(first=first, last=last, change=abs(last - first))
