"""The steps that a page animates: the view after each visible event, cut down to the parts that changed."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from webapp.engine import events
from webapp.engine.events import Event
from webapp.engine.evolve import Course, retrace
from webapp.engine.table import Table
from webapp.engine.view import (
    CountView,
    DealerView,
    SeatView,
    ShoeView,
    Viewer,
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


def steps(table: Table, happened: Iterable[Event], viewer: Viewer) -> list[Step]:
    """`table` is the table before the events."""
    return steps_along(table, retrace(table, happened), viewer)


def steps_along(shown: Table, course: Course, viewer: Viewer) -> list[Step]:
    result = []
    for event, table in course:
        if kind := _KINDS.get(type(event)):
            kind = "refill" if kind == "shuffle" and table.in_round else kind
            result.append(_step(kind, event, shown, table, viewer))
            shown = table
    return result


def _step(kind: StepKind, event: Event, before: Table, after: Table, viewer: Viewer) -> Step:
    shoe_changed = after.shoe is not before.shoe
    return Step(
        kind=kind,
        seat=getattr(event, "seat", None),
        hand=getattr(event, "hand", None),
        seats={
            index: seat_view(seat, viewer)
            for index, seat in enumerate(after.seats)
            if before.seats[index : index + 1] != (seat,)
        },
        dealer=dealer_view(after, viewer) if after.dealer is not before.dealer else None,
        shoe=shoe_view(after) if shoe_changed else None,
        count=count_view(after, viewer) if shoe_changed else None,
    )
