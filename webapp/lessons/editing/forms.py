"""The form of each type of step, made from its labels and its fields' types."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, inspect, structs

from webapp.classroom.activities.lesson_exercise import LessonExercise
from webapp.classroom.activity import Activity
from webapp.lessons.editing.values import CARD_FIELDS
from webapp.lessons.plain_form import ACTIVITIES, SLIDE, HeadFields, SlideFields, StepFields
from webapp.text import Text

Control = Literal["text", "lines", "number", "switch", "list", "cards", "choices"]

_TITLE = {"title": Text("Title")}
_OPENING = _TITLE | {"minutes": Text("Minutes")}
_CLOSING = {"notes": Text("Your notes")}
_SLIDE = {"points": Text("Points"), "hands": Text("Hands")}
_SLIDE_EXTRAS = {
    "totals": Text("Show the hands’ totals"),
    "link": Text("Link"),
    "link_label": Text("The link’s words"),
}
_SWITCHES = {
    "show_count": Text("Show the count"),
    "show_tags": Text("Show the cards’ tags"),
    "show_odds": Text("Show the odds"),
    "show_shoe": Text("Show the shoe, and with it the count"),
}
_HINTS = {
    **dict.fromkeys(["points", "aims"], Text("One on each line.")),
    "notes": Text("Only you see them. One on each line."),
    "choices": Text("Mark the right one."),
    "count": Text("Made up at random, unless you give hands below."),
    "stack": Text("Dealt in this order: player, dealer face up, player, dealer face down, then each draw."),
}
_HINTS_BY_TYPE = {
    ("questions", "hands"): Text("For the best play, a hand’s last card is the dealer’s."),
    **dict.fromkeys([("choice", "cards"), ("number", "cards")], Text("Only if your question needs cards.")),
}
_WHEN_UNSET = {
    "rounds": Text("Leave it empty to go on until you move to the next step."),
    "skip_to": Text("Leave it empty to skip nothing."),
    "stack": Text("Start a new shoe"),
}


class Field(Struct, frozen=True, kw_only=True):
    name: str
    label: Text
    control: Control
    hint: Text | None = None
    unset: Text | None = None
    """How to leave it at None, where that has a meaning. For cards, the label of the switch that sets it."""
    is_optional: bool = False
    is_extra: bool = False
    """Seldom needed, and so folded away."""
    options: tuple[tuple[str, Text], ...] = ()
    rows: int | None = None
    """The most items, if it is a list of them."""
    least: float = 0
    most: float = 0
    """The largest number, or the most characters or cards in a row."""
    is_whole: bool = True


def head_form() -> list[Field]:
    aims = _fields(HeadFields, {"aims": Text("Aims")}, is_extra=True)
    return [*_fields(HeadFields, _TITLE | {"summary": Text("Summary")}), *aims]


def step_forms() -> dict[str, list[Field]]:
    """By the step's type."""
    opening, closing = _fields(StepFields, _OPENING), _fields(StepFields, _CLOSING)
    switches = _fields(StepFields, _SWITCHES, is_extra=True)
    extras = _fields(SlideFields, _SLIDE_EXTRAS, is_extra=True)
    forms = {SLIDE: [*opening, *_fields(SlideFields, _SLIDE), *closing, *extras, *switches]}
    for kind, shape in ACTIVITIES.items():
        own = _fields(shape, shape.labels)
        forms[kind] = [*opening, *own, *closing, *([] if shape is LessonExercise else switches)]
    return forms


def _fields(shape: type[Struct], labels: Mapping[str, Text], is_extra: bool = False) -> list[Field]:
    types = {field.name: inspect.type_info(field.type) for field in structs.fields(shape)}
    made = []
    for name, label in labels.items():
        kind = types[name]
        is_optional = isinstance(kind, inspect.UnionType)
        field = Field(
            name=name,
            label=label,
            control="text",
            hint=_HINTS_BY_TYPE.get((str(shape.__struct_config__.tag), name), _HINTS.get(name)),
            unset=_WHEN_UNSET.get(name) if is_optional else None,
            is_optional=is_optional,
            is_extra=is_extra,
            options=tuple(shape.choices_for(name).items()) if issubclass(shape, Activity) else (),
        )
        made.append(_typed(field, kind.types[0] if isinstance(kind, inspect.UnionType) else kind))
    return made


def _typed(field: Field, kind: inspect.Type) -> Field:
    rows = None
    if isinstance(kind, inspect.VarTupleType):
        rows, kind = kind.max_length or 20, kind.item_type
    if field.options:
        return structs.replace(field, control="list")
    if field.name in CARD_FIELDS:
        return structs.replace(field, control="cards", rows=rows, most=CARD_FIELDS[field.name])
    match kind:
        case inspect.BoolType():
            return structs.replace(field, control="switch")
        case inspect.IntType() | inspect.FloatType():
            least, most = -999_999 if kind.ge is None else kind.ge, 999_999 if kind.le is None else kind.le
            is_whole = isinstance(kind, inspect.IntType)
            return structs.replace(field, control="number", least=least, most=most, is_whole=is_whole)
        case inspect.StrType():
            control = "choices" if field.name == "choices" else "lines" if rows else "text"
            return structs.replace(field, control=control, rows=rows, most=kind.max_length or 1000)
    raise TypeError(f"The editor has no control for {field.name}, which is a {kind}")
