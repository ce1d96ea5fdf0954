"""The one form of a question, whether a lesson, a drill, a room or a table asks it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import ClassVar, Literal, Self

from msgspec import Struct

from webapp.coach.grading import Verdict
from webapp.engine.cards import Card, Cards
from webapp.engine.notation import no_cards
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.questions.misconceptions import Misconception
from webapp.text import Text

Label = Text | str


@dataclass(frozen=True, slots=True)
class Option:
    """One answer, with what it shows about whoever gives it."""

    key: str
    label: Label
    verdict: Verdict | None = "mistake"
    """None in a vote, which has no right answer."""
    misconception: Misconception | None = None
    remark: Text | None = None
    """A word on this very answer, for someone who works alone."""
    value: float | None = None
    """What it is worth, in hundredths of a chip."""

    @property
    def is_right(self) -> bool:
        return self.verdict not in (None, "mistake")


class Recount(Struct, frozen=True):
    """Cards to go through again, from the count before them."""

    start: float
    cards: Cards
    tags: tuple[float, ...]


class Pairing(Struct, frozen=True):
    """What ties a question of the check before a lesson to its twin in the check after."""

    key: str
    topic: Text
    when: Literal["before", "after"]


@dataclass(frozen=True, slots=True)
class Question:
    """It holds its own answer, so a page is only ever sent parts of it."""

    prompt: Text
    options: tuple[Option, ...]
    """The choices. Where the answer is typed: the right one, and the wrong ones that have a known cause."""
    read: Callable[[str], Option] | None = None
    """Makes an option of typed text, or raises InputError. Without it, the answer is a choice."""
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
    def answer(self) -> Option:
        """The best of the right options. A vote has none."""
        return next(option for option in self.options if option.verdict == "right")

    @property
    def right_keys(self) -> frozenset[str]:
        return frozenset(option.key for option in self.options if option.is_right)

    @property
    def is_secret(self) -> bool:
        """Its answer would teach the check after the lesson."""
        return self.pairing is not None and self.pairing.when == "before"


class Case(Struct, frozen=True, dict=True):
    """The facts that one question is made from. Each file in `kinds/` holds one subclass.

    A case is what gets stored, under its tag, and its question is worded afresh from it.
    """

    shape: ClassVar[type | None] = None
    """A case of plain values is its own stored shape. One that holds working classes names another."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def ask(self) -> Question:
        raise NotImplementedError

    @cached_property
    def question(self) -> Question:
        return self.ask()


class QuickCase(Case, frozen=True):
    """A kind that needs no table, so that a teacher can ask a set of them at any time."""

    title: ClassVar[Text]
    place: ClassVar[int]
    """Among the teacher's buttons."""

    @classmethod
    def check_cards(cls, cards: Cards) -> None:
        """Raises InputError unless `made_up` can ask about them. It needs no odds."""
        if not cards:
            raise no_cards()

    @classmethod
    def made_up(cls, rules: Rules, odds: Odds, dice: Random, cards: Cards | None) -> Self:
        """On the teacher's cards, if any. Raises InputError if they do not suit."""
        raise NotImplementedError
