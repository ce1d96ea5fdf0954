"""The room's table with its latest round kept card by card, so that the teacher can step through it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from webapp.engine import events
from webapp.engine.cards import Composition, composition
from webapp.engine.count import HI_LO, true_count
from webapp.engine.events import Event
from webapp.engine.evolve import evolve, replay
from webapp.engine.table import Table

_BEATS = (events.CardDealt, events.DealerDrew, events.HoleTurned, events.Shuffled)


@dataclass(frozen=True, slots=True)
class Lull:
    """The shoe between two rounds."""

    shoe_number: int
    dealt: int
    true_count: float
    unseen: Composition


class Reel:
    """A position is a number of events since the table was opened."""

    def __init__(self, opening: Sequence[Event]) -> None:
        self.position = self._start = 0
        self._tables = [replay(Table(), opening)]
        self._events: list[Event] = []
        self._stops: list[int] = []
        self._move_ends: list[int] = []
        self._lulls = [_lull(self.actual)]

    @property
    def actual(self) -> Table:
        """It may be ahead of what is on show."""
        return self._tables[-1]

    @property
    def shown(self) -> Table:
        return self._tables[self.position - self._start]

    @property
    def end(self) -> int:
        return self._start + len(self._events)

    @property
    def withheld(self) -> list[Event]:
        return self._events[self.position - self._start :]

    @property
    def round_is_withheld(self) -> bool:
        return self.shown.round_number < self.actual.round_number

    @property
    def shows_a_decision(self) -> bool:
        """It may be one that has been made, and stepped back to."""
        return self.shown.in_round and self.position in self._move_ends

    @property
    def previous_stop(self) -> int | None:
        return max((stop for stop in self._stops if stop < self.position), default=None)

    @property
    def lulls(self) -> list[Lull]:
        """Those of the shoe on show, so far."""
        table = self.shown
        dealt = table.size - table.shoe.left
        return [lull for lull in self._lulls if lull.shoe_number == table.shoe.number and lull.dealt <= dealt]

    def since(self, position: int) -> tuple[Table, list[Event]] | None:
        """The table at an earlier position, and the events from there to what is on show."""
        if not self._start <= position <= self.position:
            return None
        earlier = position - self._start
        return self._tables[earlier], self._events[earlier : self.position - self._start]

    def add(self, moves: Sequence[Event]) -> None:
        stop = 0
        for index, event in enumerate(moves):
            if isinstance(event, events.BetPlaced):
                self.position = self._start = self.end
                self._tables, self._events, self._stops, self._move_ends = [self.actual], [], [], []
                stop = index
            if index == stop:
                self._stops.append(self.end)
                stop += first_stop(moves[index:])
            self._tables.append(evolve(self.actual, event))
            self._events.append(event)
            if isinstance(event, events.RoundEnded | events.Shuffled) and not self.actual.in_round:
                recent = (lull for lull in self._lulls if lull.shoe_number >= self.actual.shoe.number - 1)
                self._lulls = [*recent, _lull(self.actual)]
        self._move_ends.append(self.end)

    def snapshot(self) -> "Reel":
        """A reel that stays where it is when this one goes on."""
        kept = copy(self)
        kept._tables, kept._events = [*self._tables], [*self._events]
        kept._stops, kept._move_ends = [*self._stops], [*self._move_ends]
        return kept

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


def _lull(table: Table) -> Lull:
    shoe = table.shoe
    count = true_count(HI_LO.running(shoe.shown, table.rules.decks), shoe.left)
    return Lull(shoe.number, table.size - shoe.left, count, composition(shoe.undealt))
