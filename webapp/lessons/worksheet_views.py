"""What the page of a worksheet, or of its key, is sent. The worksheet has no solutions and no notes."""

from msgspec import Struct

from webapp.engine.rules import Rules
from webapp.exercises.screen import Board
from webapp.questions.model import Label
from webapp.text import Text


class Line(Struct, frozen=True):
    text: Label
    letter: str = ""
    """Of a choice."""
    label: Label = ""
    """Of a blank."""


class WrongAnswers(Struct, frozen=True):
    """Wrong answers with one cause."""

    answers: tuple[Line, ...]
    myth: Text | None
    remark: Text | None


class Solution(Struct, frozen=True):
    right: tuple[Line, ...]
    """The best comes first."""
    reasons: tuple[Text, ...]
    is_near_tie: bool = False
    values_are: Text | None = None
    values: tuple[Line, ...] = ()
    wrong: tuple[WrongAnswers, ...] = ()


class Item(Struct, frozen=True):
    number: int
    board: Board
    prompt: Text
    choices: tuple[Line, ...] = ()
    blanks: tuple[Label, ...] = ()
    solution: Solution | None = None


class Passage(Struct, frozen=True):
    """Something to read."""

    board: Board
    lines: tuple[Label, ...]


class Section(Struct, frozen=True):
    title: Text
    parts: tuple[Item | Passage, ...]
    advice: Text | None = None
    after_fold: bool = False
    """It may give away an answer above it, so it lies folded under until it is reached."""
    notes: tuple[Text, ...] = ()


class Sheet(Struct, frozen=True):
    title: Text
    edition: str
    """The same on a worksheet and its key, until a question changes."""
    rules: Rules | None
    """Where a play is asked."""
    sections: tuple[Section, ...]
