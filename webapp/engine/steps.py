"""The steps that a page animates: the view after each visible event, cut down to the parts that changed."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from webapp.engine import events
from webapp.engine.cards_left import CardsLeft
from webapp.engine.events import Event
from webapp.engine.evolve import Trail, retrace
from webapp.engine.table import Table
from webapp.engine.view import (
    CountView,
    DealerView,
    SeatView,
    ShoeView,
    Viewer,
    cards_left_view,
    count_view,
    dealer_view,
    seat_view,
    shoe_view,
)

StepKind = Literal[
    "clear", "card", "hole", "peek", "insurance", "double", "split", "result", "discard", "shuffle", "refill"
]

_KINDS: Mapping[type[Event], StepKind] = {
    events.RoundStarted: "clear",
    events.RulesChanged: "clear",
    events.CardDealt: "card",
    events.DealerDrew: "card",
    events.HoleTurned: "hole",
    events.Peeked: "peek",
    events.InsuranceAnswered: "insurance",
    events.InsuranceSettled: "insurance",
    events.Doubled: "double",
    events.Split: "split",
    events.HandSettled: "result",
    events.RoundEnded: "discard",
    events.Shuffled: "shuffle",
}


class Step(Struct, frozen=True, gc=False):
    """A part that is None, or a seat that is left out, has not changed."""

    kind: StepKind
    seat: int | None
    hand: int | None
    seats: dict[int, SeatView]
    dealer: DealerView | None
    shoe: ShoeView | None
    count: CountView | None
    cards_left: CardsLeft | None


def steps(table: Table, happened: Iterable[Event], viewer: Viewer) -> list[Step]:
    """`table` is the table before the events."""
    return steps_along(table, retrace(table, happened), viewer)


def steps_along(before: Table, trail: Trail, viewer: Viewer) -> list[Step]:
    result, counted = [], None
    for event, after in trail:
        if not (kind := _KINDS.get(type(event))):
            continue
        kind = "refill" if kind == "shuffle" and after.in_round else kind
        seats = {} if after.seats is before.seats else _changed_seats(before, after, viewer)
        dealer = None if after.dealer is before.dealer else dealer_view(after, viewer)
        shoe = count = left = None
        if after.shoe is not before.shoe:
            shoe, count = shoe_view(after), count_view(after, viewer, counted)
            left = cards_left_view(after, viewer)
            counted = (after.shoe, count) if count else None
        seat, hand = getattr(event, "seat", None), getattr(event, "hand", None)
        result.append(Step(kind, seat, hand, seats, dealer, shoe, count, left))
        before = after
    return result


def _changed_seats(before: Table, after: Table, viewer: Viewer) -> dict[int, SeatView]:
    return {
        index: seat_view(seat, viewer)
        for index, seat in enumerate(after.seats)
        if before.seats[index : index + 1] != (seat,)
    }
