"""Finds every marked text in the source.

Babel's own extractors skip a call that is nested in another, as ours often are.
"""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from jinja2 import Environment, nodes

from webapp.lessons.files import read_file
from webapp.text import Text, catalogued

ROOT = Path(__file__).resolve().parent.parent

_LITERALS = {"Text": 1, "Plural": 2, "_": 1, "ngettext": 2, "pgettext": 2}
# The command line is in English, and the other three define the calls.
_SKIPPED = ("webapp/cli/", "webapp/text/__init__.py", "webapp/web/language.py", "static/js/lib/language.js")
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_SCRIPT_CALL = re.compile(
    rf"(?<![\w$.])(_|ngettext|pgettext)\(\s*(?:({_STRING})\s*(?=[,)])(?:,\s*({_STRING})\s*(?=[,)]))?)?"
)


class Call(NamedTuple):
    name: str
    line: int
    arguments: list[object]
    """Each is None unless it is a literal."""
    context: object = ""


class MarkingError(Exception):
    pass


def extract(root: Path = ROOT) -> Catalog:
    """Raises MarkingError for a call that no translator could be shown."""
    catalogue = Catalog(fuzzy=False)
    readers = {
        "webapp/**/*.py": _in_python,
        "webapp/lessons/builtin/**/*.toml": _in_lesson,
        "templates/**/*.html": _in_template,
        "static/**/*.js": _in_script,
    }
    for pattern, calls_in in readers.items():
        for file in sorted(path.relative_to(root).as_posix() for path in root.glob(pattern)):
            if not file.startswith(_SKIPPED):
                for call in sorted(calls_in((root / file).read_text("utf-8")), key=lambda call: call.line):
                    _add(catalogue, file, call)
    return catalogue


def _add(catalogue: Catalog, file: str, call: Call) -> None:
    wanted = _LITERALS[call.name]
    forms = [each for each in call.arguments[:wanted] if isinstance(each, str) and each]
    if len(forms) < wanted or not isinstance(call.context, str):
        raise MarkingError(f"{file}:{call.line}: {call.name}() needs each text as one double-quoted literal.")
    context = (forms.pop(0) if call.name == "pgettext" else call.context) or None
    message = tuple(forms) if forms[1:] else forms[0]
    if (known := catalogue.get(forms[0], context)) and known.id != message:
        raise MarkingError(f"{file}:{call.line}: {forms[0]!r} has another plural elsewhere.")
    # Without line numbers, an edit to the code leaves the catalogues alone.
    catalogue.add(message, locations=[(file, 0)], context=context)


def _in_python(source: str) -> Iterator[Call]:
    def literal(node: ast.expr) -> object:
        return node.value if isinstance(node, ast.Constant) else None

    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name(id="Text" | "Plural" as name)):
                context = next((literal(each.value) for each in node.keywords if each.arg == "context"), "")
                yield Call(name, node.lineno, [*map(literal, node.args)], context)


def _in_lesson(source: str) -> Iterator[Call]:
    texts: list[Text] = []

    def noted(english: str) -> Text:
        texts.append(catalogued(english))
        return texts[-1]

    read_file(source.encode(), noted)
    return (Call("Text", 0, [*text.forms]) for text in texts if str(text))


def _in_template(source: str) -> Iterator[Call]:
    for node in Environment().parse(source).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name) and node.node.name in _LITERALS:
            arguments = [each.value if isinstance(each, nodes.Const) else None for each in node.args]
            yield Call(node.node.name, node.lineno, arguments)


def _in_script(source: str) -> Iterator[Call]:
    for found in _SCRIPT_CALL.finditer(source):
        name, *literals = found.groups()
        line = source.count("\n", 0, found.start()) + 1
        yield Call(name, line, [each and json.loads(each) for each in literals])
