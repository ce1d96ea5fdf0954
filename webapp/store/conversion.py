"""Copies a value of one type into another type that has the same fields.

The types are compared when the copier is built. So a field, a class or a choice that only one side has is an
error at import, and never data that is dropped.
"""

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, singledispatch
from types import UnionType
from typing import Any, ClassVar, Literal, NewType, TypeAlias, Union, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict

Copier = Callable[[Any], Any]
_Type: TypeAlias = Any
_ByHand = Mapping[_Type, tuple[Copier, _Type]]

_CONTAINERS: Mapping[object, type] = {tuple: tuple, list: list, dict: dict, Mapping: dict}
_VERSION = re.compile(r"V(\d+)$")


def copier(source: _Type, target: _Type, *by_hand: Copier) -> Copier:
    """Raises TypeError unless every `source` fits `target`.

    Each of `by_hand` takes over for the class that its parameter is annotated with. What it returns is copied
    on in its turn, so one version can be upgraded to the next.
    """
    functions = {}
    for function in by_hand:
        taken, returned = get_type_hints(function).values()
        functions[taken] = function, returned
    return _copier(source, target, functions)


def _copier(source: _Type, target: _Type, by_hand: _ByHand) -> Copier:
    sources, targets = _members(source), _members(target)
    by_name = any(sum(map(_is_record, side)) > 1 for side in (sources, targets))
    copiers = {kind: _member_copier(kind, target, by_hand, by_name) for kind in sources}
    if len(set(copiers.values())) == 1:
        return copiers[sources[0]]
    dispatch = singledispatch(_same)
    for kind, copy in copiers.items():
        if copy is not _same:
            dispatch.register(get_origin(kind) or kind, copy)
    copier_for = cache(dispatch.dispatch)
    return lambda value: copier_for(value.__class__)(value)


def _member_copier(source: _Type, target: _Type, by_hand: _ByHand, by_name: bool) -> Copier:
    targets = _members(target)
    if source in targets:
        return _same
    if source in by_hand:
        function, returned = by_hand[source]
        rest = _copier(returned, target, by_hand)
        return lambda value: rest(function(value))
    if _is_record(source):
        records = filter(_is_record, targets)
        if fitting := [kind for kind in records if not by_name or _name(kind)[0] == _name(source)[0]]:
            return _record_copier(source, max(fitting, key=_name), by_hand)
    elif container := _container(source):
        for kind in targets:
            if _container(kind) is container and len(get_args(kind)) == len(get_args(source)):
                parts = zip(get_args(source), get_args(kind), strict=True)
                return _container_copier(source, [_copier(*pair, by_hand) for pair in parts])
    raise TypeError(f"{source} has no counterpart")


def _record_copier(source: type, target: type, by_hand: _ByHand) -> Copier:
    mine, theirs = _fields(source), _fields(target)
    if odd := mine.keys() ^ theirs.keys():
        raise TypeError(f"only one of {source.__name__} and {target.__name__} has {sorted(odd)}")
    changing = []
    for name in mine:
        try:
            if (part := _copier(mine[name], theirs[name], by_hand)) is not _same:
                changing.append((name, part))
        except TypeError as error:
            raise TypeError(f"{source.__name__}.{name}: {error}") from None
    read = (
        asdict if issubclass(source, Struct) else lambda value: {name: getattr(value, name) for name in mine}
    )

    def copy(value: Any) -> object:  # noqa: ANN401
        fields = read(value)
        for name, part in changing:
            fields[name] = part(fields[name])
        return target(**fields)

    return copy


def _container_copier(source: _Type, parts: Sequence[Copier]) -> Copier:
    container, first, last = _container(source), parts[0], parts[-1]
    if all(part is _same for part in parts):
        return _same
    if container is dict:
        return lambda values: {first(key): last(each) for key, each in values.items()}
    if container is list or ... in get_args(source):
        return lambda values: container(map(first, values))
    return lambda values: tuple(copy(each) for copy, each in zip(parts, values, strict=True))


def _fields(record: type) -> dict[str, _Type]:
    return {name: kind for name, kind in get_type_hints(record).items() if get_origin(kind) is not ClassVar}


def _members(kind: _Type) -> list[_Type]:
    """The alternatives of a union. Each choice of a Literal is one."""
    origin: object = get_origin(kind)
    if origin in (Union, UnionType):
        return [member for each in get_args(kind) for member in _members(each)]
    if origin is Literal:
        return [Literal[choice] for choice in get_args(kind)]
    return [kind.__supertype__ if isinstance(kind, NewType) else kind]


def _container(kind: _Type) -> _Type:
    return _CONTAINERS.get(get_origin(kind))


def _is_record(kind: _Type) -> bool:
    return isinstance(kind, type) and (issubclass(kind, Struct) or dataclasses.is_dataclass(kind))


def _name(kind: type) -> tuple[str, int]:
    """In a union, `Asked` goes with `AskedV1` and `AskedV2`, and is written as the newest of them."""
    name, *version = _VERSION.split(kind.__name__)
    return name, int(version[0]) if version else 0


def _same(value: object) -> object:
    return value
