"""Everyone plays the same shoe on their own phone, and is ranked by their decisions."""

import secrets

from msgspec import Struct

from webapp.classroom.activity import Activity, Offer, Press, Several
from webapp.classroom.room import dealing, events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.steps import PlanStep
from webapp.classroom.supplies import Supplies
from webapp.text import Text


class Duplicate(Activity, Struct, frozen=True, forbid_unknown_fields=True, tag="duplicate"):
    place = 4

    rounds: Several = 6
    stack: str = ""

    @classmethod
    def offers(cls) -> list[Offer]:
        return [Offer(Text("Duplicate"), cls())]

    def on_its_own(self) -> PlanStep:
        return PlanStep(Text("Duplicate"), self)

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        seed = secrets.token_hex(16)
        return [events.TablesLaid(events.packed(dealing.opening(room.rules, self.stack, seed)), seed)]

    def next(self, room: Room, running: Running) -> Press | None:
        if running.contest and running.contest.open:
            return Press("reveal", Text("Show the board"), lambda _: [events.Closed()])
        return None

    @property
    def round_limit(self) -> int:
        return self.rounds
