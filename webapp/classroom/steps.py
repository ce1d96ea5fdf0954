"""What a room can do, and the steps that a lesson plan is made of.

A step is stored in the room's log as it was begun, so a field may be added only with a default.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from webapp.engine.text import Text

Pace = Annotated[float, Meta(ge=0.3, le=60)]
HighCount = Annotated[int, Meta(ge=1, le=8)]
Several = Annotated[int, Meta(ge=1, le=20)]
QuestionKind = Literal["soft-or-hard", "total", "play", "true-count"]
CheckTopic = Literal["soft-and-hard", "counting"]


class Dealing(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An activity on the room's shoe, which goes on from where it was unless it is told otherwise."""

    rounds: Several | None = None
    """None goes on until the teacher starts something else."""
    stack: str | None = None
    """Starts a new shoe with these cards, if any, on top."""
    skip_to: HighCount | None = None
    """Plays ahead, unseen, to a true count at least this high."""


class Demo(Dealing, frozen=True, kw_only=True, tag="demo"):
    by_card: bool = True
    """Otherwise each press deals a whole round."""


class ClassPlays(Dealing, frozen=True, kw_only=True, tag="class-plays"):
    bets: bool = True
    """Whether the class votes on the bet as well."""


class CountCheck(Struct, frozen=True, forbid_unknown_fields=True, tag="count-check"):
    """It starts a new shoe, so that everyone counts from 0."""

    checks: Several = 3
    rounds: Several = 2
    """Before each check."""
    by_card: bool = False


class Questions(Struct, frozen=True, forbid_unknown_fields=True, tag="questions"):
    kind: QuestionKind
    count: Several = 5
    """How many are made up, when no hands are given."""
    hands: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    """Card text. For the best play, the last card is the upcard."""

    @property
    def length(self) -> int:
        return len(self.hands) or self.count


class Checks(Struct, frozen=True, forbid_unknown_fields=True, tag="checks"):
    """The answers to the check before are never revealed, as that would teach the check after."""

    topic: CheckTopic
    when: Literal["before", "after"]


class Duplicate(Struct, frozen=True, forbid_unknown_fields=True, tag="duplicate"):
    rounds: Several = 6
    stack: str = ""


Activity = Demo | ClassPlays | CountCheck | Questions | Checks | Duplicate


class Link(Struct, frozen=True):
    label: Text
    path: str


class PlanStep(Struct, frozen=True):
    title: Text
    activity: Activity | None = None
    """None is a slide."""
    points: tuple[Text, ...] = ()
    """For everyone."""
    hands: tuple[str, ...] = ()
    """Card text, for hands to show beside the points."""
    link: Link | None = None
    notes: tuple[Text, ...] = ()
    """For the teacher alone."""
    minutes: int = 0
    count: bool = False
    """This and the next two set the room's switches as the step begins."""
    tags: bool = False
    odds: bool = False


class Plan(Struct, frozen=True):
    key: str
    """Stored, so it never changes."""
    title: Text
    summary: Text
    steps: tuple[PlanStep, ...]

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)


def on_its_own(activity: Activity) -> PlanStep:
    """The step for an activity that is started outside a plan."""
    match activity:
        case Demo():
            return PlanStep(Text("Demo"), activity, count=True, tags=True, odds=True)
        case ClassPlays():
            return PlanStep(Text("The class plays"), activity, count=True)
        case CountCheck():
            return PlanStep(Text("Count check"), activity)
        case Duplicate():
            return PlanStep(Text("Duplicate"), activity)
    return PlanStep(Text("Quick questions"), activity)
