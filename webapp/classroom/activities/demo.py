"""Basic strategy plays at the room's table, as slowly as the teacher likes."""

from webapp.classroom.activity import Offer, Press, TableUse
from webapp.classroom.lesson import LessonStep
from webapp.classroom.room import dealing
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.shoe_activity import BY_CARD, SHOE_LABELS, ShoeActivity, deal_on, dealt
from webapp.classroom.supplies import Supplies
from webapp.engine.legal import Action
from webapp.text import Text


class Demo(ShoeActivity, frozen=True, kw_only=True, tag="demo"):
    place = 1
    table = TableUse(pace=True, steer=True, explain=True)
    labels = SHOE_LABELS | {"by_card": BY_CARD}

    by_card: bool = True
    """Otherwise each press deals a whole round."""

    @classmethod
    def offers(cls) -> list[Offer]:
        return [
            Offer(Text("Demo, card by card"), cls()),
            Offer(Text("Demo, round by round"), cls(by_card=False)),
        ]

    def on_its_own(self) -> LessonStep:
        return LessonStep(Text("Demo"), self, count=True, tags=True, odds=True)

    def next(self, room: Room, running: Running) -> Press | None:
        playback = room.playback_of(running)
        if self.is_played_out(running) and not playback.has_round_to_show:
            return None
        return deal_on(playback, self.by_card)

    def play(self, room: Room, action: Action, supplies: Supplies) -> list[RoomEvent]:
        assert room.playback
        return dealt(dealing.play(room.playback.actual, action), self.by_card)
