"""Everyone plays the same shoe on their own phone, and is ranked by their decisions.

Without phones, the class plays it together, and sees what its decisions cost.
"""

import secrets
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from webapp.classroom.activity import Activity, ActivityView, FieldFault, Offer, Press, Several, card_faults
from webapp.classroom.alone.rounds import Rounds
from webapp.classroom.alone.shoe import SeededShoe
from webapp.classroom.lesson import LessonStep
from webapp.classroom.room import dealing, events
from webapp.classroom.room.events import TEACHER, RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.shoe_activity import ROUNDS, STACK
from webapp.classroom.supplies import Supplies
from webapp.engine.legal import Action
from webapp.exercises.model import Maker
from webapp.exercises.screen import Shows
from webapp.text import InputError, Text

_LABELS = {"rounds": ROUNDS, "stack": STACK}


class Duplicate(Activity, Struct, frozen=True, forbid_unknown_fields=True, tag="duplicate"):
    place = 4
    labels = _LABELS

    rounds: Several = 6
    stack: str = ""

    @classmethod
    def offers(cls) -> list[Offer]:
        return [Offer(Text("Duplicate"), cls())]

    def on_its_own(self) -> LessonStep:
        return LessonStep(Text("Duplicate"), self)

    def faults(self) -> Iterator[FieldFault]:
        return card_faults("stack", self.stack)

    def alone(self, seed: str, shows: Shows = ()) -> list[Maker]:
        """As in a room, nobody sees the count."""
        return [lambda materials: Rounds(SeededShoe(seed, self.stack), self.rounds, materials.odds)]

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        seed = supplies.seed or secrets.token_hex(16)
        return [events.TablesLaid(events.packed(dealing.opening(room.rules, self.stack, seed)), seed)]

    def next(self, room: Room, running: Running) -> Press | None:
        if not ((contest := running.contest) and contest.open):
            return None
        if not room.switches.phoneless:
            return Press("reveal", Text("Show the board"), lambda _: [events.Closed()])
        if contest.has_finished(TEACHER):
            return Press("reveal", Text("Show how the class did"), lambda _: [events.Closed()])
        if contest.together.table.in_round:
            return Press("play", Text("Waiting for the class’s play"), _wait_for_the_class)
        return Press("deal", Text("Deal"), partial(self.play, room, "bet"))

    def view(self, room: Room, running: Running) -> ActivityView:
        if not (room.shared_game and (done := room.shared_game.together.table.round_number)):
            return ActivityView()
        return ActivityView(
            (done, self.rounds), Text("Round %(done)s of %(all)s", done=done, all=self.rounds)
        )

    def play(self, room: Room, action: Action, supplies: Supplies) -> list[RoomEvent]:
        assert room.contest
        return [room.contest.decide(TEACHER, action, supplies.odds)]

    @property
    def round_limit(self) -> int:
        return self.rounds


def _wait_for_the_class(_supplies: Supplies) -> list[RoomEvent]:
    """Any play made for the class would be graded as its own."""
    raise InputError("not_now", Text("Click the play that the class chooses."))
