"""Lays a lesson out on paper. Its cards follow from the steps' ids, so a key always fits its worksheet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count

from msgspec.structs import replace as altered

from webapp.classroom.activities.checks import Checks
from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.lesson import Lesson, LessonStep, rows_of
from webapp.coach.words import PLAYS
from webapp.engine.cards import card_value
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.kinds.asked import of_question
from webapp.exercises.model import BoardQuestion, FillIn, Materials, Named, OnPaper
from webapp.exercises.paper import on_paper, without_felt
from webapp.exercises.screen import Board
from webapp.lessons.worksheet_items import answered, asked
from webapp.lessons.worksheet_views import Item, Passage, Section, Sheet
from webapp.questions.checks import CHECKS
from webapp.text import Text
from webapp.text.as_json import encoder

_ADVICE = {
    "before": Text("This is not a test, and a guess is fine."),
    "after": Text("Answer without looking back."),
}
_NOTHING_ASKED = Text("These cards leave nothing to decide, so the worksheet leaves this step out.")

_Part = OnPaper | Passage
_Contents = Sequence[tuple[LessonStep, Sequence[_Part]]]


@dataclass(frozen=True, slots=True)
class Paper:
    worksheet: Sheet
    key: Sheet


def paper_of(lesson: Lesson, materials: Materials, pause: Callable[[], object] = lambda: None) -> Paper:
    """The lesson must have no faults. `pause` is called after each piece of work, to let others in."""
    contents = [(step, list(_parts(step, materials, pause))) for step in lesson.steps]
    sections = tuple(_to_work(contents))
    asks_plays = any(_asks_a_play(part) for _, parts in contents for part in parts)
    worksheet = Sheet(lesson.title, _edition(sections), DEFAULT_RULES if asks_plays else None, sections)
    return Paper(worksheet, altered(worksheet, sections=tuple(_solved(contents))))


def _parts(step: LessonStep, materials: Materials, pause: Callable[[], object]) -> Iterator[_Part]:
    pause()
    if not step.activity:
        # A path means nothing without the server that it was printed from.
        link = step.link if step.link and not step.link.path.startswith("/") else None
        links = [Text("%(label)s (%(address)s)", label=link.label, address=link.path)] if link else []
        yield Passage(Board(rows_of(step)), (*step.points, *links))
    elif isinstance(check := step.activity, Checks):
        # With no "I don't know", which a box left empty says as well.
        questions = (getattr(pair, check.when) for pair in CHECKS[check.topic])
        is_a_hand = check.topic == "soft-and-hard"
        yield from (of_question(question, is_a_hand) for question in questions)
    elif (named := _named(step)) and named.on_paper:
        yield named.on_paper(materials)
    else:
        for make in step.alone():
            exercise = make(materials)
            if tasks := on_paper(exercise, materials.odds):
                yield from tasks
            elif (page := exercise.screen(())).done and page.feedback:
                yield Passage(without_felt(page.board), page.feedback.lines)
            pause()


def _to_work(contents: _Contents) -> Iterator[Section]:
    numbers, to_add_up = count(1), set[tuple[int, ...]]()
    asked_above: LessonStep | None = None
    for step, parts in contents:
        if not parts:
            continue
        if after_fold := bool(asked_above and _tells(step, parts, asked_above)):
            to_add_up.clear()
        shown = tuple(
            part if isinstance(part, Passage) else _keeping_secret(asked(next(numbers), part), to_add_up)
            for part in parts
        )
        advice = _ADVICE[step.activity.when] if isinstance(step.activity, Checks) else None
        yield Section(step.title, shown, advice, after_fold)
        asked_above = step if isinstance(shown[-1], Item) else None


def _solved(contents: _Contents) -> Iterator[Section]:
    numbers = count(1)
    for step, parts in contents:
        shown = tuple(part if isinstance(part, Passage) else answered(next(numbers), part) for part in parts)
        yield Section(step.title, shown, None if parts else _NOTHING_ASKED, notes=step.notes)


def _named(step: LessonStep) -> Named | None:
    return step.activity.name.find() if isinstance(step.activity, LessonExercise) else None


def _tells(step: LessonStep, parts: Sequence[_Part], above: LessonStep) -> bool:
    """Whether the step may give away the answers above it."""
    if isinstance(above.activity, Checks) and above.activity.when == "before":
        return True
    named = _named(step)
    return named.gives_away if named else any(isinstance(part, Passage) for part in parts)


def _keeping_secret(item: Item, to_add_up: set[tuple[int, ...]]) -> Item:
    """A lone hand that has been shown without its total, to be added up, is not given one further down."""
    if len(item.board.hands) != 1:
        return item
    [row] = item.board.hands
    values = tuple(sorted(map(card_value, row.cards)))
    if row.total and values not in to_add_up:
        return item
    to_add_up.add(values)
    return altered(item, board=replace(item.board, hands=(replace(row, total=None, values=()),)))


def _asks_a_play(task: _Part) -> bool:
    if isinstance(task, BoardQuestion):
        return any(option.key.partition("-")[0] in PLAYS for option in task.question.options)
    return isinstance(task, FillIn) and any(blank.label in PLAYS.values() for blank in task.blanks)


def _edition(sections: Sequence[Section]) -> str:
    """Of what is asked, in English. Computed values are left out, as machines differ in their last digits."""
    items = (part for section in sections for part in section.parts if isinstance(part, Item))
    gist = [
        (item.prompt, item.choices, item.blanks, [row.cards for row in item.board.hands]) for item in items
    ]
    return sha256(encoder().encode(gist)).hexdigest()[:4].upper()
