"""What is wrong with a lesson, and where."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from webapp.classroom.activity import FieldFault, card_faults
from webapp.classroom.lesson import Lesson, LessonStep
from webapp.exercises.boards import check_size
from webapp.text import InputError, Text


@dataclass(frozen=True, slots=True)
class Fault:
    problem: Text
    field: str = ""
    """As the file names it."""
    step: int | None = None
    """Counted from 1."""
    line: int | None = None
    """In a file: its own, or the one on which its step begins."""

    @property
    def told(self) -> Text:
        """With its place."""
        if self.step and self.line:
            places: list[object] = [Text("Step %(step)s (line %(line)s)", step=self.step, line=self.line)]
        elif self.step:
            places = [Text("Step %(step)s", step=self.step)]
        else:
            places = [Text("Line %(line)s", line=self.line)] if self.line else []
        told = self.problem
        for place in reversed([*places, self.field] if self.field else places):
            told = Text("%(place)s: %(problem)s", place=place, problem=told)
        return told


class FaultyLessonError(InputError):
    def __init__(self, faults: Sequence[Fault], code: str = "bad_lesson") -> None:
        super().__init__(code, _in_lines([fault.told for fault in faults]))
        self.faults = faults


def faults_of(lesson: Lesson) -> list[Fault]:
    """What keeps a draft from being run, shared or printed. It needs no odds."""
    faults = [] if str(lesson.title).strip() else [Fault(Text("Give the lesson a title."), "title")]
    if not lesson.steps:
        faults.append(Fault(Text("A lesson needs at least one step."), "step"))
    for number, step in enumerate(lesson.steps, start=1):
        faults += [Fault(problem, field, number) for field, problem in faults_of_step(step)]
    return faults


def faults_of_step(step: LessonStep) -> Iterator[FieldFault]:
    if step.activity:
        yield from step.activity.faults()
    elif not str(step.title).strip():
        yield "title", Text("Give the slide a title.")
    for text in step.hands:
        yield from card_faults("hands", text, check_size)
    if step.link and not _is_safe(step.link.path):
        yield "link", Text("A link starts with https://, or with / for a page of Soft 17, such as /lab.")


def _is_safe(link: str) -> bool:
    """Anything else could run as a script, or leave the site unannounced."""
    try:
        parts = urlsplit(link)
    except ValueError:
        return False
    if parts.scheme:
        return parts.scheme in ("http", "https") and bool(parts.netloc)
    return link.startswith("/") and link[1:2].strip("/\\\t\n") == link[1:2]


def _in_lines(lines: Sequence[Text]) -> Text:
    """By halves, since a text is written by recursion."""
    if len(lines) == 1:
        return lines[0]
    half = len(lines) // 2
    return Text("%(above)s\n%(below)s", above=_in_lines(lines[:half]), below=_in_lines(lines[half:]))
