"""A step as the values of its form: those of the file, with the defaults filled in."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import NODEFAULT, Struct, structs

from webapp.classroom.lesson import Lesson, LessonStep
from webapp.exercises.boards import cards
from webapp.lessons.faults import Fault
from webapp.lessons.plain_form import (
    ACTIVITIES,
    SlideFields,
    StepFields,
    Table,
    from_plain,
    head_fields,
    step_to_plain,
)
from webapp.text import InputError, Language

CARD_FIELDS = {"cards": 10, "up": 1, "hands": 10, "stack": 104}
"""Fields of these names hold card text. Each with the most cards that can be tapped into one row."""


def shape_of(kind: str) -> type[Struct]:
    shape: type[Struct] = ACTIVITIES.get(kind, SlideFields)
    return shape


def head_values(lesson: Lesson, language: Language) -> Table:
    head = head_fields(lesson, language)
    return structs.asdict(head) | {"aims": list(head.aims)}


def step_values(step: LessonStep, language: Language) -> Table:
    plain = step_to_plain(step, language)
    values = _defaults(StepFields) | _defaults(shape_of(plain["type"])) | plain
    # What was filled in for the teacher stays empty, so that it follows the fields that it comes from.
    if step.activity and values["title"] == step.activity.on_its_own().title.render(language):
        values["title"] = ""
    return values | {name: _spelt_alike(values[name]) for name in CARD_FIELDS if values.get(name)}


def read_step(values: Mapping[str, object]) -> LessonStep:
    """Raises InputError."""
    lesson, faults = from_plain({"step": [dict(values)]})
    _refuse(faults)
    return lesson.steps[0]


def read_head(lesson: Lesson, values: Mapping[str, object]) -> Lesson:
    """Raises InputError."""
    head, faults = from_plain(values)
    _refuse(faults)
    return structs.replace(head, steps=lesson.steps)


def _refuse(faults: list[Fault]) -> None:
    """The editor shows the problem beside its field, so it needs no place."""
    if faults:
        raise InputError("bad_lesson", faults[0].problem)


def _defaults(shape: type[Struct]) -> Table:
    given = (field for field in structs.fields(shape) if field.default is not NODEFAULT)
    return {field.name: [] if field.default == () else field.default for field in given}


def _spelt_alike(typed: str | list[str]) -> object:
    """A file may say "as,6h"."""
    if isinstance(typed, list):
        return [_spelt_alike(each) for each in typed]
    with suppress(InputError):
        return " ".join(cards(typed))
    return typed
