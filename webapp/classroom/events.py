"""What happens in a room. It is stored, so a tag never changes its meaning, and a new field has a default.

A room's tables are the engine's, and their events lie within the room's, so that a vote and the play that it
leads to are one commit.
"""

from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from webapp.classroom.question import Question, Slip
from webapp.classroom.steps import PlanStep
from webapp.engine.cards import Card, Cards
from webapp.engine.events import Event
from webapp.engine.legal import Action
from webapp.engine.rules import Rules
from webapp.json_text import decode_text, encode_text
from webapp.store.codec import decode_events, encode_events

SwitchName = Literal["count", "tags", "odds", "names", "locked", "paused"]


class Opened(Struct, frozen=True, tag="opened"):
    rules: Rules


class Heard(Struct, frozen=True, tag="heard"):
    """The teacher's request that the events beside it carry out."""

    id: str


class Joined(Struct, frozen=True, tag="joined"):
    from_elsewhere: bool
    """On another device than the server's own."""


class NamesChanged(Struct, frozen=True, tag="names_changed"):
    pass


class Switched(Struct, frozen=True, tag="switched"):
    name: SwitchName
    on: bool


class Paced(Struct, frozen=True, tag="paced"):
    seconds: float | None


class Followed(Struct, frozen=True, tag="followed"):
    plan: str | None
    place: int | None = None
    """Where the room had come to in that plan."""


class Began(Struct, frozen=True, tag="began"):
    step: PlanStep
    place: int | None
    """In the plan."""


class Resumed(Struct, frozen=True, tag="resumed"):
    """A step that was left goes on where it stood."""

    number: int
    """Among all the steps that the room has begun, from 0."""


class Ended(Struct, frozen=True, tag="ended"):
    unfinished: bool = False
    """Puts the plan's place back by one. Only older logs set it."""


class Reopened(Struct, frozen=True, tag="reopened"):
    pass


class Seated(Struct, frozen=True, tag="seated"):
    """The room has a new table."""

    moves: Raw


class Dealt(Struct, frozen=True, tag="dealt"):
    """One move at the room's table. `Wound` shows it."""

    moves: Raw


class Skipped(Struct, frozen=True, tag="skipped"):
    moves: Raw
    rounds: int
    shoes: int
    """How many were put aside because they never reached the count."""


class Wound(Struct, frozen=True, tag="wound"):
    withheld: int
    """How many of the table's latest events are not on show."""


class Asked(Struct, frozen=True, tag="asked"):
    question: Question


class Answered(Struct, frozen=True, tag="answered"):
    student: int
    key: str


class Closed(Struct, frozen=True, tag="closed"):
    """The question, or the duplicate game, takes no more answers."""


class PlayedOn(Struct, frozen=True, tag="played_on"):
    """The duplicate game was closed too soon, and takes moves again."""


class TablesLaid(Struct, frozen=True, tag="tables_laid"):
    """Every student's table starts with these moves, and `seed` orders any later shoe."""

    moves: Raw
    seed: str


class Mistake(Struct, frozen=True):
    cards: Cards
    up: Card
    chosen: Action
    advised: Action
    cost: float
    """In hundredths of a chip."""
    slip: Slip | None = None


class Played(Struct, frozen=True, tag="played"):
    """At a student's own table."""

    student: int
    moves: Raw
    decision: bool
    mistake: Mistake | None


RoomEvent = (
    Opened
    | Heard
    | Joined
    | NamesChanged
    | Switched
    | Paced
    | Followed
    | Began
    | Resumed
    | Ended
    | Reopened
    | Seated
    | Dealt
    | Skipped
    | Wound
    | Asked
    | Answered
    | Closed
    | PlayedOn
    | TablesLaid
    | Played
)

_ENCODER = msgspec.json.Encoder(enc_hook=encode_text)
_DECODER = msgspec.json.Decoder(list[RoomEvent], dec_hook=lambda _type, stored: decode_text(stored))


def encode_entry(happened: list[RoomEvent]) -> str:
    return _ENCODER.encode(happened).decode()


def decode_entry(stored: str) -> list[RoomEvent]:
    """Raises ValueError for anything that `encode_entry` did not write."""
    return _DECODER.decode(stored)


def packed(moves: Iterable[Event]) -> Raw:
    return Raw(encode_events(moves).encode())


def unpacked(moves: Raw) -> list[Event]:
    return decode_events(bytes(moves).decode())
