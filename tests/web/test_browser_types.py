from dataclasses import dataclass
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from scripts.browser_types import Declarations, declarations_for
from webapp.engine.cards import Cards
from webapp.text import Text


@dataclass
class Part:
    label: Text | str = ""


class Terse(Struct, tag="terse", omit_defaults=True):
    part: Part | None
    ack: str | None = None
    more: "tuple[Terse, ...]" = ()


def written(kind):
    declarations = Declarations()
    declarations.add("a.py", "A", kind)
    return " ".join(str(declarations).split()).replace(f"{__name__.replace('.', '/')}.py", "here")


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (Cards, "Array<string>"),
        (tuple[int, float | None], "[number, number | null]"),
        (list[Annotated[int, Meta(ge=1)] | None], "Array<number | null>"),
        (dict[Literal["hit", "stand"], Text], 'Partial<Record<"hit" | "stand", string>>'),
        (dict[int, bool], "Record<number, boolean>"),
    ],
)
def test_a_type_is_written_as_its_json(kind, expected):
    assert written(kind) == f'declare module "a.py" {{ type A = {expected}; }}'


def test_only_a_struct_that_omits_defaults_has_optional_fields():
    fields = (
        'type: "terse"; part: import("here").Part | null; ack?: string; more?: Array<import("here").Terse>;'
    )
    assert f"type Terse = {{ {fields} }}" in written(Terse)
    assert "type Part = { label: string; }" in written(Terse)


def test_an_unknown_type_is_refused():
    with pytest.raises(NotImplementedError, match="complex"):
        written(complex)


def test_the_imports_of_scripts_are_the_roots():
    found = declarations_for(['/** @import { SeatView as Seat, Turn } from "webapp/engine/view.py" */'])
    named = {line.split()[1] for line in found.splitlines() if line.startswith("  type ")}
    assert named == {"SeatView", "HandView", "InsuranceView", "Turn"}
