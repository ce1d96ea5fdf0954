"""What a drill is. Each file in `kinds/` holds one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, structs

from webapp.coach.grading import Verdict
from webapp.drills.setup import DrillSetup, OptionField
from webapp.engine.count import EARLIEST_COUNTED_SHUFFLE
from webapp.engine.rules import DEFAULT_RULES
from webapp.jobs.odds import Odds
from webapp.questions.controls import Controls
from webapp.questions.items import Item
from webapp.questions.model import Option, Question
from webapp.store.codec import Codec
from webapp.text import Text

Task = TypeVar("Task")
HouseRules = Literal["play", "shoe", "play and depth"]


class Posed(Struct):
    """What the page needs to put a task, which gives nothing away."""

    question: object
    prompt: Text
    hint: Text


@dataclass(frozen=True, slots=True)
class Marking:
    verdict: Verdict
    headline: Text
    reasons: tuple[Text, ...]
    working: object
    """What the page draws to show the answer."""
    answer: str
    """The key of the option that was given."""
    misconception: str | None

    @property
    def correct(self) -> bool:
        return self.verdict != "mistake"


@dataclass(frozen=True, slots=True)
class Obstacle:
    reason: Text
    offer: Text
    setup: DrillSetup
    """What taking the offer leads to."""


class Drill(Generic[Task]):
    """A task is what one question is about. It holds no answer, and is stored while it is open."""

    name: ClassVar[str]
    """It is in links, and progress is stored under it."""
    place: ClassVar[int]
    title: ClassVar[Text]
    about: ClassVar[Text]
    emblem: ClassVar[str]
    """Two cards for the menu, where a dash lies face down."""
    scene: ClassVar[str] = ""
    """The script in static/js/pages/drill/scenes/ that draws its task and its working, if any."""
    options: ClassVar[tuple[OptionField, ...]] = ()
    house_rules: ClassVar[HouseRules | None] = None
    """Which of them are offered under Options."""
    codec: Codec[Task]

    def controls(self, setup: DrillSetup) -> Controls:
        return Controls("number")

    def obstacle(self, setup: DrillSetup) -> Obstacle | None:
        return None

    def items(self, setup: DrillSetup, odds: Odds) -> Sequence[Item[Task]]:
        """Only where there is no obstacle. This and `mark` may raise NoListYetError."""
        return self.plain_items(setup)

    def plain_items(self, setup: DrillSetup) -> Sequence[Item[Task]]:
        """For a drill that can list its items without odds."""
        return ()

    def label(self, setup: DrillSetup, key: str) -> Text:
        """An item's, without waiting for odds."""
        return next((item.label for item in self.plain_items(setup) if item.key == key), self.title)

    def pose(self, task: Task) -> Posed:
        raise NotImplementedError

    def mark(self, task: Task, given: str, odds: Odds) -> Marking:
        """Raises InputError, which means ask again."""
        raise NotImplementedError

    def is_timed(self, task: Task) -> bool:
        return False

    def count_of(self, task: Task) -> int | None:
        """The count at which a miss should come back."""
        return None

    def at_count(self, task: Task, count: int) -> Task:
        return task


def marking_of(question: Question, given: Option, reasons: Sequence[Text | None], working: object) -> Marking:
    if given.is_right:
        headline = Text("Right: %(answer)s", answer=question.answer.label)
    else:
        headline = Text("It is %(answer)s, not %(given)s", answer=question.answer.label, given=given.label)
    return marked(given, headline, tuple(filter(None, reasons)), working)


def marked(given: Option, headline: Text, reasons: tuple[Text, ...], working: object) -> Marking:
    assert given.verdict
    belief = given.misconception.key if given.misconception else None
    return Marking(given.verdict, headline, reasons, working, given.key, belief)


def nothing_to_count(setup: DrillSetup) -> Obstacle | None:
    if setup.rules.reshuffle_below <= EARLIEST_COUNTED_SHUFFLE:
        return None
    reason = Text("Your rules shuffle so early that there is next to nothing to count.")
    deeper = replace(setup.rules, reshuffle_below=DEFAULT_RULES.reshuffle_below)
    return Obstacle(reason, Text("Deal deeper into the shoe"), structs.replace(setup, rules=deeper))
