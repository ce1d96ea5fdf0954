"""Everyone counts in silence, and is asked for the running count every few rounds."""

from functools import partial

from msgspec import Struct

from webapp.classroom.activity import Activity, ActivityView, Offer, Press, Several, TableUse, at_question
from webapp.classroom.alone.counted_rounds import CountedRounds
from webapp.classroom.alone.shoe import SeededShoe
from webapp.classroom.lesson import LessonStep
from webapp.classroom.room import dealing, events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.shoe_activity import BY_CARD, deal_on
from webapp.classroom.supplies import Supplies
from webapp.engine.table import Table
from webapp.exercises.model import Maker, Materials
from webapp.exercises.screen import Shows
from webapp.questions.kinds.running_count import RunningCount
from webapp.text import Text

_LABELS = {"checks": Text("Questions"), "rounds": Text("Rounds before each question"), "by_card": BY_CARD}


class CountCheck(Activity, Struct, frozen=True, forbid_unknown_fields=True, tag="count-check"):
    place = 3
    table = TableUse(pace=True)
    labels = _LABELS

    checks: Several = 3
    rounds: Several = 2
    """Before each check."""
    by_card: bool = False

    @classmethod
    def offers(cls) -> list[Offer]:
        return [Offer(Text("Count check"), cls(by_card=True))]

    def on_its_own(self) -> LessonStep:
        return LessonStep(Text("Count check"), self)

    def alone(self, seed: str, shows: Shows = ()) -> list[Maker]:
        """Each has a new shoe, so that none gives away the answer to the one before."""

        def make(number: int, materials: Materials) -> CountedRounds:
            tags: Shows = ("tags",) if "tags" in shows else ()
            return CountedRounds(SeededShoe(f"{seed}#{number}"), self.rounds, materials.odds, tags)

        return [partial(make, number) for number in range(self.checks)]

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        """A new shoe, so that everyone counts from 0."""
        return [events.Seated(events.packed(dealing.opening(room.rules, seed=supplies.seed)))]

    def next(self, room: Room, running: Running) -> Press | None:
        playback = room.playback_of(running)
        if not playback.has_round_to_show:
            if running.asked == self.checks:
                return None
            if running.rounds >= (running.asked + 1) * self.rounds:
                return Press("ask", Text("Ask for the count"), lambda _: [_ask(playback.shown, running)])
        return deal_on(playback, self.by_card)

    def view(self, room: Room, running: Running) -> ActivityView:
        return at_question(min(running.asked + (running.poll is None), self.checks), self.checks)


def _ask(table: Table, running: Running) -> events.Asked:
    shoe_number, shown = running.counted
    known = shown if shoe_number == table.shoe.number else 0
    return events.asked(RunningCount.at_table(table, "hi-lo", known, whole=True))
