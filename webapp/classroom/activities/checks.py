"""The check before a lesson, or the one after it."""

from typing import Literal

from msgspec import Struct

from webapp.classroom.activity import Activity, ActivityView, Press, at_question
from webapp.classroom.room import events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.steps import PlanStep
from webapp.classroom.supplies import Supplies
from webapp.questions.checks import CHECKS, CheckTopic
from webapp.questions.kinds.check import Check
from webapp.text import Text


class Checks(Activity, Struct, frozen=True, forbid_unknown_fields=True, tag="checks"):
    """The answers to the check before are never revealed, as that would teach the check after."""

    topic: CheckTopic
    when: Literal["before", "after"]

    def on_its_own(self) -> PlanStep:
        title = Text("What do you think?") if self.when == "before" else Text("What do you think now?")
        return PlanStep(title, self)

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        return self._ask(0)

    def next(self, room: Room, running: Running) -> Press | None:
        if running.asked >= len(CHECKS[self.topic]):
            return None
        return Press("ask", Text("Next question"), lambda _: self._ask(running.asked))

    def view(self, room: Room, running: Running) -> ActivityView:
        return at_question(running.asked, len(CHECKS[self.topic]))

    def _ask(self, index: int) -> list[RoomEvent]:
        return [events.asked(Check(self.topic, CHECKS[self.topic][index].key, self.when))]
