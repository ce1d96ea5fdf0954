"""What an activity is. Each file in `activities/` holds one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta

from webapp.engine.cards import Cards
from webapp.engine.notation import parse_cards
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.model import Maker
from webapp.exercises.screen import Shows
from webapp.text import InputError, Text

if TYPE_CHECKING:
    from webapp.classroom.lesson import LessonStep
    from webapp.classroom.room.events import RoomEvent
    from webapp.classroom.room.state import Room, Running
    from webapp.classroom.supplies import Supplies
    from webapp.engine.legal import Action

MOST_IN_A_STEP = 20
"""Rounds or questions."""
HIGHEST_SKIP = 8

Several = Annotated[int, Meta(ge=1, le=MOST_IN_A_STEP)]
HighCount = Annotated[int, Meta(ge=1, le=HIGHEST_SKIP)]

FieldFault = tuple[str, Text]
"""A field's name, and what is wrong with it."""

PressKind = Literal["begin", "deal", "ask", "reveal", "play", "resume", "end", "reopen"]
"""`reopen` is a request of its own, so that one press too many cannot undo the end."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A way to start an activity from the console."""

    label: Text
    activity: Activity
    heading: Text | None = None
    group: Text | None = None
    """Offers in groups are too many for buttons, and go into a list."""


@dataclass(frozen=True, slots=True)
class Press:
    """What the teacher's button says, and what it does."""

    kind: PressKind
    label: Text
    events: Callable[[Supplies], list[RoomEvent]]
    may_hurry: bool = False
    """It only shows one more card, so it may follow the last press at once."""


@dataclass(frozen=True, slots=True)
class ActivityView:
    """What everyone is shown of an activity, beside the room's own table, question or game."""

    progress: tuple[int, int | None] | None = None
    """The round or question that it has come to, and how many it has."""
    progress_text: Text | None = None
    chosen: str | None = None
    """The key that a revealed vote will play."""


@dataclass(frozen=True, slots=True)
class TableUse:
    """What the teacher may do at the room's table."""

    pace: bool = False
    """Have the server deal."""
    steer: bool = False
    """Play the hand, stage cards and skip ahead."""
    explain: bool = False
    """Step back through the cards, with each decision's values beside them."""


class Activity:
    """Each is also a frozen, tagged Struct of plain values: the console's request, and its own stored shape.

    It changes nothing and remembers nothing. The room applies its events, since a shoe outlives an activity.
    """

    __slots__ = ()

    place: ClassVar[int] = 100
    """Among the console's offers."""
    table: ClassVar[TableUse | None] = None
    """None unless the activity has the room's table on show."""
    labels: ClassVar[Mapping[str, Text]] = {}
    """Of the fields that a teacher may set in a lesson, in the order of the editor's form."""

    @classmethod
    def offers(cls) -> Sequence[Offer]:
        return ()

    @classmethod
    def choices_for(cls, field: str) -> Mapping[str, Text]:
        """The values that a field may have, with their labels. Empty if it is not chosen from a list."""
        return {}

    def on_its_own(self) -> LessonStep:
        """Its title and switches outside a lesson."""
        raise NotImplementedError

    def faults(self) -> Iterator[FieldFault]:
        """What keeps it out of a lesson, beyond its fields' types. It needs no odds."""
        return iter(())

    def alone(self, seed: str, shows: Shows = ()) -> Sequence[Maker]:
        """Its pages in self-study, which a worksheet prints too. The same seed gives the same cards."""
        raise NotImplementedError

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        """Raises InputError or WorkerError, as may the events of a press."""
        raise NotImplementedError

    def next(self, room: Room, running: Running) -> Press | None:
        """None once it is over. The room reveals an open question first. Like `view`, it never blocks."""
        raise NotImplementedError

    def view(self, room: Room, running: Running) -> ActivityView:
        return ActivityView()

    def play(self, room: Room, action: Action, supplies: Supplies) -> list[RoomEvent]:
        """The teacher's own move, where the table may be steered."""
        raise NotImplementedError

    @property
    def round_limit(self) -> int | None:
        return None


def at_question(number: int, of: int) -> ActivityView:
    return ActivityView((number, of), Text("Question %(done)s of %(all)s", done=number, all=of))


def card_faults(field: str, text: str, check: Callable[[Cards], object] = len) -> Iterator[FieldFault]:
    """`check` raises InputError for cards that do not suit."""
    try:
        check(parse_cards(text, DEFAULT_RULES.decks))
    except InputError as error:
        yield field, error.text
