"""A question as it was asked, with its answer, and the tally of what the class said.

It is stored whole, so that a later fix to the odds cannot regrade a class. Add a field only with a default.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from webapp.engine.cards import Card, Cards
from webapp.engine.numbers import number, read_number, signed
from webapp.engine.text import InputError, Text

Kind = Literal["soft-or-hard", "total", "play", "true-count", "check", "running-count", "bet", "vote"]

_BELIEVABLE = range(-99, 100)


class Slip(Struct, frozen=True):
    """The misconception behind a wrong answer."""

    name: Text
    correction: Text


class Option(Struct, frozen=True):
    key: str
    label: Text
    right: bool | None = False
    """None where there is no right answer."""
    slip: Slip | None = None
    value: float | None = None
    """What it is worth, in hundredths of a chip."""


class Recount(Struct, frozen=True):
    start: int
    cards: Cards
    tags: tuple[int, ...]


class Pairing(Struct, frozen=True):
    """What ties a question of the check before to its twin in the check after."""

    key: str
    topic: Text
    when: Literal["before", "after"]


class Question(Struct, frozen=True):
    kind: Kind
    prompt: Text
    options: tuple[Option, ...]
    """The choices. For a typed number: the right one, and the wrong ones that have a known cause."""
    typed: bool = False
    cards: Cards = ()
    up: Card | None = None
    reasons: tuple[Text, ...] = ()
    values_are: Text | None = None
    from_shoe: bool = False
    """Its values and reasons come from the cards that are left, so they would give a hidden count away."""
    recount: Recount | None = None
    pairing: Pairing | None = None
    usual: str | None = None
    """In a vote, what is played if it ties for the most votes."""

    @property
    def marked(self) -> bool:
        return any(option.right for option in self.options)

    @property
    def on_the_felt(self) -> bool:
        return self.kind in ("running-count", "bet", "vote")

    @property
    def secret(self) -> bool:
        return self.pairing is not None and self.pairing.when == "before"

    def option(self, key: str) -> Option:
        known = next((option for option in self.options if option.key == key), None)
        return known or number_option(int(key), self.kind)

    def read_answer(self, given: str) -> str:
        """The answer's key. Raises InputError, which means ask again."""
        if not self.typed:
            if given not in (option.key for option in self.options):
                raise InputError("bad_answer", Text("Choose one of the answers."))
            return given
        value = read_number(given)
        if not value.is_integer() or int(value) not in _BELIEVABLE:
            raise InputError("bad_answer", Text("Give a whole number of one or two digits."))
        return str(int(value))


class Bar(Struct):
    option: Option
    votes: int


def number_option(value: int, kind: Kind, right: bool = False, slip: Slip | None = None) -> Option:
    written = number(value) if kind == "total" else signed(value)
    return Option(str(value), Text("%(number)s", number=written), right, slip)


def number_options(kind: Kind, right: int, slips: Iterable[tuple[int, Slip]]) -> tuple[Option, ...]:
    """Where two slips lead to one number, the first is named."""
    options = {right: number_option(right, kind, right=True)}
    for value, slip in slips:
        options.setdefault(value, number_option(value, kind, slip=slip))
    return tuple(options.values())


def tally(question: Question, answers: Iterable[str]) -> list[Bar]:
    """Every choice; or, in order, the right number and each one that was sent."""
    votes = Counter(answers)
    keys = [option.key for option in question.options if option.right or not question.typed]
    if question.typed:
        keys = sorted({*keys, *votes}, key=int)
    return [Bar(question.option(key), votes[key]) for key in keys]


def commonest_wrong(bars: Iterable[Bar]) -> Bar | None:
    wrong = (bar for bar in bars if bar.votes and bar.option.right is False)
    return max(wrong, key=lambda bar: (bar.votes, bar.option.slip is not None), default=None)


def majority(question: Question, bars: Iterable[Bar]) -> Bar:
    return max(bars, key=lambda bar: (bar.votes, bar.option.key == question.usual))
