"""What a page says of a room before it connects. Only the few entries of the log that matter are read."""

from dataclasses import dataclass, field

from webapp.classroom.lesson import Lesson
from webapp.classroom.room import events
from webapp.classroom.room.stored.log import ROOM_ENTRY
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.store.rooms import RoomStore
from webapp.text import Text


@dataclass(slots=True)
class Following:
    """These are as in `Room`."""

    own_rules: Rules = DEFAULT_RULES
    plan: str | None = None
    lessons: dict[str, Lesson] = field(default_factory=dict)

    @property
    def title(self) -> Text | None:
        return self.lessons[self.plan].title if self.plan in self.lessons else None


def following_in(store: RoomStore, room_id: str) -> Following:
    """Of a damaged log, as much as can be read. Raises StorageError."""
    found = Following()
    for stored in store.entries_tagged(room_id, "followed"):
        try:
            entry = ROOM_ENTRY.decode(stored)
        except (ValueError, LookupError):
            continue
        for event in entry:
            match event:
                case events.Opened(rules):
                    found.own_rules = rules
                case events.Followed(plan, _, lesson):
                    found.plan = plan
                    found.lessons |= {plan: lesson} if plan and lesson else {}
    return found
