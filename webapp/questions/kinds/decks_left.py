"""How many decks are left to deal, going by the discard tray?"""

from webapp.engine.cards import DECK
from webapp.questions.marking import NumberEntry
from webapp.questions.model import Case, Option, Question
from webapp.text import InputError, Text
from webapp.text.numbers import number, read_number

_DECKS = NumberEntry(with_sign=False)


def precision(decks: int) -> float:
    """In decks: how finely a counter judges a shoe of this size, and how far off an answer may be."""
    return 0.25 if decks <= 2 else 0.5


class DecksLeft(Case, frozen=True, tag="tray"):
    decks: int
    filled: float
    """The height of the discards, where the whole shoe would be 1."""

    @property
    def played(self) -> float:
        return round(self.filled * self.decks * len(DECK)) / len(DECK)

    def ask(self) -> Question:
        # From the rounded figure, so that the two add up as they are shown.
        answer = _DECKS.option(self.decks - round(self.played, 2), "right")
        sums = Text("Decks played: %(played)s of %(decks)s. That leaves %(left)s.")
        sums = sums.filled(decks=self.decks, played=number(self.played), left=answer.label)
        return Question(Text("How many decks are left to deal?"), (answer,), self._read, reasons=(sums,))

    def _read(self, typed: str) -> Option:
        given, left, tolerance = read_number(typed), self.decks - self.played, precision(self.decks)
        if not 0 <= given <= self.decks:
            raise InputError(
                "out_of_range", Text("Give the decks left, from 0 to %(decks)s.", decks=self.decks)
            )
        if abs(given - left) <= tolerance:
            return _DECKS.option(given, "right")
        if abs(given - self.played) <= tolerance:
            remark = Text("You judged the tray well, but the question is what is still to come.")
        elif given > left:
            remark = Text("The tray holds more than you thought.")
        else:
            remark = Text("The tray holds less than you thought.")
        return _DECKS.option(given, remark=remark)
