"""A set of questions of one kind, which need no table."""

from collections.abc import Hashable
from functools import partial
from random import SystemRandom
from typing import Annotated

from msgspec import Meta, Struct

from webapp.classroom.activity import Activity, ActivityView, Offer, Press, Several, at_question
from webapp.classroom.room import events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.steps import PlanStep
from webapp.classroom.supplies import Supplies
from webapp.engine.cards import card_value
from webapp.engine.hand import value_of
from webapp.engine.notation import parse_hand
from webapp.questions.catalogue import QUICK_KINDS
from webapp.questions.model import Question
from webapp.text import Text

_TITLE = Text("Quick questions")
_TRIES = 1000
"""For a kind with so few questions that all have been asked."""


class Questions(Activity, Struct, frozen=True, forbid_unknown_fields=True, tag="questions"):
    place = 5

    kind: str
    count: Several = 5
    """How many are made up, when no hands are given."""
    hands: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    """Card text. For the best play, the last card is the upcard."""

    def __post_init__(self) -> None:
        if self.kind not in QUICK_KINDS:
            raise ValueError(f"There is no kind of question {self.kind!r}")

    @property
    def length(self) -> int:
        return len(self.hands) or self.count

    @classmethod
    def offers(cls) -> list[Offer]:
        return [Offer(kind.title, cls(tag), _TITLE) for tag, kind in QUICK_KINDS.items()]

    def on_its_own(self) -> PlanStep:
        return PlanStep(_TITLE, self)

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        return self._ask(room, 0, supplies)

    def next(self, room: Room, running: Running) -> Press | None:
        if running.asked >= self.length:
            return None
        return Press("ask", Text("Next question"), partial(self._ask, room, running.asked))

    def view(self, room: Room, running: Running) -> ActivityView:
        return at_question(running.asked, self.length)

    def _ask(self, room: Room, index: int, supplies: Supplies) -> list[RoomEvent]:
        make = partial(QUICK_KINDS[self.kind].made_up, room.rules, supplies.odds, SystemRandom())
        if self.hands:
            # All of them, so that a bad hand is refused before the first is asked.
            cases = [make(parse_hand(text, room.rules.decks)) for text in self.hands]
            return [events.asked(cases[index])]
        earlier = {_gist(case.question) for case in room.lately_asked.get(self.kind, ())}
        for _ in range(_TRIES):
            case = make(None)
            if _gist(case.question) not in earlier:
                break
        return [events.asked(case)]


def _gist(question: Question) -> Hashable:
    """Other suits, another order or a king for a ten make no new question."""
    values = tuple(sorted(map(card_value, question.cards)))
    if question.up:
        is_pair = len(values) == 2 and values[0] == values[1]
        return value_of(question.cards), is_pair, card_value(question.up)
    return str(question.prompt), values
