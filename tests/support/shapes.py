"""Describes the stored shapes as facts about their JSON, whatever their classes and fields are called.

`python -m tests.support.shapes` records the facts that are new. It never takes one out.
"""

from pathlib import Path
from typing import Union, get_args

import msgspec
from msgspec import inspect

from webapp.classroom.catalogue import ACTIVITY
from webapp.drills.catalogue import DRILLS
from webapp.questions.catalogue import CASE
from webapp.store.shapes import assignments, challenge, lessons, progress, room_events, seats, table_events

RECORDED = Path(__file__).parents[1] / "data/shapes.txt"
STORED = {
    "log": table_events.TableEvent,
    "room_log": room_events.RoomEvent,
    "settings": seats.SettingsV1,
    "move": seats.BetV1 | seats.DecisionV1,
    "mark": seats.MarkV1,
    "count-checks": seats.CheckpointV1,
    "lesson": progress.LessonProgressV1,
    "drill-setup": progress.DrillSetupV1,
    "drill": progress.DrillRecordV1,
    "drill.asked.question": Union[*(drill.codec.shape for drill in DRILLS.values())],
    "challenge-attempt": challenge.ShoeTryV1,
    "challenge-record": challenge.RecordV1,
    "own-lesson": lessons.LessonV1,
    "assignment": assignments.TaskV1,
    "title": lessons.WordsV1,
    "case": CASE.shape,
    "room_log(type=began).step.activity": ACTIVITY.shape,
}
OWN_SHAPES = {*get_args(CASE.shape | ACTIVITY.shape), *(drill.codec.shape for drill in DRILLS.values())}
"""A case, an activity or a task of plain values lives with its kind."""


def facts(stored=STORED):
    """A shape that loses none of its facts still reads all that it once wrote."""
    return {fact for place, shape in stored.items() for fact in _facts(place, inspect.type_info(shape))}


def _facts(path, kind):
    match kind:
        case inspect.UnionType(members):
            for member in members:
                yield from _facts(path, member)
        case inspect.LiteralType(values):
            yield from (f"{path} may be {value!r}" for value in values)
        case inspect.VarTupleType() | inspect.ListType():
            yield from _facts(f"{path}[]", kind.item_type)
        case inspect.TupleType(items):
            for index, item in enumerate(items):
                yield from _facts(f"{path}[{index} of {len(items)}]", item)
        case inspect.DictType(key, value):
            yield from _facts(f"{path}{{key}}", key)
            yield from _facts(f"{path}{{}}", value)
        case inspect.StructType():
            yield from _struct_facts(f"{path}({kind.tag_field}={kind.tag})" if kind.tag else path, kind)
        case _:
            assert not hasattr(kind, "cls") or kind.cls is object, f"{path} holds a working class"
            limits = {
                name: limit for name, limit in msgspec.structs.asdict(kind).items() if limit is not None
            }
            yield f"{path} may be {type(kind).__name__.removesuffix('Type').lower()} {limits or ''}".strip()


def _struct_facts(path, kind):
    is_own_shape = kind.cls in OWN_SHAPES
    assert is_own_shape or kind.cls.__module__.startswith("webapp.store.shapes."), (
        f"{path} holds a working class"
    )
    required = sorted(field.encode_name for field in kind.fields if field.required)
    yield f"{path} is {'a list' if kind.array_like else 'an object'} that needs {required}"
    for field in kind.fields:
        yield from _facts(f"{path}.{field.encode_name}", field.type)
        if field.default is not msgspec.NODEFAULT:
            yield f"{path}.{field.encode_name} defaults to {field.default!r}"


def recorded():
    return set(RECORDED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    RECORDED.write_text("".join(f"{fact}\n" for fact in sorted(recorded() | facts())), "utf-8")
