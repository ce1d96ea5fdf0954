"""Reads a table of plain values into a struct, field by field, so that every fault is found."""

import re
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from difflib import get_close_matches
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, inspect, structs

from webapp.classroom.activity import FieldFault
from webapp.text import InputError, Plural, Text, quoted
from webapp.text.numbers import number, read_number

_MOST_UNKNOWN_KEYS = 10
"""In one table. Looking for what was meant is slow."""
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MAY_BE_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}\b")


def plain_key(key: str) -> str:
    return re.sub(r"[-\s]", "_", key.strip().lower())


def names_in(shape: type[Struct]) -> list[str]:
    return list(shape.__struct_fields__)


def unknown_keys(table: Mapping[str, object], known: Collection[str]) -> Iterator[FieldFault]:
    for key in [key for key in table if key not in known][:_MOST_UNKNOWN_KEYS]:
        if meant := get_close_matches(key[:40], known, n=1):
            yield quoted(key), Text("This key is not known here. Did you mean %(meant)s?", meant=meant[0])
        else:
            yield (
                quoted(key),
                Text("This key is not known here. The keys are: %(keys)s.", keys=", ".join(known)),
            )


def read_fields(
    shape: type[Struct], table: Mapping[str, object], choices: Mapping[str, Collection[str]] | None = None
) -> tuple[dict[str, Any], list[FieldFault]]:
    """The values that are sound, and the faults of the rest. `choices` limits fields of text."""
    values, faults = {}, []
    for field, kind in _fields(shape):
        if allowed := (choices or {}).get(field.name):
            kind = inspect.LiteralType(tuple(allowed))
        if table.get(field.name) is None:
            if field.required:
                faults.append((field.name, Text("It is missing. %(wanted)s", wanted=_wanted(kind))))
            continue
        try:
            values[field.name] = msgspec.convert(_tidied(table[field.name], kind), field.type, strict=False)
        except InputError as error:
            faults.append((field.name, error.text))
        except ValueError:
            faults.append((field.name, _wanted(kind)))
    return values, faults


@cache
def _fields(shape: type[Struct]) -> list[tuple[structs.FieldInfo, inspect.Type]]:
    """An optional field is left out, since a file has no way to write None."""
    kinds = [(field, inspect.type_info(field.type)) for field in structs.fields(shape)]
    return [(field, kind.types[0] if isinstance(kind, inspect.UnionType) else kind) for field, kind in kinds]


def _tidied(value: object, kind: inspect.Type) -> object:
    """What has only one meaning is taken, whether or not it is in quotes or in brackets."""
    match kind, value:
        case inspect.VarTupleType(), _:
            return [_tidied(each, kind.item_type) for each in (value if isinstance(value, list) else [value])]
        case inspect.BoolType(), str():
            return value.strip().lower()
        case inspect.LiteralType(), str() if (chosen := value.strip().lower()) in kind.values:
            return chosen
        case inspect.LiteralType(), _:
            raise ValueError(value)
        case _, bool():
            return value
        case inspect.StrType(), str() | int() | Decimal():
            return _CONTROLS.sub(" ", str(value).replace("\r\n", "\n"))
        case inspect.FloatType(), str() if _MAY_BE_THOUSANDS.search(value):
            problem = Text("The comma could mark thousands or decimals. Write 1500 or 1.5, with no comma.")
            raise InputError("bad_lesson", problem)
        case inspect.IntType() | inspect.FloatType(), str():
            return read_number(value)
        case _, Decimal():
            return float(value)
    return value


def _wanted(kind: inspect.Type) -> Text:
    match kind:
        case inspect.VarTupleType():
            each = _wanted(kind.item_type)
            return Text(
                "Give a list of at most %(most)s. For each: %(each)s", most=kind.max_length, each=each
            )
        case inspect.LiteralType():
            return Text("Give one of these: %(values)s.", values=", ".join(map(str, kind.values)))
        case inspect.IntType(ge=int(low), le=int(high)):
            return Text("Give a whole number from %(low)s to %(high)s.", low=number(low), high=number(high))
        case inspect.FloatType() if kind.ge is not None and kind.le is not None:
            return Text("Give a number from %(low)s to %(high)s.", low=number(kind.ge), high=number(kind.le))
        case inspect.BoolType():
            return Text("Give true or false.")
        case inspect.StrType(max_length=int(most)):
            return Plural(
                "Give a text of at most %(count)s character.",
                "Give a text of at most %(count)s characters.",
                count=most,
            )
    return Text("Give a text in quotes.")
