"""What the page is sent for one step. Whatever the learner has yet to work out is left out of it."""

from dataclasses import dataclass
from typing import Literal

from webapp.engine.cards import Cards
from webapp.engine.cards_left import CardsLeft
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


Points = tuple[tuple[float, float], ...]


@dataclass(frozen=True, slots=True)
class Line:
    name: Text
    points: Points
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Lines:
    title: Text
    x_label: Text
    y_label: Text
    named: tuple[Line, ...]
    crowd: tuple[Points, ...] = ()
    """Drawn faintly behind them, with no names."""
    unit: Literal["chips", "share"] = "chips"
    top: float | None = None
    """Where the scale ends, if the first few points would otherwise flatten the rest."""


@dataclass(frozen=True, slots=True)
class ShoePicture:
    left: CardsLeft
    """If it has `draws`, they are marked and their fraction is given."""
    marked: tuple[int, ...] = ()
    """Values to point at."""
    tens: bool = False
    """Whether to set the share of tens against the third that insurance needs."""


@dataclass(frozen=True, slots=True)
class Branch:
    label: Label
    chance: str
    """Such as 4/52, or "?"."""
    then: tuple["Branch", ...] = ()
    result: Label = ""
    """At the end of a path."""
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Tree:
    heads: tuple[Text, Text]
    """What each of its two levels is."""
    branches: tuple[Branch, ...]


@dataclass(frozen=True, slots=True)
class Board:
    """What lies on the stage. The felt fills it alone; the other parts go together."""

    hands: tuple[CardRow, ...] = ()
    figures: tuple[Reading, ...] = ()
    grid: Grid | None = None
    bars: Columns | None = None
    lines: Lines | None = None
    shoe: ShoePicture | None = None
    tree: Tree | None = None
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
