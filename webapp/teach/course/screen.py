"""What the page is sent for one step. Whatever the learner has yet to work out is left out of it."""

from dataclasses import dataclass
from typing import Literal

from webapp.engine.cards import Cards
from webapp.engine.steps import Step
from webapp.engine.text import Text
from webapp.engine.view import View
from webapp.teach.misconceptions import Misconception

Label = Text | str


@dataclass(frozen=True, slots=True)
class Total:
    total: int
    soft: bool
    blackjack: bool
    bust: bool


@dataclass(frozen=True, slots=True)
class CardRow:
    cards: Cards
    label: Label = ""
    total: Total | None = None
    values: tuple[int, ...] = ()
    tags: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Felt:
    view: View
    steps: tuple[Step, ...] = ()
    """Those of the last move."""
    shows: tuple[Literal["tags", "count"], ...] = ()


@dataclass(frozen=True, slots=True)
class Cell:
    text: Label
    kind: Literal["", "soft", "hard", "bust", "right", "mistake"] = ""
    spoken: Label = ""
    """For where the text leans on the cell's shape."""


@dataclass(frozen=True, slots=True)
class Grid:
    caption: Text
    heads: tuple[Label, ...]
    rows: tuple[tuple[Label, tuple[Cell, ...]], ...]


@dataclass(frozen=True, slots=True)
class Bar:
    label: Label
    value: float | None = None
    text: str = "?"
    marked: bool = False
    tag: str = ""


@dataclass(frozen=True, slots=True)
class Bars:
    caption: Text
    bars: tuple[Bar, ...]
    reach: tuple[float, ...] = ()
    """Values to leave room for, so that the scale holds still as bars are uncovered."""


@dataclass(frozen=True, slots=True)
class Figure:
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
    figures: tuple[Figure, ...] = ()
    grid: Grid | None = None
    bars: Bars | None = None
    fortunes: Fortunes | None = None
    felt: Felt | None = None


@dataclass(frozen=True, slots=True)
class Key:
    move: str
    label: Label
    enabled: bool = True
    used: bool = False


@dataclass(frozen=True, slots=True)
class Controls:
    kind: Literal["choices", "keypad", "table", "number"]
    keys: tuple[Key, ...] = ()


@dataclass(frozen=True, slots=True)
class Feedback:
    lines: tuple[Text, ...]
    verdict: Literal["right", "mistake"] | None = None
    """Of the first line."""
    misconception: Misconception | None = None


@dataclass(frozen=True, slots=True)
class Screen:
    board: Board
    prompt: Text | None
    controls: Controls | None = None
    feedback: Feedback | None = None
    done: bool = False
