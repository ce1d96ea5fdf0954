"""What the activities on the room's shoe share."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from webapp.classroom.activity import (
    Activity,
    ActivityView,
    FieldFault,
    HighCount,
    Press,
    Several,
    card_faults,
)
from webapp.classroom.alone.rounds import Rounds
from webapp.classroom.alone.shoe import SeededShoe
from webapp.classroom.room import dealing, events
from webapp.classroom.room.events import RoomEvent, packed
from webapp.classroom.room.playback import Playback, first_stop, round_stop
from webapp.classroom.room.state import Room, Running
from webapp.classroom.supplies import Supplies
from webapp.engine.events import Event
from webapp.engine.evolve import replay
from webapp.engine.table import Table
from webapp.exercises.model import Maker
from webapp.exercises.screen import Shows
from webapp.odds.basic import basic_move
from webapp.text import Text

ROUNDS, STACK = Text("Rounds"), Text("Cards on top of a new shoe")
SHOE_LABELS = {"rounds": ROUNDS, "stack": STACK, "skip_to": Text("Skip ahead to a true count of")}
BY_CARD = Text("Deal card by card")
_ROUNDS_ALONE = 3
"""Where a teacher would decide when to stop."""


class ShoeActivity(Activity, Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The room's shoe goes on from where it was, unless it is told otherwise."""

    rounds: Several | None = None
    """None goes on until the teacher starts something else."""
    stack: str | None = None
    """Starts a new shoe with these cards, if any, on top."""
    skip_to: HighCount | None = None
    """Plays ahead, unseen, to a true count at least this high."""

    def faults(self) -> Iterator[FieldFault]:
        return card_faults("stack", self.stack or "")

    @property
    def units(self) -> tuple[int, ...]:
        """The bets to choose from, if there is a choice."""
        return ()

    def alone(self, seed: str, shows: Shows = ()) -> list[Maker]:
        shoe, rounds = SeededShoe(seed, self.stack or "", self.skip_to), self.rounds or _ROUNDS_ALONE
        return [lambda materials: Rounds(shoe, rounds, materials.odds, shows, self.units)]

    def begin(self, room: Room, supplies: Supplies) -> list[RoomEvent]:
        prepared: list[RoomEvent]
        if room.playback and self.stack is None and room.playback.actual.rules == room.rules:
            table, prepared = room.playback.actual, [events.Withheld(0)]
        else:
            opening = dealing.opening(room.rules, self.stack or "", supplies.seed)
            table, prepared = replay(Table(), opening), [events.Seated(packed(opening))]
        if self.skip_to:
            prepared += dealing.skip_ahead(table, self.skip_to, supplies.odds.chart, supplies.seed)
        return prepared

    def view(self, room: Room, running: Running) -> ActivityView:
        if self.rounds:
            words = Text("Round %(done)s of %(all)s", done=running.rounds, all=self.rounds)
        else:
            words = Text("Round %(number)s", number=running.rounds)
        return ActivityView((running.rounds, self.rounds), words if running.rounds else None)

    @property
    def round_limit(self) -> int | None:
        return self.rounds

    def is_played_out(self, running: Running) -> bool:
        return self.rounds is not None and running.rounds >= self.rounds


def deal_on(playback: Playback, by_card: bool) -> Press:
    """What is withheld comes first, and basic strategy plays on from there."""
    if playback.shown.in_round:
        label = Text("Next card") if by_card else Text("Finish the round")
    else:
        label = Text("Shuffle") if playback.withheld and not playback.round_is_withheld else Text("Deal")
    may_hurry = by_card and playback.shown.in_round and bool(playback.withheld)
    return Press("deal", label, partial(_deal, playback, by_card), may_hurry)


def dealt(moves: list[Event], by_card: bool) -> list[RoomEvent]:
    return [events.Dealt(packed(moves)), showing(moves, by_card)]


def showing(latest: list[Event], by_card: bool) -> events.Withheld:
    return events.Withheld(len(latest) - (first_stop if by_card else round_stop)(latest))


def _deal(playback: Playback, by_card: bool, supplies: Supplies) -> list[RoomEvent]:
    table, charts = playback.actual, supplies.odds.chart
    if playback.withheld and (by_card or not table.in_round):
        return [showing(playback.withheld, by_card)]
    if by_card:
        return dealt(dealing.play(table, basic_move(table, dealing.SEAT, charts)), by_card)
    played = [moves for moves, _ in dealing.rest_of_round(table, charts)]
    return [*(events.Dealt(packed(moves)) for moves in played), showing(played[-1], by_card)]
