"""Writes TypeScript declarations for the server's types that the browser's scripts import.

A script names them by their Python file: `@import { View } from "webapp/engine/view.py"`. msgspec's `schema`
and `inspect` cannot do this: they describe what can be read, and refuse `Text | str`, which is only written.
"""

import dataclasses
import importlib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from webapp.text import Text

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "lint/server.d.ts"

_IMPORT = re.compile(r'@import\s*\{([^}]*)\}\s*from "(webapp/[\w/]+\.py)"')
_PLAIN = {
    Any: "unknown",
    object: "unknown",
    NoneType: "null",
    bool: "boolean",
    int: "number",
    float: "number",
}


class Declarations:
    """TypeScript for each type that is added, and for every class within it."""

    def __init__(self) -> None:
        self._by_place: dict[tuple[str, str], str] = {}

    def __str__(self) -> str:
        return "".join(
            f'declare module "{file}" {{\n  type {name} = {text};\n}}\n'
            for (file, name), text in sorted(self._by_place.items())
        )

    def add(self, file: str, name: str, kind: object) -> None:
        # A class that is defined in this file has declared itself by then.
        self._by_place.setdefault((file, name), self._written(kind))

    def _written(self, kind: object) -> str:
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._written(parts[0])
        if isinstance(kind, NewType):
            return self._written(kind.__supertype__)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin is Union or origin is UnionType:
            return self._union(parts)
        if origin is tuple and ... not in parts:
            return f"[{', '.join(map(self._written, parts))}]"
        if isinstance(origin, type) and issubclass(origin, Mapping):
            record = f"Record<{', '.join(map(self._written, parts))}>"
            return f"Partial<{record}>" if get_origin(parts[0]) is Literal else record
        if isinstance(origin, type) and issubclass(origin, Collection):
            return f"Array<{self._written(parts[0])}>"
        if isinstance(kind, type) and (issubclass(kind, Struct) or dataclasses.is_dataclass(kind)):
            return self._reference(kind)
        if isinstance(kind, type) and issubclass(kind, Text | str):
            return "string"
        if kind not in _PLAIN:
            raise NotImplementedError(f"There is no TypeScript for {kind}.")
        return _PLAIN[kind]

    def _union(self, kinds: Iterable[object]) -> str:
        return " | ".join(dict.fromkeys(map(self._written, kinds)))

    def _reference(self, kind: type) -> str:
        file, name = place = f"{kind.__module__.replace('.', '/')}.py", kind.__name__
        if place not in self._by_place:
            # Taken first, since a class may hold itself.
            self._by_place[place] = ""
            self._by_place[place] = "{" + "".join(f"\n    {line};" for line in self._fields(kind)) + "\n  }"
        return f'import("{file}").{name}'

    def _fields(self, kind: type) -> Iterator[str]:
        hints = get_type_hints(kind)
        if dataclasses.is_dataclass(kind):
            for each in dataclasses.fields(kind):
                yield f"{each.name}: {self._written(hints[each.name])}"
            return
        assert issubclass(kind, Struct)
        config = kind.__struct_config__
        if config.tag_field:
            yield f"{config.tag_field}: {json.dumps(config.tag)}"
        for field in structs.fields(kind):
            hint, may_be_omitted = hints[field.name], config.omit_defaults and not field.required
            sent = [hint]
            if may_be_omitted and field.default is None:
                sent = [each for each in get_args(hint) if each is not NoneType]
            yield f"{field.encode_name}{'?' if may_be_omitted else ''}: {self._union(sent)}"


def declarations_for(scripts: Iterable[str]) -> str:
    declarations = Declarations()
    for names, file in (found for script in scripts for found in _IMPORT.findall(script)):
        module = importlib.import_module(file.removesuffix(".py").replace("/", "."))
        for name in re.findall(r"(\w+)(?: as \w+)?", names):
            declarations.add(file, name, getattr(module, name))
    return str(declarations)


if __name__ == "__main__":
    scripts = (script.read_text("utf-8") for script in ROOT.glob("static/js/**/*.js"))
    OUTPUT.write_text(declarations_for(scripts), "utf-8")
