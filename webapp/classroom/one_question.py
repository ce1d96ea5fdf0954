"""What the activities that are a single question share."""

from collections.abc import Iterator

from msgspec import Struct

from webapp.classroom.activity import Activity, FieldFault, Press, card_faults
from webapp.classroom.room import events
from webapp.classroom.room.events import RoomEvent
from webapp.classroom.room.state import Room, Running
from webapp.classroom.supplies import Supplies
from webapp.engine.cards import Card, Cards
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.exercises.boards import cards
from webapp.exercises.kinds.asked import Asked, of_question
from webapp.exercises.model import Maker, Materials
from webapp.exercises.screen import Shows
from webapp.jobs.odds import Odds
from webapp.questions.model import Case, QuickCase
from webapp.text import InputError, Text

CARD_LABELS = {"cards": Text("The player’s cards"), "up": Text("The dealer’s card")}


class OneQuestion(Activity, Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    cards: str = ""
    """Card text, as is `up`."""
    up: str = ""

    @property
    def held(self) -> Cards:
        return cards(self.cards)

    @property
    def upcard(self) -> Card | None:
        return next(iter(cards(self.up)), None)

    def case(self, rules: Rules, odds: Odds) -> Case:
        """Only if it has no faults."""
        raise NotImplementedError

    def check_held(self, held: Cards) -> None:
        """Raises InputError."""

    def faults(self) -> Iterator[FieldFault]:
        apart = [
            *card_faults("cards", self.cards, self.check_held),
            *card_faults("up", self.up, _one_at_most),
        ]
        yield from apart or card_faults("up", f"{self.cards} {self.up}")

    def alone(self, seed: str, shows: Shows = ()) -> list[Maker]:
        def make(materials: Materials) -> Asked:
            case = self.case(DEFAULT_RULES, materials.odds)
            # A teacher's own question may show cards that are not meant to be added up.
            return of_question(case.question, is_a_hand=isinstance(case, QuickCase))

        return [make]

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        for _field, problem in self.faults():
            raise InputError("bad_lesson", problem)
        return [events.asked(self.case(room.rules, supplies.odds))]

    def next(self, room: Room, running: Running) -> Press | None:
        return None


def _one_at_most(shown: Cards) -> None:
    if len(shown) > 1:
        raise InputError("bad_hand", Text("The dealer shows one card."))
