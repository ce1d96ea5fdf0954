"""A lesson as plain values, as its file and the editor have it. docs/lesson-files.md describes them."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct, structs, to_builtins

from webapp.classroom.activity import Activity, FieldFault
from webapp.classroom.catalogue import AnyActivity
from webapp.classroom.lesson import Lesson, LessonStep, Link, Sentence
from webapp.lessons.faults import Fault
from webapp.lessons.fields import names_in, plain_key, read_fields, unknown_keys
from webapp.text import Language, Plural, Text, Words, quoted

LONGEST_TITLE = 200
MOST_MINUTES = 240
MOST_STEPS = 100
TOO_MANY_STEPS = Plural(
    "A lesson has at most %(count)s step.", "A lesson has at most %(count)s steps.", count=MOST_STEPS
)
SLIDE = "slide"
ACTIVITIES: dict[str, Any] = {kind.__struct_config__.tag: kind for kind in get_args(AnyActivity)}
"""By the `type` of their steps."""

Table = dict[str, Any]
Wording = Callable[[str], Text]
"""`Words` for a person's lesson, and `catalogued` for a built-in one."""

_Title = Annotated[str, Meta(max_length=LONGEST_TITLE)]
_Lines = Annotated[tuple[Sentence, ...], Meta(max_length=20)]
_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


class HeadFields(Struct):
    title: _Title = ""
    summary: Sentence = ""
    aims: _Lines = ()


class StepFields(Struct):
    """Those of any step. An activity adds its own."""

    id: str = ""
    title: _Title = ""
    minutes: Annotated[int, Meta(ge=0, le=MOST_MINUTES)] = 0
    notes: _Lines = ()
    show_count: bool = False
    show_tags: bool = False
    show_odds: bool = False
    show_shoe: bool = False


class SlideFields(Struct):
    points: _Lines = ()
    hands: Annotated[tuple[str, ...], Meta(max_length=4)] = ()
    totals: bool = True
    link: Sentence = ""
    link_label: _Title = ""


def from_plain(table: Mapping[str, object], wording: Wording = Words) -> tuple[Lesson, list[Fault]]:
    """As much as can be read, and the faults of the rest. What is read may still be only a draft."""
    table, twice = _with_plain_keys(table)
    values, unread = read_fields(HeadFields, table)
    unknown = unknown_keys(table, [*names_in(HeadFields), "step"])
    faults = [Fault(problem, field) for field, problem in (*twice, *unread, *unknown)]
    tables = table.get("step", [])
    if not (isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
        tables = []
        faults.append(Fault(Text("Begin each step with a line that says [[step]]."), "step"))
    if len(tables) > MOST_STEPS:
        faults.append(Fault(TOO_MANY_STEPS, "step"))
    steps: list[LessonStep] = []
    for number, each in enumerate(tables[:MOST_STEPS], start=1):
        step, own = _read_step(each, wording)
        if step.id and step.id in (earlier.id for earlier in steps):
            own.append(("id", Text("An earlier step has the id %(id)s too.", id=quoted(step.id))))
        steps.append(step)
        faults += [Fault(problem, field, number) for field, problem in own]
    head = HeadFields(**values)
    aims = _lines(head.aims, wording)
    return Lesson(wording(head.title), wording(head.summary), with_ids(steps), aims), faults


def to_plain(lesson: Lesson, language: Language) -> Table:
    """A built-in text is written in that language. Values that are the default are left out."""
    head = head_fields(lesson, language)
    return {
        "title": head.title,
        **_given(head),
        "step": [step_to_plain(each, language) for each in lesson.steps],
    }


def head_fields(lesson: Lesson, language: Language) -> HeadFields:
    aims = tuple(aim.render(language) for aim in lesson.aims)
    return HeadFields(lesson.title.render(language), lesson.summary.render(language), aims)


def step_to_plain(step: LessonStep, language: Language) -> Table:
    def written(texts: Iterable[Text]) -> tuple[str, ...]:
        return tuple(text.render(language) for text in texts)

    title, notes = step.title.render(language), written(step.notes)
    common = StepFields(step.id, title, step.minutes, notes, step.count, step.tags, step.odds, step.shoe)
    if isinstance(step.activity, Struct):
        own: Struct = step.activity
    else:
        path, label = (step.link.path, step.link.label.render(language)) if step.link else ("", "")
        # An address that stands in for its label may be longer than a label can be.
        own = SlideFields(written(step.points), step.hands, step.totals, path, "" if label == path else label)
    kind = own.__struct_config__.tag or SLIDE
    return {"id": step.id, "type": kind, "title": title, **_given(own), **_given(common)}


def with_ids(steps: Iterable[LessonStep]) -> tuple[LessonStep, ...]:
    """A step that has none gets one that no other has."""
    steps = tuple(steps)
    taken = {step.id for step in steps}
    free = (name for number in count(1) if (name := f"step-{number}") not in taken)
    return tuple(step if step.id else structs.replace(step, id=next(free)) for step in steps)


def _read_step(table: Mapping[str, object], wording: Wording) -> tuple[LessonStep, list[FieldFault]]:
    table, faults = _with_plain_keys(table)
    values, unread = read_fields(StepFields, table)
    common, kind = StepFields(**values), str(table.get("type", SLIDE)).strip().lower()
    step = LessonStep(
        wording(common.title),
        id=common.id.strip().lower(),
        notes=_lines(common.notes, wording),
        minutes=common.minutes,
        count=common.show_count or common.show_shoe,
        tags=common.show_tags,
        odds=common.show_odds,
        shoe=common.show_shoe,
    )
    faults += unread
    if step.id and not _ID.fullmatch(step.id):
        faults.append(("id", Text("An id has up to 40 letters from a to z, digits and hyphens.")))
    if kind != SLIDE and kind not in ACTIVITIES:
        known = ", ".join([SLIDE, *ACTIVITIES])
        return step, [*faults, ("type", Text("Give one of these: %(values)s.", values=known))]
    shape = ACTIVITIES.get(kind, SlideFields)
    choices = {name: shape.choices_for(name) for name in names_in(shape)} if kind != SLIDE else {}
    values, unread = read_fields(shape, table, choices)
    faults += [*unread, *unknown_keys(table, ["type", *names_in(shape), *names_in(StepFields)])]
    if kind == SLIDE:
        return _as_slide(step, SlideFields(**values), wording), faults
    if any(field.required and field.name not in values for field in structs.fields(shape)):
        return step, faults
    activity: Activity = shape(**values)
    title = step.title if common.title.strip() else activity.on_its_own().title
    return structs.replace(step, title=title, activity=activity), faults


def _as_slide(step: LessonStep, slide: SlideFields, wording: Wording) -> LessonStep:
    path = slide.link.strip()
    label = slide.link_label if slide.link_label.strip() else path
    link = Link(wording(label), path) if label else None
    hands = tuple(filter(str.strip, slide.hands))
    points = _lines(slide.points, wording)
    return structs.replace(step, points=points, hands=hands, totals=slide.totals, link=link)


def _lines(typed: Iterable[str], wording: Wording) -> tuple[Text, ...]:
    return tuple(wording(line) for line in typed if line.strip())


def _with_plain_keys(table: Mapping[str, object]) -> tuple[dict[str, object], list[FieldFault]]:
    plain: dict[str, object] = {}
    faults = []
    for key, value in table.items():
        if plain_key(key) in plain:
            faults.append((quoted(key), Text("This key is given twice, in two spellings.")))
        plain.setdefault(plain_key(key), value)
    return plain, faults


def _given(fields: Struct) -> Table:
    values = ((field, getattr(fields, field.name)) for field in structs.fields(fields))
    given = {field.name: value for field, value in values if value != field.default}
    return {
        name: list(value) if isinstance(value, tuple) else to_builtins(value) for name, value in given.items()
    }
