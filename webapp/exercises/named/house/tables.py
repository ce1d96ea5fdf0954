"""An expected value, laid out as a table of results times their chances."""

from dataclasses import dataclass
from fractions import Fraction

from webapp.exercises.screen import Board, Grid, GridCell
from webapp.text import Numeral, Text
from webapp.text.numbers import percent, signed

EXPECTED_VALUE = Text("Expected value")
HEADS = (Text("Result", context="chips won or lost"), Text("Chance"), Text("Result × chance"))
_GAP = GridCell("?")
# On paper, an empty cell gets a line to write on.
_UNUSED = GridCell(" ")


@dataclass(frozen=True, slots=True)
class Outcome:
    name: Text
    chips: int
    chance: Fraction
    written: str
    """The chance, as the table shows it."""


def counted(name: Text, chips: int, cards: int, among: int) -> Outcome:
    return Outcome(name, chips, Fraction(cards, among), f"{cards}/{among}")


def rounded(name: Text, chips: float, chance: float) -> Outcome:
    """The table multiplies the figures that it shows, so that a calculator agrees with it."""
    return Outcome(name, round(chips), round(Fraction(chance), 4), percent(chance, 2))


@dataclass(frozen=True, slots=True)
class ValueTable:
    caption: Text
    outcomes: tuple[Outcome, ...]
    digits: int = 2

    @property
    def value(self) -> float:
        return float(sum(map(self._product, self.outcomes)))

    @property
    def written(self) -> Numeral:
        return signed(self.value, self.digits)

    def board(self, chances: bool = True, products: bool = True, total: bool = True) -> Board:
        """What is switched off is left as a gap."""
        rows = [
            (
                each.name,
                (
                    GridCell(signed(each.chips)),
                    GridCell(each.written) if chances else _GAP,
                    GridCell(signed(float(self._product(each)), self.digits)) if products else _GAP,
                ),
            )
            for each in self.outcomes
        ]
        last = GridCell(self.written, "right" if self.value > 0 else "mistake") if total else _GAP
        rows.append((EXPECTED_VALUE, (_UNUSED, _UNUSED, last)))
        return Board(grid=Grid(self.caption, HEADS, tuple(rows)))

    def _product(self, outcome: Outcome) -> Fraction:
        return round(outcome.chips * outcome.chance, self.digits)
