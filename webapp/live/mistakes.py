"""Finds one seat's mistakes again, for the drill on them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import gevent
import msgspec

from webapp.engine.cards import DECK
from webapp.live.chronicler import PAUSE_SECONDS, read_round
from webapp.live.history import hidden_shoe
from webapp.store.chronicle import ChronicleStore
from webapp.store.reviews import ReviewStore
from webapp.store.tables import TableStore
from webapp.teach.drills.hands import Cell
from webapp.teach.drills.missed import Miss
from webapp.teach.history import Mark
from webapp.teach.moves import Decision
from webapp.teach.summary import with_count

MOST_ROUNDS = 36
_LATEST_OF_A_CELL = 3
_ROUNDS_A_CHUNK = 100


@dataclass(frozen=True, slots=True)
class Mistakes:
    store: TableStore
    chronicle: ChronicleStore
    seat: int

    def latest_rounds(self, cells: Collection[Cell]) -> list[int]:
        """The numbers of the rounds that hold the last few mistakes in each of these cells."""
        tallies = {Cell(row.hand, row.up): row.mistakes for row in self.chronicle.cells(self.seat)}
        wanted = Counter({cell: min(tallies.get(cell, 0), _LATEST_OF_A_CELL) for cell in cells})
        found, before = [], self.chronicle.bookmark().table.round_number + 1
        while +wanted and (rows := self.chronicle.rounds_before(self.seat, before, _ROUNDS_A_CHUNK, True)):
            for row in rows:
                marks = read_round(row.record).marks
                if missed := wanted & Counter(_cell(mark) for mark in marks if mark.verdict == "mistake"):
                    found.append(row.number)
                    wanted -= missed
            before = rows[-1].number
            gevent.sleep(PAUSE_SECONDS)
        return found[:MOST_ROUNDS]

    def in_rounds(self, numbers: Collection[int], cells: Collection[Cell]) -> list[Miss]:
        """Oldest first."""
        books, hidden = ReviewStore(self.store.database, self.chronicle.table_id), self._hidden_shoes()
        misses = []
        for row in self.chronicle.rounds_numbered(self.seat, numbers):
            for review in books.between(row.first_seq, row.last_seq):
                mark = msgspec.json.decode(review.mark or "null", type=Mark | None)
                if review.seat == self.seat and mark and mark.verdict == "mistake" and _cell(mark) in cells:
                    decision = with_count(msgspec.json.decode(review.move, type=Decision))
                    misses.append(Miss(decision, mark, read_round(row.record).shoe in hidden))
        return misses

    def _hidden_shoes(self) -> tuple[int, ...]:
        """A round that began in one of these may hold a count that the table hides."""
        table_id = self.chronicle.table_id
        if (number := hidden_shoe(self.store, table_id, self.seat)) is None:
            return ()
        table = self.store.load(table_id).table
        began_in_a_round = len(table.shoe.order) < len(DECK) * table.rules.decks
        return (number - 1, number) if began_in_a_round else (number,)


def _cell(mark: Mark) -> Cell:
    return Cell(mark.hand, mark.up)
