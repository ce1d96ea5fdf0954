"""The check before a lesson, or the one after it."""

from functools import partial
from typing import Literal

from msgspec import Struct

from webapp.classroom.activity import Activity, ActivityView, Press, at_question
from webapp.classroom.lesson import LessonStep
from webapp.classroom.room import events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.supplies import Supplies
from webapp.exercises.kinds.check import CheckStep, check_step
from webapp.exercises.model import Maker, Materials
from webapp.exercises.screen import Shows
from webapp.questions.check_topics.pairs import CheckPair
from webapp.questions.checks import CHECK_TITLES, CHECKS, CheckTopic
from webapp.questions.kinds.check import Check
from webapp.text import Text

_LABELS = {"topic": Text("Topic"), "when": Text("When")}


class Checks(Activity, Struct, frozen=True, forbid_unknown_fields=True, tag="checks"):
    """The answers to the check before are never revealed, as that would teach the check after."""

    labels = _LABELS

    topic: CheckTopic
    when: Literal["before", "after"]

    @classmethod
    def choices_for(cls, field: str) -> dict[str, Text]:
        if field == "topic":
            return {str(topic): title for topic, title in CHECK_TITLES.items()}
        return {"before": Text("Before"), "after": Text("After")}

    def on_its_own(self) -> LessonStep:
        title = Text("What do you think?") if self.when == "before" else Text("What do you think now?")
        return LessonStep(title, self)

    def alone(self, seed: str, shows: Shows = ()) -> list[Maker]:
        """Each is marked at once. A lesson that has both checks pairs them up instead."""

        def make(pair: CheckPair, _materials: Materials) -> CheckStep:
            return check_step(pair.before if self.when == "before" else pair.after)

        return [partial(make, pair) for pair in CHECKS[self.topic]]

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
