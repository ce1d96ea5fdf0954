"""A set of questions of one kind, which need no table."""

from collections.abc import Hashable, Iterable, Iterator
from copy import copy
from functools import cache, partial
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from webapp.classroom.activity import (
    MOST_IN_A_STEP,
    Activity,
    ActivityView,
    FieldFault,
    Offer,
    Press,
    Several,
    at_question,
    card_faults,
)
from webapp.classroom.lesson import LessonStep
from webapp.classroom.room import events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.supplies import Supplies
from webapp.engine.cards import card_value
from webapp.engine.hand import value_of
from webapp.engine.notation import parse_hand
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.exercises.kinds.asked import Asked, of_question
from webapp.exercises.model import Maker, Materials
from webapp.exercises.screen import Shows
from webapp.jobs.odds import Odds
from webapp.questions.catalogue import QUICK_KINDS
from webapp.questions.model import Case, Question
from webapp.text import Text

_TITLE = Text("Quick questions")
_LABELS = {"kind": Text("What to ask"), "count": Text("Questions"), "hands": Text("Hands")}
_TRIES = 1000
"""For a kind with so few questions that all have been asked."""


class Questions(Activity, Struct, frozen=True, forbid_unknown_fields=True, tag="questions"):
    place = 5
    labels = _LABELS

    kind: str
    count: Several = 5
    """How many are made up, when no hands are given."""
    hands: Annotated[tuple[str, ...], Meta(max_length=MOST_IN_A_STEP)] = ()
    """Card text. For the best play, the last card is the upcard."""

    def __post_init__(self) -> None:
        if self.kind not in QUICK_KINDS:
            raise ValueError(f"There is no kind of question {self.kind!r}")

    @classmethod
    def choices_for(cls, field: str) -> dict[str, Text]:
        return {tag: kind.title for tag, kind in QUICK_KINDS.items()} if field == "kind" else {}

    @property
    def length(self) -> int:
        return len(self.hands) or self.count

    @classmethod
    def offers(cls) -> list[Offer]:
        return [Offer(kind.title, cls(tag), _TITLE) for tag, kind in QUICK_KINDS.items()]

    def on_its_own(self) -> LessonStep:
        return LessonStep(_TITLE, self)

    def faults(self) -> Iterator[FieldFault]:
        for text in self.hands:
            yield from card_faults("hands", text, QUICK_KINDS[self.kind].check_cards)

    def alone(self, seed: str, shows: Shows = ()) -> list[Maker]:
        @cache
        def first(count: int, odds: Odds) -> tuple[tuple[Case, ...], Random]:
            """With the dice as they leave them. A worksheet asks for every one in turn."""
            if not count:
                return (), Random(seed)
            earlier, used = first(count - 1, odds)
            dice = copy(used)
            return (*earlier, self._case(count - 1, DEFAULT_RULES, odds, dice, earlier)), dice

        def make(index: int, materials: Materials) -> Asked:
            return of_question(first(index + 1, materials.odds)[0][-1].question)

        return [partial(make, index) for index in range(self.length)]

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        return self._ask(room, 0, supplies)

    def next(self, room: Room, running: Running) -> Press | None:
        if running.asked >= self.length:
            return None
        return Press("ask", Text("Next question"), partial(self._ask, room, running.asked))

    def view(self, room: Room, running: Running) -> ActivityView:
        return at_question(running.asked, self.length)

    def _ask(self, room: Room, index: int, supplies: Supplies) -> list[RoomEvent]:
        earlier = room.lately_asked.get(self.kind, ())
        return [events.asked(self._case(index, room.rules, supplies.odds, supplies.dice(index), earlier))]

    def _case(self, index: int, rules: Rules, odds: Odds, dice: Random, earlier: Iterable[Case]) -> Case:
        kind = QUICK_KINDS[self.kind]
        if self.hands:
            # All of them, so that a bad hand is refused before the first is asked.
            hands = [parse_hand(text, rules.decks) for text in self.hands]
            for cards in hands:
                kind.check_cards(cards)
            return kind.made_up(rules, odds, dice, hands[index])
        asked = {_gist(case.question) for case in earlier}
        for _ in range(_TRIES):
            case = kind.made_up(rules, odds, dice, None)
            if _gist(case.question) not in asked:
                break
        return case


def _gist(question: Question) -> Hashable:
    """Other suits, another order or a king for a ten make no new question."""
    values = tuple(sorted(map(card_value, question.cards)))
    if question.up:
        is_pair = len(values) == 2 and values[0] == values[1]
        return value_of(question.cards), is_pair, card_value(question.up)
    return str(question.prompt), values
