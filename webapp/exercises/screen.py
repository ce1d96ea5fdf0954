"""What the page is sent for one step. Whatever the learner has yet to work out is left out of it."""

from dataclasses import dataclass
from typing import Literal

from webapp.engine.cards import Cards
from webapp.engine.steps import Step
from webapp.engine.view import View
from webapp.questions.controls import Controls
from webapp.questions.hands import HandTotal
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Label
from webapp.text import Text

Shows = tuple[Literal["tags", "count"], ...]


@dataclass(frozen=True, slots=True)
class CardRow:
    cards: Cards
    label: Label = ""
    total: HandTotal | None = None
    values: tuple[int, ...] = ()
    tags: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Felt:
    view: View
    steps: tuple[Step, ...] = ()
    """Those of the last move."""
    shows: Shows = ()


@dataclass(frozen=True, slots=True)
class GridCell:
    text: Label
    kind: Literal["", "soft", "hard", "bust", "right", "mistake"] = ""
    spoken: Label = ""
    """For where the text leans on the cell's shape."""


@dataclass(frozen=True, slots=True)
class Grid:
    caption: Text
    heads: tuple[Label, ...]
    rows: tuple[tuple[Label, tuple[GridCell, ...]], ...]


@dataclass(frozen=True, slots=True)
class Column:
    label: Label
    value: float | None = None
    text: str = "?"
    marked: bool = False
    tag: str = ""


@dataclass(frozen=True, slots=True)
class Columns:
    caption: Text
    bars: tuple[Column, ...]
    reach: tuple[float, ...] = ()
    """Values to leave room for, so that the scale holds still as bars are uncovered."""


@dataclass(frozen=True, slots=True)
class Reading:
    label: Label
    text: str
    operator: str = ""
    """What stands before it in a sum."""


@dataclass(frozen=True, slots=True)
class Fortunes:
    """Chips won or lost, at each of `rounds`."""

    rounds: tuple[int, ...]
    players: tuple[tuple[float, ...], ...]
    average: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Board:
    """What lies on the stage. The felt fills it alone; the other parts go together."""

    hands: tuple[CardRow, ...] = ()
    figures: tuple[Reading, ...] = ()
    grid: Grid | None = None
    bars: Columns | None = None
    fortunes: Fortunes | None = None
    felt: Felt | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    board: Board
    remark: Text | None
    reached: bool
    """Whether the learner has now found what was asked for."""


@dataclass(frozen=True, slots=True)
class Feedback:
    lines: tuple[Text, ...]
    verdict: Literal["right", "mistake"] | None = None
    """Of the first line."""
    misconception: Misconception | None = None
    looks_back: bool = False
    """It is about the last move, and so comes before the next prompt."""


@dataclass(frozen=True, slots=True)
class Screen:
    board: Board
    prompt: Text | None
    controls: Controls | None = None
    feedback: Feedback | None = None
    done: bool = False
