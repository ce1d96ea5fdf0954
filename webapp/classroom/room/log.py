"""A room's log, as it is stored and as it adds up to a `Room`."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import Raw, structs, to_builtins

from webapp.classroom.activity import Activity
from webapp.classroom.catalogue import ACTIVITY
from webapp.classroom.plans import PLANS
from webapp.classroom.room import upgrades
from webapp.classroom.room.events import Asked, Began, Mistake, RoomEvent, asked
from webapp.classroom.room.state import Room
from webapp.engine.cards import Card
from webapp.questions.catalogue import CASE
from webapp.questions.misconceptions import BY_KEY, Misconception
from webapp.store.codec import Cache, Codec
from webapp.store.log import Log, StoredEntry
from webapp.store.rooms import ROOM_LOG
from webapp.store.shapes import room_events
from webapp.store.shapes.activities import ActivityJson
from webapp.store.shapes.questions import WordedMisconceptionV1
from webapp.store.shapes.room_events import AskedV1, AskedV2, BeganV2, MistakeV1
from webapp.store.texts import read_text, stored_text


def _read_activity(stored: ActivityJson) -> Activity:
    return ACTIVITY.from_builtins(stored)


def _stored_step(began: Began) -> BeganV2:
    step, place = began.step, began.place
    activity = ACTIVITY.to_builtins(step.activity) if step.activity else None
    if place is None:
        return BeganV2(None, None, activity)
    plans = [key for key, plan in PLANS.items() if step in plan.steps[place : place + 1]]
    return BeganV2(plans[0], place, activity)


def _read_step(stored: BeganV2) -> Began:
    """The activity is as it was begun, and the wording is today's."""
    activity = _read_activity(stored.activity) if stored.activity else None
    if stored.plan and stored.place is not None:
        return Began(structs.replace(PLANS[stored.plan].steps[stored.place], activity=activity), stored.place)
    if not activity:
        raise ValueError("a slide is in no plan")
    return Began(activity.on_its_own(), None)


def _stored_question(asked: Asked) -> AskedV2:
    return AskedV2(Raw(CASE.encode(asked.case).encode()), tuple(sorted(asked.right)))


def _read_question(stored: AskedV2) -> Asked:
    return Asked(CASE.decode(bytes(stored.case).decode()), frozenset(stored.right))


def _read_worded_question(stored: AskedV1) -> Asked:
    return asked(CASE.from_builtins(to_builtins(upgrades.written(stored.question))))


def _stored_misconception(misconception: Misconception) -> str:
    return misconception.key


def _read_mistake(stored: MistakeV1) -> Mistake:
    named = stored.misconception
    key = upgrades.misconception_key(named) if isinstance(named, WordedMisconceptionV1) else named
    cards, up = tuple(map(Card, stored.cards)), Card(stored.up)
    return Mistake(cards, up, stored.chosen, stored.advised, stored.cost, BY_KEY.get(key or ""))


ROOM_ENTRY = Codec[list[RoomEvent]](
    list[RoomEvent],
    list[room_events.RoomEvent],
    *(stored_text, read_text, _read_activity),
    *(_stored_step, _read_step),
    *(_stored_question, _read_question, _read_worded_question),
    *(_stored_misconception, _read_mistake),
)


class _Nameless(Cache[Room]):
    """Names stay in one table, where they can be erased."""

    def encode(self, value: Room) -> str:
        return super().encode(replace(value, names={}, absent=set()))


class RoomLog(Log[Room, list[RoomEvent]]):
    tables = ROOM_LOG
    cache = _Nameless(Room, {Activity: _read_activity})
    snapshot_every = 1000

    def start(self) -> Room:
        return Room()

    def after(self, state: Room, entry: list[RoomEvent]) -> Room:
        state.apply(entry)
        return state

    def _read(self, row: StoredEntry) -> list[RoomEvent]:
        return ROOM_ENTRY.decode(row.events)

    def _columns(self, entry: list[RoomEvent]) -> Mapping[str, object]:
        return {"events": ROOM_ENTRY.encode(entry)}

    def _size(self, entry: list[RoomEvent]) -> int:
        """One entry may hold the moves of a whole class."""
        return len(entry)
