"""What an activity is. Each file in `activities/` holds one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta

from webapp.text import Text

if TYPE_CHECKING:
    from webapp.classroom.room.events import RoomEvent
    from webapp.classroom.room.state import Room, Running
    from webapp.classroom.steps import PlanStep
    from webapp.classroom.supplies import Supplies
    from webapp.engine.legal import Action

Several = Annotated[int, Meta(ge=1, le=20)]
HighCount = Annotated[int, Meta(ge=1, le=8)]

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

    @classmethod
    def offers(cls) -> Sequence[Offer]:
        return ()

    def on_its_own(self) -> PlanStep:
        """Its title and switches outside a plan."""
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
