"""A room's log, as it is stored and as it adds up to a `Room`."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import Raw, to_builtins

from webapp.classroom.activity import Activity
from webapp.classroom.room.events import Asked, Followed, Mistake, RoomEvent, asked
from webapp.classroom.room.state import Room
from webapp.classroom.room.stored import upgrades
from webapp.classroom.stored_lessons import read_activity, read_lesson, stored_activity, stored_lesson
from webapp.engine.cards import Card
from webapp.questions.catalogue import CASE
from webapp.questions.misconceptions import BY_KEY, Misconception
from webapp.store.codec import Cache, Codec
from webapp.store.log import Log, StoredEntry
from webapp.store.rooms import ROOM_LOG
from webapp.store.shapes import room_events
from webapp.store.shapes.questions import WordedMisconceptionV1
from webapp.store.shapes.room_events import AskedV1, AskedV2, BeganV1, BeganV2, BeganV3, FollowedV1, MistakeV1
from webapp.store.texts import read_text, stored_text


def _read_released_plan(stored: FollowedV1) -> Followed:
    return Followed(stored.plan, stored.place, upgrades.released_plan(stored.plan) if stored.plan else None)


def _read_worded_step(stored: BeganV1) -> BeganV3:
    return BeganV3(stored.step.activity, stored.place)


def _read_planned_step(stored: BeganV2) -> BeganV3:
    return BeganV3(stored.activity, stored.place)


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
    *(stored_text, read_text, stored_activity, read_activity, stored_lesson, read_lesson),
    *(_read_released_plan, _read_worded_step, _read_planned_step),
    *(_stored_question, _read_question, _read_worded_question),
    *(_stored_misconception, _read_mistake),
)


class _Nameless(Cache[Room]):
    """Names stay in one table, where they can be erased."""

    def encode(self, value: Room) -> str:
        return super().encode(replace(value, names={}, absent=set(), missing=None))


class RoomLog(Log[Room, list[RoomEvent]]):
    tables = ROOM_LOG
    cache = _Nameless(Room, {Activity: read_activity})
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
