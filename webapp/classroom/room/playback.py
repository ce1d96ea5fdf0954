"""The room's table with its latest round kept card by card, so that the teacher can step through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from webapp.engine import events
from webapp.engine.cards import Composition, composition
from webapp.engine.count import HI_LO, true_count
from webapp.engine.events import Event
from webapp.engine.evolve import evolve, replay
from webapp.engine.table import Table

_BEATS = (events.CardDealt, events.DealerDrew, events.HoleTurned, events.Shuffled)


@dataclass(frozen=True, slots=True)
class ShoePoint:
    """The shoe between two rounds."""

    shoe_number: int
    dealt: int
    true_count: float
    unseen: Composition


class Playback(Struct, dict=True):
    """A position is a number of events since the table was opened."""

    first: Table
    """At the position `start`, from which `played` leads on."""
    all_points: list[ShoePoint]
    start: int = 0
    position: int = 0
    played: list[Event] = []
    stops: list[int] = []
    move_ends: list[int] = []

    @classmethod
    def opened(cls, opening: Sequence[Event]) -> Self:
        table = replay(Table(), opening)
        return cls(table, [_point_at(table)])

    @cached_property
    def _tables(self) -> list[Table]:
        return list(accumulate(self.played, evolve, initial=self.first))

    @property
    def actual(self) -> Table:
        """It may be ahead of what is on show."""
        return self._tables[-1]

    @property
    def shown(self) -> Table:
        return self._tables[self.position - self.start]

    @property
    def end(self) -> int:
        return self.start + len(self.played)

    @property
    def withheld(self) -> list[Event]:
        return self.played[self.position - self.start :]

    @property
    def round_is_withheld(self) -> bool:
        return self.shown.round_number < self.actual.round_number

    @property
    def has_round_to_show(self) -> bool:
        return self.shown.in_round or self.round_is_withheld

    @property
    def shows_a_decision(self) -> bool:
        """It may be one that has been made, and stepped back to."""
        return self.shown.in_round and self.position in self.move_ends

    @property
    def previous_stop(self) -> int | None:
        return max((stop for stop in self.stops if stop < self.position), default=None)

    @property
    def points(self) -> list[ShoePoint]:
        """Those of the shoe on show, so far."""
        table = self.shown
        dealt = table.size - table.shoe.left
        return [
            point
            for point in self.all_points
            if point.shoe_number == table.shoe.number and point.dealt <= dealt
        ]

    def since(self, position: int) -> tuple[Table, list[Event]] | None:
        """The table at an earlier position, and the events from there to what is on show."""
        if not self.start <= position <= self.position:
            return None
        earlier = position - self.start
        return self._tables[earlier], self.played[earlier : self.position - self.start]

    def add(self, moves: Sequence[Event]) -> None:
        stop = 0
        for index, event in enumerate(moves):
            if isinstance(event, events.BetPlaced):
                self.position = self.start = self.end
                self.first, self.played, self.stops, self.move_ends = self.actual, [], [], []
                self._tables = [self.first]
                stop = index
            if index == stop:
                self.stops.append(self.end)
                stop += first_stop(moves[index:])
            self._tables.append(evolve(self.actual, event))
            self.played.append(event)
            if isinstance(event, events.RoundEnded | events.Shuffled) and not self.actual.in_round:
                recent = (
                    point for point in self.all_points if point.shoe_number >= self.actual.shoe.number - 1
                )
                self.all_points = [*recent, _point_at(self.actual)]
        self.move_ends.append(self.end)

    def copy(self) -> Self:
        """One that stays where it is when this one goes on."""
        return replace(self, played=[*self.played], stops=[*self.stops], move_ends=[*self.move_ends])

    def wind(self, withheld: int) -> None:
        self.position = self.end - withheld


def first_stop(moves: Sequence[Event]) -> int:
    """How many of the events show one card, or one shuffle, and all that follows from it."""
    beats = [index for index, event in enumerate(moves) if isinstance(event, _BEATS)]
    return beats[1] if len(beats) > 1 else len(moves)


def round_stop(moves: Sequence[Event]) -> int:
    """How many of the events finish the round. A shuffle waits, so that the closing count can be seen."""
    ends = (index + 1 for index, event in enumerate(moves) if isinstance(event, events.RoundEnded))
    return next(ends, len(moves))


def _point_at(table: Table) -> ShoePoint:
    shoe = table.shoe
    count = true_count(HI_LO.running(shoe.shown, table.rules.decks), shoe.left)
    return ShoePoint(shoe.number, table.size - shoe.left, count, composition(shoe.undealt))
