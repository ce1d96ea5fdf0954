"""Reads and writes a lesson's TOML file."""

import re
import tomllib
from dataclasses import replace
from decimal import Decimal

import tomli_w
import webencodings

from webapp.classroom.lesson import Lesson
from webapp.lessons.faults import Fault, FaultyLessonError, faults_of
from webapp.lessons.plain_form import Wording, from_plain, to_plain
from webapp.text import Language, Text, Words, quoted

MAX_FILE_BYTES = 256 * 1024
TOO_LARGE = Fault(Text("A lesson’s file holds at most 256 KB."))
_MOST_FAULTS = 200
_TOO_DEEP = Fault(Text("This is nested far deeper than any lesson."))
# tomllib takes quadratic time and memory over the parts of a dotted key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
_STEP_LINE = re.compile(r"(?i)\s*\[\[\s*step\s*\]\]")
_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)")


def read_file(content: bytes, wording: Wording = Words) -> Lesson:
    """All or nothing. Raises FaultyLessonError, with every fault that can be found."""
    if len(content) > MAX_FILE_BYTES:
        raise FaultyLessonError([TOO_LARGE], "too_large")
    text = re.sub("\r\n?", "\n", _decoded(content))
    lesson, unread = from_plain(_parsed(text), wording)
    # A value that could not be read would be reported once more, as missing.
    known = {(fault.step, fault.field) for fault in unread}
    unmade = {fault.step for fault in unread if fault.step and not lesson.steps[fault.step - 1].activity}
    further = [
        fault
        for fault in faults_of(lesson)
        if (fault.step, fault.field) not in known and not (fault.step in unmade and fault.field == "title")
    ]
    if faults := sorted(unread + further, key=lambda fault: fault.step or 0):
        raise FaultyLessonError(_with_lines(faults[:_MOST_FAULTS], text, len(lesson.steps)))
    return lesson


def write_file(lesson: Lesson, language: Language) -> str:
    plain = to_plain(lesson, language)
    # One at a time, or the library would put short steps into one array.
    steps = [f"[[step]]\n{tomli_w.dumps(step, indent=2)}" for step in plain.pop("step")]
    return "\n".join([tomli_w.dumps(plain, indent=2), *steps])


def _decoded(content: bytes) -> str:
    try:
        return webencodings.decode(content, webencodings.UTF8, errors="strict")[0]
    except UnicodeDecodeError as error:
        problem = Text("This is not UTF-8 text. In Notepad, choose Save as, and then the encoding UTF-8.")
        raise FaultyLessonError([Fault(problem, line=content.count(b"\n", 0, error.start) + 1)]) from error


def _parsed(text: str) -> dict[str, object]:
    if _LONG_KEY.search(text):
        raise FaultyLessonError([_TOO_DEEP])
    try:
        # A Decimal keeps 1.50 as it was typed, for where it stands as a text.
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise FaultyLessonError([_TOO_DEEP]) from None
    except (ValueError, ArithmeticError) as error:
        raise FaultyLessonError([_syntax_fault(text, str(error))]) from error


def _syntax_fault(text: str, reason: str) -> Fault:
    lines = text.rstrip().split("\n")
    line = min(int(place[1]), len(lines)) if (place := _PLACE.search(reason)) else len(lines)
    if re.match(r"[^\"']*[“”„«‘’]", lines[line - 1]):  # noqa: RUF001
        return Fault(Text('Put a text between straight quotes, as in title = "Aces".'), line=line)
    # Quoted, which also shows what cannot be seen, such as a no-break space.
    problem = Text(
        "%(typed)s cannot be read as TOML: %(reason)s.", typed=quoted(lines[line - 1].strip(" \t"), 40)
    )
    return Fault(problem.filled(reason=_PLACE.sub("", reason).strip()[:120]), line=line)


def _with_lines(faults: list[Fault], text: str, steps: int) -> list[Fault]:
    """The parser keeps no places, so the steps are found by their first lines, if they all have one."""
    starts = [number for number, line in enumerate(text.split("\n"), start=1) if _STEP_LINE.match(line)]
    if len(starts) != steps:
        return faults
    return [replace(fault, line=starts[fault.step - 1]) if fault.step else fault for fault in faults]
